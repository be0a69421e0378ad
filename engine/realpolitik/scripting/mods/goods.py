"""Mods' resources, kinds of unit, and the goods in prices. Each `add_` is a host function."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import asdict

from realpolitik.errors import Problem
from realpolitik.rules import goods
from realpolitik.rules.edits.keys import Amount, Keys, Level
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.host import Host
from realpolitik.scripting.mods.registry import Described, check_name, read_definition
from realpolitik.support import suggestions
from realpolitik.world.pieces import Goods
from realpolitik.world.rulebook import Modifiers
from realpolitik.world.ruleset import Resource, Unit
from realpolitik.world.units import PLAIN, plus

#: Gold, or amounts by resource, among which `gold` may be.
Sum = Amount | dict[str, Amount]

#: What has a price, beside buildings and units.
PURCHASES = ("recruit", "settle", "adopt")


class _Resource(Described, frozen=True, kw_only=True):
    worth: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    rare: bool = False
    start: Amount = 0
    terrain: dict[str, Level] = {}
    need: Level = 0
    spread: Annotated[int, Meta(ge=0, le=100)] = 30
    yields: Level = 1
    shortage: Modifiers = {}


class _Unit(Described, frozen=True, kw_only=True):
    cost: Sum | None = None
    upkeep: Sum | None = None
    strength: Annotated[int, Meta(ge=1, le=1000)] = 100
    terrain: dict[str, Annotated[int, Meta(ge=-100, le=1000)]] = {}
    beats: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    plain: bool = False


class _Charge(Keys, frozen=True):
    cost: dict[str, Amount] = {}
    upkeep: dict[str, Amount] = {}
    optional: bool = False


class Charge(NamedTuple):
    place: str
    what: str
    cost: Goods
    upkeep: Goods
    optional: bool = False


def split(given: Sum | None, usual: int) -> tuple[int, Goods]:
    """The gold and the goods of a sum. `usual` is the gold of one that names none."""
    if isinstance(given, int):
        return given, {}
    rest = dict(given or {})
    return rest.pop("gold", usual), rest


class Economy:
    def __init__(self, scripts: Host) -> None:
        self._ruleset, self._rules = scripts.world.ruleset, scripts.world.rules
        self._registry = scripts.registry
        #: They wait until every mod has loaded, since they may name what a later one declares.
        self.charges: list[Charge] = []
        methods = (self.add_resource, self.add_unit, self.add_charge)
        scripts.runtime.offer(2000, *methods, takes_tables=True)

    def add_resource(self, mod: str, place: str, name: str, given: Any) -> None:
        check_name("resource", name, ("gold",))
        keys = asdict(read_definition(f"resource {name}", given, _Resource))
        meaning = keys.pop("description")
        self._registry.claim("resources", Resource(name, meaning, **keys, mod=mod, place=place))

    def add_unit(self, mod: str, place: str, name: str, given: Any) -> None:
        ruleset, rules = self._ruleset, self._rules
        check_name("unit", name, (PLAIN, *PURCHASES, *ruleset.buildings))
        keys = read_definition(f"unit {name}", given, _Unit)
        cost, materials = split(keys.cost, rules.unit_cost)
        upkeep, supplies = split(keys.upkeep, rules.upkeep)
        if keys.plain and (keys.requires or (cost, upkeep) != (rules.unit_cost, rules.upkeep)):
            raise Mistake(
                f"unit {name}: every AI counts on the plain kind, so it requires nothing, and its "
                "gold is that of the rules unit_cost and upkeep"
            )
        terms = (cost, upkeep, keys.strength, keys.terrain, keys.beats, keys.requires)
        self._registry.claim("units", Unit(name, keys.description, *terms, mod=mod, place=place))
        self.charges.append(Charge(place, name, materials, supplies))
        if keys.plain:
            ruleset.units.pop(PLAIN, None)
            ruleset.plain = name

    def add_charge(self, place: str, what: str, given: Any) -> None:
        keys = read_definition(f"charge for {what}", given, _Charge)
        self.charges.append(Charge(place, what, keys.cost, keys.upkeep, keys.optional))
        self._registry.has_changed_ruleset = True

    def finish(self) -> Iterator[Problem]:
        """Put the charges into the ruleset. Gives the names that no mod has declared."""
        ruleset = self._ruleset
        for unit in ruleset.units.values():
            for name in (kind for kind in unit.beats if kind not in ruleset.units):
                unknown = suggestions.unknown("kind of unit", name, ruleset.units)
                yield Problem(f"unit {unit.name}: beats: {unknown}", unit.place or "")
        for charge in self.charges:
            if (mistake := self._apply(charge)) and not charge.optional:
                yield Problem(f"{charge.what}: {mistake}", charge.place)

    def _apply(self, charge: Charge) -> str | None:
        ruleset = self._ruleset
        what = ruleset.plain if charge.what == "recruit" else charge.what
        if what not in (known := [*ruleset.buildings, *ruleset.units, *PURCHASES]):
            return suggestions.unknown("purchase", what, known)
        if charge.upkeep and what not in ruleset.units:
            return "only troops have upkeep"
        for sums, given in ((ruleset.costs, charge.cost), (ruleset.upkeeps, charge.upkeep)):
            declared = {name: given[name] for name in sorted(given) if name in ruleset.resources}
            if total := plus(sums.get(what, {}), declared):
                sums[what] = total
        return goods.misnamed(ruleset, [*charge.cost, *charge.upkeep])
