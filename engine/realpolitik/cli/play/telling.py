"""How the player is told things, and the news between turns."""

from collections.abc import Iterable

from rich.text import Text

from realpolitik.cli.play.session import Session
from realpolitik.game import briefing, news
from realpolitik.game.sentences import counted
from realpolitik.report import chronicle, terminal
from realpolitik.support.escaping import one_line
from realpolitik.world.decisions import VOTE
from realpolitik.world.events import Event

_MOST_FOREIGN_NEWS = 12


def tell(line: str, style: str = "") -> None:
    """A long line is folded between words, and keeps its indent."""
    out, text = terminal.console(), one_line(line)
    indent = " " * (len(text) - len(text.lstrip(" ")))
    for part in Text(text.lstrip(" ")).wrap(out, max(20, out.width - len(indent))):
        out.print(indent + part.plain.rstrip(), style=style, soft_wrap=True)


def tell_all(lines: Iterable[str], indent: str = "") -> None:
    for line in lines:
        tell(indent + line)


def tell_command(words_before: str, *command: str) -> None:
    """Never folded, so that it can be copied."""
    terminal.say(one_line(f"{words_before} {briefing.quoted('realpolitik', *command)}"))


def concerns(session: Session, event: Event, land: str) -> bool:
    """Of a vote about the land, that is the outcome, and not each other voter's part in it."""
    is_anothers_ballot = event.kind == VOTE and event.land != land
    return not is_anothers_ballot and news.concerns(session.sight.world, event, land)


def show_news(session: Session, events: Iterable[Event]) -> None:
    """All that concerns the player's land, and the latest of the great events elsewhere."""
    # The status tells of these, with the ways to answer them.
    waiting = {item.id for item in session.seat.agenda() if item.is_ours_to_answer}
    others = (event for event in events if event.id not in waiting)
    ours, foreign = news.sorted_out(session.sight.world, others, session.player)
    ours = [event for event in ours if concerns(session, event, session.player)]
    shown = sorted([*ours, *foreign[-_MOST_FOREIGN_NEWS:]], key=lambda event: event.id)
    chronicle.show_events(session.game, shown)
    if (more := len(foreign) - _MOST_FOREIGN_NEWS) > 0:
        tell(f"(and {counted(more, 'more event')} abroad: see `chronicle`)", "dim")
