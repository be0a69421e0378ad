"""What a land knows. Seats, the briefing, the environment and an AI's Lua all look through this.

Everything is public except what is named here: offers and private messages, plans, the marches of
this turn, what mods declare secret, and under fog the true amounts of gold and troops.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import Any, Final

from msgspec.structs import replace as amended

from realpolitik.rules import estimates
from realpolitik.rules.estimates import WHOLE, blur
from realpolitik.rules.war import secrecy
from realpolitik.world import modifiers
from realpolitik.world.events import Event
from realpolitik.world.pieces import Effect, Land, March, Offer, Province, Treaty, Ultimatum
from realpolitik.world.ruleset import Field
from realpolitik.world.state import World
from realpolitik.world.units import Units, plus, portion, without

_OF_BOTH = ("army", "units", "fields", "modifiers", "modifier_terms", "modifier_ends")
#: The readings in which what a land knows can differ from the truth.
HIDDEN_OF_LAND = (
    *_OF_BOTH,
    *("gold", "arming", "upkeep", "income", "score", "score_terms", "treaties", "balance"),
)
HIDDEN_OF_PROVINCE = (*_OF_BOTH, "guests", "guest_units")

_KNOWN_TO_LAND = frozenset({"strategy_changed", "order_refused"})
_KNOWN_TO_PARTIES = frozenset({"offer_made", "offer_refused", "offer_lapsed"})
_COUNTING_TROOPS = frozenset({"mobilised", "troops_deserted"})
_EXACT: tuple[int | None, int | None] = (None, None)
_ARMY = attrgetter("army")
_SHOW: Final = "apparent_army"


def hides_pieces(world: World) -> bool:
    """If not, lands and provinces read the same to everyone, but for this turn's marches."""
    ruleset = world.ruleset
    sections = (ruleset.land_fields, ruleset.province_fields, ruleset.treaties)
    return bool(world.rules.fog) or any(
        each.secret for section in sections for each in section.values()
    )


def knowers(world: World, event: Event) -> tuple[str, ...] | None:
    """The ids of the lands that know of it. None is everyone."""
    if event.type in _KNOWN_TO_LAND:
        return (event.land,) if event.land else ()
    declared, treaty = world.ruleset.events.get(event.type), None
    if declared and not declared.mod:
        treaty = world.ruleset.treaties.get(event.kind or "")
    is_private = (
        event.type in _KNOWN_TO_PARTIES
        or (event.type == "message_sent" and event.other)
        or (declared and declared.secret)
        or (treaty and treaty.secret)
    )
    return tuple(filter(None, (event.land, event.other))) if is_private else None


def reveal(world: World, land: Land, to: Land, turns: int) -> None:
    """`to` knows the land's gold, troops, secret fields and secret treaties."""
    land.revealed = land.revealed | {to: max(world.turn + turns, land.revealed.get(to, 0))}


