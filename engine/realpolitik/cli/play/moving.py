"""The commands that end turns, take them back, or leave orders to the AI."""

from collections.abc import Callable

from realpolitik.cli.play import looking, telling, words
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell
from realpolitik.errors import ScenarioError
from realpolitik.game import briefing
from realpolitik.world.events import Event

# Past the horizon, which otherwise ends a wait.
_LONGEST_WAIT = 50


def end(session: Session, text: str) -> None:
    """End the turn, or N turns."""
    # "end turn" is what many will type.
    given = [] if text.casefold() == "turn" else words.split(text)
    turns = words.take_number(given, 1)
    if given or not turns:
        raise ScenarioError("write `end`, or a number of turns as in `end 5`")
    _pass_turns(session, turns, lambda _: False)


def wait(session: Session) -> None:
    """End turns until something concerns you."""

    def wakes(event: Event) -> bool:
        return event.type != "offer_lapsed" and telling.concerns(session, event, session.player)

    left = session.game.horizon - session.game.turn
    _pass_turns(session, left if left > 0 else _LONGEST_WAIT, wakes)


def _pass_turns(session: Session, turns: int, wakes: Callable[[Event], bool]) -> None:
    if session.game.over:
        raise ScenarioError("the game is over")
    heard: list[Event] = []
    try:
        for _ in range(turns):
            heard += (events := session.heard_after(session.play_turn))
            session.autosave()
            if session.game.over or session.is_time_up or any(map(wakes, events)):
                break
    finally:
        telling.show_news(session, heard)
    game = session.game
    if game.over or session.is_time_up or game.turn == game.horizon:
        tell(f"Standings after turn {game.turn}", "bold")
        looking.lands(session)
        if game.winner:
            tell(f"{game.lands[game.winner].name} wins.", "bold")
    if not session.is_time_up:
        looking.status(session)


def undo(session: Session) -> None:
    """Take back your orders, or else the last turn.

    The dice are not rolled anew: the same orders bring the same turn.
    """
    session.undo()
    session.autosave()
    tell("Undone.")
    looking.status(session)


def delegate(session: Session, text: str) -> None:
    """Leave armies, economy or diplomacy to your land's AI. Alone, it takes all back."""
    session.make(lambda game: game.seat(session.player, text))
    tell(briefing.delegation(session.land) or "You give all your land's orders.")
