"""How a land stands, in words. A prompt gets it as one text, and `play` shows it in parts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from realpolitik.game import descriptions, news
from realpolitik.game.agenda import Item, Order
from realpolitik.game.descriptions import MOST_NAMED, at_most, label, present, some, spoken, until
from realpolitik.game.prices import prices
from realpolitik.game.sentences import amounts, counted, sentence
from realpolitik.game.views import LandView
from realpolitik.rules import turn as phases
from realpolitik.rules.delegation import KINDS
from realpolitik.rules.diplomacy import settlement, validity
from realpolitik.rules.knowledge import Sight
from realpolitik.rules.war import wars as warfare
from realpolitik.support.escaping import one_line
from realpolitik.world.pieces import ATTACKERS, DEFENDERS, Land, March, Province, War
from realpolitik.world.state import World

_NEWS_TURNS = 3
_HEADINGS = {
    "ultimatum": "Our crises",
    "crisis": "Crises abroad",
    "offer": "Our offers",
    "message": "Messages",
}
#: As its giver would put it, and as the other land would.
_PLEDGES = {
    "guarantee": ("Guarantees", "Guaranteed by"),
    "coalition": ("In a coalition against", "Faces a coalition of"),
}


def briefing(sight: Sight, id: str, items: Sequence[Item], orders: Iterable[str]) -> str:
    """`orders` are the names of those that the land could give."""
    land = sight.world.land_by_id[id]
    if not land.alive:
        return one_line(f"{label(land)} has fallen. It is turn {sight.turn}.")
    parts: dict[str, Iterable[str]] = {
        "": _opening(sight, land),
        "Standing": [*standing(sight, land), *bonds(sight, land)],
        "Ground": [*_provinces(sight, land), *_neighbours(sight, land)],
        "Wars": wars(sight, land),
        "On the march": at_most([line for _, line in marches(sight, land)]),
        **_desk(items),
        "News": _news(sight, land, items),
        "Prices": [_prices(sight, land)],
        "Orders open to you": [", ".join(dict.fromkeys(orders))],
    }
    paragraphs = []
    for heading, lines in parts.items():
        if told := [one_line(line) for line in lines if line]:
            paragraphs.append("\n- ".join([f"{heading}:", *told]) if heading else " ".join(told))
    return "\n".join(paragraphs)


def as_typed(order: Order) -> str:
    """As `play` reads it. Only a term needs its key."""
    term = None if order["order"] == "back" else "enemy"
    return quoted(*(f"{key}={value}" if key == term else value for key, value in order.items()))


def quoted(*words: str) -> str:
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def _view(sight: Sight, land: Land) -> LandView:
    return LandView(lambda: sight, land.index)


def _troops(sight: Sight, land: Land) -> str:
    return f"{'about ' * (sight.troop_factor(land) is not None)}{sight.army(land):,} troops"


def _opening(sight: Sight, land: Land) -> Iterator[str]:
    world = sight.world
    yield f"You are {land.name} [{land.id}]."
    if phases.is_over(world):
        winner = phases.leader(world)
        yield f"The game is over, and {winner.name if winner else 'nobody'} has won."
    elif sight.turn <= world.horizon:
        yield f"It is turn {sight.turn}; the highest score after turn {world.horizon} wins."
    else:
        yield f"It is turn {sight.turn}, past the last turn that counts, {world.horizon}."
    rivals = (sight.land(other) for other in world.living() if other is not land)
    if best := max(rivals, key=lambda rival: rival.score, default=None):
        yield f"Your best rival, {label(best)}, has a score of {best.score:,}."
    if sight.fog:
        yield "Other lands' gold and troops are estimates, except along your borders."
    yield delegation(land)


def delegation(land: Land) -> str:
    """What a land that a player has taken leaves to its AI, if anything."""
    left = [kind for kind in KINDS if land.withheld and not land.withheld.get(kind)]
    return f"Your AI sees to {' and '.join(left)}." if left else ""


def standing(sight: Sight, land: Land, in_full: bool = False) -> Iterator[str]:
    world, view = sight.world, _view(sight, land)
    living = [(other.score, other.population) for other in map(sight.land, world.living())]
    place = 1 + sum(other > (view.score, view.population) for other in living)
    yield (
        f"{'about ' * sight.doubts(land)}{view.gold:,} gold "
        f"({view.income - view.upkeep:+,} a turn), {_troops(sight, land)}, "
        f"{counted(len(land.provinces), 'province')}, score {view.score:,} "
        f"(place {place} of {len(living)})"
    )
    learning = [
        land.researching and f"Researching {land.researching}{', with no lab' * (not land.labs)}",
        land.technologies and f"Knows {', '.join(land.technologies)}",
        land.institution and f"Institution: {land.institution}",
    ]
    if any(learning):
        yield ". ".join(str(part) for part in learning if part)
    if view.reputation or land.weariness:
        yield f"Reputation {view.reputation:+}, weariness {land.weariness}"
    yield from descriptions.lines(world, view, in_full)


def bonds(sight: Sight, land: Land, most: int | None = MOST_NAMED) -> Iterator[str]:
    named = {"war": f"{land.name} is at war with", "alliance": "Allied with"}
    partners: dict[str, list[str]] = defaultdict(list, {words: [] for words in named.values()})
    for other, relation in land.relations.items():
        words = named.get(relation.state, f"{spoken(relation.state)} with")
        partners[words].append(label(other) + until(relation.ends))
    for treaty in sight.treaties(land):
        words = f"{spoken(treaty.kind)} with"
        partners[words].append(label(treaty.partner_of(land)) + until(treaty.ends))
    partners["Vassal of"] += [label(land.overlord)] if land.overlord else []
    partners["Overlord of"] += map(label, land.vassals)
    for kind, giver, other in land.pledges:
        given, received = _PLEDGES[kind]
        words, partner = (given, other) if giver is land else (received, giver)
        partners[words].append(label(partner))
    yield from (f"{words} {some(names, most=most)}" for words, names in partners.items() if names)


def _provinces(sight: Sight, land: Land) -> Iterator[str]:
    told = []
    for province in sorted(land.provinces, key=lambda province: -province.army):
        marks = [f"{province.army:,} troops"] * bool(province.army)
        marks += ["capital"] * (province is land.capital)
        marks += ["occupied"] * bool(province.occupied_from)
        marks += province.buildings
        told.append(label(province) + (f" ({', '.join(marks)})" if marks else ""))
    if told:
        yield f"You hold {some(told)}"


def _neighbours(sight: Sight, land: Land) -> Iterator[str]:
    world = sight.world
    beside = [world.province_by_id[id] for id in _view(sight, land).borders]
    facing: Counter[Land] = Counter()
    for province in beside:
        if province.owner:
            facing[province.owner] += sight.garrison(province)
    told = []
    for other in sorted(facing, key=lambda other: (-sight.army(other), other.id)):
        rival = _view(sight, other)
        told.append(
            f"{label(other)} (score {rival.score:,}, {_troops(sight, other)}, "
            f"{facing[other]:,} on your border, "
            f"opinion of you {sum(rival.opinions.get(land.id, {}).values()):+})"
        )
    if told:
        yield f"You border {some(told)}"
    if empty := [province for province in beside if not (province.owner or province.sea)]:
        yield f"Undeveloped beside you: {some(map(label, empty))}"


def wars(sight: Sight, land: Land, most_fronts: int | None = MOST_NAMED) -> Iterator[str]:
    """The land's own, with its fronts."""
    world = sight.world
    if not (ours := land.wars()):
        return
    for war in ours:
        yield war_line(world, war, land)
        foe = war.leaders[DEFENDERS if war.side_of(land) == ATTACKERS else ATTACKERS]
        if land.relation(foe) == "war":
            yield from _ways_out(world, land, foe)
    strongest = sorted(land.provinces, key=lambda province: -province.army)
    fronts = [line for own in strongest if (line := _front(sight, own))]
    yield from at_most(fronts, most_fronts)
    if taken := [province for province in land.provinces if province.occupied_from]:
        yield f"You occupy {some(map(label, taken))}"
    if lost := [province for province in world.provinces if province.occupied_from is land]:
        yield f"Enemies occupy {some(map(label, lost))}"


