"""Files of earlier releases, brought up to date. Nothing else knows what they looked like.

Each function changes plain data in place, before it is checked, and gives what no longer applies.
"""

import re
from typing import Any

Table = dict[str, Any]


#: Keys that 0.1.0 or 0.2.0 had, as `--set` names them.
_DROPPED = re.compile(
    r"""
    edition | pinned
    | rules\.(occupation|chains|crises|deals|fair_seat)
    | blockade\.cuts_income
    | classic\.reach
    | classic\.habits\.(keeps_near|is_prudent|arms_in_answer|seeks_battle|bargains)
    | classic\.habits\.(weighs_threats|takes_sides)
    | classic\.\w+\.(freedom|army\.levy|prudence\.arming_turns|strategy\.reduce_army_to)
    | utility\.use\.(campaigns|difficulty|disbanding|guarantors|loyalty|patience|prices)
    | utility\.use\.(restraint|spending|wariness)
    | strategist\.use\.(difficulty|sentences|tact|terms)
    """,
    re.VERBOSE,
)

#: A save of format 1 spells these rules out as 0 where its scenario said nothing of them.
_LEFT_TO_THE_EDITION = (
    *("occupation", "chains", "crises", "deals", "fair_seat", "claim_turns", "losses_scale"),
    *("demand_cooldown", "demand_reputation", "demand_truce", "levy", "treaty_notice"),
)


def is_dropped(key: str) -> bool:
    return bool(_DROPPED.fullmatch(key))


def upgrade_scenario(scenario: Table) -> list[str]:
    dropped = [key for key in list(scenario) if is_dropped(key)]
    for key in dropped:
        del scenario[key]
    dropped += _prune(scenario.get("rules"), "rules.")
    return dropped + _prune(scenario.get("set"), "")


def _prune(table: object, prefix: str) -> list[str]:
    if not isinstance(table, dict):
        return []
    dropped: list[str] = []
    for key, value in list(table.items()):
        gone = [prefix + key] if is_dropped(prefix + key) else _prune(value, f"{prefix}{key}.")
        if gone and not (isinstance(value, dict) and value):
            del table[key]
        dropped += gone
    return dropped


def upgrade_manifest(manifest: Table) -> Table:
    """Takes `[editions]` out of a mod.toml, and gives edition 2's defaults for its settings."""
    editions = manifest.get("editions")
    if not isinstance(editions, dict) or not isinstance(editions.get("2", {}), dict):
        return {}
    defaults: Table = manifest.pop("editions").get("2", {})
    return defaults


def upgrade_save(save: Table) -> list[str]:
    """From format 1, which 0.1.0 and 0.2.0 wrote."""
    scenario, progress = save["scenario"], save["progress"]
    is_first_release = "tables_from_loading" not in progress["scripts"]
    save["version"] = "0.1.0" if is_first_release else "0.2.0"
    if is_first_release:
        progress["scripts"]["digests"] = {mod["name"]: mod["digest"] for mod in save["mods"]}
        _bind_calls(progress["world"])
    _give_sides(progress["world"])
    _give_clauses(progress["world"])

    rules, pinned = scenario.get("rules", {}), scenario.pop("pinned", ())
    for name in _LEFT_TO_THE_EDITION:
        if rules.get(name) == 0 and name not in pinned:
            del rules[name]
    settings = [setting for chapter in save["chapters"] for setting in chapter.get("settings", ())]
    chosen = {
        "edition": scenario.pop("edition", 1),
        **{f"rules.{name}": value for name, value in rules.items()},
        **{
            f"rules.{name}": value
            for name, value in scenario.get("set", {}).get("rules", {}).items()
        },
        **scenario.get("set", {}),
        **{setting["key"]: setting["value"] for setting in settings},
    }
    if not chosen.get("rules.occupation", chosen["edition"] == 2):
        save["conquests_until"] = progress["world"]["turn"]

    dropped = upgrade_scenario(scenario)
    dropped += [setting["key"] for setting in settings if is_dropped(setting["key"])]
    for chapter in save["chapters"]:
        chapter["settings"] = [
            setting for setting in chapter.get("settings", ()) if not is_dropped(setting["key"])
        ]
    others = [key for key in dict.fromkeys(dropped) if key != "edition"]
    return others if is_first_release else [f"edition {chosen['edition']}", *others]


def _bind_calls(world: Table) -> None:
    """0.1.0 did not record that the call of a land that was attacked is binding."""
    attacked = {
        (defender, pair["other"] if defender == pair["land"] else pair["land"])
        for pair in world["relations"]
        for defender in pair.get("defenders", ())
    }
    for offer in world["offers"]:
        has_price = offer.get("gold") or offer.get("provinces")
        offer["binding"] = (offer["land"], offer.get("enemy")) in attacked and not has_price


def _give_sides(world: Table) -> None:
    """Wars were kept by pairs, so a land could be on both sides. That now takes two wars."""
    wars = {war["id"]: war for war in world["wars"]}
    for war in wars.values():
        del war["gains"], war["stakes"]
        war |= {"leaders": [war["attacker"], war["defender"]], "met": []}
    for pair in (pair for pair in world["relations"] if pair.get("war")):
        war, attacker, defender = wars[pair["war"]], pair["land"], pair["other"]
        if any(attacker == other or defender == land for land, other in war["met"]):
            world["wars_begun"] = pair["war"] = world["wars_begun"] + 1
            war = {"id": pair["war"], "attacker": attacker, "defender": defender, "met": []}
            war |= {"since": pair["since"], "cause": pair.get("cause"), "ground": "join_war"}
            war |= {"goal": "conquest", "province": None, "is_stated": True}
            world["wars"].append(war | {"leaders": [attacker, defender]})
        war["met"].append((attacker, defender))


def _give_clauses(world: Table) -> None:
    for offer in world["offers"]:
        passing = []
        for id in offer.get("provinces", ()):
            province = world["provinces"][id]
            giver = province.get("occupied_from") or province["owner"]
            passing.append({"kind": "province", "giver": giver, "province": id})
        if offer.get("gold"):
            passing.append({"kind": "gold", "giver": offer["payer"], "gold": offer["gold"]})
        if offer.get("vassal"):
            passing.append({"kind": "vassal", "giver": offer["vassal"]})
        opposite = {offer["land"]: offer["other"], offer["other"]: offer["land"]}
        offer["clauses"] = [clause | {"taker": opposite[clause["giver"]]} for clause in passing]
