"""Keeping the Lua mirror equal to the world, by pushing only what has changed."""

import struct
from collections.abc import Callable, Collection, Mapping
from types import SimpleNamespace
from typing import Any

from msgspec.structs import asdict

from realpolitik.rules import economy
from realpolitik.scripting import api
from realpolitik.scripting.bridge.declarations import pushed
from realpolitik.scripting.bridge.runtime import Runtime, as_lists
from realpolitik.world import snapshot
from realpolitik.world.changes import Changes
from realpolitik.world.events import Event
from realpolitik.world.pieces import Land, Offer, Province, by_index
from realpolitik.world.records import to_record
from realpolitik.world.state import World

_NONE = -1
_PIECES = (Land, Province)
_OF_LAND = [attribute.name for attribute in pushed(Land)]
#: Sets of buildings and modifiers, before their numbering starts afresh.
_MOST_FITTINGS = 10_000
#: The commonest events while lands move. They change no war.
_WORDS = frozenset({"offer_made", "offer_refused", "offer_lapsed", "strategy_changed"})
_TERMS = (
    "enemy",
    "provinces",
    "gold",
    "payer",
    "vassal",
    "message",
    "is_counter",
    "binding",
    "gives",
    "asks",
    "share",
)


def _packed(numbers: list[int]) -> bytes:
    return struct.pack(f"={len(numbers)}q", *numbers)


def _described(entries: Mapping[str, Any], lua_class: str) -> dict[str, Any]:
    keys = api.CLASSES[lua_class].fields
    return {name: {key: getattr(entry, key) for key in keys} for name, entry in entries.items()}


def _functions(runtime: Runtime, module: str) -> SimpleNamespace:
    """Looked up once, since that costs as much as a call."""
    return SimpleNamespace(**dict(runtime.module(module).items()))


