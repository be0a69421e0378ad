"""What lies on a land's desk: decisions, ultimatums, crises abroad, offers and messages."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from realpolitik.game.descriptions import about_treaty, clauses, label, some
from realpolitik.game.sentences import sentence
from realpolitik.rules import decisions
from realpolitik.rules.diplomacy import crises, pledges
from realpolitik.rules.knowledge import Sight
from realpolitik.world.pieces import Land

Order = dict[str, Any]

#: Of offers, by kind. The others are 2.
_URGENCY = {"join_war": 0, "peace": 0, "alliance": 1, "pact": 3}


class Item(Struct, frozen=True):
    sort: Literal["decision", "ultimatum", "crisis", "offer", "message"]
    #: That of the event that began it.
    id: int
    text: str
    is_ours_to_answer: bool = False
    #: The orders that the land may give about it, as `legal_orders` lists them.
    answers: tuple[Order, ...] = ()


def agenda(sight: Sight, land: str, allows: Callable[[Order], bool]) -> list[Item]:
    """What awaits the land's answer comes first. Within a sort, so does the most pressing."""
    own = sight.world.land_by_id[land]
    items = [*_decisions(sight, own), *_crises(sight, own), *_offers(sight, own), *_messages(sight)]
    items = [replace(item, answers=tuple(filter(allows, item.answers))) for item in items]
    return sorted(items, key=lambda item: not item.is_ours_to_answer)


def _told(sight: Sight, event: int) -> str:
    return sentence(sight, sight.world.events[event - 1])


def _decisions(sight: Sight, land: Land) -> Iterator[Item]:
    for asked in decisions.waiting(sight.world, land):
        options = "; ".join(f"{id}: {words}" if words != id else id for id, words in asked.options)
        text = (
            f"{asked.text} {'Vote' if asked.is_vote else 'Decide'} by turn {asked.deadline} "
            f"({options}). With no answer it is {asked.default}."
        )
        answers = (
            {"order": "decide", "decision": asked.decision, "option": id} for id, _ in asked.options
        )
        yield Item("decision", asked.id, text, True, tuple(answers))


def _crises(sight: Sight, land: Land) -> Iterator[Item]:
    """A crisis lasts while the ultimatum stands, and then while its refusal is a ground for war."""
    world = sight.world
    told = {}
    for pair, ground in world.grounds.items():
        lasting = f"That is a ground for war until turn {ground.ends}."
        told[pair] = ground.cause, f"{_told(sight, ground.cause)} {lasting}"
    for pair, demand in world.ultimatums.items():
        told[pair] = demand.id, _told(sight, demand.id)

    def remoteness(pair: tuple[Land, Land]) -> tuple[bool, ...]:
        is_bound = any(party in land.relations for party in pair)
        is_pledged = any(pledge.other in pair for pledge in land.pledges)
        return land not in pair, not is_pledged, not is_bound

    for issuer, target in sorted(told, key=remoteness):
        event, text = told[issuer, target]
        text = " ".join([text, *_sides(sight, issuer, target), *_sides(sight, target, issuer)])
        if land is target:
            stands = (issuer, target) in world.ultimatums
            answers: tuple[Order, ...] = (
                {"order": "comply", "other": issuer.id},
                {"order": "refuse", "other": issuer.id, "kind": "ultimatum"},
            )
            yield Item("ultimatum", event, text, stands, answers if stands else ())
        elif land is issuer:
            backing_down = {"order": "back_down", "other": target.id}
            yield Item("ultimatum", event, text, False, (backing_down,))
        else:
            sides = ((issuer, target), (target, issuer))
            backing = ({"order": "back", "other": side.id, "enemy": foe.id} for side, foe in sides)
            yield Item("crisis", event, text, False, tuple(backing))


def _sides(sight: Sight, side: Land, enemy: Land) -> Iterator[str]:
    friends = {
        "backed by": crises.backers(sight.world, side, enemy),
        "allied with": side.allies(),
        "guaranteed by": list(pledges.given_toward("guarantee", side)),
    }
    if ties := [f"{tie} {some(map(label, lands))}" for tie, lands in friends.items() if lands]:
        yield f"{side.name} is {'; '.join(ties)}."


def _offers(sight: Sight, land: Land) -> Iterator[Item]:
    described = set()
    for offer in sorted(land.offers, key=lambda offer: (_URGENCY.get(offer.kind, 2), -offer.id)):
        text = f"{_told(sight, offer.id)} It stands to turn {offer.deadline}."
        # The sentence is cut short, and does not say who gets what among many.
        if len(offer.clauses) > 1 or (offer.clauses and offer.kind == "peace"):
            text += f" In full: {clauses(sight.world, offer.clauses)}."
        treaty = sight.world.ruleset.treaties[offer.kind]
        if treaty.is_lasting and offer.kind not in described:
            described.add(offer.kind)
            text += f" ({about_treaty(treaty)})"
        # One land may be calling on us against several.
        which = {"other": offer.land.id, "kind": offer.kind}
        which |= {"enemy": offer.enemy.id} if offer.enemy else {}
        verbs = ("accept", "refuse") if offer.other is land else ()
        answers = tuple({"order": verb, **which} for verb in verbs)
        yield Item("offer", offer.id, text, bool(answers), answers)


def _messages(sight: Sight) -> Iterator[Item]:
    for event in sight.messages():
        yield Item("message", event.id, f"Turn {event.turn}: {sentence(sight, event)}")
