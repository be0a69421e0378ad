"""Which row of the arrays each land has. Arrays keep their size, though lands are born."""

from collections.abc import Collection, Iterable

from realpolitik.world.pieces import Land
from realpolitik.world.state import World


class Places:
    """The first lands and the agents keep theirs. The `spare` ones go to other lands in turn."""

    def __init__(self, ids: Iterable[str | None], first_spare: int) -> None:
        self.ids, self._first_spare = list(ids), first_spare
        self._place = {id: place for place, id in enumerate(self.ids) if id}

    @staticmethod
    def of_world(world: World, agents: Collection[str], spare: int) -> "Places":
        unborn = [id for id in agents if id not in world.land_by_id]
        kept = [*(land.id for land in world.land_by_index), *unborn]
        return Places([*kept, *[None] * (spare - len(unborn))], len(kept))

    def of(self, land: Land | None) -> int:
        """It is -1 for no land, and for one that has found no room."""
        return self._place.get(land.id, -1) if land else -1

    def of_living(self, world: World) -> dict[Land, int]:
        return {land: self.of(land) for land in world.living() if land.id in self._place}

    def with_newcomers(self, world: World) -> "Places":
        """Each takes a place that was never used, or else that of a born land that has fallen."""
        newcomers = [land.id for land in world.born if land.alive and land.id not in self._place]
        if not newcomers:
            return self
        ids, spare = self.ids.copy(), range(self._first_spare, len(self.ids))
        free = [place for place in spare if not ids[place]]
        free += (place for place in spare if (id := ids[place]) and not world.land_by_id[id].alive)
        for place, id in zip(free, newcomers, strict=False):
            ids[place] = id
        return Places(ids, self._first_spare)
