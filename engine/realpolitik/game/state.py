"""All that a player could see of a game, as plain JSON data. Plans and memories stay secret."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from realpolitik.game.views import LandView, ProvinceView, Views
from realpolitik.rules.war import wars
from realpolitik.world import snapshot
from realpolitik.world.pieces import Land, March
from realpolitik.world.records import to_record
from realpolitik.world.state import World


def _properties(view: type) -> list[str]:
    return sorted(name for name, it in vars(view).items() if isinstance(it, property))


_OF_LAND, _OF_PROVINCE = _properties(LandView), _properties(ProvinceView)


def _tables(pieces: Iterable[object], record: Any) -> list[dict[str, Any]]:
    """Not the records themselves, which leave out the fields that are at their defaults."""
    return [asdict(to_record(it, record)) for it in pieces]


def _declared(entries: Mapping[str, object], *keys: str) -> dict[str, dict[str, Any]]:
    return {name: {key: getattr(it, key) for key in keys} for name, it in entries.items()}


def unseen_marches(world: World, land: Land | None, last_turn: int) -> list[March]:
    """Under the rule `fair_seat`, those that other lands have ordered for the coming turn."""
    borders = world.atlas.borders
    return [
        it
        for it in (world.marches if land else ())
        if it.land is not land
        and it.at is it.province
        and it.next_step - borders[it.at.index][it.path[0].index] == last_turn
    ]


def state_of(views: Views, land: Land | None, **more: object) -> dict[str, Any]:
    world = views.world
    ruleset, ids = world.ruleset, world.atlas.ids
    provinces: dict[str, dict[str, Any]] = {
        id: {name: getattr(it, name) for name in _OF_PROVINCE}
        | {"borders": {ids[at]: turns for at, turns in borders.items()}}
        for (id, it), borders in zip(views.provinces.items(), world.atlas.borders, strict=True)
    }
    unseen = unseen_marches(world, land, world.turn)
    for march in unseen:
        post = provinces[march.at.id]
        if march.at.owner is march.land:
            post["army"] += march.troops
            units = post["units"]
        else:
            units = post["guest_units"].setdefault(march.land.id, dict.fromkeys(ruleset.units, 0))
            post["guests"][march.land.id] = post["guests"].get(march.land.id, 0) + march.troops
        for kind, troops in ruleset.complete(march.units, march.troops).items():
            units[kind] += troops
    state = {
        **more,
        "lands": {
            id: {name: getattr(it, name) for name in _OF_LAND} for id, it in views.lands.items()
        },
        "provinces": provinces,
        "relations": _tables(world.relations.values(), snapshot.RelationRecord),
        "wars": [wars.report(world, it) for it in world.wars.values()],
        "offers": _tables(world.offers.values(), snapshot.OfferRecord),
        "ultimatums": _tables(world.ultimatums.values(), snapshot.UltimatumRecord),
        "marches": _tables((it for it in world.marches if it not in unseen), snapshot.MarchRecord),
        "grounds": [
            {"land": one.id, "other": other.id, "ends": it.ends}
            for (one, other), it in world.grounds.items()
        ],
        "cooldowns": [
            {"land": one.id, "other": other.id, "kind": kind, "ends": ends}
            for (one, other, kind), ends in world.cooldowns.items()
        ],
        "backings": [
            {name: party.id for name, party in it._asdict().items()} for it in world.backings
        ],
        "rules": world.rules,
        "buildings": _declared(ruleset.buildings, "cost", "most", "requires", "modifiers"),
        "resources": _declared(ruleset.resources, "worth", "rare", "need", "shortage"),
        "units": _declared(
            ruleset.units, "cost", "upkeep", "strength", "terrain", "beats", "requires"
        ),
        "costs": ruleset.costs,
        "upkeeps": ruleset.upkeeps,
        "technologies": ruleset.technologies,
        "institutions": ruleset.institutions,
    }
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(state))
    return plain
