"""The dialogue: reading a line, doing what it says, and help."""

from rich.text import Text

from realpolitik.cli.play import briefing, completion, words
from realpolitik.cli.play.briefing import tell, tell_command
from realpolitik.cli.play.commands import COMMANDS, Request
from realpolitik.cli.play.files import Files
from realpolitik.cli.play.session import Session
from realpolitik.cli.shared import prompt
from realpolitik.errors import OrderRefused, ScenarioError
from realpolitik.report import terminal
from realpolitik.report.sentences import sentence
from realpolitik.rules.orders import ORDERS, Order
from realpolitik.support import suggestions
from realpolitik.world.ruleset import IDLE_AI

_SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "next": "end", "end_turn": "end"}
_TYPES = {
    "land": "a land, by name or id",
    "province": "a province, by name or id",
    "provinces": "provinces, with commas between",
    "integer": "a whole number",
    "string": "text",
}
_LONGEST_LINE = 10_000


def _tell_paragraphs(text: str) -> None:
    for paragraph in text.split("\n\n"):
        tell(paragraph.replace("\n", " "))


class Shell:
    def __init__(self, session: Session, files: Files) -> None:
        self._session, self._files = session, files
        self.is_typed = prompt.is_typed()
        self._names = sorted([*COMMANDS, *ORDERS, "help", "quit"])

    def converse(self) -> None:
        self._greet()
        lines = prompt.lines(self._prompt, self.complete, lambda: tell("(`quit` leaves the game)"))
        while not self._session.is_time_up and (line := next(lines, None)) is not None:
            name, text = [*line.split(maxsplit=1), "", ""][:2]
            name = name.casefold().replace("-", "_")
            name = _SYNONYMS.get(name, name)
            if not name or name.startswith("#"):
                continue
            if not self.is_typed:
                # So that the output reads as a dialogue.
                tell(self._prompt() + line.strip())
            if name == "quit":
                break
            self._answer(name, text.strip())
        self._files.autosave()
        if self._files.has_autosaved and not self._session.is_unsaved:
            tell_command("To go on:", "play", str(self._files.autosave_path))

    def _prompt(self) -> str:
        return f"{self._session.game.turn + 1}> "

    def _greet(self) -> None:
        game, land = self._session.game, self._session.land
        tell(f"{game.scenario.name}, seed {game.seed}, {game.scenario.difficulty}.")
        tell("Give your orders, then `end` the turn. `help` lists all that you can do.", "dim")
        if land.ai != IDLE_AI:
            terminal.warn(f"the AI {land.ai} also gives your orders; --ai {land.id}=idle stops it")
        briefing.show_status(self._session)

    def _answer(self, name: str, text: str) -> None:
        try:
            self._obey(name, text)
        except OrderRefused as refusal:
            tell(f"Refused: {refusal}.", "yellow")
        except ScenarioError as mistake:
            for line in f"Not done: {mistake}".split("\n"):
                tell(line, "yellow")
        except KeyboardInterrupt:
            if not self.is_typed:
                raise
            tell(" Stopped.", "yellow")

    def _obey(self, name: str, text: str) -> None:
        if len(text) > _LONGEST_LINE:
            raise ScenarioError(f"a line is at most {_LONGEST_LINE:,} characters")
        if name == "help":
            self._explain(text.casefold()) if text else self._list_all()
        elif name in ORDERS:
            self._give(ORDERS[name], text)
        elif name not in COMMANDS:
            raise ScenarioError(self._unknown(name))
        elif text and not COMMANDS[name].arguments:
            raise ScenarioError(f"write `{name}` alone; `help {name}` says what it does")
        else:
            # "end turn" is what many will type.
            text = "" if (name, text.casefold()) == ("end", "turn") else text
            COMMANDS[name].action(Request(self._session, self._files, text))

    def _unknown(self, name: str) -> str:
        hint = suggestions.hint(name, self._names) or "; `help` lists them"
        return f"there is no command or order '{name[:100]}'{hint}"

    def _give(self, order: Order, text: str) -> None:
        game, land = self._session.game, self._session.land
        arguments = words.read_order(game, order, words.split(text))
        gold, army, marches = land.gold, land.army, {it.id for it in game.marches}
        told = [sentence(game, event) for event in self._session.order(order.name, arguments)]
        for march in game.marches:
            if march.id not in marches:
                told.append(f"{briefing.march_line(game, march)}.")
        left = [f"{land.gold:,} gold"] * (land.gold != gold)
        left += [f"{land.army:,} troops"] * (land.army != army)
        tell(" ".join(told or ["Done."]) + (f" You have {' and '.join(left)}." if left else ""))

    def _list_all(self) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for it in COMMANDS.values():
            groups.setdefault(it.group, []).append((it.usage, it.meaning.splitlines()[0]))
        groups["Keep"].append(("quit", "Leave. Every turn is saved as you go."))
        tell("Orders", "bold")
        terminal.say(*(f"  {words.usage(order)}" for _, order in sorted(ORDERS.items())))
        for group, rows in groups.items():
            tell(group, "bold")
            terminal.say(*(Text.assemble(f"  {usage:<26}", (text, "dim")) for usage, text in rows))
        tell("`help NAME` says more. Tab completes names.")

    def _explain(self, name: str) -> None:
        if order := ORDERS.get(name):
            tell(f"{words.usage(order)} [reason=]", "bold")
            _tell_paragraphs(order.meaning)
            for parameter, kind in (order.arguments | order.terms).items():
                options = ", ".join(words.choices(self._session.game, order, parameter))
                meaning = options or _TYPES.get(kind, kind)
                shown = parameter.upper() if parameter in order.arguments else f"{parameter}="
                tell(f"  {shown:<13}{meaning}")
        elif command := COMMANDS.get(name):
            tell(command.usage, "bold")
            _tell_paragraphs(command.meaning)
        elif name in ("help", "quit", "orders"):
            self._list_all()
        else:
            raise ScenarioError(self._unknown(name))

    def complete(self, before: str, text: str) -> list[str]:
        name, *rest = words.split(before) or ["help"]
        name = name.casefold()
        if name in ORDERS:
            return completion.for_order(
                self._session.game, self._session.player, ORDERS[name], rest, text
            )
        options = {
            "help": [] if rest else self._names,
            "why": completion.lands(self._session.game),
            "chronicle": completion.lands(self._session.game),
            "look": [*self._session.game.lands, *self._session.game.provinces],
        }
        return completion.starting(text, options.get(name, ()))
