"""A game as a page: a map, a timeline and a chronicle."""

import base64
import gzip
from os import PathLike

import msgspec

from realpolitik.game import Game, simulation_of
from realpolitik.game.inputs import protecting
from realpolitik.report.pages import document
from realpolitik.report.pages.replay.contents import contents
from realpolitik.report.pages.replay.recording import Recording

__all__ = ["Recording", "write"]

_SCRIPTS = (
    *("dom", "history", "geography", "camera", "views", "labels", "marks", "map", "gestures"),
    *("tooltip", "timeline", "chronicle", "charts", "standings", "dossier", "address", "main"),
)


def write(game: Game | Recording, path: str | PathLike[str]) -> None:
    """Write the whole history. A `Game` is played again for it; a `Recording` already has it."""
    recording = game if isinstance(game, Recording) else Recording(game, follow=False)
    packed = gzip.compress(msgspec.json.encode(contents(recording)), 7, mtime=0)
    # Base64 has no character that could end the element, whatever a land is called.
    data = f'<script type="text/plain" id="data">{base64.b64encode(packed).decode()}</script>'
    with protecting(simulation_of(recording.game).source):
        document.write_page(
            path,
            f"{recording.game.scenario.name}, seed {recording.game.seed}",
            document.asset("replay/body.html") + data,
            ["replay/layout.css", "replay/panel.css"],
            [f"replay/{name}.js" for name in _SCRIPTS],
        )
