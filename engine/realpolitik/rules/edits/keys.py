"""What an edit can say, in `[[edits]]` and in `world.edit`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins

from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.attributes import edited, with_keys
from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import Modifiers, RelationState

LAST_TURN = 10**9

Amount = Annotated[int, Meta(ge=0, le=LARGEST_AMOUNT)]
Level = Annotated[int, Meta(ge=0, le=1_000_000)]
Turns = Annotated[int, Meta(ge=1, le=LAST_TURN)]

#: Names to add to a set; or by name, whether it is to be in the set.
Members = tuple[str, ...] | dict[str, bool]
_MEMBERS = "A list adds to what there is, and `{ NAME = false }` takes away"


def members(given: Members | None) -> dict[str, bool]:
    return given if isinstance(given, dict) else dict.fromkeys(given or (), True)


def doc(text: str) -> Meta:
    return Meta(description=text)


class Keys(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class NewLand(Keys, frozen=True):
    """A land to found, or a fallen one to raise, which keeps whatever is not given here."""

    id: Annotated[str, doc("No living land's")]
    provinces: Annotated[tuple[str, ...], doc("What it takes. Their garrisons go home")]
    name: Annotated[str | None, doc("Default: the id, capitalised")] = None
    capital: Annotated[str | None, doc("It gets barracks. Default: the most populous")] = None
    ai: Annotated[str | None, doc("Default: `classic`")] = None
    personality: Annotated[str | None, doc("For its AI to read")] = None
    gold: Annotated[Amount, doc("Its treasury")] = 0
    technologies: Annotated[tuple[str, ...], doc("Known from the start")] = ()
    fields: Annotated[dict[str, Any], doc("The fields that mods declare")] = {}


@with_keys([*edited(Province), *edited(Land)], optional=True)
class Edit(Keys, frozen=True):
    """A change to a province, a land or a relation, or the founding of a land."""

    province: Annotated[str | None, doc("The province to change")] = None
    land: Annotated[str | None, doc("The land to change")] = None
    between: Annotated[tuple[str, str] | None, doc("Two lands, the one that acts first")] = None
    new_land: Annotated[NewLand | None, doc("A land to found")] = None
    reason: Annotated[str | None, doc("Lands on the events that the edit leaves")] = None
    state: Annotated[RelationState | None, doc("What `between` is to become")] = None
    owner: Annotated[str | None, doc('The province\'s new owner, or `""` for none')] = None
    overlord: Annotated[str | None, doc('The land\'s new overlord, or `""` for none')] = None
    joins: Annotated[Turns | None, doc("The number of a war that the land is to enter")] = None
    side: Annotated[Literal["attackers", "defenders"] | None, doc("On which it does")] = None
    institution: Annotated[str | None, doc('The land\'s new institution, or `""` for none')] = None
    technologies: Annotated[Members | None, doc(f"What the land is to know. {_MEMBERS}")] = None
    claims: Annotated[Members | None, doc(f"Who is to claim the province. {_MEMBERS}")] = None
    casualties: Annotated[
        Amount | None, doc("Troops of its garrison who die, as losses in their land's war")
    ] = None
    label: Annotated[str | None, doc("Names `modifiers`, which replace those so named")] = None
    modifiers: Annotated[Modifiers | None, doc("Changes in percent. `{}` removes them")] = None
    turns: Annotated[Turns | None, doc("How long they last. Default: for good")] = None


_ON_EITHER = ("label", "modifiers", "turns")
_OF_LAND = ("overlord", "joins", "side", "institution", "technologies")
#: The keys that go with each subject of an edit.
_KEYS_OF = {
    "province": (
        "owner",
        "claims",
        "casualties",
        *(attribute.name for attribute in edited(Province)),
        *_ON_EITHER,
    ),
    "land": (*_OF_LAND, *(attribute.name for attribute in edited(Land)), *_ON_EITHER),
    "between": ("state",),
    "new_land": ("new_land",),
}
_TAKERS = {
    key: [subject for subject in _KEYS_OF if key in _KEYS_OF[subject]]
    for key in Edit.__struct_fields__
}


def said(edit: Edit) -> dict[str, Any]:
    """The keys that it has."""
    return to_builtins(edit)  # type: ignore[no-any-return]


def malformed(edit: Edit) -> str | None:
    """What is wrong with an edit whatever the state of the game."""
    keys = said(edit)
    subjects = [subject for subject in _KEYS_OF if subject in keys]
    for key in keys:
        takers = _TAKERS[key]
        present = [subject for subject in takers if subject in subjects]
        if takers and not present:
            return f"'{key}' goes with {' or '.join(map(repr, takers))}"
        if len(present) > 1:
            return f"'{key}' could be the province's or the land's; make two edits"
    for subject in subjects:
        if keys.keys().isdisjoint(_KEYS_OF[subject]):
            gift = "; to give a province away, use 'owner'" if subject == "land" else ""
            return f"'{subject}' goes with one or more of {', '.join(_KEYS_OF[subject])}{gift}"
    if len(subjects) > 1 and subjects != ["province", "land"]:
        return f"'{subjects[0]}' and '{subjects[1]}' need an edit each"
    if not keys.keys().isdisjoint(_ON_EITHER) and not (edit.label and "modifiers" in keys):
        return "give both 'label' and 'modifiers'"
    if (edit.joins is None) != (edit.side is None):
        return "give both 'joins' and 'side'"
    if edit.joins and edit.overlord is not None:
        return "'joins' and 'overlord' need an edit each"
    if edit.between and edit.between[0] == edit.between[1]:
        return "'between' takes two different lands"
    if (new := edit.new_land) and not (new.id.strip() and new.id.isprintable()):
        return "an id must be visible text"
    if (name := new.name if new else keys.get("name")) is not None and not name.strip():
        return "a name cannot be empty"
    return None if subjects else "name a 'province' or a 'land', or give 'between' or 'new_land'"
