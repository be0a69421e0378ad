"""How mods change the world and its history. Each public method is a host function."""

import weakref
from typing import Any

import msgspec

from realpolitik.files import type_check
from realpolitik.files.toml_lines import KeyPath, dotted
from realpolitik.rules import edits, turn
from realpolitik.rules.diplomacy import relations
from realpolitik.rules.edits.keys import Edit, malformed
from realpolitik.rules.orders import Verdict
from realpolitik.scripting.ais import Ais
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.host import Host
from realpolitik.support import suggestions
from realpolitik.world.events import Event
from realpolitik.world.state import World


def _reject(path: KeyPath, why: str) -> None:
    raise Mistake(f"{dotted(path)}: {why}")


def read_edit(world: World, keys: dict[str, Any]) -> Edit:
    """An edit from outside a scenario. Raises `Mistake` at one that is wrong in any state."""
    if isinstance(given := keys.get("new_land"), dict):
        # Lua cannot tell an empty list from an empty table.
        given |= {key: [] for key in ("provinces", "technologies") if given.get(key) == {}}
    if isinstance(levels := keys.get("buildings"), dict):
        known = world.ruleset.buildings
        keys["buildings"] = {
            suggestions.same_name(name, known) or name: levels[name] for name in levels
        }
    edit = msgspec.convert(type_check.tidy(keys, Edit, _reject), Edit)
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
        scripts.runtime.offer(1000, self.edit, self.can_edit, self.emit, takes_tables=True)

    def _judge(self, keys: dict[str, Any]) -> Verdict:
        world, limits = self._world, self._scripts.limits
        edit = read_edit(world, keys)
        new = edit.new_land
        if new and new.id not in world.land_by_id and len(world.lands) >= limits.lands:
            return f"one more land would be {limits.exceeded('lands')}"
        return edits.judge(world, edit)

    def can_edit(self, keys: dict[str, Any]) -> str | None:
        """Gives why it would be refused. An amount out of range is as likely as any other cause."""
        try:
            verdict = self._judge(keys)
        except Mistake as mistake:
            return str(mistake)
        return verdict if isinstance(verdict, str) else None

    def edit(self, keys: dict[str, Any]) -> str | None:
        """Gives why it is refused."""
        world, verdict = self._world, self._judge(keys)
        if isinstance(verdict, str):
            return verdict
        province = world.province_by_id.get(keys.get("province", ""))
        named = [world.land_by_id.get(keys.get(key, "")) for key in ("land", "owner")]
        touched = [*named, province.owner if province else None]
        turn.carry_out(world, verdict)
        self._ais.take_charge(is_mods_edit=True)
        self._scripts.rescore(filter(None, touched))
        self._scripts.mirror.update_after_edit()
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
        land, other = (self._world.land_by_id.get(fields.get(key, "")) for key in ("land", "other"))
        if land is None or "kind" not in fields:
            raise Mistake("strategy_changed needs a land, and the new state as its kind")
        fields.setdefault("cause", relations.plan_against(land, other) if other else None)
        has_plan = land.alive and fields["kind"] != "idle"
        land.plan = (event, other.id if other else None) if has_plan else None
