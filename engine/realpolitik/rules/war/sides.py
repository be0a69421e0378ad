"""The two sides of a war: calling to it, joining it, leaving it, and who leads.

Each land of one side fights each of the other, unless a treaty forbids it. The relation of every
such pair is `war`, and a land belongs to a side for as long as it fights anybody on the other.
"""

from collections.abc import Iterable
from typing import Literal

from realpolitik.rules.diplomacy import opinions, pledges, relations, validity
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import occupation, wars
from realpolitik.world.events import Value
from realpolitik.world.pieces import ATTACKERS, DEFENDERS, Land, Offer, Relation, War
from realpolitik.world.state import World

#: A land with more than so many times its leader's score may take the lead.
_DWARFS = 3


def call(world: World, land: Land, helper: Land, enemy: Land) -> None:
    """A call that a bond makes by itself, once for each war. The helper still chooses."""
    war = wars.between(land, enemy)
    stands = any(
        offer.land is land
        and (offer.enemy is enemy or (offer.binding and wars.between(land, offer.enemy) is war))
        for offer in helper.offers
    )
    if not (helper is land or stands or validity.call_obstacle(world, land, helper, enemy)):
        validity.post(world, Offer(0, land, helper, "join_war", enemy=enemy), None)


def call_protectors(world: World, land: Land, attacker: Land) -> None:
    for helper in (*filter(None, [land.overlord]), *pledges.given_toward("guarantee", land)):
        call(world, land, helper, attacker)


def _open_foes(war: War, land: Land, side: int) -> list[Land]:
    """Those of the other side whom it does not fight, and may."""
    return [
        foe
        for foe in war.members(1 - side)
        if foe not in land.relations and not validity.war_obstacle(land, foe)
    ]


def _engage(world: World, war: War, land: Land, side: int, foe: Land, event: int | None) -> None:
    attacker, defender = (land, foe) if side == ATTACKERS else (foe, land)
    # A land that came to the victim's help chose to fight the aggressor, but not those who join it.
    is_attacked = defender is war.defender or not (attacker is war.attacker or attacker.overlord)
    attacked = (defender,) if is_attacked else ()
    relations.change(
        world, Relation("war", attacker, defender, world.turn, None, event, attacked, war)
    )
    if is_attacked:
        call_protectors(world, defender, attacker)


def _widen(world: World, war: War, land: Land, side: int, cause: int | None) -> None:
    for foe in _open_foes(war, land, side):
        event = world.record("war_widened", land, foe, cause=cause, war=war.id)
        _engage(world, war, land, side, foe, event)


def join(
    world: World, land: Land, ally: Land, enemy: Land, reason: str | None, cause: int | None
) -> None:
    """Enter the war that `ally` has with `enemy`, against all of the enemy's side."""
    war = wars.between(ally, enemy)
    assert war
    side = ATTACKERS if ally.relations[enemy].land is ally else DEFENDERS
    if not land.overlord:
        for foe in _open_foes(war, land, side):
            pledges.turn_on(world, land, foe)
            if side == ATTACKERS:
                opinions.remember(world, foe, land, "attacked_me", -world.rules.opinion_attacked)
        if side == ATTACKERS and war.ground is None:
            opinions.remember(world, None, land, "aggression", -world.rules.reputation_aggression)
    event = world.record(
        "war_declared", land, enemy, None, "join_war", reason, cause, ally=ally.id, war=war.id
    )
    war.troops += land.army
    _engage(world, war, land, side, enemy, event)
    _widen(world, war, land, side, event)


def enlist(
    world: World, land: Land, war: War, name: Literal["attackers", "defenders"], reason: str | None
) -> Verdict:
    """Bring a land into a war with no call."""
    side = ATTACKERS if name == "attackers" else DEFENDERS
    if obstacle := validity.unfree(land) or validity.joining_obstacle(war, land, side):
        return obstacle
    if not (foes := _open_foes(war, land, side)):
        return validity.war_obstacle(land, war.leaders[1 - side]) or "it can fight nobody there"
    ally = next(ally for ally in war.members(side) if wars.between(ally, foes[0]) is war)
    return lambda: join(world, land, ally, foes[0], reason, None)


def cease(world: World, pairs: Iterable[Relation], peace: int) -> None:
    """End the fighting of those pairs in a truce. The event `peace` may be about one of them."""
    signers = {world.events[peace - 1].land, world.events[peace - 1].other}
    for pair in list(pairs):
        is_told = {pair.land.id, pair.other.id} == signers
        event = peace if is_told else tell_peace(world, pair.land, pair.other, "following", peace)
        relations.sign(world, pair.land, pair.other, "truce", event)
        occupation.end_between(world, pair, event)


