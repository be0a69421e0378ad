"""The ruleset with which every game begins, before its mods add to it."""

# Importing these runs every module that declares an order or a treaty.
from realpolitik.rules import economy, turn  # noqa: F401
from realpolitik.rules.diplomacy import talk  # noqa: F401
from realpolitik.rules.orders import BUILT_IN
from realpolitik.world.rulebook import Rules
from realpolitik.world.ruleset import Ruleset, Unit
from realpolitik.world.units import PLAIN

_DEFAULT_RULES = Rules()


def ruleset(rules: Rules = _DEFAULT_RULES) -> Ruleset:
    made = BUILT_IN.copy()
    made.buildings = {building.name: building for building in economy.buildings(rules)}
    made.units = {PLAIN: Unit(PLAIN, "Plain troops", rules.unit_cost, rules.upkeep)}
    return made
