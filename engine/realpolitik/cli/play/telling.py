"""What the player is told between turns."""

from collections import defaultdict
from collections.abc import Iterable

from rich.text import Text

from realpolitik.cli.play.session import Session
from realpolitik.game import briefing, news
from realpolitik.game.agenda import Item
from realpolitik.game.sentences import counted
from realpolitik.report import chronicle, terminal
from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event

_MOST_MARCHES = 8
_MOST_OF_A_SORT = 3
_NEVER_LEFT_OUT = ("decision", "ultimatum", "peace", "join_war")
_MOST_FOREIGN_NEWS = 12
_STYLES = {"decision": "bold", "ultimatum": "yellow", "crisis": "yellow", "offer": "cyan"}


def tell(line: str, style: str = "") -> None:
    """A long line is folded between words, and keeps its indent."""
    out, text = terminal.console(), one_line(line)
    indent = " " * (len(text) - len(text.lstrip(" ")))
    for part in Text(text.lstrip(" ")).wrap(out, max(20, out.width - len(indent))):
        out.print(indent + part.plain.rstrip(), style=style, soft_wrap=True)


def tell_all(lines: Iterable[str], otherwise: str = "", indent: str = "") -> None:
    for line in list(lines) or filter(None, [otherwise]):
        tell(indent + line)


def tell_command(words_before: str, *command: str) -> None:
    """Never folded, so that it can be copied."""
    terminal.say(one_line(f"{words_before} {briefing.quoted('realpolitik', *command)}"))


def show_news(session: Session, events: Iterable[Event]) -> None:
    """All that concerns the player's land, and the latest of the great events elsewhere."""
    # The status tells of these, with the ways to answer them.
    waiting = {item.id for item in session.seat.agenda() if item.is_ours_to_answer}
    others = (event for event in events if event.id not in waiting)
    ours, foreign = news.sorted_out(session.sight.world, others, session.player)
    shown = sorted([*ours, *foreign[-_MOST_FOREIGN_NEWS:]], key=lambda event: event.id)
    chronicle.show_events(session.game, shown)
    if (more := len(foreign) - _MOST_FOREIGN_NEWS) > 0:
        tell(f"(and {counted(more, 'more event')} abroad: see `chronicle`)", "dim")


def show_chronicle(session: Session, land: str | None, most: int) -> None:
    world = session.sight.world
    events = [
        event
        for event in session.seat.events
        if (news.concerns(world, event, land) if land else news.is_great(world, event))
    ]
    chronicle.show_events(session.game, events[max(0, len(events) - most) :])
    if not events:
        tell("Nothing yet.")


def show_status(session: Session) -> None:
    game, sight, land = session.game, session.sight, session.piece
    if game.over or not land.alive:
        ending = "the game is over" if game.over else f"{land.name} has fallen"
        tell(f"After turn {game.turn}, {ending}. You can still `undo`, look, or `quit`.", "bold")
        return
    horizon = f" of {game.horizon}" if game.turn < game.horizon else ""
    tell(f"{land.name}, turn {game.turn + 1}{horizon}", "bold")
    tell_all([*briefing.standing(sight, land), *briefing.bonds(sight, land)], indent="  ")
    for line in briefing.wars(sight, land, _MOST_OF_A_SORT):
        tell(f"  {line}", "red")
    marches = list(briefing.marches(sight, land))
    for march, line in marches[:_MOST_MARCHES]:
        tell(f"  {line}", "red" if land.relation(march.land) == "war" else "")
    if len(marches) > _MOST_MARCHES:
        tell(f"  and {len(marches) - _MOST_MARCHES} more: see `marches`", "dim")
    _show_waiting(session.seat.agenda())


def _show_waiting(items: list[Item]) -> None:
    """Offers of treaties pile up, and so do crises abroad. All else that waits is always shown."""
    piles: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        if item.sort in ("ultimatum", "crisis") or item.answers:
            kind = item.answers[0]["kind"] if item.sort == "offer" else item.sort
            piles[kind if kind not in _NEVER_LEFT_OUT else item.id].append(item)
    show_items(item for pile in piles.values() for item in pile[:_MOST_OF_A_SORT])
    left_out = sum(len(pile[_MOST_OF_A_SORT:]) for pile in piles.values())
    if left_out:
        tell(f"  and {left_out} more: see `offers`", "dim")


def show_items(items: Iterable[Item]) -> None:
    for item in items:
        tell(f"  {item.text}", _STYLES[item.sort] if item.answers else "")
        if item.answers:
            tell(f"      {' | '.join(map(briefing.as_typed, item.answers))}", "dim")
