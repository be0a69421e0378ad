"""A game as a page: a map, a timeline and a chronicle. Or two games, side by side."""

import base64
import gzip
from os import PathLike
from typing import Any

import msgspec

from realpolitik.game import Game
from realpolitik.game.inputs import protecting
from realpolitik.report.pages import document
from realpolitik.report.pages.replay.contents import contents
from realpolitik.report.pages.replay.recording import Recording

__all__ = ["SCRIPTS", "STYLES", "Recording", "write", "write_contents"]

STYLES = ("replay/layout.css", "replay/panel.css")
_PARTS = (
    *("words", "dom", "history", "geography", "camera", "views", "labels", "marks", "map"),
    *("legend", "gestures", "tooltip", "timeline", "motives", "causes", "chronicle", "charts"),
    *("wars", "standings", "dossier", "differences", "address", "focus", "page"),
)
#: All but the one that opens a history.
SCRIPTS = tuple(f"replay/{name}.js" for name in _PARTS)


def write(game: Game | Recording, path: str | PathLike[str]) -> None:
    """Write the whole history. A `Game` is played again for it; a `Recording` already has it."""
    recording = game if isinstance(game, Recording) else Recording(game, follow=False)
    title = f"{recording.game.scenario.name}, seed {recording.game.seed}"
    with protecting(recording.game.source):
        write_contents(contents(recording), title, path)


def write_contents(data: dict[str, Any], title: str, path: str | PathLike[str]) -> None:
    packed = gzip.compress(msgspec.json.encode(data), 7, mtime=0)
    # Base64 has no character that could end the element, whatever a land is called.
    element = f'<script type="text/plain" id="data">{base64.b64encode(packed).decode()}</script>'
    body = document.asset("replay/body.html") + element
    document.write(path, document.page(title, body, STYLES, (*SCRIPTS, "replay/main.js")))
