"""What the player of a land has before them. All of it comes through that land's seat."""

import warnings
from typing import Any

from realpolitik.errors import GameWarning, ModError
from realpolitik.game import Game
from realpolitik.game.agenda import Item
from realpolitik.game.seat import Seat
from realpolitik.game.sentences import sentence
from realpolitik.rules import delegation
from realpolitik.rules.diplomacy import terms
from realpolitik.world.ruleset import Order, Ruleset


def desk(game: Game, land: str) -> dict[str, Any]:
    seat, ours = game.seat(land), game.lands[land]
    return {
        "land": land,
        "delegated": [kind for kind in delegation.KINDS if not ours.withheld.get(kind)],
        "income": ours.income - ours.upkeep,
        "agenda": [
            _matter(seat, item, game.world.events[item.id - 1].turn) for item in seat.agenda()
        ],
        "enemyLeaders": {
            war.id: war.defenders[0] if land in war.attackers else war.attackers[0]
            for war in seat.wars
            if land in (*war.attackers, *war.defenders)
        },
        "forms": [_form(game.ruleset, order) for order in game.ruleset.orders.values()],
        "resources": list(game.ruleset.resources),
        "legal": [draft for order in game.ruleset.orders for draft in _legal(seat, order)],
    }


def _legal(seat: Seat, order: str) -> list[dict[str, Any]]:
    """One order of a mod's that fails must not take the whole desk away."""
    try:
        return seat.legal_orders(order)
    except ModError as error:
        warnings.warn(str(error), GameWarning, stacklevel=1)
        return []


def _matter(seat: Seat, item: Item, made_in: int) -> dict[str, Any]:
    text, labels = item.text, {}
    # The options are buttons here, so the text need not list them.
    for asked in (asked for asked in seat.decisions if asked.id == item.id):
        labels = dict(asked.options)
        text = f"{asked.text} With no answer by turn {asked.deadline}: {labels[asked.default]}."
    offered = (offer.provinces for offer in seat.offers if offer.id == item.id)
    return {
        "event": item.id,
        "text": text,
        "isOurs": item.is_ours_to_answer,
        # An offer that was left unanswered once can wait.
        "isPressing": item.sort != "offer" or made_in >= seat.turn,
        "answers": item.answers,
        "labels": labels,
        "provinces": next(offered, None) or (),
    }


def _form(ruleset: Ruleset, order: Order) -> dict[str, Any]:
    return {
        "name": order.name,
        "kind": delegation.kind_of(order),
        "meaning": order.meaning.split("\n\n"),
        "isBuiltIn": not order.mod,
        "arguments": order.arguments,
        "terms": order.terms,
        "choices": {name: list(values) for name, values in ruleset.choices(order).items()},
        "termsByKind": {kind: [*terms.allowed(treaty)] for kind, treaty in ruleset.treaties.items()}
        if order.name == "offer"
        else {},
    }


def foresee(game: Game, land: str, order: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Why an order would be refused, or else what would come of it at once."""
    seat = game.seat(land)
    if refusal := seat.refusal(order, **arguments):
        return {"refusal": refusal}
    trial = seat.fork()
    gold, told = trial.lands[land].gold, len(trial.world.events)
    trial.order(land, order, **arguments)
    events = trial.sight_of(land).events(after=told)
    return {
        "gold": trial.lands[land].gold - gold,
        "events": [sentence(trial, event) for event in events],
        "provinces": [province for event in events for province in event.provinces or ()],
    }
