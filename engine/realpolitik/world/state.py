"""The world. Its methods keep derived totals right and note what changed; they check no rule."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from realpolitik.world import dice
from realpolitik.world.atlas import Atlas
from realpolitik.world.changes import Changes
from realpolitik.world.events import Event, Value
from realpolitik.world.pieces import (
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
    Ultimatum,
    War,
    by_index,
)
from realpolitik.world.rulebook import (
    INSTITUTIONS,
    MODIFIERS,
    TECHNOLOGIES,
    Building,
    Institution,
    Rules,
    Technology,
)

MOST_GOLD = 10**15


@dataclass(slots=True, eq=False, repr=False)
class World:
    atlas: Atlas
    rules: Rules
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
    technologies: dict[str, Technology] = field(default_factory=lambda: dict(TECHNOLOGIES))
    institutions: dict[str, Institution] = field(default_factory=lambda: dict(INSTITUTIONS))

    # These are all kept oldest first, and saved so: their order decides the order of events.
    events: list[Event] = field(default_factory=list)
    relations: dict[Pair, Relation] = field(default_factory=dict)
    marches: list[March] = field(default_factory=list)
    offers: dict[tuple[Land, Land, str], Offer] = field(default_factory=dict)
    cooldowns: dict[tuple[Land, Land, str], int] = field(default_factory=dict)
    ultimatums: dict[Pair, Ultimatum] = field(default_factory=dict)
    grounds: dict[Pair, Ground] = field(default_factory=dict)
    wars: dict[int, War] = field(default_factory=dict)
    #: Each with the event that began it.
    pledges: dict[Pledge, int | None] = field(default_factory=dict)
    #: By label.
    impressions: dict[Regard, dict[str, Impression]] = field(default_factory=dict)
    marches_begun: int = 0
    wars_begun: int = 0

    changes: Changes = field(default_factory=Changes)
    #: By turn: where an impression may have faded by then.
    fading: dict[int, set[Regard]] = field(default_factory=lambda: defaultdict(set))
    land_by_id: dict[str, Land] = field(init=False)
    province_by_id: dict[str, Province] = field(init=False)

    def __post_init__(self) -> None:
        self.land_by_id = {land.id: land for land in self.lands}
        self.province_by_id = {province.id: province for province in self.provinces}

    def living(self) -> list[Land]:
        return [land for land in self.lands if land.alive]

    def beside(self, province: Province) -> Iterable[Province]:
        return map(self.provinces.__getitem__, self.atlas.borders[province.index])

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
        """Add an event to the history, and give its id."""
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

    def add_gold(self, land: Land, gold: int) -> None:
        land.gold = min(land.gold + gold, MOST_GOLD)
        self.changes.lands.add(land)

    def add_people(self, province: Province, people: int) -> None:
        province.population += people
        self.changes.provinces.add(province)
        if owner := province.owner:
            owner.population += people
            self.changes.lands.add(owner)

    def add_troops(self, land: Land | None, province: Province, troops: int) -> None:
        """Change the troops that stand in a province. No land means its natives."""
        self.station(land, province, troops)
        if land:
            land.army += troops
            self.changes.lands.add(land)

    def station(self, land: Land | None, province: Province, troops: int) -> None:
        """As `add_troops`, for those that end or begin a march: the army stays the same."""
        if land is None or land is province.owner:
            province.army += troops
            self.changes.provinces.add(province)
        else:
            if total := province.guests.pop(land, 0) + troops:
                province.guests[land] = total
            self.changes.reshaped.add(province)

    def count_troops(self, land: Land, troops: int) -> None:
        land.army += troops
        self.changes.lands.add(land)

    def set_owner(self, province: Province, owner: Land | None) -> None:
        """Move the province, with its people and whatever `army` it has, between lands' totals."""
        if loser := province.owner:
            self._count(loser, province, -1)
            del loser.provinces[bisect_left(loser.provinces, province.index, key=by_index)]
        if owner:
            self._count(owner, province, 1)
            insort(owner.provinces, province, key=by_index)
        province.owner = owner
        self.changes.reshaped.add(province)

    def develop(self, province: Province, richness: int, buildings: dict[Building, int]) -> None:
        if owner := province.owner:
            self._count(owner, province, -1)
        province.richness = richness
        province.buildings.update(buildings)
        if owner:
            self._count(owner, province, 1)
        self.changes.reshaped.add(province)

    def _count(self, land: Land, province: Province, sign: int) -> None:
        buildings = province.buildings
        land.army += sign * province.army
        land.population += sign * province.population
        land.score += sign * province.worth
        land.output += sign * (province.richness * (2 + buildings["mine"]) // 2)
        land.labs += sign * buildings["lab"]
        self.changes.lands.add(land)

    def update_modifiers(self, land: Land) -> None:
        sources = [self.technologies[name].modifiers for name in land.technologies]
        if land.institution:
            sources.append(self.institutions[land.institution].modifiers)
        for name in MODIFIERS:
            land.percent[name] = max(0, 100 + sum(each.get(name, 0) for each in sources))
        self.changes.reformed.add(land)

    def set_relation(self, a: Land, b: Land, relation: Relation | None) -> None:
        pair = (a, b) if a.index < b.index else (b, a)
        if former := self.relations.pop(pair, None):
            del a.relations[b], b.relations[a]
            if former.war:
                former.war.pairs.remove(former)
        if relation:
            self.relations[pair] = a.relations[b] = b.relations[a] = relation
            if relation.war:
                relation.war.pairs.append(relation)
        self.changes.relations.add(pair)

    def set_overlord(self, land: Land, overlord: Land | None) -> None:
        if land.overlord:
            land.overlord.vassals.remove(land)
        if overlord:
            insort(overlord.vassals, land, key=by_index)
        self.changes.reformed.update(filter(None, (land, land.overlord, overlord)))
        land.overlord = overlord

    def add_war(
        self, land: Land, other: Land, ground: str | None, goal: str, province: Province | None
    ) -> War:
        self.wars_begun += 1
        aims = (ground, goal, province, ground is not None)
        war = War(self.wars_begun, land, other, self.turn, *aims, (land.score, other.score))
        self.wars[war.id] = war
        return war

    def add_offer(self, offer: Offer) -> None:
        self.offers[offer.land, offer.other, offer.kind] = offer
        offer.land.offers.append(offer)
        offer.other.offers.append(offer)
        self.changes.offers.append((offer, True))

    def remove_offer(self, offer: Offer) -> None:
        del self.offers[offer.land, offer.other, offer.kind]
        offer.land.offers.remove(offer)
        offer.other.offers.remove(offer)
        self.changes.offers.append((offer, False))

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