class Mirror:
    def __init__(self, runtime: Runtime, world: World) -> None:
        self._runtime, self._world = runtime, world
        self._lua, self._territory, self._letters, self._politics, self._marches = (
            _functions(runtime, f"mirror.{part}")
            for part in ("mirror", "territory", "letters", "politics", "marches")
        )
        self._decisions = _functions(runtime, "api.decisions")
        #: How many events there were when Lua last fetched a war, unless it has forgotten since.
        self.wars_shown_at: int | None = None
        self._turn: int | None = None
        #: In a game that hides something: readies Lua for a push, and says if beliefs are outdated.
        self.make_way: Callable[[bool], None] | None = None
        self._believed_at = (0, 0)
        self._shows_impressions = self._shows_marches = False

        self._traced: Collection[str] = ()
        self._fittings: dict[tuple[object, ...], int] = {}

        runtime.offer(2000, self.march_rows)
        self._lua.set_land_methods(runtime.module("api.land_api"))
        flat = runtime.flat_table
        self._lua.add_provinces(
            flat([province.id for province in world.provinces]),
            flat([province.name for province in world.provinces]),
            flat([province.sea for province in world.provinces]),
        )
        self._territory.draw(*map(flat, world.atlas.flat_borders))
        self._add_lands(world.lands)
        self.show_rulebook()
        self.show_everything()

    def _add_lands(self, lands: list[Land]) -> None:
        flat = self._runtime.flat_table
        order = flat([land.index for land in self._world.lands])
        self._lua.add_lands(flat([land.id for land in lands]), order)
        self._territory.add_lands(flat([land.home.index if land.home else _NONE for land in lands]))
        for land in lands:
            if land.id in self._traced:
                self._lua.set_traced(land.index, True)

    def show_rulebook(self) -> None:
        world, ruleset = self._world, self._world.ruleset
        lasting = {name: ruleset.treaties[name] for name in ruleset.lasting_treaties()}
        fields = {
            "first_turn": world.first_turn,
            "horizon": world.horizon,
            "difficulty": world.difficulty,
            "player": world.player.id if world.player else None,
            "rules": world.rules,
            "technologies": ruleset.technologies,
            "institutions": ruleset.institutions,
            "buildings": _described(ruleset.buildings, "building_type"),
            "treaties": _described(lasting, "treaty_type"),
            "resources": _described(ruleset.resources, "resource"),
            "units": _described(ruleset.units, "unit"),
            "grounds": dict.fromkeys(ruleset.grounds, True),
            "plain_unit": ruleset.plain,
            "costs": ruleset.costs,
            "upkeeps": ruleset.upkeeps,
        }
        self._lua.set_world(self._runtime.table(as_lists(fields)))

    def show_everything(self) -> None:
        changes = self._world.changes
        changes.reshaped.update(self._world.provinces)
        changes.reformed.update(self._world.lands)
        changes.impressions.update(self._world.impressions)
        changes.marches_kept, changes.decisions, changes.wars = 0, True, True
        self.update()

    def show_impressions(self) -> None:
        """From now on. Until some mod reads an opinion, none needs mirroring."""
        self._shows_impressions = True
        self._world.changes.impressions.update(self._world.impressions)
        self.update()

    def march_rows(self, known: int) -> list[list[Any]]:
        """A host function: the marches that Lua lacks, as marches.lua reads them."""
        ruleset, self._shows_marches = self._world.ruleset, True
        return [
            [
                *(march.id, march.land.index, march.troops, march.province.index, march.at.index),
                *(march.next_step, march.arrival, march.attack),
                bool(march.units) and ruleset.complete(march.units, march.troops),
                *map(by_index, march.path),
            ]
            for march in self._world.marches[known:]
        ]

    def update_after_edit(self) -> None:
        self._believed_at, self._world.changes.wars = (-1, -1), True
        self.update()

    def trace(self, lands: Collection[str]) -> None:
        self._traced = lands
        self.update()
        for land in self._world.lands:
            self._lua.set_traced(land.index, land.id in lands)

    def update(self) -> None:
        world = self._world
        changes = world.changes
        if self.make_way:
            # Whatever changes what a land can see, but for an edit, leaves an event.
            moment = (world.turn, len(world.events))
            self.make_way(moment != self._believed_at)
            self._believed_at = moment
        if world.turn != self._turn:
            self._turn = world.turn
            self._lua.set_turn(world.seed, world.turn)
            if world.ruleset.resources:
                changes.tables.update((land, "ledger") for land in world.lands)
        if changes.born:
            self._add_lands(changes.born)
            changes.born = []
        # Early, since a land that has changed since then is sent again below.
        if changes.accounts:
            census = _packed([province.population for province in world.provinces])
            self._lua.grow(census, _packed(changes.accounts))
            changes.accounts = []
        # Each set is cleared, which shrinks it: `pop` would search all the room that it ever had.
        if changes.reshaped:
            self._show_provinces(changes.reshaped)
            changes.reshaped.clear()
        if changes.provinces:
            for province in changes.provinces:
                self._lua.set_province(province.index, province.army, province.population)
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
        if changes.tables:
            for land, table in changes.tables:
                self._lua.forget(land.index, table)
            changes.tables.clear()
        if changes.offers:
            for offer, stands in changes.offers:
                self._show_offer(offer, stands)
            changes.offers.clear()
        if changes.relations or changes.impressions or changes.ultimatums or changes.pledges:
            self._update_politics(changes)
        if self.wars_shown_at is not None:
            self._update_wars(world.events[self.wars_shown_at :])
        if changes.decisions:
            self._decisions.forget()
            changes.decisions = False
        if changes.marches_kept is not None:
            if self._shows_marches:
                self._marches.forget(changes.marches_kept)
            changes.marches_kept = None

    def _update_wars(self, news: list[Event]) -> None:
        changes = self._world.changes
        if changes.wars or (news and any(event.type not in _WORDS for event in news)):
            self._politics.forget_wars()
            self.wars_shown_at, changes.wars = None, False
        else:
            self.wars_shown_at = len(self._world.events)

    def _update_politics(self, changes: Changes) -> None:
        for a, b in changes.relations:
            if relation := a.relations.get(b):
                terms = (relation.since, relation.ends, relation.war.id if relation.war else None)
                self._politics.set_relation(a.index, b.index, relation.state, *terms)
            else:
                self._politics.set_relation(a.index, b.index)
        for holder, about in changes.impressions if self._shows_impressions else ():
            self._show_regard(holder, about)
        for land in changes.ultimatums:
            self._letters.forget_ultimatums(land.index)
        for land in changes.pledges:
            self._politics.forget_pledges(land.index)
        for shown in (changes.relations, changes.impressions, changes.ultimatums, changes.pledges):
            shown.clear()

    def _show_provinces(self, provinces: Collection[Province]) -> None:
        rows: list[int] = []
        fittings, table = self._fittings, self._runtime.table
        if len(fittings) > _MOST_FITTINGS:
            fittings.clear()
        for province in provinces:
            # Few sets of buildings and modifiers occur, so provinces share them.
            fitted = (*province.buildings.items(), None, *province.modifiers.items())
            if (number := fittings.get(fitted)) is None:
                number = fittings[fitted] = len(fittings)
                self._territory.fit(number, table(province.buildings), table(province.modifiers))
            owner = province.owner.index if province.owner else _NONE
            sovereign = province.occupied_from.index if province.occupied_from else owner
            rows += province.index, owner, sovereign, province.army, province.population
            rows += province.richness, number
        self._territory.reshape(_packed(rows))
        for province in provinces:
            for guest, troops in province.guests.items():
                self._territory.add_guest(province.index, guest.index, troops)

    def _show_land(self, land: Land) -> None:
        values = (getattr(land, name) for name in _OF_LAND)
        # Lua knows a piece by its index.
        self._lua.reform(
            land.index, *(value.index if type(value) in _PIECES else value for value in values)
        )
        self._world.changes.lands.add(land)

    def _show_totals(self, land: Land) -> None:
        rules = self._world.rules
        self._lua.set_land(
            land.index,
            land.gold,
            land.army,
            land.population,
            land.score,
            economy.income(rules, land),
            economy.upkeep(self._world, land),
            land.research,
            land.weariness,
            land.arming,
        )

    def _show_offer(self, offer: Offer, stands: bool) -> None:
        if not stands:
            self._letters.remove_offer(offer.id, offer.land.index, offer.other.index)
            return
        terms = None
        has_terms = offer.has_a_price or offer.vassal or offer.share or offer.clauses
        if has_terms or offer.enemy or offer.message or offer.is_counter:
            record = to_record(offer, snapshot.OfferRecord)
            plain = {name: getattr(record, name) for name in _TERMS}
            terms = self._runtime.table(plain | {"clauses": list(map(asdict, offer.clauses))})
        self._letters.add_offer(
            offer.id,
            offer.land.index,
            offer.other.index,
            offer.kind,
            offer.turn,
            offer.deadline,
            terms,
        )

    def _show_regard(self, holder: Land | None, about: Land) -> None:
        rows: list[str | int] = []
        for label, impression in self._world.impressions.get((holder, about), {}).items():
            rows += (label, impression.value, impression.turn, impression.ends)
        self._politics.set_impressions(holder.index if holder else _NONE, about.index, *rows)
