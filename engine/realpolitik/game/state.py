"""All that a player could see of a game, as plain JSON data. Plans and memories stay secret."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict

from realpolitik.game.views import LandView, ProvinceView, Views
from realpolitik.rules.war import wars
from realpolitik.world import snapshot
from realpolitik.world.records import to_record


def _properties(view: type) -> list[str]:
    return sorted(name for name, it in vars(view).items() if isinstance(it, property))


_OF_LAND, _OF_PROVINCE = _properties(LandView), _properties(ProvinceView)


def _tables(pieces: Iterable[object], record: Any) -> list[dict[str, Any]]:
    """Not the records themselves, which leave out the fields that are at their defaults."""
    return [asdict(to_record(it, record)) for it in pieces]


def state_of(views: Views, **more: object) -> dict[str, Any]:
    world = views.world
    ruleset, ids = world.ruleset, world.atlas.ids
    provinces = {
        id: {name: getattr(it, name) for name in _OF_PROVINCE}
        | {"borders": {ids[at]: turns for at, turns in borders.items()}}
        for (id, it), borders in zip(views.provinces.items(), world.atlas.borders, strict=True)
    }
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
        "marches": _tables(world.marches, snapshot.MarchRecord),
        "grounds": [
            {"land": land.id, "other": other.id, "ends": it.ends}
            for (land, other), it in world.grounds.items()
        ],
        "cooldowns": [
            {"land": land.id, "other": other.id, "kind": kind, "ends": ends}
            for (land, other, kind), ends in world.cooldowns.items()
        ],
        "rules": world.rules,
        "buildings": {
            name: {key: getattr(it, key) for key in ("cost", "most", "requires", "modifiers")}
            for name, it in ruleset.buildings.items()
        },
        "technologies": ruleset.technologies,
        "institutions": ruleset.institutions,
    }
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(state))
    return plain
