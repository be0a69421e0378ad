"""The rules that mods lay on a game: bans, grounds for war, parts of the score, and an ending."""

import weakref
from collections.abc import Iterable, Sequence
from typing import Any

from realpolitik.rules import knowledge, turn
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.host import Host
from realpolitik.scripting.mods.mechanics import as_ids
from realpolitik.scripting.mods.registry import Callback, Described, check_name, read_definition
from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import Ban, GroundType, ScorePart

#: The kinds that `war_declared` has in any game.
_ENGINES_GROUNDS = ("ultimatum", "claim", "coalition", "revolt", "join_war", "edit")


class ModRules:
    def __init__(self, scripts: Host) -> None:
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: Host = weakref.proxy(scripts)
        self._world, self._ruleset = scripts.world, scripts.world.ruleset
        self._scorers: dict[str, Callback] = {}
        scripts.runtime.offer(2000, self.add_ban, self.add_score, self.finish)
        scripts.runtime.offer(2000, self.add_ground, takes_tables=True)

    def rescore(self, lands: Iterable[Land]) -> None:
        """Work out again the points that mods give these lands."""
        world, terms = self._world, {land: dict[str, int]() for land in lands}
        living = [land for land in terms if land.alive]
        asked, known = {"lands": [land.index for land in living]}, dict.fromkeys(terms, 0)
        for name, scorer in self._scorers.items() if living else ():
            world.uses["score", name] += 1
            true = public = self._scripts.ask(scorer, None, asked)
            if knowledge.hides_pieces(world):
                public = self._scripts.ask(scorer, None, asked | {"is_public": True})
            for land, points, known_points in zip(living, true, public, strict=True):
                terms[land][name] = points
                known[land] += known_points
        for land, parts in terms.items():
            secret = sum(parts.values()) - known[land]
            if (parts, secret) != (land.score_terms, land.secret_score):
                land.score += sum(parts.values()) - sum(land.score_terms.values())
                world.change(land, score_terms=dict(sorted(parts.items())), secret_score=secret)

    # Host functions

    def add_ban(self, mod: str, place: str, name: str, job: int) -> None:
        scripts = self._scripts
        asking = Callback(job, mod, place, f"asking whether {{land}} is forbidden to {name}")

        def refusal(land: Land, values: Sequence[Any]) -> str | None:
            scripts.world.uses["ban", name] += 1
            parameters = scripts.world.ruleset.orders[name].parameters
            named = {key: as_ids(value) for key, value in zip(parameters, values, strict=True)}
            return scripts.ask(asking, land, named) or None

        ban = Ban(name, "", refusal, mod=mod, place=place)
        self._ruleset.bans[name] = (*self._ruleset.bans.get(name, ()), ban)

    def add_ground(self, mod: str, place: str, name: str, given: Any, job: int) -> None:
        check_name("ground", name, _ENGINES_GROUNDS)
        keys, scripts = read_definition(f"ground {name}", given, Described), self._scripts
        asking = Callback(job, mod, place, f"asking whether {{land}} has the ground {name}")

        def holds(land: Land, other: Land) -> bool:
            scripts.world.uses["ground", name] += 1
            return bool(scripts.ask(asking, land, None, other.index))

        ground = GroundType(name, keys.description, holds, mod=mod, place=place)
        scripts.registry.claim("grounds", ground)

    def add_score(self, mod: str, place: str, name: str, job: int) -> None:
        self._scripts.registry.claim("scores", ScorePart(name, "", mod=mod, place=place))
        self._scorers[name] = Callback(job, mod, place, f"working out the score {name}")

    def finish(self, index: int | None, reason: str | None) -> None:
        winner = None if index is None else self._world.land_by_index[index]
        if winner and not winner.alive:
            raise Mistake(f"{winner.name} has fallen, so it cannot win")
        turn.finish(self._world, winner, reason)
