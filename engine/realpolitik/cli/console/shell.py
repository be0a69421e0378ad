"""The dialogue: each line is a command, or Lua."""

import re

from realpolitik.cli.console.session import Session
from realpolitik.cli.play import asking, completion, words
from realpolitik.cli.shared import prompt
from realpolitik.cli.shared.exits import complain
from realpolitik.errors import ModError, OrderRefused, ScenarioError
from realpolitik.game import Game
from realpolitik.report import chronicle, terminal
from realpolitik.scripting.expressions.questions import Unfinished
from realpolitik.support import suggestions

HELP = """\
Type Lua to look at the game:
  world.turn   land("ID")   land("ID").memory   province("ID")   relation("ID", "ID")
  land("ID").decisions   land("ID").offers   world.wars
  storage("MOD")   happened("war_declared", { land = "ID" })   count("battle")
to call a mod's code:
  require("MOD.MODULE").FUNCTION(land("ID"))
or to change the world:
  world.edit { land = "ID", gold = 500 }   world.modify { ... }   world.new_land { ... }
Globals that you set stay until a reload. These lines are commands rather than Lua:
  step [N]                        play N turns, default 1
  order LAND ORDER key=value...   give an order at once, such as `decide` or `say`
  why LAND [OTHER] [TURN]         explain a turn, by default the last
  reload                          read the mods again, and go on with this game
  standings   save FILE   help   quit"""

_NAMES = ("step", "order", "why", "reload", "standings", "save", "help", "quit", "exit")
# `step 5`, `:step 5` and `step(5)`, but not the Lua of `step = 5` or `order.x`.
_COMMAND = re.compile(rf"[:.]?({'|'.join(_NAMES)})(?:\s*\((.*)\)|\s+([^=].*))?\s*")


def _give_order(game: Game, text: str) -> None:
    """After the land, it is written as in `play`."""
    given = words.split(text)
    land = words.take(game, "land", given) if given else ""
    if not given:
        raise ScenarioError("write: order LAND ORDER key=value...")
    if not (order := words.find_order(game, given[0])):
        raise ScenarioError(suggestions.unknown("order", given[0], game.ruleset.orders))
    game.order(land, order.name, **words.read_order(game, land, order, given[1:]))


class Shell:
    def __init__(self, session: Session) -> None:
        self._session = session
        # The lines so far of a piece of Lua that is not finished.
        self._pending: list[str] = []
        self.has_mod_failed = False

    def converse(self) -> None:
        pending = self._pending
        for line in prompt.lines(self._prompt, self.complete, pending.clear):
            command = None if pending else _COMMAND.fullmatch(line.strip())
            if command and command[1] in ("quit", "exit"):
                break
            text = "\n".join([*pending, line])
            pending.clear()
            try:
                if command:
                    self._obey(command[1], (command[2] or command[3] or "").strip())
                else:
                    self._run_lua(text)
            except Unfinished:
                pending.append(text)
            except (ScenarioError, OrderRefused, ModError) as error:
                # The game can still be looked at, and goes on once the mod is mended and reloaded.
                self.has_mod_failed |= isinstance(error, ModError)
                complain(error)
        if pending:
            complain(f"the input ended in the middle of: {pending[0]}")

    def _prompt(self) -> str:
        return "    ... " if self._pending else f"turn {self._session.game.turn}> "

    def _run_lua(self, text: str) -> None:
        game = self._session.game
        told = len(game.events)
        answer = self._session.run_lua(text)
        chronicle.show_events(game, game.events[told:])
        if answer:
            terminal.say(answer)

    def _obey(self, command: str, rest: str) -> None:
        session, game = self._session, self._session.game
        told = len(game.events)
        if command == "step":
            if not re.fullmatch(r"[0-9]{0,9}", rest):
                raise ScenarioError(f"step takes a number of turns, not '{rest}'")
            with session.playing():
                game.run(int(rest or 1))
            chronicle.show_events(game, chronicle.notable(game, game.events[told:]))
            over = ", and the game is over" if game.over else ""
            terminal.say(f"Turn {game.turn}{over}.", style="dim")
        elif command == "order":
            with session.playing():
                _give_order(game, rest)
            chronicle.show_events(game, game.events[told:])
        elif command == "why":
            asking.explain(game, rest.replace(",", " "), "step", session.as_played)
        elif command == "reload":
            changed = session.reload()
            said = f"Reloaded {', '.join(changed)}" if changed else "No mod has changed"
            terminal.say(f"{said}. Turn {session.game.turn}.", style="dim")
        elif command == "save":
            if not rest:
                raise ScenarioError("write save FILE")
            game.save(rest.strip("'\""))
        elif command == "standings":
            chronicle.show_standings(game)
        else:
            terminal.say(HELP)

    def complete(self, before: str, text: str) -> list[str]:
        game, orders = self._session.game, self._session.game.ruleset.orders
        match words.split(before):
            case ["order"] | ["why"] | ["why", _]:
                return completion.starting(text, completion.lands(game))
            case ["order", _]:
                return completion.starting(text, orders)
            case ["order", land, name, *given] if land in game.lands and name in orders:
                return completion.for_order(game, land, orders[name], given, text)
            case []:
                return completion.starting(text, _NAMES)
        return []