def war_line(world: World, war: War, party: Land) -> str:
    """With its score for that party's side."""
    report, lands = warfare.report(world, war), world.land_by_id
    attackers, defenders = (
        some(label(lands[id]) for id in side) for side in (report.attackers, report.defenders)
    )
    score = report.score if party.id in report.attackers else -report.score
    return (
        f"{attackers} against {defenders}, since turn {war.since}, "
        f"for {war.province.name if war.province else war.goal}: score {score:+} for {party.name}"
    )


def _ways_out(world: World, land: Land, foe: Land) -> Iterator[str]:
    """Whom it could call against the other side's leader, and on what terms they could stop."""
    calls = [
        quoted("offer", helper.id, "join_war", f"enemy={foe.id}")
        for helper in world.living()
        if not validity.call_obstacle(world, land, helper, foe)
        and (land, helper, "join_war", foe) not in world.offers
        and (land, helper, "join_war") not in world.cooldowns
    ]
    if calls:
        yield f"You can call for help: {some(calls, ' | ')}"
    if terms := descriptions.clauses(world, settlement.draft(world, land, foe)):
        yield f"In a fair peace ({quoted('offer', foe.id, 'peace', 'share=100')}), {terms}"


def _front(sight: Sight, own: Province) -> str | None:
    def held(province: Province) -> str:
        seen = sight.province(province)
        marks = [f"{seen.army + sum(seen.guests.values()):,}"]
        marks += ["fort"] * ("fort" in seen.buildings)
        marks += (
            f"{name} {percent:+}%"
            for name, percent in seen.modifiers.items()
            if name in ("attack", "defence")
        )
        return f"{label(province)} ({', '.join(marks)})"

    assert own.owner
    hostile = [
        held(beside)
        for beside in sight.world.beside(own)
        if beside.owner and own.owner.relation(beside.owner) == "war"
    ]
    return f"{held(own)} faces {' and '.join(hostile)}" if hostile else None


