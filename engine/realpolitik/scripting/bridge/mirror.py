"""Keeping the Lua mirror equal to the world, by pushing only what has changed."""

import struct

import msgspec

from realpolitik.rules import economy
from realpolitik.scripting.bridge.runtime import Runtime
from realpolitik.world import snapshot
from realpolitik.world.changes import Changes
from realpolitik.world.pieces import Land, Offer, Province
from realpolitik.world.state import World

_NONE = -1
_TERMS = ("enemy", "provinces", "gold", "payer", "vassal")


def _packed(numbers: list[int]) -> bytes:
    return struct.pack(f"={len(numbers)}q", *numbers)


class Mirror:
    def __init__(self, runtime: Runtime, world: World) -> None:
        self._runtime, self._world = runtime, world
        self._lua = lua = runtime.module("mirror.mirror")
        territory, letters, politics = (
            runtime.module(f"mirror.{part}") for part in ("territory", "letters", "politics")
        )
        # Looked up once: doing so costs as much as the call.
        self._set_turn, self._grow, self._reform = lua.set_turn, lua.grow, lua.reform
        self._set_province, self._set_land = lua.set_province, lua.set_land
        self._forget_marches = lua.forget_marches
        self._reshape, self._set_guests = territory.reshape, territory.set_guests
        self._add_offer, self._remove_offer = letters.add_offer, letters.remove_offer
        self._forget_ultimatums = letters.forget_ultimatums
        self._set_relation, self._set_impressions = politics.set_relation, politics.set_impressions
        self._forget_pledges = politics.forget_pledges
        self._turn: int | None = None
        self._shows_impressions = False

        lands = [
            {"id": it.id, "name": it.name, "ai": it.ai, "personality": it.personality}
            for it in world.lands
        ]
        lua.add_lands(runtime.table(lands), runtime.module("api.land_api"))
        flat, borders = runtime.flat_table, world.atlas.borders
        lua.add_provinces(
            flat([it.id for it in world.provinces]),
            flat([it.name for it in world.provinces]),
            flat([it.sea for it in world.provinces]),
        )
        listed: list[int] = []
        for beside in borders:
            listed += (len(beside), *beside)
        slow = [number for border in world.atlas.slow_borders for number in border]
        homes = [it.home.index if it.home else _NONE for it in world.lands]
        territory.draw(flat(listed), flat(slow), flat(homes))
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
        changes.marches_moved = True
        self.update()

    def show_impressions(self) -> None:
        """From now on. Until some mod reads an opinion, none needs mirroring."""
        self._shows_impressions = True
        self._world.changes.impressions.update(self._world.impressions)
        self.update()

    def trace(self, land: Land, traced: bool) -> None:
        self._lua.set_traced(land.index, traced)

    def update(self) -> None:
        world = self._world
        changes = world.changes
        if world.turn != self._turn:
            self._turn = world.turn
            self._set_turn(world.seed, world.turn)
        # First, since a land that has changed since then is sent again below.
        if changes.accounts:
            census = _packed([it.population for it in world.provinces])
            self._grow(census, _packed(changes.accounts))
            changes.accounts = []
        # Each set is cleared, which shrinks it: `pop` would search all the room that it ever had.
        if changes.reshaped:
            for province in changes.reshaped:
                self._show_province(province)
            changes.reshaped.clear()
        if changes.provinces:
            for province in changes.provinces:
                self._set_province(province.index, province.army, province.population)
            changes.provinces.clear()
        if changes.reformed:
            for land in changes.reformed:
                self._show_land(land)
            changes.reformed.clear()
        if changes.lands:
            for land in changes.lands:
                self._show_totals(land)
                if land.overlord:
                    self._show_totals(land.overlord)
            changes.lands.clear()
        if changes.offers:
            for offer, stands in changes.offers:
                self._show_offer(offer, stands)
            changes.offers.clear()
        if changes.relations or changes.impressions or changes.ultimatums or changes.pledges:
            self._update_politics(changes)
        if changes.marches_moved or changes.marches_added:
            self._forget_marches(changes.marches_moved)
            changes.marches_moved = changes.marches_added = False

    def _update_politics(self, changes: Changes) -> None:
        for a, b in changes.relations:
            it = a.relations.get(b)
            self._set_relation(a.index, b.index, *((it.state, it.since, it.ends) if it else ()))
        for holder, about in changes.impressions if self._shows_impressions else ():
            self._show_regard(holder, about)
        for land in changes.ultimatums:
            self._forget_ultimatums(land.index)
        for land in changes.pledges:
            self._forget_pledges(land.index)
        for shown in (changes.relations, changes.impressions, changes.ultimatums, changes.pledges):
            shown.clear()

    def _show_province(self, it: Province) -> None:
        built = it.buildings
        self._reshape(
            it.index,
            it.owner.index if it.owner else _NONE,
            it.army,
            it.population,
            it.richness,
            built["mine"],
            built["lab"],
            built["barracks"],
            built["fort"],
        )
        if it.guests:
            guests = {land.index: troops for land, troops in it.guests.items()}
            self._set_guests(it.index, self._runtime.table(guests))

    def _show_land(self, land: Land) -> None:
        capital = land.capital.index if land.capital else _NONE
        overlord = land.overlord.index if land.overlord else _NONE
        self._reform(land.index, land.alive, capital, overlord, land.researching, land.institution)
        self._world.changes.lands.add(land)

    def _show_totals(self, land: Land) -> None:
        rules = self._world.rules
        self._set_land(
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

    def _show_offer(self, it: Offer, stands: bool) -> None:
        if not stands:
            self._remove_offer(it.id, it.land.index, it.other.index)
            return
        terms = None
        if it.enemy or it.provinces or it.gold or it.vassal:
            record = snapshot.offer_record(it)
            terms = self._runtime.table({name: getattr(record, name) for name in _TERMS})
        self._add_offer(it.id, it.land.index, it.other.index, it.kind, it.turn, it.deadline, terms)

    def _show_regard(self, holder: Land | None, about: Land) -> None:
        rows: list[str | int] = []
        for label, it in self._world.impressions.get((holder, about), {}).items():
            rows += (label, it.value, it.turn, it.ends)
        self._set_impressions(holder.index if holder else _NONE, about.index, *rows)
