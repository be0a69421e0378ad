"""Who wins when troops meet.

Each side loses the strength of the strongest side that it is at war with. Among sides that are all
at war, that leaves the largest with its lead over the second. Sides at peace never harm each other.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from realpolitik.rules import estimates
from realpolitik.rules.war import might, occupation, territory, wars
from realpolitik.world.pieces import Land, March, Province, by_id
from realpolitik.world.rulebook import Modifier
from realpolitik.world.state import World
from realpolitik.world.units import Units, plus, portion

Homeward = tuple[Land, Province, int, Units]
#: By land, what a province adds to its troops' percent.
Local = Mapping[Land | None, int]
#: By land, its troops by kind. Empty in a game with one kind.
Kinds = Mapping[Land | None, Units]


@dataclass(slots=True)
class Side:
    #: Strongest first. None stands for natives.
    troops: dict[Land | None, int]
    strength: int

    @property
    def leader(self) -> Land | None:
        return next(iter(self.troops))

    @property
    def size(self) -> int:
        return sum(self.troops.values())

    def at_war_with(self, other: "Side") -> bool:
        for a in self.troops:
            for b in other.troops:
                if a is None or b is None or a.relation(b) == "war":
                    return True
        return False

    def survivors(self, sides: Iterable["Side"]) -> dict[Land | None, int]:
        strongest = 0
        for each in sides:
            if each is not self and each.strength > strongest and self.at_war_with(each):
                strongest = each.strength
        lead = self.strength - strongest
        left = -(-self.size * lead // self.strength) if lead > 0 else 0
        shares = territory.share_out(left, list(self.troops.values()))
        return dict(zip(self.troops, shares, strict=True))


def defends(land: Land, attackers: Iterable[Land]) -> bool:
    return any(land.relation(attacker) == "war" for attacker in attackers)


def local_attack(marches: list[March]) -> Local:
    """For each land, the mean over its troops of what they have from where they set out."""
    weighed: dict[Land, int] = {}
    for march in marches:
        if march.attack and march.troops:
            weighed[march.land] = weighed.get(march.land, 0) + march.attack * march.troops
    troops = _by_land(marches) if weighed else {}
    return {land: total // troops[land] for land, total in weighed.items()}


def _side(
    world: World,
    place: Province,
    troops: dict[Land | None, int],
    role: Modifier,
    local: Local,
    mights: Local,
    walls: int = 100,
) -> Side:
    strength = walls * sum(
        mights.get(land, count) * max(1, (land.percent[role] if land else 100) + local.get(land, 0))
        for land, count in troops.items()
    )
    side = Side(troops, strength * 100)
    if luck := world.rules.battle_luck:
        swing = world.roll_below(2 * luck + 1, side.leader, "battle", place.id) - luck
        side.strength = strength * (100 + swing)
    return side


def _largest_first(world: World, place: Province, troops: dict[Land, int]) -> list[Land]:
    """Dice settle ties, so that no id is favoured."""
    if len(troops) == 1:
        return list(troops)
    return sorted(
        troops, key=lambda land: (-troops[land], world.roll_below(2**62, land, "tie", place.id))
    )


def _attacking_sides(
    world: World, place: Province, troops: dict[Land, int], local: Local, mights: Local
) -> list[Side]:
    pools: list[dict[Land | None, int]] = []
    for land in _largest_first(world, place, troops):
        for pool in pools:
            if all(each and land.relation(each) == "alliance" for each in pool):
                pool[land] = troops[land]
                break
        else:
            pools.append({land: troops[land]})
    return [_side(world, place, pool, "attack", local, mights) for pool in pools]


def _war_of(land: Land | None, other: Land | None) -> tuple[int | None, int | None]:
    """The event by which the two came to fight, and their war's number."""
    pair = land.relations.get(other) if land and other else None
    return (pair.cause, pair.war.id) if pair and pair.war else (None, None)


