"""TripleA's game XML."""

from collections import Counter
from itertools import combinations
from statistics import median
from xml.etree.ElementTree import Element

from realpolitik.importers.formats import values
from realpolitik.importers.formats.documents import each
from realpolitik.importers.formats.references import References
from realpolitik.importers.formats.triplea_accounts import drop_accounts, idle_players
from realpolitik.importers.formats.triplea_attachments import EFFECTS, Attachments
from realpolitik.importers.pipeline import economy
from realpolitik.importers.pipeline.draft import Draft, Realm, Region, counted, listed, pair
from realpolitik.importers.pipeline.garrisons import Force, arm, station
from realpolitik.importers.pipeline.ids import folded, spaced, tidy
from realpolitik.importers.pipeline.terrain import recognise
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.rulebook import RelationState

IMPASSABLE_TURNS = 10
MOST_TROOPS_PER_UNIT = 1_000
HIGHEST_USUAL_PRODUCTION = 6
# Every two players have a relation, so their number counts twice over.
MOST_PLAYERS = 250

_STATES: dict[str, RelationState] = {"allied": "alliance", "war": "war"}
_FACTORY = ("isfactory", "canproduceunits")
_NOT_TROOPS = ("isfactory", "isinfrastructure", "isconstruction", "isaa")


def _get(element: Element, attribute: str) -> str:
    return tidy(element.get(attribute, ""))