def tell_peace(
    world: World,
    land: Land,
    other: Land,
    kind: str | None,
    cause: int | None,
    reason: str | None = None,
    **terms: Value,
) -> int:
    pair = land.relations[other]
    assert pair.war
    since = pair.since if kind else pair.war.since
    further = {"turns": world.turn - since, "war": pair.war.id, **terms}
    return world.record("peace_made", land, other, None, kind, reason, cause, **further)


def leave(world: World, war: War, land: Land, reason: str, cause: int | None) -> None:
    """With no terms, and nobody's consent."""
    foes = [foe for foe in war.leaders + list(land.relations) if wars.between(land, foe) is war]
    score, peace = (
        wars.score(world, war),
        tell_peace(world, land, foes[0], "separate", cause, reason),
    )
    cease(world, (pair for pair in war.pairs if land in (pair.land, pair.other)), peace)
    wars.close_if_over(world, war, peace, score)


def close_ranks(world: World) -> None:
    """After any change of bonds: vassals follow their overlords, and all fight whom they may."""
    while changed := world.bonds_changed:
        world.bonds_changed = set()
        changed |= {land.overlord for land in changed if land.overlord}
        for war in list(world.wars.values()):
            if any(land in side for side in war.sides for land in changed):
                _withdraw_vassals(world, war)
                if war.pairs:
                    _fill_sides(world, war)
                    _keep_leaders(world, war)
                    validity.lapse_offers(world, *war.members(ATTACKERS), *war.members(DEFENDERS))


def _withdraw_vassals(world: World, war: War) -> None:
    """A vassal fights neither its overlord's side nor a land that has a treaty with its lord."""
    for side in (ATTACKERS, DEFENDERS):
        for land in war.members(side):
            if not (lord := land.overlord) or land not in war.sides[side]:
                continue
            reason = f"{land.name} follows its overlord"
            if war.side_of(lord) == 1 - side:
                leave(world, war, land, reason, land.relations[lord].cause)
            for foe in war.members(1 - side):
                if wars.between(land, foe) is war and validity.shelter(foe, land):
                    score, cause = wars.score(world, war), lord.relations[foe].cause
                    peace = tell_peace(world, land, foe, "following", cause, reason)
                    cease(world, [land.relations[foe]], peace)
                    wars.close_if_over(world, war, peace, score)


def _fill_sides(world: World, war: War) -> None:
    for side in (ATTACKERS, DEFENDERS):
        for land in war.members(side):
            if war.sides[side][land] < len(war.sides[1 - side]):
                _widen(world, war, land, side, war.cause)
            for vassal in land.vassals:
                foes = (
                    ()
                    if validity.joining_obstacle(war, vassal, side)
                    else _open_foes(war, vassal, side)
                )
                if foe := next((foe for foe in foes if wars.between(land, foe) is war), None):
                    cause = land.relations[foe].cause
                    join(world, vassal, land, foe, "it follows its overlord", cause)


def _can_lead(war: War, land: Land, side: int) -> bool:
    """The attackers' leader is chosen first, and the defenders' must be able to treat with it."""
    if side == DEFENDERS:
        return wars.between(land, war.leaders[ATTACKERS]) is war
    return land in war.sides[side]


def _strongest(war: War, side: int) -> Land:
    def standing(land: Land) -> tuple[bool, ...]:
        is_at_war = wars.between(land, war.leaders[1 - side]) is war
        return bool(land.provinces), land.overlord not in war.sides[side], is_at_war

    able = (land for land in war.members(side) if _can_lead(war, land, side))
    return max(able, key=lambda land: (standing(land), land.army, land.known_score))


def _keep_leaders(world: World, war: War) -> None:
    for side in (ATTACKERS, DEFENDERS):
        leader = war.leaders[side]
        if leader.overlord and _can_lead(war, leader.overlord, side):
            _appoint(world, war, side, leader.overlord)
        elif not _can_lead(war, leader, side):
            _appoint(world, war, side, _strongest(war, side))


def relieve_leaders(world: World) -> None:
    """Once a turn: a leader that has lost its capital, or is dwarfed, yields to the strongest."""
    for war in world.wars.values():
        for side, leader in enumerate(war.leaders):
            if len(war.sides[side]) > 1:
                strongest = _strongest(war, side)
                is_dwarfed = strongest.known_score > _DWARFS * leader.known_score
                if is_dwarfed or not leader.provinces or leader.home in leader.occupied:
                    _appoint(world, war, side, strongest)
                    _keep_leaders(world, war)


def _appoint(world: World, war: War, side: int, leader: Land) -> None:
    if (former := war.leaders[side]) is leader:
        return
    war.leaders[side] = leader
    world.record("leader_changed", leader, former, cause=war.cause, war=war.id)
    # What a peace with either of them would mean has changed.
    for offer in former.offers + leader.offers:
        if offer.kind == "peace" and wars.between(offer.land, offer.other) is war:
            validity.withdraw_peace(world, offer, f"{leader.name} now leads its side")
