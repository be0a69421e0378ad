"""The laws that hold in every state of every game, as a check that tests can run."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from realpolitik.rules.diplomacy import validity
from realpolitik.rules.war import wars
from realpolitik.world.pieces import Land
from realpolitik.world.rulebook import OF_BATTLE
from realpolitik.world.state import World
from realpolitik.world.units import Units, plus, without


def breaches(world: World) -> list[str]:
    return [
        *_of_lands(world),
        *_of_units(world),
        *_of_provinces(world),
        *_of_diplomacy(world),
        *_of_politics(world),
        *_of_sides(world),
    ]


def _of_lands(world: World) -> Iterator[str]:
    troops: Counter[Land | None] = Counter()
    scores: Counter[Land | None] = Counter()
    for province in world.provinces:
        scores[province.sovereign] += province.worth
        troops.update({province.owner: province.army})
        troops.update(province.guests)
    for march in world.marches:
        troops[march.land] += march.troops
        if march.troops <= 0 or march.arrival < world.turn:
            yield f"march {march.id} is empty or overdue"
    for land in world.lands:
        owned = land.provinces
        if land.gold < 0:
            yield f"{land.id} has negative gold"
        if min(land.stocks.values(), default=0) < 0:
            yield f"{land.id} has negative goods"
        if land.army != troops[land]:
            yield f"{land.id} counts {land.army} troops and has {troops[land]}"
        if land.population != sum(each.population for each in owned):
            yield f"{land.id} miscounts its people"
        if land.score != scores[land] + sum(land.score_terms.values()):
            yield f"{land.id} miscounts its score"
        modified = {
            (name, province, province.output)
            for province in owned
            for name in province.modifiers.keys() - OF_BATTLE
        }
        if modified != {
            (name, *entry) for name, found in land.modified.items() for entry in found.items()
        }:
            yield f"{land.id} miscounts its provinces' modifiers"
        if any(each.owner is not land for each in owned) or (owned and land.capital not in owned):
            yield f"{land.id} lists a province or a capital that it does not own"
        if any(each.occupied_from is not land for each in land.occupied):
            yield f"{land.id} miscounts what is occupied of it"
        if not land.alive and (
            owned or land.occupied or troops[land] or land.relations or land.offers or land.plan
        ):
            yield f"{land.id} has fallen and left something behind"


def _of_units(world: World) -> Iterator[str]:
    bodies: list[tuple[Land | None, int, Units]] = []
    bodies += ((march.land, march.troops, march.units) for march in world.marches)
    totals: dict[Land | None, Units] = {}
    for province in world.provinces:
        bodies += [(province.owner, province.army, province.units)] if province.units else []
        bodies += (
            (land, province.troops_of(land), units) for land, units in province.guest_units.items()
        )
    for land, troops, units in bodies:
        if min(world.ruleset.complete(units, troops).values(), default=0) < 0:
            yield f"{units} cannot be among {troops} troops"
        totals[land] = plus(totals.get(land, {}), without(units, world.ruleset.plain))
    for land in world.lands:
        if land.units != totals.get(land, {}):
            yield f"{land.id} miscounts its kinds of troops"


def _of_provinces(world: World) -> Iterator[str]:
    for province in world.provinces:
        if province.army < 0 or province.population < 0:
            yield f"{province.id} has negative troops or people"
        if province.sea and (province.owner or province.army or province.guests):
            yield f"{province.id} is sea and is held"
        if (sovereign := province.occupied_from) and not wars.between(sovereign, province.owner):
            yield f"{province.id} is occupied by a land that is not at war with its sovereign"
        for guest, troops in province.guests.items():
            if troops <= 0 or guest is province.owner or not guest.welcome_in(province):
                yield f"{guest.id} has {troops} troops stranded in {province.id}"


def _of_diplomacy(world: World) -> Iterator[str]:
    for land in world.lands:
        for other, relation in land.relations.items():
            if other.relations.get(land) is not relation:
                yield f"{land.id} and {other.id} disagree about their relation"
            if relation.ends is not None and relation.ends < world.turn:
                yield f"the {relation.state} of {land.id} and {other.id} should have run out"
    for offer in world.offers.values():
        if why := validity.offer_obstacle(world, offer):
            yield f"offer {offer.id} stands although {why}"
    for demand in world.ultimatums.values():
        if why := validity.ultimatum_obstacle(
            demand.land, demand.other, demand.kind, demand.province
        ):
            yield f"ultimatum {demand.id} stands although {why}"


def _of_politics(world: World) -> Iterator[str]:
    for land in world.lands:
        if (lord := land.overlord) and (land.allies() != [lord] or lord.overlord):
            yield f"{land.id} is a vassal, and {lord.id} is not its one, free ally"
        for enemy in land.enemies():
            if shelter := validity.shelter(enemy, land):
                yield f"{land.id} fights {enemy.id} although {shelter}"
    for treaty in world.treaties:
        is_over = treaty.ends is not None and treaty.ends < world.turn
        if (
            is_over
            or validity.fallen(treaty.land, treaty.other)
            or treaty.land.relation(treaty.other) == "war"
        ):
            yield f"the {treaty.kind} of {treaty.land.id} and {treaty.other.id} should have ended"
    fought = {pair.war for pair in world.relations.values() if pair.state == "war"}
    if fought != set(world.wars.values()):
        yield "the wars are not those that are being fought"
    for kind, land, other in world.pledges:
        if validity.fallen(land, other) or land.overlord:
            yield f"{land.id}'s {kind} toward {other.id} has outlived its meaning"


def _of_sides(world: World) -> Iterator[str]:
    for war in world.wars.values():
        attackers, defenders = war.sides
        # The sides of a scenario or a save close ranks with the first order or turn.
        if not world.bonds_changed.isdisjoint(attackers):
            continue
        if wars.between(*war.leaders) is not war or war.leaders[0] not in attackers:
            yield f"the leaders of war {war.id} do not fight each other in it"
        for side, (ours, theirs) in enumerate(((attackers, defenders), (defenders, attackers))):
            for land, foe in product(ours, theirs):
                if not validity.war_obstacle(land, foe):
                    yield f"{land.id} does not fight {foe.id}, on the other side of war {war.id}"
                for vassal in land.vassals if wars.between(land, foe) is war else ():
                    if not (
                        validity.war_obstacle(vassal, foe)
                        or validity.joining_obstacle(war, vassal, side)
                    ):
                        yield f"{vassal.id} stays out of its overlord's war with {foe.id}"
