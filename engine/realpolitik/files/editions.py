"""An edition is a table of defaults. These are the rules'; a mod has its own in `mod.toml`."""

from collections.abc import Iterable

from realpolitik.files.schema import Scenario
from realpolitik.world.rulebook import EDITIONS, Rules

_FIRST = Rules()


def pinned(rules: Iterable[str]) -> list[str]:
    """Those of a scenario's own rules that an edition would otherwise set."""
    return sorted({name for table in EDITIONS.values() for name in table}.intersection(rules))


def rules_of(edition: int, scenario: Scenario) -> dict[str, int]:
    """What that edition and those before it set, unless the scenario has its own value."""
    tables = (table for number, table in EDITIONS.items() if number <= edition)
    return {
        name: value
        for table in tables
        for name, value in table.items()
        if name not in scenario.pinned and getattr(scenario.rules, name) == getattr(_FIRST, name)
    }
