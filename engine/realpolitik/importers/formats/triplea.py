"""TripleA's game XML."""

from collections import Counter
from itertools import combinations
from statistics import median
from xml.etree.ElementTree import Element

from realpolitik.importers.formats import values
from realpolitik.importers.formats.documents import each
from realpolitik.importers.formats.references import References
from realpolitik.importers.formats.triplea_attachments import Attachments
from realpolitik.importers.pipeline import economy
from realpolitik.importers.pipeline.draft import Draft, Realm, Region, counted, pair
from realpolitik.importers.pipeline.ids import folded, spaced, tidy
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.rulebook import RelationState

IMPASSABLE_TURNS = 10
MOST_TROOPS_PER_UNIT = 1_000
HIGHEST_USUAL_PRODUCTION = 6
# Every two players have a relation, so their number counts twice over.
MOST_PLAYERS = 250

_STATES: dict[str, RelationState] = {"allied": "alliance", "war": "war"}
_FACTORY = ("isfactory", "canproduceunits")
_NOT_TROOPS = ("isfactory", "isinfrastructure", "isconstruction", "isaa", "issea")


def read(draft: Draft, game: Element) -> None:
    draft.format = "triplea"
    draft.name = next((_get(info, "name") for info in each(game, "info")), "")
    _Reader(draft, game).read()


def _get(element: Element, attribute: str) -> str:
    return tidy(element.get(attribute, ""))


