"""Every number of the game, and the technologies and institutions that there are."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Modifier = Literal["income", "growth", "research", "upkeep", "attack", "defence", "apparent_army"]
MODIFIERS: tuple[Modifier, ...] = get_args(Modifier)
#: A province's own apply to battles there, and add to no total of its land.
OF_BATTLE = ("attack", "defence")
Modifiers = dict[Modifier, Annotated[int, Meta(ge=-100, le=1000)]]

RelationState = Literal["neutral", "pact", "alliance", "truce", "war"]
DIFFICULTIES = ("easy", "standard", "hard", "impossible")


def rule(meaning: str, least: int = 0, most: int = 1_000_000) -> Meta:
    return Meta(description=meaning, ge=least, le=most)


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[rules]` of a scenario. All are whole numbers."""

    base_income: Annotated[int, rule("Gold that every land earns each turn")] = 4
    tax: Annotated[int, rule("Gold each turn for every million people")] = 1
    upkeep: Annotated[int, rule("Gold each turn for every 10,000 troops")] = 5
    desertion: Annotated[int, rule("Percent of unpaid troops who leave each turn", 0, 100)] = 20
    growth: Annotated[int, rule("People born each turn for every 10,000")] = 10
    max_population: Annotated[int, rule("A province stops growing here", 0, 10**12)] = 100_000_000
    troop_unit: Annotated[int, rule("Troops are recruited in multiples of this", 1)] = 100
    unit_cost: Annotated[int, rule("Gold for one unit of troops")] = 1
    mine_cost: Annotated[int, rule("Gold for a first mine; the n-th costs n times this")] = 15
    lab_cost: Annotated[int, rule("Gold for a lab")] = 40
    barracks_cost: Annotated[int, rule("Gold for barracks")] = 30
    fort_cost: Annotated[int, rule("Gold for a fort")] = 25
    max_mines: Annotated[int, rule("Mines that one province can hold", 0, 100)] = 3
    settle_cost: Annotated[int, rule("Gold to settle a province, before `settle_step`")] = 28
    settle_step: Annotated[int, rule("More gold to settle, for each province already held")] = 12
    lab_research: Annotated[int, rule("Research that one lab yields each turn")] = 2
    institution_cost: Annotated[int, rule("Gold to adopt an institution")] = 50
    institution_turns: Annotated[int, rule("Turns before an institution can be replaced")] = 20
    fort_defence: Annotated[int, rule("Percent that a fort adds to the defenders' strength")] = 50
    battle_luck: Annotated[int, rule("Percent by which dice move a side's strength", 0, 99)] = 0
    counter: Annotated[
        int, rule("Percent that a unit gains against troops who are all of kinds it beats", 0, 1000)
    ] = 50
    offer_turns: Annotated[int, rule("Turns for which an offer stands", 1)] = 20
    offer_cooldown: Annotated[int, rule("Turns before a refused or lapsed offer can recur")] = 10
    pact_turns: Annotated[int, rule("Turns that a pact lasts", 1)] = 30
    truce_turns: Annotated[int, rule("Turns that a truce lasts")] = 20
    ultimatum_turns: Annotated[int, rule("Turns of notice, if a demand names none", 1)] = 3
    ground_turns: Annotated[int, rule("Turns that a refused ultimatum is a ground for war")] = 10
    pact_notice: Annotated[int, rule("Turns for which a broken pact still holds")] = 3
    fade_turns: Annotated[int, rule("Turns over which opinions and reputations fade", 1)] = 60
    opinion_attacked: Annotated[int, rule("Opinion lost by attacking a land")] = 50
    opinion_province: Annotated[int, rule("Opinion lost for each province taken from it")] = 10
    opinion_threatened: Annotated[int, rule("Opinion lost by an ultimatum")] = 20
    opinion_abandoned: Annotated[int, rule("Opinion lost by failing its call")] = 50
    opinion_separate: Annotated[int, rule("Opinion lost by a separate peace in its war")] = 15
    opinion_betrayed: Annotated[int, rule("Opinion lost by breaking a pact with it")] = 70
    opinion_stood_by: Annotated[int, rule("Opinion won by answering its call")] = 40
    opinion_gift: Annotated[int, rule("Opinion won by a gift of one turn of its income")] = 5
    reputation_aggression: Annotated[int, rule("Reputation lost by a war with no ground")] = 15
    reputation_broken_word: Annotated[int, rule("Lost by a broken pact or a failed call")] = 30
    reputation_conquest: Annotated[int, rule("Lost by a conquest, over the provinces held")] = 100
    coalition_conquest: Annotated[int, rule("Reputation for conquest that allows a coalition")] = 40
    guarantee_share: Annotated[int, rule("A guaranteed land's most score, as % of ours")] = 50
    tribute: Annotated[int, rule("Percent of a vassal's income that its overlord gets", 0, 100)] = (
        25
    )
    vassal_turns: Annotated[int, rule("Turns before a new vassal can revolt")] = 20
    weariness_turn: Annotated[int, rule("Weariness gained in each turn at war")] = 1
    weariness_losses: Annotated[int, rule("Weariness gained by losing the whole army")] = 30
    weariness_rest: Annotated[int, rule("Weariness shed in each turn of peace")] = 2
    occupied_yield: Annotated[int, rule("Percent of its yield that an occupier gets", 0, 100)] = 25
    claim_turns: Annotated[
        int, rule("Turns until a land claims what it has. 0: no claim is a ground")
    ] = 50
    losses_scale: Annotated[int, rule("Percent of both armies that losses are scored against")] = 50
    reputation_backed_down: Annotated[int, rule("Lost by backing down in a crisis")] = 15
    demand_cooldown: Annotated[int, rule("Turns between one land's demands")] = 10
    demand_reputation: Annotated[
        int, rule("Percent of `reputation_aggression` lost by a demand")
    ] = 100
    demand_truce: Annotated[
        int, rule("Turns of income that a demand must cost to bring a truce")
    ] = 5
    levy: Annotated[int, rule("Recruits a turn for 10,000 people of a province. 0: no limit")] = 25
    levy_least: Annotated[int, rule("Recruits a turn that any barracks can raise")] = 2000
    treaty_notice: Annotated[
        int, rule("Turns of peace owed on leaving an alliance or a guarantee")
    ] = 5
    fog: Annotated[
        int, rule("Percent by which estimates of others' gold and troops may be wrong", 0, 100)
    ] = 0
    cession_share: Annotated[
        int, rule("Most percent of a land that a fair peace takes", 0, 100)
    ] = 40
    annex_provinces: Annotated[
        int, rule("Most unclaimed provinces of a land that conquest annexes")
    ] = 4
    indemnity_turns: Annotated[int, rule("Turns of income that a fair peace takes at most")] = 10
    opinion_denied: Annotated[int, rule("Opinion lost by denying an ally all of its due")] = 60
    entrench: Annotated[int, rule("Percent of defence gained in a turn at a front", 0, 1000)] = 10
    max_entrench: Annotated[int, rule("The most defence that trenches add", 0, 1000)] = 50
    supply_step: Annotated[int, rule("Percent of attack lost for each border from home", 0, 99)] = 5
    max_supply_loss: Annotated[int, rule("The most attack that supply costs", 0, 99)] = 40
    attrition: Annotated[int, rule("Percent of cut-off troops lost each turn", 0, 100)] = 10
    develop_cost: Annotated[int, rule("Gold for a province's first added point of richness")] = 100
    score_turns: Annotated[int, rule("Turns before what is built counts in the score")] = 10