def marches(sight: Sight, land: Land) -> Iterator[tuple[March, str]]:
    """Those of the land, after those that are bound for its provinces."""
    concerned = (march for march in sight.marches() if land in (march.land, march.to.owner))
    for march in sorted(concerned, key=lambda march: (march.land is land, march.arrival)):
        yield march, march_line(sight, march)


def march_line(sight: Sight, march: March) -> str:
    when = "this turn" if march.arrival == sight.turn else f"in turn {march.arrival}"
    troops = present(march.units) or f"{march.troops:,} troops"
    about = "about " * (not sight.watches(march.at) and sight.troop_factor(march.land) is not None)
    return f"{about}{troops} of {label(march.land)} reach {label(march.to)} {when}"


def _desk(items: Sequence[Item]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for item in items:
        heading = "Awaiting your answer" if item.is_ours_to_answer else _HEADINGS[item.sort]
        answers = f" Orders: {' | '.join(map(as_typed, item.answers))}" if item.answers else ""
        found[heading].append(item.text + answers)
    # The latest messages are the ones to keep.
    return {
        heading: lines[-3 * MOST_NAMED :] if heading == "Messages" else at_most(lines)
        for heading, lines in found.items()
    }


def _news(sight: Sight, land: Land, items: Sequence[Item]) -> Iterator[str]:
    on_the_desk = {item.id for item in items}
    latest = (event for event in sight.latest_events(_NEWS_TURNS) if event.id not in on_the_desk)
    ours, foreign = news.sorted_out(sight.world, latest, land.id)
    told = {event.id: event for event in (*ours[-MOST_NAMED:], *foreign[-MOST_NAMED // 2 :])}
    yield from (f"Turn {told[id].turn}: {sentence(sight, told[id])}" for id in sorted(told))


def _prices(sight: Sight, land: Land) -> str:
    paid = (price for price in prices(sight.world, land) if not price.research)
    return "; ".join(
        f"{price.order}: {amounts({'gold': price.gold} | price.goods)}" for price in paid
    )
