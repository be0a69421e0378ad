"""The gold, goods and provinces that go with an offer."""

from collections.abc import Sequence

from realpolitik.rules import goods
from realpolitik.rules.orders import unaffordable
from realpolitik.rules.war import occupation, territory
from realpolitik.world.pieces import Land, Offer, Province
from realpolitik.world.ruleset import ArgumentType, TreatyType
from realpolitik.world.state import World

#: What any offer can carry under the rule `deals`.
OF_A_DEAL: dict[str, ArgumentType] = {
    "provinces": "provinces",
    "gold": "integer",
    "payer": "land",
    "message": "string",
    "gives": "goods",
    "asks": "goods",
}


def allowed(world: World, treaty: TreatyType) -> dict[str, ArgumentType]:
    return treaty.terms | OF_A_DEAL if world.rules.deals else treaty.terms


def misdrawn(
    land: Land, other: Land, provinces: Sequence[Province], gold: int | None, *parties: Land | None
) -> str | None:
    either = f"{land.name} or {other.name}"
    if gold is not None and gold < 0:
        return f"gold must be 0 or more, not {gold:,}; 'payer' says who pays"
    if any(each not in (None, land, other) for each in parties):
        return f"only {either} can pay or submit"
    for province in provinces:
        if province.sovereign not in (land, other):
            return f"{province.name} does not belong to {either}"
    return None


def unpayable(offer: Offer) -> str | None:
    return (
        (unaffordable(offer.payer, offer.gold or 0) if offer.payer else None)
        or goods.unaffordable(offer.land, offer.gives)
        or goods.unaffordable(offer.other, offer.asks)
    )


def carry_out(world: World, offer: Offer, cause: int) -> None:
    if offer.payer and offer.gold:
        world.add_gold(offer.payer, -offer.gold)
        world.add_gold(offer.opposite(offer.payer), offer.gold)
    rule = "peace" if offer.kind == "peace" else "deal"
    goods.pay(world, offer.land, offer.gives, rule, offer.other)
    goods.pay(world, offer.other, offer.asks, rule, offer.land)
    for province, giver in zip(offer.provinces, offer.givers, strict=True):
        territory.cede(world, province, offer.opposite(giver), cause)
        if offer.kind != "peace" and giver:
            occupation.renounce(world, province, giver)