class Technology(Struct, frozen=True, forbid_unknown_fields=True):
    """Paid for with research from labs, and kept for good."""

    cost: Annotated[int, rule("Research needed", 1)]
    requires: Annotated[tuple[str, ...], Meta(description="Technologies to learn first")] = ()
    modifiers: Annotated[Modifiers, Meta(description="Changes, in percent")] = {}


class Institution(Struct, frozen=True, forbid_unknown_fields=True):
    """A form of government. A land has one at a time."""

    requires: Annotated[tuple[str, ...], Meta(description="Technologies to learn first")] = ()
    modifiers: Annotated[Modifiers, Meta(description="Changes, in percent")] = {}


TECHNOLOGIES = {
    "agriculture": Technology(20, (), {"growth": 25}),
    "banking": Technology(60, ("writing",), {"income": 15}),
    "drill": Technology(30, (), {"attack": 10}),
    "engineering": Technology(60, ("writing",), {"defence": 15}),
    "gunpowder": Technology(120, ("drill", "engineering"), {"attack": 20}),
    "industry": Technology(200, ("banking", "engineering"), {"income": 25}),
    "logistics": Technology(80, ("agriculture", "drill"), {"upkeep": -20}),
    "writing": Technology(20, (), {"research": 25}),
}

INSTITUTIONS = {
    "junta": Institution(("drill",), {"attack": 15, "income": -10}),
    "monarchy": Institution((), {"defence": 10, "research": -10}),
    "republic": Institution(("writing",), {"income": 15, "upkeep": 20}),
    "theocracy": Institution((), {"growth": 30, "research": -25}),
}
