"""The fair settlement of a war: who has earned what.

It reads the map and the losses, and never the armies, so both sides work out the same draft.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from realpolitik.rules import economy
from realpolitik.rules.diplomacy import borders, validity
from realpolitik.rules.war import territory, wars
from realpolitik.world.pieces import ATTACKERS, Clause, Land, Offer, Province, War, by_index
from realpolitik.world.state import World

#: With no ground taken, a smaller war score than this earns nothing.
_A_LEAD = 10
#: A war that is fought to subject a land does so once this percent of it is occupied.
_SUBJECTED = 40
#: A vassal counts as this percent of its score.
_SERVICE = 33
#: A winner is content with this percent of its due.
_CONTENT = 67


def camps(land: Land, other: Land) -> tuple[list[Land], list[Land]]:
    """Those whom a peace between the two would bind, each party first among its own."""
    war = wars.between(land, other)

    def camp(party: Land) -> list[Land]:
        if war is None:
            return [party]
        members = war.members(war.side_of(party) or 0)
        if party in war.leaders:
            return members
        return [party, *(member for member in members if member.overlord is party)]

    return camp(land), camp(other)


def realm(land: Land) -> list[Province]:
    """The provinces of which it is the sovereign."""
    held = (province for province in land.provinces if not province.occupied_from)
    return sorted((*held, *land.occupied), key=by_index)


def unfit_to_serve(vassal: Land, overlord: Land) -> str | None:
    if vassal.relation(overlord) != "war":
        return validity.standing(vassal, overlord)
    return validity.unfree(vassal, overlord)


def draft(world: World, land: Land, other: Land, share: int = 100) -> list[Clause]:
    """What the war has earned whichever of the two is winning, or that percent of it."""
    table = _table(world, land, other, share)
    return table.settle() if table else []


def denied(world: World, offer: Offer) -> list[tuple[Land, Land, int, str]]:
    """Each ally that a peace treats unfairly, whom it blames, by what percent, and why."""
    ours, theirs = camps(offer.land, offer.other)
    found = []
    given_up = {clause.giver for clause in offer.clauses if not clause.reason}
    for leader, *followers in (ours, theirs):
        for member in followers:
            if member.id in given_up:
                found.append((member, leader, 100, f"{leader.name} has given its land away"))
    fair = _table(world, offer.land, offer.other, 100) if len(ours + theirs) > 2 else None
    if fair:
        got = _values(world, offer.clauses)
        # A full share was fair when it was drafted, whatever has happened since.
        drafted = got if (offer.share or 0) >= 100 else _values(world, fair.settle())
        leader, *followers = fair.winners
        trifle = max(1, drafted.total() // 20)
        for member in followers:
            due = max(drafted[member.id], drafted.total() * fair.parts[member] // 100)
            if 100 * got[member.id] < _CONTENT * due and due - got[member.id] > trifle:
                short = 100 - 100 * got[member.id] // due
                why = f"{fair.earned(member)}, and it gets {100 - short}% of that"
                found.append((member, leader, short, why))
    return found


def _values(world: World, clauses: Iterable[Clause]) -> Counter[str]:
    """What each land would gain, in points of score."""
    values: Counter[str] = Counter()
    for clause in clauses:
        if clause.province:
            values[clause.taker] += _worth([world.province_by_id[clause.province]])
        elif clause.gold:
            values[clause.taker] += 2 * clause.gold // max(1, world.rules.develop_cost)
        else:
            values[clause.taker] += world.land_by_id[clause.giver].known_score * _SERVICE // 100
    return values


def _worth(provinces: Iterable[Province]) -> int:
    return sum(province.worth or 1 for province in provinces)


def _table(world: World, land: Land, other: Land, share: int) -> "_Table | None":
    if not (war := wars.between(land, other)):
        return None
    ours, theirs = camps(land, other)
    lead = wars.taken(theirs, ours) - wars.taken(ours, theirs)
    score = wars.score(world, war) * (1 if war.side_of(land) == ATTACKERS else -1)
    if not lead and (abs(score) < _A_LEAD or {land, other} != set(war.leaders)):
        return None
    if (lead or score) < 0:
        ours, theirs, lead, score = theirs, ours, -lead, -score
    return _Table(world, war, ours, theirs, share, lead * share // 100, max(0, score))


def _percents(amounts: dict[Land, int]) -> dict[Land, int]:
    return dict(zip(amounts, territory.share_out(100, list(amounts.values())), strict=True))


class _Table:
    """One drafting. `purse` is the worth in provinces that the winners may still take."""

    def __init__(
        self,
        world: World,
        war: War,
        winners: list[Land],
        losers: list[Land],
        share: int,
        purse: int,
        score: int,
    ) -> None:
        self.world, self.war, self.winners, self.losers = world, war, winners, losers
        self.share, self.purse, self.score = share, purse, score
        self.ground = _percents({land: wars.taken(losers, [land]) for land in winners})
        self.blood = _percents({land: war.losses.get(land, 0) for land in winners})
        self.parts = _percents({land: 2 * self.ground[land] + self.blood[land] for land in winners})
        #: The worth that each winner is still owed, and that each loser may still have to give.
        self.owed = {land: purse * self.parts[land] // 100 for land in winners}
        self.lost = {land: wars.taken([land], winners) for land in losers}
        self.limits = {land: self.lost[land] * share // 100 for land in losers}
        self.sizes = {land: _worth(realm(land)) for land in losers}
        self.given: Counter[Land] = Counter()
        self.map = borders.Redrawing(world)
        #: By winner and loser: how deep the gains may go.
        self.halts: dict[tuple[Land, Land | None], int] = {}
        self.clauses: list[Clause] = []

    def settle(self) -> list[Clause]:
        beaten = [land for land in self.losers if self.limits[land]]
        self._meet_claims(beaten)
        spared = []
        for loser in beaten:
            if master := self._master_of(loser):
                self._subject(loser, master, f"that is what {master.name} fought for")
            elif self._can_annex(loser):
                self._annex(loser)
            else:
                spared.append(loser)
        self._share_out(spared)
        leader = self.losers[0]
        is_total = not any(land.provinces for land in self.losers) and self.share >= 100
        if is_total and leader in spared and not unfit_to_serve(leader, self.winners[0]):
            self._subject(leader, self.winners[0], f"{leader.name} is wholly occupied")
        for loser in self.losers:
            if self.given[loser] < self.sizes[loser]:
                self._make_pay(loser)
        return self.clauses

    def earned(self, winner: Land) -> str:
        if len(self.winners) == 1:
            return f"{winner.name} is winning the war"
        return (
            f"{winner.name} has earned {self.parts[winner]}% of the spoils, with "
            f"{self.ground[winner]}% of the ground taken and {self.blood[winner]}% of the losses"
        )

    def _left_of(self, loser: Land) -> list[Province]:
        """What a land outside this peace occupies is not the loser's to give."""
        return [
            province
            for province in realm(loser)
            if province not in self.map.takers and province.owner in (loser, *self.winners)
        ]

    def _open(self, losers: list[Land]) -> list[Province]:
        """All that is left of them but their capitals."""
        left = chain(*map(self._left_of, losers))
        seats = set(map(borders.seat, losers))
        return [province for province in left if province not in seats]

    def _cede(self, provinces: list[Province], winner: Land, reason: str) -> None:
        for province in provinces:
            loser, worth = province.sovereign, _worth([province])
            assert loser
            self.purse -= worth
            self.owed[winner] -= worth
            self.given[loser] += worth
            self.map.give(province, winner)
            self.clauses.append(Clause("province", loser.id, winner.id, province.id, reason=reason))

    def _fits(self, provinces: list[Province], *limits: int) -> bool:
        """The last province may be a little more than is left."""
        loser = provinces[0].sovereign
        assert loser
        left = min(self.purse, self.limits[loser] - self.given[loser], *limits)
        return 4 * _worth(provinces) <= 4 * left + _worth(provinces[:1])

    def _claimant(self, province: Province) -> Land | None:
        """Its holder before any other, and then the land that has done the most."""
        war, claimants = self.war, [land for land in self.winners if province.is_claimed_by(land)]
        if province is war.province and war.attacker in self.winners:
            return war.attacker
        return max(
            claimants,
            key=lambda claimant: (claimant is province.owner, self.parts[claimant]),
            default=None,
        )

    def _cede_claimed(self, province: Province, claimant: Land) -> None:
        verb = "claims" if province.is_claimed_by(claimant) else "went to war for"
        self._cede([province], claimant, f"{claimant.name} {verb} it")

    def _meet_claims(self, losers: list[Land]) -> None:
        def urgency(province: Province) -> tuple[bool, bool, int]:
            return province is not self.war.province, not province.occupied_from, -province.worth

        for province in sorted(self._open(losers), key=urgency):
            if (claimant := self._claimant(province)) and self._fits([province]):
                self._cede_claimed(province, claimant)

    def _master_of(self, loser: Land) -> Land | None:
        """If the war was fought to subject it, and is won."""
        war, seat = self.war, borders.seat(loser)
        aim = {"submission": war.defender, "independence": war.attacker}.get(war.goal)
        is_beaten = self.lost[loser] * self.share >= _SUBJECTED * self.sizes[loser]
        # Rebels on a winner's own soil are put down, and not made its vassals.
        is_put_down = seat and self._claimant(seat) and self._can_annex(loser)
        master = war.attacker if aim is war.defender else war.defender
        is_won = loser is aim and is_beaten and master in self.winners
        return master if is_won and not (is_put_down or unfit_to_serve(loser, master)) else None

    def _subject(self, loser: Land, master: Land, reason: str) -> None:
        self.clauses.append(Clause("vassal", loser.id, master.id, reason=reason))

    def _can_annex(self, loser: Land) -> bool:
        left = self._left_of(loser)
        unclaimed = sum(not self._claimant(province) for province in left)
        is_held = self.lost[loser] == self.sizes[loser] and self.share >= 100
        # A war for a limited goal wipes out no land, unless the winners claim all of it.
        most = self.world.rules.annex_provinces if self.war.goal == "conquest" else 0
        return is_held and unclaimed <= most and _worth(left) <= self.purse

    def _by_debt(self) -> list[Land]:
        return sorted(self.winners, key=lambda land: -self.owed[land])

    def _annex(self, loser: Land) -> None:
        for province in self._left_of(loser):
            if claimant := self._claimant(province):
                self._cede_claimed(province, claimant)
        while left := self._left_of(loser):
            # A land that no winner adjoins stays with whoever holds it.
            choices = ((land, self.map.adjoining(land, left)) for land in self._by_debt())
            winner, wanted = next(
                (choice for choice in choices if choice[1]), (left[0].owner, left)
            )
            assert winner
            self._cede(wanted[:1], winner, self.earned(winner))

    def _share_out(self, losers: list[Land]) -> None:
        """The winner that is owed the most takes one more piece beside its land, and so on."""
        open = set(self._open(losers))
        owed = [land for land in self.winners if self.owed[land] > 0]
        reach = {land: self.map.rated(land, self.map.within_reach(land, open)) for land in owed}
        while owed := [land for land in owed if self.owed[land] > 0 and reach[land]]:
            winner = max(owed, key=self.owed.__getitem__)
            if lot := self._next_lot(winner, reach[winner], open):
                self._cede(lot, winner, self.earned(winner))
                open.difference_update(lot)
                beyond = open.intersection(chain(*map(self.world.beside, lot)))
                # Its gains from one loser give it no way into the next.
                beyond = {near for near in beyond if near.sovereign is lot[0].sovereign}
                reach[winner] |= self.map.rated(winner, beyond)

    def _next_lot(
        self, winner: Land, reach: borders.Appeals, open: set[Province]
    ) -> list[Province]:
        """A province, with all that its loss would cut off. Those that are tried leave `reach`."""
        for province in sorted(reach, key=reach.__getitem__, reverse=True):
            del reach[province]
            # A winner may go over its part by half a province, or small ones would get nothing.
            room = self.owed[winner] + _worth([province]) // 4
            front, depth = (winner, province.sovereign), self.map.depth(winner, province)
            if province not in open or depth > self.halts.get(front, depth):
                continue
            if not self._can_spare([province], room):
                # Or it would reach round a rich province in a long arm of poor ones.
                self.halts[front] = depth
                continue
            lot = [province, *self.map.cut_off(province)]
            if open.issuperset(lot) and self._can_spare(lot, room):
                return lot
        return []

    def _can_spare(self, lot: list[Province], room: int) -> bool:
        """Any loser can spare one province."""
        loser = lot[0].sovereign
        assert loser
        cap = self.sizes[loser] * self.world.rules.cession_share // 100 - self.given[loser]
        is_first = len(lot) == 1 and not self.given[loser] and self.world.rules.cession_share
        return self._fits(lot, room) and bool(is_first or _worth(lot) <= cap)

    def _make_pay(self, loser: Land) -> None:
        """To the winners that it has fought, and first to those that have not been paid in land."""
        rules, met = self.world.rules, self.war.met
        foes = [land for land in self.winners if (land, loser) in met or (loser, land) in met]
        income = economy.revenue_in_peace(rules, realm(loser))
        defeat = max(self.score, 100 * self.lost[loser] // max(1, self.sizes[loser]))
        gold = income * rules.indemnity_turns * defeat * self.share // 10_000
        # Under fog a draft must not give away what is in a treasury.
        gold = gold if rules.fog else min(gold, loser.gold // 2)
        weights = [max(0, self.owed[land]) for land in foes]
        weights = weights if any(weights) else [self.parts[land] for land in foes]
        for winner, amount in zip(foes, territory.share_out(gold, weights), strict=True):
            if amount and 2 * amount >= income:
                reason = self.earned(winner)
                self.clauses.append(Clause("gold", loser.id, winner.id, gold=amount, reason=reason))
