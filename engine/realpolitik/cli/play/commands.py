"""Everything that can be typed, other than an order. A docstring is the command's help."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass

from realpolitik.cli.play import explanation, surveys, telling, words
from realpolitik.cli.play.files import Files
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell
from realpolitik.errors import ScenarioError
from realpolitik.game import briefing as briefings
from realpolitik.game import news
from realpolitik.support import suggestions
from realpolitik.world.events import Event

ODDS_TURNS, ODDS_GAMES = 20, 100
_CHRONICLE_LINES = 20
# Past the horizon, which otherwise ends a wait.
_LONGEST_WAIT = 50


@dataclass(frozen=True)
class Request:
    session: Session
    files: Files
    #: What followed the command's name.
    text: str

    @property
    def words(self) -> list[str]:
        return words.split(self.text)


Action = Callable[[Request], None]


@dataclass(frozen=True)
class Command:
    name: str
    group: str
    arguments: str
    meaning: str
    action: Action

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


COMMANDS: dict[str, Command] = {}


def command(group: str, arguments: str = "") -> Callable[[Action], Action]:
    def declare(action: Action) -> Action:
        name = action.__name__
        COMMANDS[name] = Command(name, group, arguments, inspect.getdoc(action) or "", action)
        return action

    return declare


@command("Look")
def status(request: Request) -> None:
    """Your land, and what awaits your answer."""
    telling.show_status(request.session)


@command("Look")
def briefing(request: Request) -> None:
    """All that you need for this turn, as a program or a language model is told it."""
    telling.tell_all(request.session.seat.briefing().splitlines())


@command("Look")
def provinces(request: Request) -> None:
    """Your provinces."""
    surveys.show_provinces(request.session, request.session.player)


@command("Look")
def borders(request: Request) -> None:
    """Who stands across your borders."""
    surveys.show_borders(request.session)


@command("Look")
def lands(request: Request) -> None:
    """Every land, and how it stands with you."""
    surveys.show_lands(request.session)


@command("Look", "NAME")
def look(request: Request) -> None:
    """A land or a province, closely."""
    session, name = request.session, " ".join(request.words) or request.session.player
    land, province = (words.find(session.game, kind, name) for kind in ("land", "province"))
    if land:
        surveys.look_at_land(session, land)
    if province:
        surveys.look_at_province(session, province)
    if not land and not province:
        known = [*session.game.lands, *session.game.provinces]
        raise ScenarioError(suggestions.unknown("land or province", name, known))


@command("Look")
def offers(request: Request) -> None:
    """Decisions, ultimatums, crises abroad, offers and messages."""
    if items := request.session.seat.agenda():
        telling.show_items(items)
    else:
        tell("No offer or ultimatum stands.")


@command("Look")
def wars(request: Request) -> None:
    """Every war, with its sides and its score, and your fronts."""
    sight, land = request.session.sight, request.session.piece
    abroad = (war for war in sight.world.wars.values() if war not in land.wars())
    lines = [*briefings.wars(sight, land, None)]
    lines += (briefings.war_line(sight.world, war, war.leaders[0]) for war in abroad)
    telling.tell_all(lines, "Nobody is at war.")


@command("Look")
def marches(request: Request) -> None:
    """Your marches, and those coming your way."""
    session = request.session
    telling.tell_all((line for _, line in briefings.marches(session.sight, session.piece)), "None.")


@command("Look")
def prices(request: Request) -> None:
    """What things cost, and what they do."""
    surveys.show_prices(request.session)


@command("Look", "[LAND] [N]")
def chronicle(request: Request) -> None:
    """The last N great events, or a land's own."""
    given = request.words
    most = words.take_number(given, _CHRONICLE_LINES)
    named = words.take_lands(request.session.game, given, 0, 1, COMMANDS["chronicle"].usage)
    telling.show_chronicle(request.session, named[0] if named else None, most)


