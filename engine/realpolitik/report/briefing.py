"""How one land stands, as a page of prose for a person or a language model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from realpolitik.game import Game
from realpolitik.game.sentences import amounts, counted, sentence
from realpolitik.game.state import unseen_marches
from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event

#: Of any list. So a briefing is about as long on the largest map as on the smallest.
MOST_NAMED = 8
_NEWS_TURNS = 3
# An AI's plan is its own secret, and the rest is routine.
_UNTOLD = ("strategy_changed", "offer_made", "offer_lapsed", "province_upgraded")
_WORLD_NEWS = ("war_declared", "peace_made", "land_destroyed", "alliance_formed")
_RELATIONS = {
    "war": "at war with",
    "alliance": "allied with",
    "pact": "in a pact with",
    "truce": "in a truce with",
}


def briefing(game: Game, land: str) -> str:
    parts = (_standing, _provinces, _bonds, _neighbours, _marches, _letters, _news, _choices)
    if not game.lands[land].alive:
        return one_line(f"{_land(game, land)} has fallen. It is turn {game.turn + 1}.")
    return "\n".join(one_line(text) for part in parts if (text := " ".join(part(game, land))))


def _some(things: Sequence[str], between: str = ", ") -> str:
    more = [f"and {len(things) - MOST_NAMED:,} more"] if len(things) > MOST_NAMED else []
    return between.join([*things[:MOST_NAMED], *more])


def _named(id: str, name: str) -> str:
    """Orders take ids, so one that the name does not give away is told too."""
    return name if name.lower().replace(" ", "_") == id else f"{name} [{id}]"


def _land(game: Game, id: str) -> str:
    return _named(id, game.lands[id].name)


def _lands(game: Game, ids: Iterable[str]) -> str:
    return _some([_land(game, it) for it in ids])


def _province(game: Game, id: str) -> str:
    return _named(id, game.provinces[id].name)


def _standing(game: Game, id: str) -> Iterator[str]:
    land = game.lands[id]
    rivals = [it for it in game.lands.values() if it.alive and it.id != id]
    rank = 1 + sum((it.score, it.population) > (land.score, land.population) for it in rivals)
    yield f"You are {land.name} [{id}]."
    if game.over:
        yield f"The game ended in turn {game.turn}, and you rule alone."
    elif game.turn < game.horizon:
        yield f"It is turn {game.turn + 1}; the highest score after turn {game.horizon} wins."
    else:
        yield f"It is turn {game.turn + 1}, past the last turn that counts, {game.horizon}."
    yield f"Your score is {land.score:,}, in place {rank} of {len(rivals) + 1}."
    if best := max(rivals, key=lambda it: it.score, default=None):
        yield f"Your best rival, {_land(game, best.id)}, has {best.score:,}."
    yield f"You have {land.gold:,} gold ({land.income - land.upkeep:+,} a turn)"
    yield f"and {land.army:,} troops."
    if len(land.units) > 1:
        yield f"They are {amounts(land.units)}."
    if land.stocks:
        stocks = (f"{it:,} {name} ({land.balance[name]:+,})" for name, it in land.stocks.items())
        yield f"Your goods, with the change each turn: {_some([*stocks])}."
    if land.reputation or land.weariness:
        yield f"Your reputation is {land.reputation:+}, and your weariness {land.weariness}."
    if land.technologies:
        yield f"You know {_some(land.technologies)}."
    if land.researching:
        yield f"You are researching {land.researching}."
    if land.institution:
        yield f"Your institution is {land.institution}."
    if land.fields:
        yield f"Also: {_some([f'{name} {value}' for name, value in land.fields.items()])}."


def _provinces(game: Game, id: str) -> Iterator[str]:
    land = game.lands[id]
    own = sorted((game.provinces[it] for it in land.provinces), key=lambda it: -it.army)
    told = []
    for it in own:
        marks = [f"{it.army:,} troops"] * bool(it.army) + ["capital"] * (it.id == land.capital)
        marks += ["occupied"] * (it.sovereign != id)
        marks += [name for name, level in it.buildings.items() if level]
        told.append(_province(game, it.id) + (f" ({', '.join(marks)})" if marks else ""))
    yield f"You hold {counted(len(own), 'province')}{': ' * bool(own)}{_some(told)}."
    if lost := [it.id for it in game.provinces.values() if it.sovereign == id != it.owner]:
        yield f"Enemies occupy {_some([_province(game, it) for it in lost])}."


def _bonds(game: Game, id: str) -> Iterator[str]:
    land, everyone = game.lands[id], game.lands.values()
    relations = game.world.land_by_id[id].relations
    for state, words in _RELATIONS.items():
        partners = [
            _land(game, other.id) + (f" to turn {it.ends}" if it.ends else "")
            for other, it in relations.items()
            if it.state == state
        ]
        if partners:
            yield f"You are {words} {_some(partners)}."
    if not relations:
        yield "You are neutral toward every land."
    for war in [it for it in game.wars if id in (*it.attackers, *it.defenders)][:MOST_NAMED]:
        score = war.score if id in war.attackers else -war.score
        parties = f"{_land(game, war.attacker)} on {_land(game, war.defender)}"
        yield f"The war of {parties} stands at {score:+} for you."
    bonds = defaultdict(list)
    for treaty in land.treaties:
        partner = treaty.other if treaty.land == id else treaty.land
        bonds[f"You have the treaty {treaty.kind} with"].append(partner)
    for words, others in {
        "You are a vassal of": [land.overlord] if land.overlord else [],
        "You are the overlord of": [it.id for it in everyone if it.overlord == id],
        "You are guaranteed by": land.guarantors,
        "You guarantee": [it.id for it in everyone if id in it.guarantors],
        "You face a coalition of": land.coalition,
        "You are in a coalition against": [it.id for it in everyone if id in it.coalition],
        **bonds,
    }.items():
        if others:
            yield f"{words} {_lands(game, others)}."


def _neighbours(game: Game, id: str) -> Iterator[str]:
    world = game.world
    me = world.land_by_id[id]
    beside = {it for own in me.provinces for it in world.beside(own) if not it.sea}
    facing: Counter[str] = Counter()
    for it in beside:
        if it.owner and it.owner is not me:
            facing[it.owner.id] += it.army
    for march in unseen_marches(world, me, game.turn):
        if march.at in beside and march.at.owner is march.land:
            facing[march.land.id] += march.troops
    told = []
    for other in sorted(facing, key=lambda it: (-game.lands[it].army, it)):
        rival = game.lands[other]
        opinion = sum(rival.opinions.get(id, {}).values())
        told.append(
            f"{_land(game, other)} (score {rival.score:,}, {rival.army:,} troops, "
            f"{facing[other]:,} of them on your border, opinion of you {opinion:+})"
        )
    if told:
        yield f"You border {_some(told)}."
    if empty := sorted(it.id for it in beside if not it.owner):
        yield f"Undeveloped beside you: {_some([_province(game, it) for it in empty])}."


def _marches(game: Game, id: str) -> Iterator[str]:
    world = game.world
    unseen = {it.id for it in unseen_marches(world, world.land_by_id[id], game.turn)}
    seen = (it for it in game.marches if it.id not in unseen)
    concerned = [it for it in seen if id in (it.land, game.provinces[it.to].owner)]
    told = [
        f"{it.troops:,} troops of {_land(game, it.land)} reach {_province(game, it.to)} "
        f"in turn {it.arrival}"
        for it in sorted(concerned, key=lambda it: (it.land == id, it.arrival))
    ]
    if told:
        yield f"On the march: {_some(told, '; ')}."


def _letters(game: Game, id: str) -> Iterator[str]:
    events = game.world.events
    offers = sorted(game.offers, key=lambda it: (it.kind == "pact", -it.id))
    for heading, party in (("Awaiting your answer:", "other"), ("You await an answer:", "land")):
        told = [
            sentence(game, events[it.id - 1]) for it in game.ultimatums if getattr(it, party) == id
        ] + [
            f"{sentence(game, events[it.id - 1])} It stands to turn {it.deadline}."
            for it in offers
            if getattr(it, party) == id
        ]
        if told:
            yield f"{heading} {_some(told, ' ')}"


def _news(game: Game, id: str) -> Iterator[str]:
    ours: list[Event] = []
    foreign: list[Event] = []
    for it in reversed(game.world.events):
        if it.turn <= game.turn - _NEWS_TURNS:
            break
        if id in (it.land, it.other, it.ally, it.enemy) and it.type not in _UNTOLD:
            ours.append(it)
        elif it.type in _WORLD_NEWS:
            foreign.append(it)
    if latest := sorted([*ours, *foreign][:MOST_NAMED], key=lambda it: it.id):
        yield "News:"
        yield from (f"Turn {it.turn}: {sentence(game, it)}" for it in latest)


def _choices(game: Game, id: str) -> Iterator[str]:
    if names := dict.fromkeys(it["order"] for it in game.legal_orders(id)):
        yield f"Orders open to you: {', '.join(names)}."
