"""Each event as a sentence."""

from collections.abc import Mapping
from typing import Any

from realpolitik.game import Game, registry_of
from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event

# By type and kind, or by type alone.
_SENTENCES: dict[str | tuple[str, str], str] = {
    "war_declared": "{land} declares war on {other}",
    ("war_declared", "join_war"): "{land} joins {ally} in the war against {other}",
    "peace_made": "{land} and {other} make peace after {turns} of war{terms}",
    ("peace_made", "separate"): "{land} and {other} make a separate peace after {turns}{terms}",
    ("peace_made", "following"): "The peace extends to {land} and {other}",
    "goal_stated": "{land} fights {other} for {goal}",
    "war_ended": "The war of {land} on {other} is over after {turns}, with {losses} dead",
    "pact_broken": "{land} breaks its pact with {other}, with effect after turn {deadline}",
    "vassal_submitted": "{land} becomes a vassal of {other}",
    "vassal_freed": "{land} is no longer a vassal of {other}",
    "guarantee_given": "{land} guarantees {other}",
    "guarantee_ended": "{land} no longer guarantees {other}",
    "coalition_joined": "{land} joins a coalition against {other}",
    "coalition_left": "{land} leaves the coalition against {other}",
    ("war_declared", "revolt"): "{land} rises against {other}",
    ("alliance_formed", "vassal"): "{land} is bound to {other} as an ally",
    "truce_expired": "The truce between {land} and {other} runs out",
    "pact_signed": "{land} and {other} sign a pact",
    "pact_expired": "The pact between {land} and {other} runs out",
    "alliance_formed": "{land} and {other} form an alliance",
    "alliance_ended": "{land} ends its alliance with {other}",
    "offer_made": "{land} offers {other} {offer}{terms}",
    ("offer_made", "join_war"): "{land} calls on {other} to fight {enemy}",
    "offer_refused": "{other} turns down {land}'s offer of {offer}",
    ("offer_refused", "join_war"): "{other} refuses to fight {enemy} for {land}",
    "offer_lapsed": "{land}'s offer of {offer} to {other} lapses",
    ("offer_lapsed", "join_war"): "{land}'s call on {other} to fight {enemy} lapses",
    "gift_sent": "{land} gives {other} {gold} gold",
    "ultimatum_issued": "{land} demands that {other} {demand} by turn {deadline}",
    "ultimatum_met": "{other} gives in to {land}'s ultimatum",
    "ultimatum_refused": "{other} defies {land}'s ultimatum",
    "ultimatum_void": "{land}'s ultimatum to {other} is void",
    "strategy_changed": "{land}'s plan{against} turns to {kind}",
    ("strategy_changed", "retreat"): "{land} cuts its army and saves for a war{against}",
    ("strategy_changed", "recruit"): "{land} raises an army{against}",
    ("strategy_changed", "ultimatum"): "{land} readies an ultimatum{against}",
    ("strategy_changed", "war"): "{land} resolves on war{against}",
    ("strategy_changed", "idle"): "{land} ends its plan{against}",
    "battle": "{land} attacks {other} in {province}, {attackers} against {defenders}, and {result}",
    ("battle", "border"): (
        "{land} meets {other} on the way to {province}, "
        "{attackers} against {defenders}, and {result}"
    ),
    "province_captured": "{land} takes {province} from {other}",
    ("province_captured", "ceded"): "{other} cedes {province} to {land}",
    ("province_captured", "edit"): "{province} passes from {other} to {land}",
    "province_settled": "{land} settles {province}",
    "province_upgraded": "{province}, in {land}, grows richer",
    "land_destroyed": "{land} falls{to}",
    "order_refused": "{land}'s order {kind} is refused",
    "technology_learned": "{land} learns {kind}",
    "institution_adopted": "{land} adopts {kind}",
    "troops_deserted": "{troops} unpaid troops desert {land}",
}

_OFFERS = {"pact": "a pact", "alliance": "an alliance", "submission": "its submission"}
_DEMANDS = {
    "reduce_army": "cut its army in {province} to {troops}",
    "pay_gold": "pay {gold} gold",
    "cede_province": "cede {province}",
    "submit": "become its vassal",
}


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


class _Words(dict[str, Any]):
    def __missing__(self, _: str) -> str:
        return "nobody"


def _words(game: Game, event: Event) -> Mapping[str, Any]:
    words = _Words()
    declared = registry_of(game).event_types.get(event.type)
    types = declared.fields if declared else {}
    for name, value in event.as_dict().items():
        if types.get(name) == "land":
            words[name] = game.lands[value].name
        elif types.get(name) == "province":
            words[name] = game.provinces[value].name
        else:
            is_amount = type(value) is int and name not in ("turn", "deadline")
            words[name] = (
                f"{value:,}" if is_amount else f"{value:g}" if type(value) is float else value
            )
    return words


def sentence(game: Game, event: Event) -> str:
    words = _Words(_words(game, event))
    declared = registry_of(game).event_types.get(event.type)
    if declared is None or declared.mod:
        template = declared.text if declared else None
        if template:
            return one_line(template.format_map(words))
        about = [words[name] for name in ("land", "other", "province", "kind") if name in words]
        text = f"{event.type}{' (' + ', '.join(about) + ')' if about else ''}"
    else:
        words.update(_phrases(event, words), terms=_terms(game, event, words))
        template = _SENTENCES.get((event.type, event.kind or "")) or _SENTENCES[event.type]
        text = template.format_map(words)
    text = text.replace("s's ", "s' ")
    return one_line(f"{text}: {event.reason.rstrip('.')}." if event.reason else f"{text}.")


def _phrases(event: Event, words: Mapping[str, Any]) -> dict[str, str]:
    kind = event.kind or ""
    phrases = {
        "offer": _OFFERS.get(kind, kind),
        "demand": _DEMANDS.get(kind, "").format_map(words),
        "against": f" against {words['other']}" if event.other else "",
        "to": f" to {words['other']}" if event.other else "",
        "result": "wins" if event.winner == event.land else "loses" if event.winner else "fails",
        "goal": words["province"] if kind == "province" else kind,
        "turns": counted(event.turns, "turn") if event.turns else "less than a turn",
    }
    return phrases if event.other or kind == "edit" else phrases | {"other": "the natives"}


def _terms(game: Game, event: Event, words: Mapping[str, Any]) -> str:
    ceded = [game.provinces[it].name for it in event.provinces or ()]
    terms = [
        ceded and f"{' and '.join(ceded)} to change hands",
        event.payer and f"{words['payer']} to pay {words['gold']} gold",
        event.vassal and f"{words['vassal']} to submit",
    ]
    return f" ({'; '.join(str(it) for it in terms if it)})" if any(terms) else ""


def line(game: Game, event: Event) -> str:
    return f"Turn {event.turn}  {sentence(game, event)}"
