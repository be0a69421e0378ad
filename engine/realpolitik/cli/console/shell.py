"""The dialogue: each line is a command, or Lua."""

import re
from typing import Any

from realpolitik.cli.console.session import Session
from realpolitik.cli.play import completion, explanation, words
from realpolitik.cli.shared import prompt
from realpolitik.cli.shared.exits import complain
from realpolitik.errors import ModError, OrderRefused, ScenarioError
from realpolitik.files.order_text import parse_order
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
    """As `--order` reads it, but with the lands and the orders that the game has now."""
    line, orders = f"{game.turn + 1} {text}", words.orders(game)
    name = parse_order(line)["order"]
    name = suggestions.same_name(name, orders) or name
    order = orders.get(name)
    given = parse_order(line, order)
    kinds = {"land": "land", **(order.parameters if order else {})}
    for key in given.keys() & kinds.keys():
        choices = words.choices(game, order, key) if order else []
        given[key] = _spelt(game, kinds[key], given[key], choices)
    del given["turn"], given["order"]
    game.order(given.pop("land"), name, **given)


def _spelt(game: Game, kind: str, value: Any, choices: list[str]) -> Any:
    if kind == "provinces":
        return [_spelt(game, "province", province, []) for province in value]
    known = words.named(game, kind) if kind in ("land", "province") else choices
    return (isinstance(value, str) and suggestions.same_name(value, known)) or value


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
            explanation.show(game, words.split(rest.replace(",", " ")), "step", session.as_played)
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
        game = self._session.game
        match words.split(before):
            case ["order"] | ["why"] | ["why", _]:
                return completion.starting(text, completion.lands(game))
            case ["order", _]:
                return completion.starting(text, words.orders(game))
            case ["order", land, name, *given] if land in game.lands and name in words.orders(game):
                return completion.by_key(game, land, words.orders(game)[name], given, text)
            case []:
                return completion.starting(text, _NAMES)
        return []
