"""Keeping the Lua mirror equal to the world, by pushing only what has changed."""

from typing import Any

import msgspec

from realpolitik.rules import economy
from realpolitik.scripting.runtime import Runtime
from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import BUILDINGS
from realpolitik.world.state import World


class Mirror:
    def __init__(self, runtime: Runtime, world: World) -> None:
        self._runtime, self._world = runtime, world
        self._lua = lua = runtime.module("mirror")
        self._set_province, self._set_land = lua.set_province, lua.set_land
        self._forget_offers, self._forget_marches = lua.forget_offers, lua.forget_marches
        self._set_impressions = runtime.module("politics").set_impressions
        self._turn: int | None = None
        lands = [
            {"id": it.id, "name": it.name, "ai": it.ai, "personality": it.personality}
            for it in world.lands
        ]
        lua.add_lands(runtime.table(lands), runtime.module("land_api"))
        lua.add_provinces(
            runtime.flat_table([it.id for it in world.provinces]),
            runtime.flat_table([it.name for it in world.provinces]),
            runtime.flat_table([it.sea for it in world.provinces]),
            runtime.flat_table([runtime.flat_table(list(it)) for it in world.atlas.borders]),
        )
        slow = [
            number
            for a, borders in enumerate(world.atlas.borders)
            for b, turns in borders.items()
            if turns > 1
            for number in (a, b, turns)
        ]
        lua.set_slow_borders(runtime.flat_table(slow))
        self.show_rulebook()
        self.show_everything()

    def show_rulebook(self) -> None:
        world = self._world
        fields = {
            "first_turn": world.first_turn,
            "horizon": world.horizon,
            "difficulty": world.difficulty,
            "player": world.player.id if world.player else None,
            "rules": world.rules,
            "technologies": world.technologies,
            "institutions": world.institutions,
        }
        # Through JSON, since lupa would turn two equal empty tuples into one table.
        self._lua.set_world(self._runtime.table(msgspec.json.decode(msgspec.json.encode(fields))))

    def show_everything(self) -> None:
        changes = self._world.changes
        changes.reshaped.update(self._world.provinces)
        changes.reformed.update(self._world.lands)
        changes.impressions.update(self._world.impressions)
        changes.marches_moved = changes.pledges = True
        self.update()

    def trace(self, land: Land, traced: bool) -> None:
        self._lua.set_traced(land.index, traced)

    def update(self) -> None:
        world, changes = self._world, self._world.changes
        if world.turn != self._turn:
            self._turn = world.turn
            self._lua.set_turn(world.seed, world.turn)
        if changes.reshaped:
            self._reshape(changes.reshaped)
            changes.reshaped.clear()
        while changes.provinces:
            province = changes.provinces.pop()
            self._set_province(province.index, province.army, province.population)
        while changes.reformed:
            self._reform(changes.reformed.pop())
        if changes.everything_grew:
            changes.everything_grew = False
            self._grow()
        while changes.lands:
            land = changes.lands.pop()
            self._set_land(*self._totals(land))
            if land.overlord:
                self._set_land(*self._totals(land.overlord))
        while changes.relations:
            a, b = changes.relations.pop()
            it = a.relations.get(b)
            self._lua.set_relation(a.index, b.index, *((it.state, it.since, it.ends) if it else ()))
        while changes.offers:
            self._forget_offers(changes.offers.pop().index)
        while changes.ultimatums:
            self._lua.forget_ultimatums(changes.ultimatums.pop().index)
        while changes.calls:
            self._lua.forget_calls(changes.calls.pop().index)
        while changes.impressions:
            self._impress(*changes.impressions.pop())
        if changes.pledges:
            changes.pledges = False
            self._lua.forget_pledges()
        if changes.marches_moved or changes.marches_added:
            self._forget_marches(changes.marches_moved)
            changes.marches_moved = changes.marches_added = False

    def _impress(self, holder: Land | None, about: Land) -> None:
        found = self._world.impressions.get((holder, about), {})
        rows = [part for label, it in found.items() for part in (label, *it)]
        table = self._runtime.flat_table(rows) if rows else None
        self._set_impressions(holder.index if holder else -1, about.index, table)

    def _totals(self, land: Land) -> tuple[int, ...]:
        rules = self._world.rules
        return (
            land.index,
            land.gold,
            land.army,
            land.population,
            land.score,
            economy.income(rules, land),
            economy.upkeep(rules, land),
            land.research,
            land.weariness,
        )

    def _grow(self) -> None:
        world, flat_table = self._world, self._runtime.flat_table
        rows: list[int] = []
        for land in world.lands:
            if land.alive or land in world.changes.lands:
                rows += self._totals(land)
        world.changes.lands.clear()
        self._lua.grow(flat_table([it.population for it in world.provinces]), flat_table(rows))

    def _reshape(self, provinces: set[Province]) -> None:
        rows: list[int] = []
        for it in provinces:
            rows += (it.index, it.owner.index if it.owner else -1)
            rows += (it.army, it.population, it.richness)
            rows += map(it.buildings.__getitem__, BUILDINGS)
        self._lua.reshape(self._runtime.flat_table(rows))
        for it in provinces:
            if it.guests:
                guests = {land.index: troops for land, troops in it.guests.items()}
                self._lua.set_guests(it.index, self._runtime.table(guests))

    def _reform(self, land: Land) -> None:
        fields: dict[str, Any] = {
            "alive": land.alive,
            "capital": land.capital.index if land.capital else -1,
            "overlord": land.overlord.index if land.overlord else -1,
            "researching": land.researching,
            "institution": land.institution,
            "technologies": dict.fromkeys(land.technologies, True),
            "modifiers": {name: percent - 100 for name, percent in land.percent.items()},
            "bonuses": land.bonuses.as_factors(),
        }
        self._lua.reform(land.index, self._runtime.table(fields))
        self._world.changes.lands.add(land)