@command("Move on", "[N]")
def end(request: Request) -> None:
    """End the turn, or N turns."""
    given = request.words
    turns = words.take_number(given, 1)
    if given or not turns:
        raise ScenarioError("write `end`, or a number of turns as in `end 5`")
    _pass_turns(request, turns, lambda _: False)


@command("Move on")
def wait(request: Request) -> None:
    """End turns until something concerns you."""
    session = request.session

    def wakes(event: Event) -> bool:
        is_ours = news.concerns(session.game.world, event, session.player)
        return is_ours and event.type != "offer_lapsed"

    left = session.game.horizon - session.game.turn
    _pass_turns(request, left if left > 0 else _LONGEST_WAIT, wakes)


def _pass_turns(request: Request, turns: int, wakes: Callable[[Event], bool]) -> None:
    session, heard = request.session, list[Event]()
    if session.game.over:
        raise ScenarioError("the game is over")
    try:
        for _ in range(turns):
            events = session.heard_after(session.play_turn)
            heard += events
            request.files.autosave()
            if session.game.over or session.is_time_up or any(map(wakes, events)):
                break
    finally:
        telling.show_news(session, heard)
    game = session.game
    if game.over or session.is_time_up or game.turn == game.horizon:
        surveys.show_standings(session)
    if not session.is_time_up:
        telling.show_status(session)


@command("Move on")
def undo(request: Request) -> None:
    """Take back your orders, or else the last turn.

    The dice are not rolled anew: the same orders bring the same turn.
    """
    request.session.undo()
    request.files.autosave()
    tell("Undone.")
    telling.show_status(request.session)


@command("Move on", "[KINDS]")
def delegate(request: Request) -> None:
    """Leave armies, economy or diplomacy to your land's AI. Alone, it takes all back."""
    request.session.make(lambda game: game.seat(request.session.player, request.text))
    tell(briefings.delegation(request.session.piece) or "You give all your land's orders.")


@command("Ask", explanation.ARGUMENTS)
def why(request: Request) -> None:
    """What a land did and did not do, and why.

    It explains the last turn, unless you name another. OTHER narrows it to one other land. Only
    with `--open` does it tell another land's reasons.
    """
    game, sight = request.session.game, request.session.sight
    explanation.show(game, request.words, "end", lambda _: game.blueprint(), sight)


@command("Ask", "[TURNS] CONDITION")
def odds(request: Request) -> None:
    """The chance of something, if you do nothing more.

    It plays the next 20 turns, or TURNS, 100 times with other dice, from what you know.
    CONDITION is Lua, as in:

      odds 30 relation("spain", "portugal") == "war"
    """
    from realpolitik.cli.play.forecast import show_odds

    # A number is TURNS unless an operator follows it.
    leading = re.match(r"([0-9]{1,9})\s+(?=[\w(#])", request.text)
    condition = request.text[leading.end() :] if leading else request.text
    if not condition:
        ours = request.session.player
        raise ScenarioError(f'give a condition, as in: odds #land("{ours}").provinces < 3')
    turns = int(leading[1]) if leading else ODDS_TURNS
    show_odds(request.session.seat.fork(), condition, turns, ODDS_GAMES)


@command("Keep", "FILE")
def save(request: Request) -> None:
    """Save the game."""
    request.files.save(request.words)


@command("Keep", "FILE [CONDITION]")
def scenario(request: Request) -> None:
    """Write the game as a scenario, to use as a test.

    Your orders become [[orders]]. It expects CONDITION to come true; without one, it expects your
    land to end as it has. Put a FILE that has spaces in quotes.
    """
    found = re.fullmatch(
        r"""((?:--force\s+)?(?:"[^"]*"|'[^']*'|\S*))(.*?)(\s--force)?""", request.text
    )
    assert found
    request.files.scenario(words.split(found[1] + (found[3] or "")), found[2].strip())


@command("Keep", "FILE")
def replay(request: Request) -> None:
    """Write the game so far as a page with a map."""
    request.files.replay(request.words)
