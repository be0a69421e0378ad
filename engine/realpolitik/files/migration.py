"""Files of earlier releases, brought up to date. Nothing else knows what they looked like.

Each function changes plain data in place, before it is checked, and names what no longer applies.
"""

from typing import Any

Table = dict[str, Any]

#: Keys of a scenario that 0.2.0 had.
_DROPPED_KEYS = ("edition", "pinned")
_DROPPED_RULES = ("occupation", "chains", "crises", "deals", "fair_seat")
#: Old saves spell these out as 0 where the scenario had said nothing, unless they are `pinned`.
_RULES_ONCE_ZERO = (
    "claim_turns",
    "losses_scale",
    "demand_cooldown",
    "demand_reputation",
    "demand_truce",
    "levy",
    "treaty_notice",
)
#: Settings that the bundled mods had in 0.1.0 or 0.2.0.
_DROPPED_SETTINGS: frozenset[str] = frozenset()


def is_dropped(key: str) -> bool:
    """Whether this key of `--set`, `[set]` or `mod.set` was an earlier release's."""
    is_rule = key.startswith("rules.") and key.removeprefix("rules.") in _DROPPED_RULES
    return is_rule or key in _DROPPED_KEYS or key in _DROPPED_SETTINGS


def upgrade_scenario(scenario: Table) -> list[str]:
    dropped = [key for key in _DROPPED_KEYS if scenario.pop(key, None) is not None]
    if isinstance(rules := scenario.get("rules"), dict):
        dropped += [f"rules.{key}" for key in _DROPPED_RULES if rules.pop(key, None) is not None]
    return dropped


def upgrade_manifest(manifest: Table) -> Table:
    """Takes `[editions]` out of a mod.toml, and gives edition 2's defaults for its settings."""
    editions = manifest.get("editions")
    if not isinstance(editions, dict) or not isinstance(editions.get("2", {}), dict):
        return {}
    defaults: Table = manifest.pop("editions").get("2", {})
    return defaults


def upgrade_save(save: Table) -> list[str]:
    """For a save of 0.1.0 or 0.2.0."""
    scenario = save["scenario"]
    rules, pinned = scenario.get("rules", {}), scenario.pop("pinned", ())
    for name in (*_DROPPED_RULES, *_RULES_ONCE_ZERO):
        if rules.get(name) == 0 and name not in pinned:
            del rules[name]
    scenario.setdefault("edition", 1)
    return upgrade_scenario(scenario)
