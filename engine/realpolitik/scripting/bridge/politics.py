"""What mods ask about opinions, pledges and wars. Each public method is a host function."""

from typing import Any

import msgspec

from realpolitik.rules.diplomacy import crises, opinions, terms
from realpolitik.rules.war import declarations, mobilisation, wars
from realpolitik.scripting.bridge.mirror import Mirror
from realpolitik.scripting.bridge.runtime import Runtime
from realpolitik.world.pieces import Offer, by_id
from realpolitik.world.state import World


class Politics:
    def __init__(self, runtime: Runtime, world: World, mirror: Mirror) -> None:
        self._world, self._mirror = world, mirror
        runtime.offer(300, self.remember, self.war_score, self.pledged, self.show_impressions)
        runtime.offer(2000, self.war, self.wars, self.has_ground)
        runtime.offer(300, self.backers, self.levy)
        runtime.offer(5000, self.clauses)

    def remember(
        self, holder: int | None, about: int, label: str, value: int, turns: int | None
    ) -> None:
        lands = self._world.land_by_index
        whose = None if holder is None else lands[holder]
        opinions.remember(self._world, whose, lands[about], label, value, turns)
        self._mirror.update()

    def show_impressions(self) -> None:
        self._mirror.show_impressions()

    def pledged(self, index: int, kind: str, given: bool) -> list[int] | None:
        """The lands at the other end of the pledges that it has given, or that concern it."""
        land = self._world.land_by_index[index]
        ours = (
            pledge for pledge in land.pledges if (pledge.land if given else pledge.other) is land
        )
        others = (pledge.other if given else pledge.land for pledge in ours if pledge.kind == kind)
        return [other.index for other in sorted(others, key=by_id)] or None

    def war_score(self, index: int, other: int) -> int | None:
        land = self._world.land_by_index[index]
        relation = land.relations.get(self._world.land_by_index[other])
        if not (relation and relation.war):
            return None
        return wars.score(self._world, relation.war) * (1 if relation.land is land else -1)

    def has_ground(self, index: int, other: int) -> str | None:
        lands = self._world.land_by_index
        return declarations.ground_against(self._world, lands[index], lands[other])

    def backers(self, index: int, enemy: int) -> list[int]:
        lands = self._world.land_by_index
        return [backer.index for backer in crises.backers(self._world, lands[index], lands[enemy])]

    def levy(self, index: int, province: int) -> int:
        where = self._world.provinces[province]
        is_ours = where.owner is self._world.land_by_index[index]
        return mobilisation.levy(self._world, where) if is_ours else 0

    def war(self, id: int) -> dict[str, Any]:
        self._mirror.wars_shown_at = len(self._world.events)
        return msgspec.structs.asdict(wars.report(self._world, self._world.wars[id]))

    def clauses(
        self,
        index: int,
        other: int,
        provinces: str,
        gold: int | None,
        share: int | None,
        *named_lands: int | None,
    ) -> list[dict[str, Any]] | str:
        world, lands = self._world, self._world.land_by_index
        payer, vassal, to = (None if each is None else lands[each] for each in named_lands)
        ceded = [world.province_by_id[id] for id in provinces.split()]
        named = terms.Named(ceded, gold, payer, vassal, to, share)
        offer = terms.draw_up(world, Offer(0, lands[index], lands[other], "peace"), named)
        return offer if isinstance(offer, str) else list(msgspec.to_builtins(offer.clauses))

    def wars(self) -> list[dict[str, Any]]:
        return [
            msgspec.structs.asdict(wars.report(self._world, war))
            for war in self._world.wars.values()
        ]
