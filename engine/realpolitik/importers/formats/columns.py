"""Which property of a feature, or attribute of a node, says what."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from realpolitik.importers.formats import values
from realpolitik.importers.pipeline.draft import Draft, Realm, Region, counted
from realpolitik.importers.pipeline.economy import MOST_RICHNESS
from realpolitik.importers.pipeline.ids import LONGEST_NAME, folded, slug
from realpolitik.importers.pipeline.terrain import recognise
from realpolitik.support.suggestions import same_name, unknown

Row = Mapping[str, Any]
#: The property that plays each role, of those that any does. `water` calls some areas water.
Columns = dict[str, str]

MOST_GUESSES = 10
# Beside its properties, a row holds the id of the feature or node itself. No property is blank.
OWN_ID = " "
_SERIAL = re.compile(r"[\W\d_]*|(n\d+::)*(n|v|node)?[ _-]?\d+|.*\.(fid-.*|\d+)", re.I)

# Best first: our own words, then those of Natural Earth, GADM, Eurostat and the like.
_USUAL_NAMES = {
    "id": "id adm1_code gid_2 gid_1 nuts_id geoid shapeid iso_3166_2 hasc_1 fips code key fid",
    "name": "name name_en name_2 name_1 nuts_name name_latn shapename adm2_en adm1_en label "
    "title province province_name prov_name region_name county district nom nombre nome naam "
    "region subunit geounit state_name state admin country",
    "owner": "owner land realm nation faction player country country_name admin adm0_name adm0_en "
    "name_0 cntr_code cntry_name shapegroup sovereignt sovereign subjecto adm0_a3 iso_a3 kingdom "
    "empire state state_name",
    "population": "population pop pop_est pop_total total_pop totpop inhabitants people einwohner",
    "army": "army troops armies",
    "richness": "richness",
    "terrain": "terrain biome",
    "capital": "capital is_capital",
    "sea": "sea is_sea water is_water",
}
# Properties that say what kind of area a feature is, and the kinds that are water.
_KIND = re.compile(
    r"(eng)?type(_\d|_en)?|kind|class|f_?class|feature_?cla(ss)?|category|natural|terrain|biome"
)
_WATER = re.compile(
    r"(inland_|open_|alkaline_)?(water|lake|sea)s?|water_?bod(y|ies)|ocean|lagoon|reservoir|marine"
)


def choose_columns(draft: Draft, rows: Sequence[Row]) -> Columns:
    """Those that the options name, and for the rest the likeliest."""
    present = {key for row in rows for key, value in row.items() if value not in (None, "")}
    present.discard(OWN_ID)

    def distinct(key: str) -> int:
        return len({values.text(row.get(key)) for row in rows} - {""})

    def numeric(key: str) -> bool:
        return any(values.number(row.get(key)) is not None for row in rows)

    def choose(role: str, fits: Callable[[str], bool] = bool, more: Sequence[str] = ()) -> Any:
        given = getattr(draft.options, role, None)
        if given is None:
            usual = values.first_known(_USUAL_NAMES[role].split(), present)
            return next(filter(fits, [*usual, *more]), None)
        if given and not same_name(given, present):
            draft.refuse(unknown("property", given, present), key=f"--{role}")
        return same_name(given, present) if given else None

    def holds_names(key: str) -> bool:
        texts = [row.get(key) for row in rows]
        return all(map(_is_a_name, texts)) and distinct(key) == len(rows) > 1

    kinds = [key for key in sorted(present) if _KIND.fullmatch(slug(key))]
    named = [key for key in sorted(present) if "name" in slug(key)][:MOST_GUESSES]
    if not any(map(own_name, rows)):
        roles = {word for words in _USUAL_NAMES.values() for word in words.split()}
        others = [key for key in sorted(present) if slug(key) not in roles]
        named += islice(filter(holds_names, (key for key in others if key not in kinds)), 1)
    dated = [key for key in sorted(present, reverse=True) if _is_dated_population(key)]
    name = choose("name", lambda key: slug(key) == "name" or distinct(key) * 2 > len(rows), named)
    # One owner for everything is the country that the map is of, and would make no game.
    owner = choose("owner", lambda key: slug(key) == "owner" or (key != name and distinct(key) > 1))
    chosen = {
        "id": choose("id", lambda key: distinct(key) == len(rows)),
        "name": name,
        "owner": owner,
        "population": choose("population", numeric, dated[:MOST_GUESSES]),
        "army": choose("army", numeric),
        "richness": choose("richness", numeric),
        # A number is a code of the source's own, which says nothing without its key.
        "terrain": choose("terrain", lambda key: not numeric(key)),
        "capital": choose("capital", lambda key: any(values.flag(row.get(key)) for row in rows)),
        "sea": choose("sea"),
        "water": next((key for key in kinds if any(_is_water(row.get(key)) for row in rows)), None),
    }
    # A guessed id such as 17 or RUS-2366 tells a person less than the name does.
    guess, is_named = draft.options.id is None and chosen["id"], name or any(map(own_name, rows))
    if guess and is_named and (slug(guess) != "id" or numeric(guess)):
        del chosen["id"]
    columns = {role: key for role, key in chosen.items() if key}
    draft.notes.read.extend(f"{role} from '{key}'" for role, key in columns.items())
    return columns


def own_name(row: Row) -> str:
    """The id of the feature or node itself, if that is a name and no serial number."""
    own = values.text(row.get(OWN_ID))
    return "" if _SERIAL.fullmatch(own[:LONGEST_NAME]) else own


def _is_a_name(value: object) -> bool:
    """Words, as opposed to a code, a colour, an address or a description."""
    return (
        isinstance(value, str)
        and bool(re.fullmatch(r"[^\d#/_<]{2,60}", value.strip()))
        and not (value.isupper() and len(value) <= 3)
    )


def _is_water(kind: object) -> bool:
    return isinstance(kind, str) and bool(_WATER.fullmatch(slug(kind[:LONGEST_NAME])))


def _is_dated_population(key: str) -> bool:
    year = slug(key).removeprefix("population").removeprefix("pop")
    return year != slug(key) and year.strip("_").isdigit()


def add_regions(draft: Draft, rows: Mapping[str, Row], columns: Columns) -> None:
    """A region for each row, under the row's key."""
    unreadable: dict[str, list[str]] = {}

    def amount(facts: Row, role: str, name: str) -> int | None:
        value = facts.get(role)
        result = values.amount(value)
        if result is None and value is not None and str(value).strip():
            unreadable.setdefault(columns[role], []).append(f"{name}: {str(value)[:20]}")
        return result

    spellings: dict[str, Counter[str]] = {}
    nameless = 0
    for key, row in rows.items():
        facts = {role: row.get(column) for role, column in columns.items()}
        id, name, owner = (values.text(facts.get(role)) for role in ("id", "name", "owner"))
        nameless += not (name if "name" in columns else own_name(row) or id)
        name = name or own_name(row) or id or key
        richness = amount(facts, "richness", name)
        terrain = values.text(facts.get("terrain"))[:LONGEST_NAME]
        draft.regions[key] = Region(
            name,
            id=id or None,
            owner=folded(owner) or None,
            sea=values.flag(facts.get("sea")) or _is_water(facts.get("water")),
            population=amount(facts, "population", name),
            army=amount(facts, "army", name),
            richness=richness and min(richness, MOST_RICHNESS),
            terrain=recognise(terrain) or folded(terrain) or None,
        )
        if owner:
            spellings.setdefault(folded(owner), Counter())[owner] += 1
            realm = draft.realms.setdefault(folded(owner), Realm(owner))
            if values.flag(facts.get("capital")):
                realm.capital = realm.capital or key
    if nameless:
        remedy = "" if "name" in columns else "; --name says which property holds them"
        draft.notes.made_up.append(f"names of {counted(nameless, 'province')}{remedy}")
    for owner, uses in spellings.items():
        draft.realms[owner].name = uses.most_common(1)[0][0]
    for column, cases in unreadable.items():
        draft.left_out("value", cases, f"'{column}' must be a plain number from 0 to 10^12")
