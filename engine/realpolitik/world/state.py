"""The world. Its methods keep derived totals right and note what changed; they check no rule."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from realpolitik.world import dice, modifiers
from realpolitik.world.atlas import Atlas
from realpolitik.world.changes import Changes
from realpolitik.world.decisions import Decision, Ending
from realpolitik.world.events import Event, Value
from realpolitik.world.pieces import (
    ATTACKERS,
    DEFENDERS,
    Backing,
    Effect,
    Ground,
    Impression,
    Land,
    March,
    Offer,
    Pair,
    Pledge,
    Province,
    Regard,
    Relation,
    Treaty,
    Ultimatum,
    War,
    by_id,
    by_index,
)
from realpolitik.world.rulebook import OF_BATTLE, Rules
from realpolitik.world.ruleset import Ruleset
from realpolitik.world.units import Units, plus, portion, without

MOST_GOLD = 10**15
#: The labels of the effects that a war puts on a province. A change of owner ends them.
ENTRENCHED, SUPPLY, CUT_OFF = OF_THE_FRONT = ("entrenched", "supply", "cut_off")


@dataclass(slots=True)
class Searches:
    """The searches for routes that `rules/war/routes.py` keeps."""

    #: The land and the turn for which they hold. None, once an owner or a relation has changed.
    asker: tuple[Land, int] | None = None
    by_goal: dict[Province, Any] = field(default_factory=dict)
    #: How many provinces they hold, and how many have been searched at no mod's cost yet.
    size: int = 0
    work: int = 0


@dataclass(slots=True, eq=False, repr=False)
class World:
    atlas: Atlas
    rules: Rules
    ruleset: Ruleset
    #: Both by id.
    lands: list[Land]
    provinces: list[Province]
    player: Land | None
    difficulty: str
    seed: int
    first_turn: int
    horizon: int
    #: The turn being played, or the last one played.
    turn: int

    # These are all kept oldest first, and saved so: their order decides the order of events.
    events: list[Event] = field(default_factory=list)
    relations: dict[Pair, Relation] = field(default_factory=dict)
    marches: list[March] = field(default_factory=list)
    offers: dict[tuple[Land, Land, str, Land | None], Offer] = field(default_factory=dict)
    treaties: list[Treaty] = field(default_factory=list)
    born: list[Land] = field(default_factory=list)
    cooldowns: dict[tuple[Land, Land, str], int] = field(default_factory=dict)
    ultimatums: dict[Pair, Ultimatum] = field(default_factory=dict)
    grounds: dict[Pair, Ground] = field(default_factory=dict)
    #: Each with its event.
    backings: dict[Backing, int] = field(default_factory=dict)
    wars: dict[int, War] = field(default_factory=dict)
    #: Each with the event that began it.
    pledges: dict[Pledge, int | None] = field(default_factory=dict)
    #: By label.
    impressions: dict[Regard, dict[str, Impression]] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    #: Once a mod has finished the game.
    ending: Ending | None = None
    marches_begun: int = 0
    wars_begun: int = 0
    #: How many orders of mods' have been carried out. Each has dice of its own.
    acts: int = 0

    changes: Changes = field(default_factory=Changes)
    searches: Searches = field(default_factory=Searches)
    #: By turn: where an impression may have faded by then.
    fading: dict[int, set[Regard]] = field(default_factory=lambda: defaultdict(set))
    #: Whatever may have an effect that runs out.
    affected: set[Land | Province] = field(default_factory=set)
    #: Provinces that their sovereign may not claim yet, and those that have recruited this turn.
    unclaimed: set[Province] = field(default_factory=set)
    levied: set[Province] = field(default_factory=set)
    #: Those that have effects of the front, with what they came to if that is known.
    fronts: dict[Province, tuple[int, int, bool] | None] = field(default_factory=dict)
    #: By turn: those with output that begins to score then.
    ripening: dict[int, set[Province]] = field(default_factory=lambda: defaultdict(set))
    #: While the lands move, the marches that the one whose turn it is may not see.
    hidden: dict[Land, list[March]] = field(default_factory=dict)
    #: Lands whose relations, overlord or provinces have changed since the sides last closed ranks.
    bonds_changed: set[Land] = field(default_factory=set)
    #: Lands that are waiting for a new AI to start, in order.
    changing_ai: list[Land] = field(default_factory=list)
    #: How often each thing that a mod added was done, since the game was loaded.
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)
    land_by_index: list[Land] = field(init=False)
    land_by_id: dict[str, Land] = field(init=False)
    province_by_id: dict[str, Province] = field(init=False)
    #: Gives the provinces that border one, by id.
    beside: Callable[[Province], tuple[Province, ...]] = field(init=False)

    def __post_init__(self) -> None:
        self.land_by_index = list(self.lands)
        self.land_by_id = {land.id: land for land in self.lands}
        self.province_by_id = {province.id: province for province in self.provinces}
        numbered, borders = self.provinces.__getitem__, self.atlas.borders
        self.beside = cache(lambda province: tuple(map(numbered, borders[province.index])))

    def living(self) -> list[Land]:
        return [land for land in self.lands if land.alive]

    def ids(self) -> dict[str, Mapping[str, Any]]:
        return {"land": self.land_by_id, "province": self.province_by_id}

    def roll_below(self, bound: int, land: Land | None, purpose: str, other: str = "") -> int:
        return dice.roll_below(bound, self.seed, self.turn, land.id if land else "", purpose, other)

    def record(
        self,
        type: str,
        land: Land | None = None,
        other: Land | None = None,
        province: Province | None = None,
        kind: str | None = None,
        reason: str | None = None,
        cause: int | None = None,
        **further: Value,
    ) -> int:
        """Add an event of the engine's to the history, and give its id."""
        number = len(self.events) + 1
        given = further and {name: value for name, value in further.items() if value is not None}
        self.events.append(
            Event(
                number,
                self.turn,
                type,
                land.id if land else None,
                other.id if other else None,
                province.id if province else None,
                kind,
                reason,
                cause,
                given or None,
            )
        )
        return number

    def add_land(self, id: str) -> Land:
        land = self.land_by_id[id] = Land(id, len(self.lands))
        insort(self.lands, land, key=by_id)
        for listed in (self.land_by_index, self.born, self.changes.born):
            listed.append(land)
        return land

    def change(self, piece: Land | Province, **values: Any) -> None:
        """Set attributes of a land or a province. An owner and an overlord have their own ways."""
        owner, worth = (piece.owner, piece.worth) if isinstance(piece, Province) else (None, 0)
        if isinstance(piece, Province) and owner:
            self._count(owner, piece, -1)
            if not values.keys().isdisjoint(("richness", "yields", "terrain")):
                owner.flows = None
        for name, value in values.items():
            setattr(piece, name, value)
        self.update_modifiers(piece)
        if isinstance(piece, Province) and owner:
            self._count(owner, piece, 1)
            self.changes.wars |= piece.worth != worth

    def add_gold(self, land: Land, gold: int) -> None:
        land.gold = min(land.gold + gold, MOST_GOLD)
        self.changes.lands.add(land)

    def add_people(self, province: Province, people: int) -> None:
        province.population += people
        self.changes.provinces.add(province)
        if owner := province.owner:
            owner.population += people
            self.changes.lands.add(owner)

    def add_goods(self, land: Land, name: str, amount: int, rule: str) -> None:
        """The one way in which a stock changes in play."""
        held = land.stocks.get(name, 0)
        if amount := min(amount, MOST_GOLD - held):
            ledger = land.ledger if land.ledger_turn == self.turn else {}
            land.ledger = ledger | {name: plus(ledger.get(name, {}), {rule: amount})}
            land.stocks, land.ledger_turn = land.stocks | {name: held + amount}, self.turn
            self.changes.tables.update(((land, "stocks"), (land, "ledger")))

    def units_of(self, land: Land | None, province: Province) -> Units:
        """Its troops there, by kind."""
        if land is None or land is province.owner:
            return self.ruleset.complete(province.units, province.army)
        return self.ruleset.complete(province.guest_units.get(land, {}), province.troops_of(land))

    def add_troops(
        self, land: Land | None, province: Province, troops: int, units: Units | None = None
    ) -> Units:
        """Change the troops that stand in a province. No land means its natives.

        `units` has the kinds of those who come or go, which it gives back. Without it, those who
        come are plain, and each kind goes in proportion.
        """
        units = self.station(land, province, troops, units)
        if land:
            self._count_troops(land, troops, units)
        return units

    def station(
        self, land: Land | None, province: Province, troops: int, units: Units | None = None
    ) -> Units:
        """As `add_troops`, for those that end or begin a march: the army stays the same."""
        is_home = land is None or land is province.owner
        if len(self.ruleset.units) > 1:
            left, units = self._regroup(self.units_of(land, province), troops, units)
            left = without(left, self.ruleset.plain)
            if land is None or is_home:
                province.units = left
            else:
                guests = province.guest_units | {land: left}
                province.guest_units = {guest: kinds for guest, kinds in guests.items() if kinds}
        if land is None or is_home:
            province.army += troops
            self.changes.provinces.add(province)
            if land and "upkeep" in province.modifiers:
                self.changes.lands.add(land)
        else:
            if total := province.guests.pop(land, 0) + troops:
                province.guests[land] = total
            self.changes.reshaped.add(province)
        return units or {}

    def _regroup(self, body: Units, troops: int, units: Units | None) -> tuple[Units, Units]:
        """What a body is after so many have come or gone, and those who did."""
        if troops < 0 and not units:
            left = portion(body, sum(body.values()) + troops)
            return left, plus(body, left, -1)
        units = self.ruleset.complete(units or {}, abs(troops))
        return plus(body, units, -1 if troops < 0 else 1), units

    def thin(self, march: March, lost: int, units: Units | None = None) -> Units:
        """Take troops out of a march, and out of its land's army. Gives their kinds."""
        if len(self.ruleset.units) > 1:
            body = self.ruleset.complete(march.units, march.troops)
            march.units, units = self._regroup(body, -lost, units)
        march.troops -= lost
        self._count_troops(march.land, -lost, units or {})
        return units or {}

    def _count_troops(self, land: Land, troops: int, units: Units) -> None:
        land.army += troops
        if units:
            others = without(units, self.ruleset.plain)
            land.units = plus(land.units, others, -1 if troops < 0 else 1)
        self.changes.lands.add(land)

    def set_owner(
        self, province: Province, owner: Land | None, occupied_from: Land | None = None
    ) -> None:
        """Move the province, with its people and whatever `army` it has, between lands' totals."""
        if loser := province.owner:
            self._count(loser, province, -1)
            loser.flows = None
            del loser.provinces[bisect_left(loser.provinces, province.index, key=by_index)]
        if (occupied_from or owner) is not province.sovereign:
            province.held_since = self.turn
            self.unclaimed.add(province)
        if occupied_from or province.effects:
            self._occupy(province, occupied_from)
        if owner:
            self._count(owner, province, 1)
            owner.flows = None
            insort(owner.provinces, province, key=by_index)
        self.bonds_changed.update(filter(None, (loser, owner)))
        province.owner, self.searches.asker = owner, None
        self.changes.reshaped.add(province)

    def _occupy(self, province: Province, sovereign: Land | None) -> None:
        effects = {
            label: effect
            for label, effect in province.effects.items()
            if label != "occupied" and label not in OF_THE_FRONT
        }
        self.fronts.pop(province, None)
        if province.occupied_from:
            province.occupied_from.occupied.remove(province)
        if sovereign:
            sovereign.occupied.add(province)
            loss = self.rules.occupied_yield - 100
            effects["occupied"] = Effect({"income": loss, "research": loss})
        province.occupied_from, province.effects = sovereign, effects
        self.update_modifiers(province)

    def _count(self, land: Land, province: Province, sign: int) -> None:
        land.army += sign * province.army
        if province.units:
            land.units = plus(land.units, without(province.units, self.ruleset.plain), sign)
        land.population += sign * province.population
        if sovereign := province.occupied_from:
            self.changes.lands.add(sovereign)
        land.output += sign * (output := province.output)
        (sovereign or land).score += sign * (province.worth if province.ripening else output)
        (sovereign or land).extent += sign
        land.labs += sign * province.buildings.get("lab", 0)
        for modifier in province.modifiers:
            if modifier in OF_BATTLE:
                continue
            if sign > 0:
                land.modified.setdefault(modifier, {})[province] = output
            elif len(land.modified[modifier]) > 1:
                del land.modified[modifier][province]
            else:
                del land.modified[modifier]
        self.changes.lands.add(land)

    def recount(self) -> None:
        """Work out the lands' holdings, totals and vassals afresh."""
        for land in self.lands:
            land.provinces, land.vassals, land.modified, land.units = [], [], {}, {}
            land.flows, land.occupied = None, set()
            land.army = land.population = land.extent = land.output = land.labs = 0
            land.score = sum(land.score_terms.values())
        for land in self.lands:
            if land.overlord:
                land.overlord.vassals.append(land)
        for province in self.provinces:
            if owner := province.owner:
                owner.provinces.append(province)
                self._count(owner, province, 1)
            if province.sovereign is not province.first_owner or province.is_renounced:
                self.unclaimed.add(province)
            if province.occupied_from:
                province.occupied_from.occupied.add(province)
            if not province.effects.keys().isdisjoint(OF_THE_FRONT):
                self.fronts[province] = None
            for turn, _ in province.ripening:
                self.ripening[turn].add(province)
            if province.raised:
                self.levied.add(province)
            for guest, troops in province.guests.items():
                self._count_troops(guest, troops, province.guest_units.get(guest, {}))
        for march in self.marches:
            self._count_troops(march.land, march.troops, march.units)

    def update_modifiers(self, piece: Land | Province) -> None:
        """For a province that has an owner, `change` is the way, unless only `OF_BATTLE` change."""
        totals = modifiers.totals(self.ruleset, piece)
        for effect in piece.effects.values():
            if effect.ends is not None:
                self.affected.add(piece)
        if isinstance(piece, Province):
            piece.modifiers = totals
            self.changes.reshaped.add(piece)
        else:
            piece.percent = {name: max(0, 100 + totals.get(name, 0)) for name in piece.percent}
            self.changes.reformed.add(piece)

    def update_all_modifiers(self) -> None:
        """Once the ruleset is whole."""
        for land in self.lands:
            land.flows, land.units = None, without(land.units, self.ruleset.plain)
        for land in self.lands:
            if land.technologies or land.institution or land.treaties or land.effects:
                self.change(land)
        telling = {name for name, building in self.ruleset.buildings.items() if building.modifiers}
        for province in self.provinces:
            if province.effects or not telling.isdisjoint(province.buildings):
                self.change(province)

    def set_relation(self, a: Land, b: Land, relation: Relation | None) -> None:
        pair = (a, b) if a.index < b.index else (b, a)
        if former := self.relations.pop(pair, None):
            del a.relations[b], b.relations[a]
            if former.war:
                former.war.pairs.remove(former)
                for side, land in zip(former.war.sides, (former.land, former.other), strict=True):
                    side[land] -= 1
                    if not side[land]:
                        del side[land]
        if relation:
            self.relations[pair] = a.relations[b] = b.relations[a] = relation
            if relation.war:
                relation.war.pairs.append(relation)
                relation.war.sides[ATTACKERS][relation.land] += 1
                relation.war.sides[DEFENDERS][relation.other] += 1
        self.changes.relations.add(pair)
        self.bonds_changed.update(pair)
        self.searches.asker = None

    def set_overlord(self, land: Land, overlord: Land | None) -> None:
        if land.overlord:
            land.overlord.vassals.remove(land)
        if overlord:
            insort(overlord.vassals, land, key=by_id)
        self.changes.reformed.update(filter(None, (land, land.overlord, overlord)))
        self.bonds_changed.add(land)
        land.overlord = overlord

    def add_war(
        self, land: Land, other: Land, ground: str | None, goal: str, province: Province | None
    ) -> War:
        self.wars_begun += 1
        aims = (ground, goal, province, goal != "conquest")
        war = War(self.wars_begun, land, other, self.turn, *aims, leaders=[land, other])
        war.troops = land.army + other.army
        self.wars[war.id] = war
        return war

    def add_offer(self, offer: Offer) -> None:
        self.offers[offer.land, offer.other, offer.kind, offer.enemy] = offer
        offer.land.offers.append(offer)
        offer.other.offers.append(offer)
        self.changes.offers.append((offer, True))

    def remove_offer(self, offer: Offer) -> None:
        del self.offers[offer.land, offer.other, offer.kind, offer.enemy]
        offer.land.offers.remove(offer)
        offer.other.offers.remove(offer)
        self.changes.offers.append((offer, False))

    def add_treaty(self, treaty: Treaty) -> None:
        for listed in (self.treaties, treaty.land.treaties, treaty.other.treaties):
            listed.append(treaty)

    def remove_treaty(self, treaty: Treaty) -> None:
        for listed in (self.treaties, treaty.land.treaties, treaty.other.treaties):
            listed.remove(treaty)

    def add_ultimatum(self, ultimatum: Ultimatum) -> None:
        self.ultimatums[ultimatum.land, ultimatum.other] = ultimatum
        for land in (ultimatum.land, ultimatum.other):
            land.ultimatums.append(ultimatum)
            self.changes.ultimatums.add(land)

    def remove_ultimatum(self, ultimatum: Ultimatum) -> None:
        del self.ultimatums[ultimatum.land, ultimatum.other]
        for land in (ultimatum.land, ultimatum.other):
            land.ultimatums.remove(ultimatum)
            self.changes.ultimatums.add(land)

    def add_pledge(self, pledge: Pledge, cause: int | None) -> None:
        self.pledges[pledge] = cause
        for land in (pledge.land, pledge.other):
            land.pledges.append(pledge)
            self.changes.pledges.add(land)

    def remove_pledge(self, pledge: Pledge) -> int | None:
        """Gives the event that began it."""
        for land in (pledge.land, pledge.other):
            land.pledges.remove(pledge)
            self.changes.pledges.add(land)
        return self.pledges.pop(pledge)

    def impress(self, regard: Regard, label: str, impression: Impression) -> None:
        self.impressions.setdefault(regard, {})[label] = impression
        self.fading[impression.ends].add(regard)
        self.changes.impressions.add(regard)
