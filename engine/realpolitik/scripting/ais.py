"""Putting AIs in charge of lands, and giving them their turns."""

import weakref

from realpolitik.errors import ModError, ScenarioError
from realpolitik.rules import delegation
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.host import Host
from realpolitik.scripting.mods.registry import Ai
from realpolitik.support import suggestions
from realpolitik.world.pieces import MILLION, Bonuses, Land, by_id

_LARGEST_BONUS = {"population_increase": 1000, "money_increase": 1000, "upgrade_province": 1}


class Ais:
    def __init__(self, scripts: Host) -> None:
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: Host = weakref.proxy(scripts)
        self._world, self._registry = scripts.world, scripts.registry
        scripts.runtime.offer(2000, self.wrap, self.check_ai, self.load_ai)

    def find(self, name: str) -> Ai | None:
        """A bundled one is loaded when it is first wanted. The idle one is None."""
        self._scripts.load_late(name)
        return self._registry.ais.get(name)

    def start(self, land: Land, name: str | None = None) -> str | None:
        """Gives what the AI finds wrong with the land's memory."""
        ai = self.find(name or land.ai)
        return (ai and ai.start and self._scripts.ask(ai.start, land)) or None

    def grant_bonuses(self, land: Land) -> None:
        """Its own AI's, or else those of the first that it has wrapped. A player gets none."""
        ais = (self._registry.ais.get(name) for name in (land.ai, *land.wrapped))
        asked = next((ai.bonuses for ai in ais if ai and ai.bonuses), None)
        given: dict[str, float] = {}
        if asked and not land.is_taken:
            given = self._scripts.ask(asked, land)
        for name, value in given.items():
            if asked and not 0 <= value <= _LARGEST_BONUS[name]:
                message = f"the bonus {name} must be from 0 to {_LARGEST_BONUS[name]}, not {value}"
                raise self._scripts.placed(ModError(message), asked, land)
        land.bonuses = Bonuses(**{name: round(value * MILLION) for name, value in given.items()})
        self._world.changes.reformed.add(land)

    def dismiss(self, land: Land) -> None:
        """Forget all that the land's last AI knew."""
        self._world.change(land, plan=None, wrapped=[])
        self._scripts.mirror.update()
        self._scripts.stored.remember(land, {})

    def take_charge(self, is_mods_edit: bool = False) -> None:
        """Of the lands that edits have founded, given another AI, or shared with a player."""
        world = self._world
        for land in sorted((land for land in world.changes.reformed if land.withheld), key=by_id):
            self.grant_bonuses(land)
        waiting, world.changing_ai = dict.fromkeys(world.changing_ai), []
        for land in waiting:
            self.dismiss(land)
            if complaint := self.start(land):
                message = f"{land.ai} cannot take charge of {land.name}: {complaint}"
                raise Mistake(message) if is_mods_edit else ScenarioError(message)
            self.grant_bonuses(land)

    def decide(self, land: Land) -> None:
        scripts, world = self._scripts, self._world
        for handler in self._registry.moments.get("land_turn", ()):
            if land.provinces and not world.ending:
                scripts.call(handler, land)
        is_played = land.withheld and all(map(land.withheld.get, delegation.KINDS))
        ai = self._registry.ais.get(land.ai)
        if ai and land.provinces and not (is_played or world.ending):
            scripts.services.mover = land
            scripts.call(ai.turn, land)
            scripts.services.mover = None
        if scripts.delivered < len(world.events):
            scripts.deliver()

    # Host functions, behind `world.ai`.

    def check_ai(self, name: str) -> None:
        if name not in (known := self._world.ruleset.ais):
            raise Mistake(suggestions.unknown("AI", name, known))

    def load_ai(self, name: str) -> None:
        self.check_ai(name)
        self.find(name)

    def wrap(self, index: int, name: str) -> str | None:
        """Start an AI that the land's own has called on."""
        self.check_ai(name)
        land = self._world.land_by_index[index]
        self._world.change(land, wrapped=[*land.wrapped, name])
        complaint = self.start(land, name)
        own = self._registry.ais.get(land.ai)
        if not (own and own.bonuses):
            self.grant_bonuses(land)
        self._scripts.mirror.update()
        return complaint