class _Reader:
    def __init__(self, draft: Draft, game: Element) -> None:
        self.draft, self.game = draft, game
        self._read_territories()
        for player in each(game, "player"):
            if name := _get(player, "name"):
                draft.realms[name] = Realm(spaced(name))
        if len(draft.realms) > MOST_PLAYERS:
            draft.refuse(f"has {len(draft.realms):,} players; at most {MOST_PLAYERS} can be read")
        self.territories = References(draft, "territory", draft.regions)
        self.players = References(draft, "player", draft.realms)
        self.options = Attachments(draft, game).options
        self.unreadable: list[str] = []

    def read(self) -> None:
        draft = self.draft
        mentions = [(_get(c, "t1"), _get(c, "t2"), None) for c in each(self.game, "connection")]
        draft.add_borders(self.territories.borders(mentions), from_both_sides=False)
        self._read_owners()
        scale = self._read_territory_options()
        self._read_gold(scale)
        self._read_units()
        self._read_relations()
        self.territories.report()
        self.players.report()
        draft.left_out("value", self.unreadable, "not a number from 0 to 10^12")
        draft.notes.left_out.append(
            "TripleA's own rules: kinds of unit, canals, triggers and goals"
        )

    def _read_territories(self) -> None:
        elements = list(each(self.game, "territory"))
        self.draft.check_count("provinces", len(elements))
        if not elements:
            self.draft.refuse("has no <territory> in its <map>")
        repeated = []
        for number, element in enumerate(elements, 1):
            name = _get(element, "name")
            region = Region(tidy(name.replace("_", " ")), sea=values.flag(element.get("water")))
            if not name:
                self.draft.refuse("has no name", key=f"<territory> number {number}")
            if name in self.draft.regions:
                repeated.append(name)
            if self.draft.regions.setdefault(name, region) != region:
                self.draft.refuse(f"'{name}' is listed as both land and water", key="<territory>")
        self.draft.repaired("doubled territory|doubled territories", repeated, "counted once")

    def _amount(self, value: str, of: str) -> int:
        result = values.amount(value)
        if result is None:
            self.unreadable.append(f"{of}: {value[:20]}")
        return result or 0

    def _player(self, element: Element, attribute: str) -> str | None:
        name = _get(element, attribute)
        is_nobody = not name or (folded(name) == "neutral" and name not in self.draft.realms)
        return None if is_nobody else self.players.find(name)

    def _read_owners(self) -> None:
        twice = []
        for element in each(self.game, "territoryowner"):
            if key := self.territories.find(_get(element, "territory")):
                region = self.draft.regions[key]
                if region.owner:
                    twice.append(key)
                region.owner = self._player(element, "owner")
        self.draft.repaired("owner", twice, "given twice; the last one holds")

    def _read_territory_options(self) -> float:
        """Production, capitals and impassable ground. Returns richness per unit of production."""
        regions, realms = self.draft.regions, self.draft.realms
        production: dict[str, int] = {}
        impassable: dict[str, None] = {}
        for target, options in self.options["territory"].items():
            key = self.territories.find(target)
            if key is None or regions[key].sea:
                continue
            if given := options.get("production") or options.get("productiononly"):
                production[key] = self._amount(given, key)
            ruler = self.players.find(options["capital"]) if options.get("capital") else None
            if ruler and regions[key].owner == ruler:
                realms[ruler].capital = realms[ruler].capital or key
            if values.flag(options.get("isimpassable") or options.get("isimpassible")):
                impassable[key] = None
        for border in self.draft.borders:
            if border[0] in impassable or border[1] in impassable:
                self.draft.borders[border] = IMPASSABLE_TURNS
        remedy = f"passable here, in {IMPASSABLE_TURNS} turns a border"
        self.draft.repaired("impassable area", list(impassable), remedy)

        if not any(production.values()):
            return 1
        usual = median(amount for amount in production.values() if amount)
        scale = 1 if usual <= HIGHEST_USUAL_PRODUCTION else 3 / usual
        for key, region in regions.items():
            amount = production.get(key, 0)
            region.richness = min(economy.MOST_RICHNESS, max(round(amount * scale), min(amount, 1)))
        self.draft.notes.read.append("production as richness" + ", scaled down" * (scale < 1))
        return scale

    def _read_gold(self, scale: float) -> None:
        for element in each(self.game, "resourcegiven"):
            is_money = folded(_get(element, "resource")) in ("pus", "ipcs")
            if is_money and (player := self._player(element, "player")):
                gold = self._amount(_get(element, "quantity"), player)
                self.draft.realms[player].gold = round(gold * scale)

    def _read_units(self) -> None:
        regions = self.draft.regions
        kinds = {folded(name): options for name, options in self.options["unit"].items()}
        units: Counter[str] = Counter()
        elsewhere = 0
        for element in each(self.game, "unitplacement"):
            key = self.territories.find(_get(element, "territory"))
            if key is None:
                continue
            region, kind = regions[key], kinds.get(folded(_get(element, "unittype")), {})
            quantity = self._amount(element.get("quantity", "1"), key)
            if quantity and region.owner and any(values.flag(kind.get(n)) for n in _FACTORY):
                region.buildings["barracks"] = 1
            if any(values.flag(kind.get(name)) for name in _NOT_TROOPS) or region.sea:
                elsewhere += quantity * (region.sea or values.flag(kind.get("issea")))
            elif region.owner in (None, self._player(element, "owner")):
                units[key] += quantity
            else:
                elsewhere += quantity
        if elsewhere:
            self.draft.notes.left_out.append(f"{counted(elsewhere, 'unit')} at sea or abroad")
        owned = sum(count for key, count in units.items() if regions[key].owner)
        if owned:
            # As many troops to a unit as the lands together can keep.
            held = [region for region in regions.values() if region.owner and not region.sea]
            bases = economy.RULES.base_income * len({region.owner for region in held})
            share = economy.affordable_troops(bases + economy.income(held)) * 3 // 2
            troops = min(MOST_TROOPS_PER_UNIT, max(100, share // owned // 100 * 100))
            for key, count in units.items():
                regions[key].army = min(LARGEST_AMOUNT, count * troops)
            self.draft.notes.read.append(
                f"{counted(units.total(), 'unit')} as {troops:,} troops each"
            )

    def _read_relations(self) -> None:
        """Players with no alliance in common are at war, unless a relationship says otherwise."""
        alliances: dict[str, set[str]] = {player: set() for player in self.draft.realms}
        for element in each(self.game, "alliance"):
            if player := self._player(element, "player"):
                alliances[player].add(folded(_get(element, "alliance")))
        for one, other in combinations(alliances, 2):
            allied = alliances[one] & alliances[other]
            self.draft.relations[pair(one, other)] = "alliance" if allied else "war"
        archetypes = {
            folded(name): folded(options.get("archetype", "war"))
            for name, options in self.options["relationshiptype"].items()
        }
        for element in each(self.game, "relationship"):
            first, second = self._player(element, "player1"), self._player(element, "player2")
            kind = folded(_get(element, "type"))
            if first and second:
                state = _STATES.get(archetypes.get(kind, kind), "neutral")
                self.draft.relations[pair(first, second)] = state