def fight_for_province(
    world: World,
    province: Province,
    attackers: dict[Land, int],
    kinds: Kinds,
    local: Local,
    homeward: list[Homeward],
) -> None:
    """`attackers` are on no post and no march; their survivors end on one, or in `homeward`."""
    owner = province.owner
    if len(attackers) == 1 and not (province.army or province.guests):
        # Most captures meet nobody.
        [invader] = attackers
        _occupy(world, province, invader, attackers, kinds, _war_of(invader, owner)[0], homeward)
        return
    garrison: dict[Land | None, int] = {owner: province.army}
    for guest in sorted(province.guests, key=by_id):
        if defends(guest, attackers):
            garrison[guest] = province.guests[guest]
    walls = 100 + world.rules.fort_defence * province.buildings.get("fort", 0)
    ground = dict.fromkeys(garrison, province.modifiers.get("defence", 0))
    ours: Local = {}
    theirs: Local = {}
    if world.ruleset.has_units:
        kinds = {
            land: world.ruleset.complete(kinds.get(land, {}), troops)
            for land, troops in attackers.items()
        }
        holding = {land: world.units_of(land, province) for land in garrison}
        ours, theirs = might.of_both(world, province, holding, kinds)
    defence = _side(world, province, garrison, "defence", ground, ours, walls)
    attacks = _attacking_sides(world, province, attackers, local, theirs)
    sides = [defence, *attacks]

    held = defence.survivors(sides)
    for land, troops in garrison.items():
        world.add_troops(land, province, held[land] - troops)
    left = {
        land: troops
        for side in attacks
        for land, troops in side.survivors(sides).items()
        if land and troops
    }
    ranking = _largest_first(world, province, left)
    victor = ranking[0] if ranking else None

    cause, _ = _war_of(victor, owner)
    losses = sum(side.size for side in sides) - sum(held.values()) - sum(left.values())
    if losses:
        leader = max(attacks, key=lambda side: side.strength).leader
        winner = victor or (owner if any(held.values()) else None)
        outbreak, war = _war_of(leader, owner)
        cause = world.record(
            "battle",
            leader,
            owner,
            province,
            cause=outbreak,
            winner=winner.id if winner else None,
            attackers=sum(attackers.values()),
            defenders=defence.size,
            losses=losses,
            war=war,
        )
        estimates.note_battle(world, [*filter(None, garrison), *attackers])
        for land, troops in garrison.items():
            wars.bleed(world, land, troops - held[land], troops - held[land], attackers)
        for land, troops in attackers.items():
            wars.bleed(world, land, troops - left.get(land, 0), troops, [owner])
    if victor:
        _occupy(
            world, province, victor, {land: left[land] for land in ranking}, kinds, cause, homeward
        )


def _occupy(
    world: World,
    province: Province,
    victor: Land,
    survivors: dict[Land, int],
    kinds: Kinds,
    cause: int | None,
    homeward: list[Homeward],
) -> None:
    for guest in sorted(province.guests, key=by_id):
        if guest.relation(victor) != "alliance":
            troops = province.guests[guest]
            homeward.append((guest, province, troops, world.add_troops(guest, province, -troops)))
    occupation.take(world, province, victor, cause)
    for land, troops in survivors.items():
        units = portion(kinds[land], troops) if kinds else {}
        if land.welcome_in(province):
            world.add_troops(land, province, troops, units)
        else:
            homeward.append((land, province, troops, units))


def fight_on_border(world: World, outward: list[March], inward: list[March]) -> None:
    """Marches that cross one border in opposite directions. The winners march on."""
    outward = [each for each in outward if defends(each.land, (foe.land for foe in inward))]
    inward = [each for each in inward if defends(each.land, (foe.land for foe in outward))]
    if not outward:
        return
    place = outward[0].path[0]
    mights = might.of_both(world, place, _kinds_of(world, outward), _kinds_of(world, inward))
    ours, theirs = (
        _attacking_sides(world, place, _by_land(each), local_attack(each), strengths)
        for each, strengths in zip((outward, inward), mights, strict=True)
    )
    before = [sum(side.size for side in sides) for sides in (ours, theirs)]
    _thin_out(world, outward, ours, theirs)
    _thin_out(world, inward, theirs, ours)
    left = _by_land(outward + inward)
    ranking = _largest_first(world, place, left)
    leader = max(ours, key=lambda side: side.strength).leader
    foe = next(
        (foe.land for foe in inward if leader and defends(foe.land, [leader])), inward[0].land
    )
    outbreak, war = _war_of(leader, foe)
    world.record(
        "battle",
        leader,
        foe,
        place,
        "border",
        cause=outbreak,
        winner=ranking[0].id if ranking else None,
        attackers=before[0],
        defenders=before[1],
        losses=sum(before) - sum(left.values()),
        war=war,
    )
    estimates.note_battle(world, list(dict.fromkeys(march.land for march in outward + inward)))


def _by_land(marches: list[March]) -> dict[Land, int]:
    troops: dict[Land, int] = {}
    for march in marches:
        if march.troops:
            troops[march.land] = troops.get(march.land, 0) + march.troops
    return troops


def _kinds_of(world: World, marches: list[March]) -> Kinds:
    kinds: dict[Land | None, Units] = {}
    for march in marches:
        kinds[march.land] = plus(
            kinds.get(march.land, {}), world.ruleset.complete(march.units, march.troops)
        )
    return kinds


def _thin_out(world: World, marches: list[March], sides: list[Side], foes: list[Side]) -> None:
    for side in sides:
        for land, left in side.survivors(foes).items():
            own = [march for march in marches if march.land is land]
            shares = territory.share_out(left, [march.troops for march in own])
            for march, share in zip(own, shares, strict=True):
                world.thin(march, march.troops - share)
            enemies = (foe for each in foes for foe in each.troops)
            lost = side.troops[land] - left
            wars.bleed(world, land, lost, lost, enemies)