class Reader:
    def __init__(self, draft: Draft, game: Element) -> None:
        self.draft, self.game = draft, game
        draft.format = "triplea"
        draft.name = next((_get(info, "name") for info in each(game, "info")), "")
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
        self.idle = idle_players(game)
        self.production: dict[str, int] = {}
        self.impassable: dict[str, None] = {}

    def read(self) -> None:
        draft = self.draft
        connections = each(self.game, "connection")
        mentions = [(_get(way, "t1"), _get(way, "t2"), None) for way in connections]
        draft.add_borders(self.territories.borders(mentions), from_both_sides=False)
        self._read_owners()
        self._read_territory_options()
        self._read_relations()
        forces = self._read_units()
        held_idly = {key for key, region in draft.regions.items() if region.owner in self.idle}
        for key in held_idly:
            draft.regions[key].owner = None
        drop_accounts(draft, self.production, self.impassable, held_idly, forces)
        self._mark_scenery()
        self._slow_impassable()
        self._read_gold(self._make_richness())
        self._make_armies(forces)
        hidden = [draft.realms.pop(name).name for name in self.idle]
        draft.left_out("hidden player", hidden, "does nothing, so its ground is undeveloped")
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

    def _read_territory_options(self) -> None:
        regions, realms = self.draft.regions, self.draft.realms
        rulers: dict[str, str | None] = {}
        for target, options in self.options["territory"].items():
            key = self.territories.find(target)
            if key is None or regions[key].sea:
                continue
            if given := options.get("production") or options.get("productiononly"):
                self.production[key] = self._amount(given, key)
            regions[key].terrain = recognise(options.get(EFFECTS, ""))
            if options.get("capital"):
                rulers[key] = self.players.find(options["capital"])
            if values.flag(options.get("isimpassable") or options.get("isimpassible")):
                self.impassable[key] = None
        # Of several capitals, TripleA takes the first on the map that the player still holds.
        for key, region in regions.items():
            if region.owner and rulers.get(key) == region.owner:
                realms[region.owner].capital = realms[region.owner].capital or key

    def _read_units(self) -> list[Force]:
        """Builds the factories, and returns the land and air units."""
        kinds = {folded(name): options for name, options in self.options["unit"].items()}
        forces, ships = [], 0
        for element in each(self.game, "unitplacement"):
            key = self.territories.find(_get(element, "territory"))
            if key is None:
                continue
            region, kind = self.draft.regions[key], kinds.get(folded(_get(element, "unittype")), {})
            quantity = self._amount(element.get("quantity", "1"), key)
            is_held = region.owner and region.owner not in self.idle
            if quantity and is_held and any(values.flag(kind.get(name)) for name in _FACTORY):
                region.buildings["barracks"] = 1
            # A kind that the file does not describe is a ship if it floats.
            if values.flag(kind.get("issea")) or (region.sea and not kind):
                ships += quantity
            elif quantity and not any(values.flag(kind.get(name)) for name in _NOT_TROOPS):
                forces.append(Force(self._player(element, "owner"), key, quantity))
        if ships:
            self.draft.notes.left_out.append(counted(ships, "ship"))
        return forces

    def _mark_scenery(self) -> None:
        """Impassable ground with no way to the rest of the map is there to be looked at."""
        regions = self.draft.regions
        _, *islands = self.draft.pieces() or [set()]
        scenery = {key for piece in islands if piece <= self.impassable.keys() for key in piece}
        for key in scenery:
            regions[key].is_scenery, regions[key].owner = True, None
            del self.impassable[key]
        for realm in self.draft.realms.values():
            realm.capital = None if realm.capital in scenery else realm.capital
        if scenery:
            areas = listed("impassable area", sorted(regions[key].name for key in scenery))
            self.draft.notes.read.append(f"{areas} with no way in, as scenery")

    def _slow_impassable(self) -> None:
        for border in self.draft.borders:
            if border[0] in self.impassable or border[1] in self.impassable:
                self.draft.borders[border] = IMPASSABLE_TURNS
        areas = [key for key in self.impassable if key in self.draft.regions]
        for key in areas:
            self.draft.regions[key].link_turns = IMPASSABLE_TURNS
        remedy = f"passable here, in {IMPASSABLE_TURNS} turns a border"
        self.draft.repaired("impassable area", areas, remedy)

    def _make_richness(self) -> float:
        """Returns richness per unit of production."""
        production = {key: self.production.get(key, 0) for key in self.draft.regions}
        if not any(production.values()):
            return 1
        usual = median(amount for amount in production.values() if amount)
        scale = 1 if usual <= HIGHEST_USUAL_PRODUCTION else 3 / usual
        for key, amount in production.items():
            richness = max(round(amount * scale), min(amount, 1))
            self.draft.regions[key].richness = min(economy.MOST_RICHNESS, richness)
        self.draft.notes.read.append("production as richness" + ", scaled down" * (scale < 1))
        return scale

    def _read_gold(self, scale: float) -> None:
        """Each gift adds to the last, and one below zero takes away."""
        given: Counter[str] = Counter()
        for element in each(self.game, "resourcegiven"):
            is_money = folded(_get(element, "resource")) in ("pus", "ipcs")
            if is_money and (player := self._player(element, "player")):
                quantity = _get(element, "quantity")
                amount = self._amount(quantity.removeprefix("-"), player)
                given[player] += -amount if quantity.startswith("-") else amount
        for player, gold in given.items():
            self.draft.realms[player].gold = min(LARGEST_AMOUNT, max(0, round(gold * scale)))

    def _make_armies(self, forces: list[Force]) -> None:
        regions = self.draft.regions
        on_map = [force for force in forces if force.place in regions]
        units = station(self.draft, on_map, "unit", lend=True)
        owned = sum(count for key, count in units.items() if regions[key].owner)
        if owned:
            # As many troops to a unit as the lands together can keep.
            held = [region for region in regions.values() if region.owner and not region.sea]
            bases = economy.RULES.base_income * len({region.owner for region in held})
            share = economy.affordable_troops(bases + economy.income(held)) * 3 // 2
            troops = min(MOST_TROOPS_PER_UNIT, max(100, share // owned // 100 * 100))
            arm(self.draft, units, troops)
            count = counted(units.total(), "unit")
            self.draft.notes.read.append(f"{count} as {troops:,} troops each")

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
