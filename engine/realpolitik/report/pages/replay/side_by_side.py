"""The page of `compare` with one seed: both histories on one timeline."""

import warnings
from os import PathLike
from typing import Any

from realpolitik.errors import GameWarning
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.results import Comparison
from realpolitik.report.figures import number
from realpolitik.report.pages.replay import write_contents
from realpolitik.report.pages.replay.contents import contents
from realpolitik.report.pages.replay.recording import Recording
from realpolitik.report.pages.replay.tracks import Numbering
from realpolitik.support.escaping import one_line


def write(result: Comparison, path: str | PathLike[str], command: str | None) -> bool:
    """False if there are several seeds, or the games cannot be repeated, as when bots played."""
    story = result.story
    if not story or result.runs > 1 or result.failures:
        return False
    base = _played(result.blueprint, story.seed, story.base, None)
    variant = _played(result.variant_blueprint, story.seed, story.variant, base.land_numbers)
    if (base.game.summary(), variant.game.summary()) != (story.base, story.variant):
        return False
    parting = story.parting
    firsts = (parting.base, parting.variant) if parting else (None, None)
    comparison = {
        "changes": one_line(result.changes or "the same game"),
        "command": one_line(command or ""),
        "parting": parting and parting.turn - base.start,
        "firsts": [event.id if event else 0 for event in firsts],
        "metrics": [
            (one_line(name), number(metric.base.mean), number(metric.variant.mean))
            for name, metric in result.metrics.items()
        ],
    }
    title = f"{result.scenario}, seed {story.seed}: a comparison"
    write_contents(contents(base, variant) | {"comparison": comparison}, title, path)
    return True


def _played(
    blueprint: Blueprint, seed: int, summary: dict[str, Any], lands: Numbering | None
) -> Recording:
    with warnings.catch_warnings():
        # They were given when the study played it.
        warnings.simplefilter("ignore", GameWarning)
        game = Game(blueprint, seed=seed, output=lambda _: None)
        recording = Recording(game, land_numbers=lands, viewers=())
        while game.turn < summary["turn"] and not game.over:
            game.run(1)
            recording.add_turn()
    return recording
