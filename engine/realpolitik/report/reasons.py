"""What `why` prints."""

import math
from typing import Any

from realpolitik.game import Game
from realpolitik.game.sentences import counted, line
from realpolitik.lab.explain.beliefs import Belief
from realpolitik.lab.explain.causes import Chain
from realpolitik.lab.explain.never import Funnel
from realpolitik.lab.explain.rolls import Band, Roll
from realpolitik.lab.explain.turn import Explanation
from realpolitik.report import terminal
from realpolitik.report.figures import rounded
from realpolitik.report.funnels import tell_funnel
from realpolitik.report.settlement_reasons import settlement_lines
from realpolitik.report.sheet import Sheet
from realpolitik.scripting.bridge.services import Note

MOST_ROWS = 12

_SHEET = Sheet()
_say, _heading = _SHEET.say, _SHEET.heading


def show(result: Explanation | Funnel) -> None:
    if isinstance(result, Funnel):
        tell_funnel(_SHEET, result)
    else:
        _show_turn(result)


def worded(value: object) -> str:
    """Whatever a mod has noted."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} {worded(item)}" for key, item in value.items())
        return f"({pairs})" if value else "none"
    if isinstance(value, list):
        return f"[{', '.join(map(worded, value))}]"
    if isinstance(value, bool) or value is None:
        return {True: "yes", False: "no", None: "-"}[value]
    return rounded(value) if isinstance(value, int | float) else str(value)


def decimals_for(bands: tuple[Band, ...]) -> int:
    """Enough to tell the two ends of the narrowest band apart, and a roll from either."""
    widths = (high - low for band in bands for low, high in band.ranges if high > low)
    return min(max(4, math.ceil(-math.log10(min(widths, default=1)) - 1e-6)), 9)


def _name(game: Game, land: str | None) -> str:
    return game.lands[land].name if land and land in game.lands else "nobody"


def standing(explained: Explanation) -> str:
    """How the land stood as the turn began."""
    game, land = explained.game, _name(explained.game, explained.land)
    if explained.missing:
        return f"Its motives are missing. {explained.missing}"
    if not explained.alive and game.lands[explained.land].alive:
        return f"{land} is founded in this turn. AI: {explained.ai}."
    if not explained.alive:
        return f"{land} had fallen by then."
    if explained.is_overrun:
        return f"{land} is wholly occupied, and gives no orders until its side makes peace."
    if explained.ai == "idle":
        return f"{land} has no AI: it does only what it is ordered to."
    if not (plan := explained.plan):
        return f"AI: {explained.ai}. It had no plan as the turn began."
    left = explained.memory.get("turns_left") if isinstance(explained.memory, dict) else None
    return (
        f"AI: {explained.ai}. Plan: {plan.state} against {_name(game, plan.target)}, since turn "
        f"{plan.since}. The plan has run for {counted(plan.turns, 'turn')}"
        + (f", with {worded(left)} left until the declaration." if left else ".")
    )


def belief_line(game: Game, land: str, belief: Belief) -> str:
    """Such as `Borea: army 9,000 (in truth 12,400), gold 300`."""
    believed, true = belief.believed, belief.true or belief.believed

    def beside(thought: str, truth: str) -> str:
        return thought if thought == truth else f"{thought} (in truth {truth})"

    parts = [
        f"army {beside(f'{believed.army:,}', f'{true.army:,}')}",
        f"gold {beside(f'{believed.gold:,}', f'{true.gold:,}')}",
    ]
    for name, value in true.fields.items():
        if believed.fields[name] != value:
            parts.append(f"{name} {beside(worded(believed.fields[name] or None), worded(value))}")
    unknown = (treaty for treaty in true.treaties if treaty not in believed.treaties)
    parts += (f"no word of its secret {kind} with {_name(game, other)}" for kind, other in unknown)
    return f"{_name(game, land)}: {', '.join(parts)}"


def _show_turn(explained: Explanation) -> None:
    game = explained.game
    toward = f" toward {_name(game, explained.other)}" if explained.other else ""
    if explained.other and explained.relation:
        toward += f" ({', '.join([explained.relation, *explained.treaties])})"
    title = f"{_name(game, explained.land)}{toward}, turn {explained.turn} of {explained.scenario}"
    _say(title if explained.seed is None else f"{title}, seed {explained.seed}", "bold")
    _say(standing(explained), "yellow" if explained.missing else "")
    if explained.beliefs:
        _heading("What it believed")
        for land, belief in explained.beliefs.items():
            _say(belief_line(game, land, belief), depth=1)
    if explained.rolls:
        _show_rolls(explained)
    if explained.notes:
        _heading("Notes")
        for note in explained.notes:
            _show_note(note, 1)
    if explained.orders:
        _heading("Orders")
        for order in explained.orders:
            refused = f": refused, {order.refusal}" if order.refusal else ""
            _say(f"{order.text}{refused}  ({order.place})", "red" if refused else "", 1)
    peaces = {settlement.peace.id for settlement in explained.settlements}
    events = [event for event in explained.events if peaces.isdisjoint((event.id, event.cause))]
    if events:
        _heading("What happened")
        for event in events:
            _say(line(game, event), depth=1)
    for settlement in explained.settlements:
        _heading(f"The settlement: {line(game, settlement.peace)}")
        for depth, text in settlement_lines(game, settlement, explained.land, explained.other):
            _say(text, depth=depth)
    for chain in explained.causes:
        _show_chain(game, chain, is_explained=bool(explained.missing))


def verdict(roll: Roll) -> str:
    if roll.action is None:
        return "in no band, so nothing came up"
    text = f"{roll.action} came up" + (f", but failed: {roll.failed}" if roll.failed else "")
    decimals = decimals_for(roll.bands)
    for band in (band for band in roll.bands if band.action == roll.action):
        hit = [(low, high) for low, high in band.ranges if low <= roll.roll < high]
        where = "".join(f"band {low:.{decimals}f} to {high:.{decimals}f}, " for low, high in hit)
        part = "part of " if hit and len(band.ranges) > 1 else ""
        text += f" ({where}{part}a chance of {rounded(band.chance)})"
    return text


def _show_rolls(explained: Explanation) -> None:
    groups: dict[tuple[str, tuple[Band, ...]], list[Roll]] = {}
    for roll in explained.rolls:
        groups.setdefault((roll.table, roll.bands), []).append(roll)
    for (table, bands), rolls in groups.items():
        whom = _name(explained.game, rolls[0].other) if len(rolls) == 1 else f"{len(rolls)} lands"
        _heading(f"Toward {whom}: the table {table}")
        columns = ("Action", "Chance ", "Comes up on", "Made of")
        decimals = decimals_for(bands)
        terminal.table(columns, [_band_row(band, decimals) for band in bands])
        if rolls[0].scale < 1:
            total = rounded(1 / rolls[0].scale)
            _say(f"The chances came to {total}, so all were scaled down to fit 1.", "yellow")
        told = rolls if len(rolls) <= 3 else [roll for roll in rolls if roll.action]
        for roll in told:
            rolled = f"Rolled {roll.roll:.{decimals}f} toward {_name(explained.game, roll.other)}"
            _say(f"{rolled}: {verdict(roll)}.")
        if quiet := len(rolls) - len(told):
            _say(f"{counted(quiet, 'roll')} fell in no band; --other ID shows one.", "dim")


def _band_row(band: Band, decimals: int) -> tuple[str, ...]:
    ranges = [f"{low:.{decimals}f} to {high:.{decimals}f}" for low, high in band.ranges]
    where = ", ".join(ranges) if len(ranges) <= 2 else f"{ranges[0]}, and {len(ranges) - 1} more"
    parts = [f"{rounded(band.base)} ({band.set_by})"]
    felt = (multiplier for multiplier in band.multipliers if multiplier.factor != 1)
    parts += (
        f"{multiplier.label} {rounded(multiplier.factor)}"
        + (f" ({multiplier.place})" if multiplier.place else "")
        for multiplier in felt
    )
    return band.action, rounded(band.chance), where or "never", " x ".join(parts)


def read_note(note: Note) -> tuple[str, list[dict[str, Any]], list[dict[str, Any]]]:
    """Its words with whatever else was noted, its options, and its assignments of armies."""
    details = dict(note.details) if isinstance(note.details, dict) else {}
    options, assignments = (pop_rows(details, key) for key in ("options", "assignments"))
    floor = details.pop("floor", None) if options else None
    facts = [f"{key} {worded(value)}" for key, value in details.items()]
    facts += [] if floor is None else [f"a score above {worded(floor)} is needed"]
    facts += [worded(note.details)] if isinstance(note.details, list) else []
    return ": ".join(filter(None, (note.text, ", ".join(facts)))), options, assignments


def _show_note(note: Note, depth: int) -> None:
    text, options, assignments = read_note(note)
    _say(f"{text}  ({note.place})", depth=depth)
    ranked = best_first(options)
    shown = ranked[:MOST_ROWS] + [option for option in ranked[MOST_ROWS:] if option.get("chosen")]
    for option in shown:
        _say(_option(option), "bold" if option.get("chosen") else "", depth + 1)
    if len(shown) < len(options):
        _say(f"  and {len(options) - len(shown)} more; --json has them all", "dim", depth + 1)
    for task in assignments:
        _say(
            f"{task.get('army')}: {task.get('mission')} ({worded(task.get('value'))})",
            depth=depth + 1,
        )


def pop_rows(details: dict[str, Any], key: str) -> list[dict[str, Any]]:
    rows = details.get(key)
    if rows == {} or (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        return list(details.pop(key))
    return []


def best_first(options: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(
        options,
        key=lambda option: -option["score"] if type(option.get("score")) in (int, float) else 0,
    )


def _option(option: dict[str, Any]) -> str:
    terms = ", ".join(
        f"{term.get('label')} {worded(term.get('value'))}"
        + (f" ({term['place']})" if term.get("place") else "")
        for term in pop_rows(dict(option), "terms")
    )
    mark = ">" if option.get("chosen") else " "
    return (
        f"{mark} {worded(option.get('score')):>6}  {option.get('label')}"
        + (f"  = {terms}" if terms else "")
        + (f"  vetoed by {option['veto']}" if option.get("veto") else "")
    )


def _show_chain(game: Game, chain: Chain, is_explained: bool) -> None:
    _heading(f"How it came to this: {line(game, chain.events[0])}")
    if chain.missing and not is_explained:
        _say(f"The motives for its first step are missing. {chain.missing}", "yellow", 1)
    if chain.belief:
        first = chain.events[-1]
        believed = belief_line(game, first.other or "", chain.belief)
        _say(f"Turn {first.turn}  What {_name(game, first.land)} believed of {believed}.", depth=1)
    if roll := chain.roll:
        decimals = decimals_for(roll.bands)
        rolled = f"rolls {roll.roll:.{decimals}f} toward {_name(game, roll.other)}"
        _say(f"Turn {roll.turn}  {_name(game, roll.land)} {rolled}: {verdict(roll)}.", depth=1)
    for note in chain.notes:
        _show_note(note, 1)
    for event in reversed(chain.events):
        _say(line(game, event), depth=1)
