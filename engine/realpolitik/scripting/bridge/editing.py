"""How mods change the world and its history. Each public method is a host function."""

import weakref
from typing import Any

import msgspec

from realpolitik.files import type_check
from realpolitik.files.toml_lines import dotted
from realpolitik.rules import edits, turn
from realpolitik.rules.diplomacy import relations
from realpolitik.rules.edits.keys import Edit, malformed
from realpolitik.scripting.ais import Ais
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.host import Host
from realpolitik.support import suggestions
from realpolitik.world.events import Event
from realpolitik.world.state import World

#: A bad value for one of these has always been a refusal, which mods may read, and not an error.
_REFUSED_IF_BAD = ("army", "population", "richness", "buildings", "gold")


def read_edit(world: World, keys: dict[str, Any]) -> Edit | str:
    """An edit from outside a scenario, or why it is refused. Raises `Mistake`."""
    if isinstance(given := keys.get("new_land"), dict):
        # Lua cannot tell an empty list from an empty table.
        given |= {key: [] for key in ("provinces", "technologies") if given.get(key) == {}}
    problems: list[tuple[object, str]] = []
    tidied = type_check.tidy(
        keys, Edit, lambda path, why: problems.append((path[:1], f"{dotted(path)}: {why}"))
    )
    if problems:
        key, message = problems[0]
        if key in [(it,) for it in _REFUSED_IF_BAD]:
            return message
        raise Mistake(message)
    if levels := tidied.get("buildings"):
        known = world.ruleset.buildings
        tidied["buildings"] = {suggestions.same_name(it, known) or it: levels[it] for it in levels}
    edit = msgspec.convert(tidied, Edit)
    new = edit.new_land
    for id in filter(None, (edit.province, *(new.provinces if new else ()))):
        if id not in world.province_by_id:
            raise Mistake(suggestions.unknown("province", id, world.province_by_id))
    if mistake := malformed(edit) or next(edits.misnamed(world.ruleset, edit, world.ids()), None):
        raise Mistake(mistake)
    return edit


class Editing:
    def __init__(self, scripts: Host, ais: Ais) -> None:
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: Host = weakref.proxy(scripts)
        self._world, self._ais = scripts.world, ais
        scripts.runtime.offer(1000, self.edit, self.emit, takes_tables=True)

    def edit(self, keys: dict[str, Any]) -> str | None:
        edit = read_edit(self._world, keys)
        limits, new = self._scripts.limits, None if isinstance(edit, str) else edit.new_land
        if new and new.id not in self._world.land_by_id and len(self._world.lands) >= limits.lands:
            raise Mistake(f"one more land would be {limits.exceeded('lands')}")
        verdict = edit if isinstance(edit, str) else edits.judge(self._world, edit)
        if isinstance(verdict, str):
            return verdict
        turn.carry_out(self._world, verdict)
        self._ais.take_charge(is_mods_edit=True)
        self._scripts.mirror.update()
        return None

    def emit(self, name: str, fields: dict[str, Any]) -> int:
        world = self._world
        if name != "strategy_changed" and world.ruleset.events[name].mod is None:
            raise Mistake(f"only the engine emits {name}; give the order that leads to it")
        if fixed := sorted(fields.keys() & {"id", "turn", "type"}):
            raise Mistake(f"an event's {fixed[0]} is set by the engine; leave it out")
        if not 1 <= fields.get("cause", 1) <= max(len(world.events), "cause" not in fields):
            raise Mistake(f"cause must be the id of an earlier event, not {fields['cause']}")
        id = len(world.events) + 1
        if name == "strategy_changed":
            self._change_plan(id, fields)
        world.events.append(Event.from_dict({"id": id, "turn": world.turn, "type": name, **fields}))
        return id

    def _change_plan(self, event: int, fields: dict[str, Any]) -> None:
        land, other = (self._world.land_by_id.get(fields.get(it, "")) for it in ("land", "other"))
        if land is None or "kind" not in fields:
            raise Mistake("strategy_changed needs a land, and the new state as its kind")
        fields.setdefault("cause", relations.plan_against(land, other) if other else None)
        has_plan = land.alive and fields["kind"] != "idle"
        land.plan = (event, other.id if other else None) if has_plan else None
