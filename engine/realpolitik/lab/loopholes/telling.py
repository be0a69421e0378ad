"""A loophole in a sentence."""

from collections.abc import Sequence
from itertools import groupby

from realpolitik.files.order_text import order_as_text
from realpolitik.game import Game
from realpolitik.game.sentences import listed
from realpolitik.lab.loopholes.judging import Gain
from realpolitik.lab.loopholes.trials import Order, untimed
from realpolitik.lab.loopholes.worth import INCOME, RICHNESS, VASSALS, Holdings

_AGAIN = {
    "endless": ", and can do so again and again in one turn",
    "repeated": ", and can do so turn after turn",
    "windfall": "",
}


def sentence(game: Game, orders: Sequence[Order], gain: Gain, ai: str) -> str:
    name = game.lands[orders[0]["land"]].name
    won, lost = _listed(gain.change), _listed(-gain.change)
    deeds = ", then ".join(_deeds(orders))
    partner = gain.partner and f"{game.lands[gain.partner].name}, played by {ai},"
    if gain.kind == "bargain":
        return f"{partner} lets {name} gain {won}{lost and f' for {lost}'}, by {deeds}."
    helped = f" {partner} plays along." if partner else ""
    again = ", and can repeat the last order at will" if gain.repeats_last else _AGAIN[gain.kind]
    return f"{name} gains {won} from nothing by {deeds}{again}.{helped}"


def _listed(change: Holdings) -> str:
    """What is above 0. Income is named only if it is not just the yield of that richness."""
    parts = [
        f"{amount:,} {name or sort}"
        for (sort, name), amount in (+change).items()
        if sort in ("gold", "goods", "troops", "richness", "score")
    ]
    parts += [f"{change[INCOME]:,} income"] if change[INCOME] > 0 and not change[RICHNESS] else []
    parts += ["a vassal"] if change[VASSALS] > 0 else []
    return listed(parts) if parts else ""


def _deeds(orders: Sequence[Order]) -> list[str]:
    deeds, turn = [], orders[0]["turn"]
    for order, same in groupby(orders):
        times, wait, turn = len(list(same)), order["turn"] - turn, order["turn"]
        often = f" {times} times" if times > 1 else ""
        later = f" {wait} turns later" if wait > 1 else " a turn later" if wait else ""
        deeds.append(f"`{order_as_text(untimed(order))}`{often}{later}")
    return deeds
