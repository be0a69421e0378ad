"""What the page's commands do to the game. This runs in a worker, where a mod may hang."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.files.assignments import parse_value
from realpolitik.files.save import Chapter
from realpolitik.game import Game
from realpolitik.game.timeline import Unrepeatable
from realpolitik.lab.explain import for_seat
from realpolitik.lab.explain.decisions import explain_event
from realpolitik.lab.explain.turn import explain
from realpolitik.report.pages.replay.motives import motives
from realpolitik.rules import delegation
from realpolitik.rules.knowledge import hides_pieces
from realpolitik.studio import answers, desk, keeping
from realpolitik.studio.commands import command
from realpolitik.studio.odds import Question
from realpolitik.studio.story import Story
from realpolitik.studio.workbench import SECONDS_AT_A_TIME, Workbench
from realpolitik.support import suggestions


class Session(Workbench):
    # The hub calls these itself.

    def prepare(self, turns: int | None, until: str | None, player: str | None) -> int:
        """Do as the command line says before the page opens. Gives the turn that it reached."""
        with self._changing() as story:
            game = story.game
            last = game.turn + turns if turns is not None else game.horizon if until else game.turn
            while game.turn < last and not game.over and not (until and game.holds(until)):
                story.play_turn()
        if player and not story.player and not game.over:
            self.take(game.scenario.player or player, game.turn, [])
        return game.turn

    def question(
        self, when: str, turn: int, turns: int, games: int, viewer: str | None
    ) -> Question:
        story = self.story
        is_now = turn >= story.game.turn
        recipe = story.recipe if is_now else story.recipe.until(turn)
        is_start = recipe.turn == story.recording.start
        moment = recipe.blueprint() if is_start else story.moment(recipe)
        if viewer:
            then = Game(moment, output=lambda _: None)
            moment = then.seat(viewer).fork().blueprint()
        return Question(when, recipe.turn, turns, games, moment, recipe)

    def open_example(self, question: Question, seed: int, turn: int) -> None:
        recipe = replace(question.recipe, viewers=self.story.recipe.viewers)
        if recipe.turn == self.story.recording.start:
            recipe = replace(recipe, seed=seed)
        else:
            recipe = replace(recipe, chapters=(*recipe.chapters, Chapter(recipe.turn, 0, seed)))
        self._adopt(Story(recipe).play_to(turn))
        self._before, self._kept.autosave = None, None

    def keep_question(
        self, question: Question, name: str, games: int, chance: tuple[float, float]
    ) -> str:
        game = Story.played(question.recipe).game
        expectation = {"eventually": question.when, **self._from(question.turn)}
        expectation |= {"turns": question.turns, "seeds": f"1..{games}", "chance": chance}
        return keeping.keep_test(name, game, expectation).name

    # Watch

    @command()
    def play(self, turn: int) -> None:
        """Toward that turn. Asked twice, it plays no further."""
        self._play_while(lambda game: game.turn < turn)

    @command()
    def until(self, when: str, turn: int) -> dict[str, Any]:
        """Look for the first turn from this one at whose end the condition holds."""
        story, began = self.story, time.monotonic()
        turn = max(story.line.earliest, min(turn, story.game.turn))
        if turn == story.game.turn:
            self._play_while(lambda game: game.turn < game.horizon and not game.holds(when))
            game = story.game
        else:
            game = self._probe if self._probe and self._probe.turn == turn else story.line.at(turn)
            while not game.holds(when) and game.turn < story.game.turn:
                story.line.repeat(game, game.turn + 1)
                if time.monotonic() - began > SECONDS_AT_A_TIME:
                    break
            self._probe = game
        is_last = game.over or game.turn >= max(game.horizon, story.game.turn)
        return {"turn": game.turn, "holds": game.holds(when), "isLast": is_last}

    @command()
    def seed(self, seed: str, turn: int) -> None:
        if not (seed.strip().isdecimal() and len(seed) < 30):
            raise ScenarioError("a seed is a whole number, 0 or more")
        chapters = tuple(
            chapter for chapter in self.story.recipe.chapters if chapter.mods or chapter.settings
        )
        self._replay(turn, seed=int(seed), chapters=chapters)
        self._kept.autosave = None

    @command()
    def see(self, land: str) -> None:
        """Record the history as that land knew it too."""
        recipe = self.story.recipe
        if self._land(land) not in recipe.viewers:
            recipe = self.story.recipe = replace(recipe, viewers=(*recipe.viewers, land))
            if hides_pieces(self.story.game.world):
                self._adopt(Story.played(recipe))

    @command()
    def why(self, land: str, other: str | None, turn: int, as_known: bool) -> list[answers.Section]:
        """`as_known` leaves out what the land cannot know."""
        if not self.story.recording.start < turn <= self.story.game.turn:
            raise ScenarioError(f"turn {turn} has not been played")
        other = other and self._land(other)
        found = explain(self.story.line, self._land(land), other, turn)
        if as_known:
            found = for_seat.as_known(found, self.story.game.sight_of(land))
        return answers.why(found)

    @command(for_what_is_shown=True)
    def motives(self, events: list[int]) -> dict[int, Any]:
        found = {}
        for id in sorted(id for id in events if 0 < id <= len(self.story.recording.told)):
            try:
                decision = explain_event(self.story.line, id)
            except Unrepeatable:
                continue
            found[id] = decision and motives(self.story.game, decision)
        return found

    # Mod and Ask

    @command()
    def settings(self) -> dict[str, Any]:
        return answers.settings(self.story.game)

    @command()
    def set(self, changes: dict[str, str | None], turn: int) -> None:
        """Each value is as `--set` takes it. None takes a change back."""
        settings = self.story.recipe.settings | {
            key: None if text is None else parse_value(text) for key, text in changes.items()
        }
        self._replay(
            turn, settings={key: value for key, value in settings.items() if value is not None}
        )

    @command()
    def keep_mod(self, name: str) -> str:
        return keeping.keep_mod(name, self.story.recipe.settings).name

    @command(for_what_is_shown=True)
    def keep_moment(self, name: str, when: str, turn: int) -> str:
        """A test that the condition holds at the end of that turn of this very game."""
        story, start = self.story, self.story.recording.start
        if turn <= start or not story.line.at(turn).holds(when):
            raise ScenarioError(f"that does not hold at the end of turn {turn}")
        recipe, expectation = story.recipe.until(turn), {"finally": when, "turns": turn - start}
        if recipe.chapters and (rolled := recipe.chapters[-1]).seed is not None:
            since = rolled.turn or start
            expectation |= {**self._from(since), "turns": turn - since, "seeds": str(rolled.seed)}
            recipe = replace(recipe, turn=since, chapters=recipe.chapters[:-1])
        return keeping.keep_test(name, Story.played(recipe).game, expectation).name

    def _from(self, turn: int) -> dict[str, int]:
        return {"from_turn": turn} if turn > self.story.recording.start else {}

    # Play

    def _land(self, land: str) -> str:
        if land not in self.story.game.lands:
            raise ScenarioError(suggestions.unknown("land", land, self.story.game.lands))
        return land

    def _player(self) -> str:
        if not (player := self.story.player):
            raise ScenarioError("no land has been taken")
        return player

    @contextmanager
    def _ordering(self) -> Iterator[Game]:
        with self._changing() as story:
            yield story.game
            story.note_steps()
        self._save()

    @command(for_what_is_shown=True)
    def take(self, land: str, turn: int, delegate: list[str]) -> None:
        """From the end of that turn. What came after it is dropped, but stays in its autosave."""
        story = self.story
        is_past = turn < story.game.turn
        is_over = story.game.over and not is_past
        if is_over or not story.recording.was_alive(land, min(turn, story.game.turn)):
            raise ScenarioError(f"{land} cannot be played from turn {turn + 1}")
        if is_past:
            self._go_back(story.recipe.until(turn))
            self._kept.autosave = None
        self._goal = self._before = None
        self.see(land)
        with self._ordering() as game:
            if self.story.player not in (None, land):
                game.seat(self._player(), delegate=delegation.KINDS)
            self.story.line.keep()
            game.seat(land, delegate=delegate)

    @command(for_what_is_shown=True)
    def hand_back(self) -> None:
        with self._ordering() as game:
            game.seat(self._player(), delegate=delegation.KINDS)

    @command()
    def foresee(self, order: str, arguments: dict[str, Any]) -> dict[str, Any]:
        return desk.foresee(self.story.game, self._player(), order, arguments)

    @command(for_what_is_shown=True)
    def order(self, order: str, arguments: dict[str, Any]) -> None:
        with self._ordering() as game:
            game.seat(self._player()).order(order, **arguments)

    @command(for_what_is_shown=True)
    def end_turn(self) -> None:
        self._player()
        self.play(self.story.game.turn + 1)

    @command(for_what_is_shown=True)
    def undo(self) -> None:
        """The last order of the coming turn; or, if it has none, the end of the turn before."""
        recipe = self.story.recipe
        if not recipe.steps:
            raise ScenarioError("there is nothing to undo")
        given = recipe.until(recipe.turn + 1).steps
        if given and given[-1]["turn"] > recipe.turn:
            self._go_back(replace(recipe, steps=given[:-1]))
        else:
            self._go_back(replace(recipe.until(recipe.turn), turn=recipe.turn - 1))
        self._save()

    @command(for_what_is_shown=True)
    def start_again(self) -> None:
        """Without any player's orders."""
        recipe = self.story.recipe
        self._kept.autosave = None
        self._go_back(recipe.until(self.story.line.earliest))
