"""What can be seen of a game, as plain JSON data."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from realpolitik.errors import ScenarioError
from realpolitik.game.onlooker import Onlooker
from realpolitik.game.prices import prices
from realpolitik.game.views import OF_LAND, OF_PROVINCE, read
from realpolitik.rules.knowledge import Sight
from realpolitik.support import suggestions
from realpolitik.world import snapshot
from realpolitik.world.pieces import Land
from realpolitik.world.records import to_record

#: One part's name, or several.
Parts = str | Iterable[str] | None


def state_of(
    game: Onlooker, sight: Sight, land: Land | None, scenario: str, parts: Parts
) -> dict[str, Any]:
    makers = _makers(game, sight, land, scenario)
    wanted = list(makers) if parts is None else [parts] if isinstance(parts, str) else list(parts)
    for part in wanted:
        if part not in makers:
            raise ScenarioError(suggestions.unknown("part of the state", str(part), makers))
    state = {part: makers[part]() for part in wanted}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(state))
    return plain


def _makers(
    game: Onlooker, sight: Sight, own: Land | None, scenario: str
) -> dict[str, Callable[[], object]]:
    world, ruleset = sight.world, sight.world.ruleset
    return {
        "scenario": lambda: scenario,
        "player": lambda: world.player.id if world.player else None,
        "difficulty": lambda: world.difficulty,
        "turn": lambda: game.turn,
        "horizon": lambda: game.horizon,
        "over": lambda: game.over,
        "winner": lambda: game.winner,
        "lands": lambda: _lands(sight),
        "provinces": lambda: _provinces(sight),
        "relations": lambda: _tables(
            to_record(relation, snapshot.RelationRecord) for relation in world.relations.values()
        ),
        "wars": lambda: game.wars,
        "offers": lambda: _tables(game.offers),
        "ultimatums": lambda: _tables(game.ultimatums),
        "decisions": lambda: _tables(game.decisions),
        "messages": lambda: [event.as_dict() for event in game.messages],
        "marches": lambda: _tables(game.marches),
        "grounds": lambda: [
            {"land": land.id, "other": other.id, "ends": ground.ends}
            for (land, other), ground in world.grounds.items()
        ],
        "cooldowns": lambda: [
            {"land": land.id, "other": other.id, "kind": kind, "ends": ends}
            for (land, other, kind), ends in world.cooldowns.items()
            if sight.is_party(land, other)
        ],
        "backings": lambda: [
            {role: land.id for role, land in backing._asdict().items()}
            for backing in world.backings
        ],
        "prices": lambda: prices(world, own) if own else [],
        "rules": lambda: world.rules,
        "buildings": lambda: _declared(ruleset.buildings, "cost", "most", "requires", "modifiers"),
        "resources": lambda: _declared(ruleset.resources, "worth", "rare", "need", "shortage"),
        "units": lambda: _declared(
            ruleset.units, "cost", "upkeep", "strength", "terrain", "beats", "requires"
        ),
        "costs": lambda: ruleset.costs,
        "upkeeps": lambda: ruleset.upkeeps,
        "technologies": lambda: ruleset.technologies,
        "institutions": lambda: ruleset.institutions,
    }


def _lands(sight: Sight) -> dict[str, dict[str, Any]]:
    names = sorted(OF_LAND)
    return {land.id: {key: read(sight, land, key) for key in names} for land in sight.world.lands}


def _provinces(sight: Sight) -> dict[str, dict[str, Any]]:
    """Here `borders` has the turns that it takes to cross each."""
    world, ids, readers = sight.world, sight.world.atlas.ids, sorted(OF_PROVINCE.items())
    return {
        province.id: {name: reader(world, province) for name, reader in readers}
        | {"borders": {ids[at]: turns for at, turns in world.atlas.borders[province.index].items()}}
        for province in map(sight.province, world.provinces)
    }


def _tables(records: Iterable[msgspec.Struct]) -> list[dict[str, Any]]:
    """Not the records themselves, which leave out the fields that are at their defaults."""
    return [asdict(record) for record in records]


def _declared(entries: Mapping[str, object], *keys: str) -> dict[str, dict[str, Any]]:
    return {name: {key: getattr(entry, key) for key in keys} for name, entry in entries.items()}
