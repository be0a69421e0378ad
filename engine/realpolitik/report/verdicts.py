"""Why a test did not pass."""

import re
import warnings

from realpolitik.errors import GameWarning
from realpolitik.game import Game, sentences
from realpolitik.game.sentences import counted
from realpolitik.lab.suites.verdicts import Example, Verdict
from realpolitik.report import chronicle, figures
from realpolitik.support.escaping import printable
from realpolitik.world.events import Event

MOST_EVENTS_SHOWN = 10


def tally(verdict: Verdict) -> str:
    """How often the claim held, if that is more than one game's yes or no."""
    seen = verdict.seen
    if not seen or seen.runs == 1:
        return ""
    interval = figures.percent_span(seen.interval)
    share = f"{figures.percent(seen.share)}, 95% interval {interval}"
    left = f"; {verdict.unplayed:,} more could not change that verdict" if verdict.unplayed else ""
    return f"held in {seen.hits:,} of {counted(seen.runs, 'seed')}: {share}{left}"


def explanation(verdict: Verdict) -> list[str]:
    lines = [*verdict.message.splitlines()]
    if verdict.seen:
        lines.append(tally(verdict) or f"held in {verdict.seen.hits} of 1 seed")
    if verdict.seeds:
        lines.append(f"failing seeds: {figures.some_seeds(verdict.seeds)}")
    if verdict.failures:
        lines += "\n".join(figures.failure_lines(verdict.failures)).splitlines()
    if verdict.example:
        lines += _story(verdict.example)
    return [printable(line) for line in lines]


def _story(example: Example) -> list[str]:
    with warnings.catch_warnings(action="ignore", category=GameWarning):
        game = Game(example.blueprint, seed=example.seed, output=lambda _: None)
        game.run(example.turn - game.turn)
    events = _relevant(game, example.conditions)
    lines = [f"seed {example.seed}, up to turn {game.turn}:"]
    lines += [f"  {sentences.line(game, event)}" for event in events] or ["  Nothing happens."]
    return [*lines, f"to see it again: {example.command}"] if example.command else lines


def _relevant(game: Game, conditions: tuple[str, ...]) -> list[Event]:
    """The latest events that best match the words of the conditions, and what led to them."""
    words = {word for text in conditions for _, word in re.findall(r"""(["'])(.*?)\1""", text)}
    places = words & {*game.lands, *game.provinces}
    events = game.events
    notable = {event.id for event in chronicle.notable(game, events)}

    def weight(event: Event) -> tuple[int, int]:
        named = len(places & {event.land, event.other, event.province})
        is_of_type = event.type in words
        is_refusal = event.type == "order_refused"
        return 3 * (is_of_type or is_refusal) + min(named, 2) + 2 * (event.id in notable), event.id

    ranked = sorted((event for event in events if weight(event)[0] > 1), key=weight, reverse=True)
    chosen = {event.id: event for event in ranked[: MOST_EVENTS_SHOWN - 3]}
    cause = ranked[0].cause if ranked else None
    while cause and len(chosen) < MOST_EVENTS_SHOWN:
        chosen[cause] = events[cause - 1]
        cause = chosen[cause].cause
    return [chosen[id] for id in sorted(chosen)]
