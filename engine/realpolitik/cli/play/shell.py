"""The dialogue: reading a line, and doing what it says."""

from realpolitik.cli.play import completion, help, looking, words
from realpolitik.cli.play.commands import COMMANDS
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell, tell_command
from realpolitik.cli.shared import prompt
from realpolitik.errors import OrderRefused, ScenarioError
from realpolitik.game import briefing
from realpolitik.game.sentences import sentence
from realpolitik.report import terminal
from realpolitik.support import suggestions
from realpolitik.world.ruleset import IDLE_AI, Order

_LONGEST_LINE = 10_000


class Shell:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_typed = prompt.is_typed()

    def converse(self) -> None:
        self._greet()
        lines = prompt.lines(self._prompt, self.complete, lambda: tell("(`quit` leaves the game)"))
        while not self._session.is_time_up and (line := next(lines, None)) is not None:
            name, text = [*line.split(maxsplit=1), "", ""][:2]
            name = name.casefold().replace("-", "_")
            name = help.SYNONYMS.get(name, name)
            if not name or name.startswith("#"):
                continue
            if not self.is_typed:
                # So that the output reads as a dialogue.
                tell(self._prompt() + line.strip())
            if name == "quit":
                break
            self._answer(name, text.strip())
        self._session.autosave()
        if self._session.is_autosaved:
            tell_command("To go on:", "play", str(self._session.autosave_path))

    def _prompt(self) -> str:
        return f"{self._session.game.turn + 1}> "

    def _greet(self) -> None:
        game, land = self._session.game, self._session.land
        seed = f", seed {game.seed}" * self._session.is_open
        tell(f"{game.scenario.name}{seed}, {game.scenario.difficulty}.")
        tell("Give your orders, then `end` the turn. `help` lists all that you can do.", "dim")
        if left := briefing.delegation(land):
            tell(left)
        elif land.ai != IDLE_AI and not land.withheld:
            terminal.warn(f"the AI {land.ai} also gives your orders; --ai {land.id}=idle stops it")
        looking.status(self._session)

    def _answer(self, name: str, text: str) -> None:
        try:
            self._obey(name, text)
        except OrderRefused as refusal:
            tell(f"Refused: {refusal}{'' if str(refusal).endswith('?') else '.'}", "yellow")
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
        given = words.split(text)
        if order := self._order_meant(name, given):
            self._give(order, given)
        elif name == "help" and not text:
            help.list_all(self._session.game)
        elif name == "help":
            if not help.explain(self._session, text.casefold()):
                raise ScenarioError(self._unknown(text))
        elif name not in COMMANDS:
            raise ScenarioError(self._unknown(text if name == "order" else name))
        elif COMMANDS[name].usage != name:
            COMMANDS[name].action(self._session, text)
        elif text:
            raise ScenarioError(f"write `{name}` alone; `help {name}` says what it does")
        else:
            COMMANDS[name].action(self._session)

    def _order_meant(self, name: str, given: list[str]) -> Order | None:
        """After the word `order`, the name is taken out of `given`."""
        if name == "order" and given:
            return words.find_order(self._session.game, given.pop(0))
        return None if name in help.RESERVED else words.find_order(self._session.game, name)

    def _unknown(self, name: str) -> str:
        hint = suggestions.hint(name, help.names(self._session.game)) or "; `help` lists them"
        return f"there is no command or order '{name[:100]}'{hint}"

    def _give(self, order: Order, given: list[str]) -> None:
        session = self._session
        arguments = words.read_order(session.game, session.player, order, given)
        land = session.seat.lands[session.player]
        gold, army, marching = land.gold, land.army, len(session.sight.marches())
        events = session.heard_after(
            lambda: session.make(lambda game: game.order(session.player, order.name, **arguments))
        )
        sight = session.sight
        told = [sentence(sight, event) for event in events]
        told += (f"{briefing.march_line(sight, march)}." for march in sight.marches()[marching:])
        left = [f"{land.gold:,} gold"] * (land.gold != gold)
        left += [f"{land.army:,} troops"] * (land.army != army)
        tell(" ".join(told or ["Done."]) + (f" You have {' and '.join(left)}." if left else ""))

    def complete(self, before: str, text: str) -> list[str]:
        game, given = self._session.game, words.split(before)
        if not given:
            return completion.starting(text, help.names(game))
        name, *rest = given
        if order := self._order_meant(name.casefold(), rest):
            return completion.for_order(game, self._session.player, order, rest, text)
        options = {
            "help": [] if rest else help.topics(game),
            "order": [] if rest else game.ruleset.orders,
            "why": completion.lands(game),
            "chronicle": completion.lands(game),
            "look": [*game.lands, *game.provinces],
        }
        return completion.starting(text, options.get(name.casefold(), ()))