class Sight:
    """The world as one land knows it in one turn. With no viewer it is the designer's: all of it.

    Where it gives a piece of which something is hidden, that is a copy with the believed values.
    """

    def __init__(self, world: World, viewer: Land | None, turn: int | None = None) -> None:
        self.world, self.viewer = world, viewer
        self.turn = world.turn if turn is None else turn
        self.fog = world.rules.fog if viewer else 0
        self._hides = viewer is not None and hides_pieces(world)
        self._friends = {viewer, *viewer.allies()} if viewer and self.fog else set()
        self._factors: dict[Land, tuple[int | None, int | None]] = {}
        #: Others' marches of this turn, by province. Their troops still seem to stand there.
        self._unseen: dict[Province, list[March]] = defaultdict(list)
        for march in reversed(world.marches) if viewer else ():
            if not secrecy.is_new(world, march, self.turn):
                break
            if march.land is not viewer:
                self._unseen[march.at].append(march)

    def sees_secrets_of(self, land: Land | None) -> bool:
        viewer = self.viewer
        if viewer is None or land is viewer:
            return True
        return land is not None and viewer in land.revealed and land.revealed[viewer] >= self.turn

    def is_party(self, *lands: Land) -> bool:
        """Whether it knows what passes between those lands alone."""
        return self.viewer is None or self.viewer in lands

    # Fog

    def watches(self, province: Province) -> bool:
        """Whether it can count the troops there, which it can in and beside friendly ground."""
        return not self.fog or province.index in self._watched

    @cached_property
    def _watched(self) -> set[int]:
        held = [province.index for friend in self._friends for province in friend.provinces]
        return set(held).union(*map(self.world.atlas.borders.__getitem__, held))

    def doubts(self, land: Land) -> bool:
        """Whether it has only an estimate of the land's gold."""
        return self._factors_for(land)[0] is not None

    def gold(self, land: Land) -> int:
        return blur(land.gold, self._factors_for(land)[0], self.fog)

    def troop_factor(self, land: Land) -> int | None:
        """By which it scales those of the land's troops that it cannot count. None: it knows."""
        return self._factors_for(land)[1]

    def _factors_for(self, land: Land) -> tuple[int | None, int | None]:
        """For its gold and for its troops."""
        if known := self._factors.get(land):
            return known
        viewer, factors = self.viewer, _EXACT
        is_hidden = self.fog and not self.sees_secrets_of(land)
        if viewer and is_hidden and (doubt := estimates.doubt(viewer, land, self.turn)):
            gold, troops = estimates.errors(self.world, viewer, land, self.turn)
            troops = WHOLE + troops * doubt // WHOLE
            if show := (land.percent[_SHOW] - 100) * doubt // 100:
                troops = self._with_show(land, troops, show)
            factors = WHOLE + gold * doubt // WHOLE, None if land in self._friends else troops
        self._factors[land] = factors
        return factors

    def _with_show(self, land: Land, factor: int, show: int) -> int:
        # A show is about the whole army, but only troops that nobody can count can seem otherwise.
        unwatched = sum(troops for _, troops in self._unwatched(land))
        made_up = show * (land.army - unwatched) // unwatched if unwatched else 0
        return max(0, factor * (WHOLE + show) // WHOLE + made_up)

    def _unwatched(self, land: Land) -> list[tuple[Province, int]]:
        """The bodies of its troops that cannot be counted, by where they seem to be."""
        watched = self._watched
        if sum(map(_ARMY, land.provinces)) == land.army:
            return [(at, at.army) for at in land.provinces if at.army and at.index not in watched]
        # Some are guests, or on the march.
        posts = [*land.provinces, *(at for ally in land.allies() for at in ally.provinces)]
        held = (at for at in posts if at.owner is land or land in at.guests or at in self._unseen)
        bodies = [(at, self._standing(land, at)) for at in held]
        bodies += (
            (march.at, march.troops)
            for march in self.world.marches
            if march.land is land and march not in self._unseen.get(march.at, ())
        )
        return [(at, troops) for at, troops in bodies if troops and at.index not in watched]

    def _standing(self, land: Land, province: Province) -> int:
        troops = province.troops_of(land)
        if province in self._unseen:
            troops += sum(march.troops for march in self._unseen[province] if march.land is land)
        return troops

    def _guess(self, land: Land, province: Province, troops: int) -> int:
        factor = self.troop_factor(land)
        if factor and _SHOW in province.modifiers and land is province.owner:
            factor = factor * max(0, 100 + province.modifiers[_SHOW]) // 100
        return blur(troops, factor, self.fog, self.world.rules.troop_unit)

    def troops(self, land: Land, province: Province) -> int:
        """Those of the land that stand there."""
        troops = self._standing(land, province)
        return troops if self.watches(province) else self._guess(land, province, troops)

    def garrison(self, province: Province) -> int:
        return self.troops(province.owner, province) if province.owner else province.army

    def army(self, land: Land) -> int:
        """The sum of what it believes of each body, or that sum would give the truth away."""
        factor = self.troop_factor(land)
        if factor is None:
            return land.army
        if not (unwatched := self._unwatched(land)):
            # It can count them all, and can only suspect more.
            return max(land.army, blur(land.army, factor, self.fog))
        amounts = [troops for _, troops in unwatched]
        if _SHOW in land.modified:
            guessed = sum(self._guess(land, *body) for body in unwatched)
        else:
            guessed = estimates.blurred_sum(amounts, factor, self.fog, self.world.rules.troop_unit)
        return land.army - sum(amounts) + guessed

    # Pieces

    def land(self, land: Land) -> Land:
        if not self._hides or self.sees_secrets_of(land):
            return land
        ruleset, army = self.world.ruleset, self.army(land)
        seen = replace(
            land,
            gold=self.gold(land),
            army=army,
            units=self._kinds(land.units, land.army, army),
            arming=blur(land.arming, self.troop_factor(land), self.fog),
            score=land.known_score,
            score_terms={},
            secret_score=0,
            fields=public_fields(land.fields, ruleset.land_fields),
            treaties=self.treaties(land),
            effects=_without_show(land.effects),
            # Those would weigh its upkeep by the true garrisons.
            modified={name: held for name, held in land.modified.items() if name != "upkeep"},
            flows=None,
        )
        totals = modifiers.totals(ruleset, seen)
        seen.percent = {name: max(0, 100 + totals.get(name, 0)) for name in land.percent}
        return seen

    def province(self, province: Province) -> Province:
        unseen, hidden = self._unseen.get(province, ()), dict[str, Any]()
        if self._hides and not self.sees_secrets_of(province.owner):
            if province.fields:
                hidden["fields"] = public_fields(
                    province.fields, self.world.ruleset.province_fields
                )
            if _SHOW in province.modifiers:
                hidden["effects"] = _without_show(province.effects)
                hidden["modifiers"] = {
                    name: percent for name, percent in province.modifiers.items() if name != _SHOW
                }
        if unseen or ((province.army or province.guests) and not self.watches(province)):
            hidden |= self._garrisons(province)
        return replace(province, **hidden) if hidden else province

    def _garrisons(self, province: Province) -> dict[str, Any]:
        owner, unseen = province.owner, self._unseen.get(province, ())
        if owner is None:
            return {}
        troops, units = {}, {}
        for land in dict.fromkeys([owner, *province.guests, *(march.land for march in unseen)]):
            kinds = province.units if land is owner else province.guest_units.get(land, {})
            for march in unseen:
                kinds = plus(kinds, march.units) if march.land is land else kinds
            troops[land] = self.troops(land, province)
            units[land] = self._kinds(kinds, self._standing(land, province), troops[land])
        return {
            "army": troops.pop(owner),
            "units": units.pop(owner),
            "guests": {guest: count for guest, count in troops.items() if count},
            "guest_units": {guest: kinds for guest, kinds in units.items() if kinds},
        }

    def _kinds(self, units: Units, troops: int, believed: int) -> Units:
        ruleset = self.world.ruleset
        return units and without(portion(ruleset.complete(units, troops), believed), ruleset.plain)

    def march(self, march: March) -> March:
        if self.watches(march.at):
            return march
        troops = self._guess(march.land, march.at, march.troops)
        return replace(march, troops=troops, units=portion(march.units, troops))

    def marches(self) -> list[March]:
        seen, skipped = [], 0
        for march in self.world.marches:
            if march in self._unseen.get(march.at, ()):
                skipped += 1
            else:
                # A gap in their numbers would tell of those that it skips.
                seen.append(self.march(replace(march, id=march.id - skipped) if skipped else march))
        return [march for march in seen if march.troops]

    def treaties(self, land: Land) -> list[Treaty]:
        return [treaty for treaty in land.treaties if self.knows_treaty(treaty)]

    def knows_treaty(self, treaty: Treaty) -> bool:
        is_secret = self.world.ruleset.treaties[treaty.kind].secret
        return not is_secret or any(map(self.sees_secrets_of, (treaty.land, treaty.other)))

    def offers(self) -> list[Offer]:
        return list(self.viewer.offers if self.viewer else self.world.offers.values())

    def ultimatums(self) -> list[Ultimatum]:
        """Whether a demand can be met, or is a trifle, would tell of its target's means."""
        return [
            replace(demand, is_fair=demand.is_fair or bool(demand.gold), is_token=False)
            if self.doubts(demand.other)
            else demand
            for demand in self.world.ultimatums.values()
        ]

    # The history

    def knows(self, event: Event) -> bool:
        if self.viewer is None:
            return True
        lands = knowers(self.world, event)
        return lands is None or self.viewer.id in lands

    def event(self, event: Event) -> Event:
        """One that it knows, without what that would give away."""
        world, viewer = self.world, self.viewer
        if event.cause and viewer and not self.knows(world.events[event.cause - 1]):
            event = amended(event, cause=None)
        if self.fog and viewer and event.type in _COUNTING_TROOPS and event.land != viewer.id:
            land = world.land_by_id[event.land or ""]
            _, error = estimates.errors(world, viewer, land, event.turn)
            troops = blur(event.troops, WHOLE + error, self.fog, world.rules.troop_unit)
            event = amended(event, further=(event.further or {}) | {"troops": troops})
        return event

    def events(self, after: int = 0) -> list[Event]:
        """Those that it knows, after the one of that id."""
        events = self.world.events[after:]
        return list(map(self.event, filter(self.knows, events))) if self.viewer else events

    def latest_events(self, turns: int) -> list[Event]:
        """Those that it knows of this turn, and of so many before."""
        events = self.world.events
        recent = takewhile(lambda event: event.turn >= self.turn - turns, reversed(events))
        return self.events(len(events) - sum(1 for _ in recent))

    def messages(self) -> list[Event]:
        """What it has heard or said in this turn and the last."""
        return [event for event in self.latest_events(1) if event.type == "message_sent"]


def public_fields(values: dict[str, Any], declared: dict[str, Field]) -> dict[str, Any]:
    return {
        name: value
        for name, value in values.items()
        if name in declared and not declared[name].secret
    }


def _without_show(effects: dict[str, Effect]) -> dict[str, Effect]:
    """A bluff is no bluff if it can be read."""
    found = {}
    for label, effect in effects.items():
        if shown := {name: percent for name, percent in effect.modifiers.items() if name != _SHOW}:
            found[label] = amended(effect, modifiers=shown)
    return found
