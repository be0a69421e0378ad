"""`realpolitik run`."""

from collections.abc import Callable
from pathlib import Path
from typing import Unpack

import msgspec

from realpolitik.cli.shared import options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.files.atomic_write import replacing
from realpolitik.game import Game
from realpolitik.game.inputs import saving
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.report import chronicle, terminal
from realpolitik.support.escaping import one_line


@options.game_command
@options.turns
@options.seed
@options.text("--until", metavar="EXPR", help="Stop once this Lua condition is true.")
@options.file("--events", help="Write the whole history as JSON Lines.")
@options.file("--save", help="Save the game; compressed if it ends in .gz.")
@options.file("--html", help="Write a replay: one page, for any browser.")
@options.flag("--all", "everything", help="Tell every event.")
@options.as_json
def run(
    scenario: str,
    turns: int | None,
    until: str | None,
    events: Path | None,
    save: Path | None,
    html: Path | None,
    everything: bool,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Play one game, and print its chronicle and the standings."""
    blueprint = options.open_blueprint(scenario, **given)
    with saving(blueprint):
        options.check_outputs(save)
    options.check_outputs(events, html)
    game = Game(blueprint)
    warn_of_unused_ais(game)
    told = len(blueprint.events)
    if html:
        from realpolitik.report.pages import replay
    # With a save, the page waits until that is safe, and then plays the game again.
    recording = replay.Recording(game) if html and not save else None
    turns = game.horizon - game.turn if turns is None else turns
    came_true = _play(game, turns, until, recording.add_turn if recording else lambda: None)

    # First, since the rest can be made again from it.
    if save:
        game.save(save)
    if events:
        with replacing(events) as file:
            file.writelines(msgspec.json.encode(event.as_dict()) + b"\n" for event in game.events)
    if html:
        replay.write(recording or replay.Recording(game), html)
    if until and not came_true:
        terminal.warn(f"--until did not come true by turn {game.turn}")
    if as_json:
        options.print_json(game.summary())
        return
    terminal.say(one_line(f"{game.scenario.name}, seed {game.seed}"), style="bold")
    chronicle.show_chronicle(game, told, everything)
    terminal.say("")
    chronicle.show_standings(game)


def _play(game: Game, turns: int, until: str | None, after_turn: Callable[[], None]) -> bool:
    """Whether the condition came true."""
    with terminal.progress("Playing", turns) as advance:
        for played in range(max(turns, 0) + 1):
            if until and game.holds(until):
                return True
            if played >= turns or game.over:
                break
            game.run(1)
            after_turn()
            advance(played + 1)
    return False
