"""What a notebook shows: a game's map, a result's page, or else what its command prints."""

import io
from contextlib import redirect_stdout

from markupsafe import escape

from realpolitik.game import Game
from realpolitik.lab import Audit, Batch, Comparison, Explanation, Funnel, Odds, Tournament, Tuning
from realpolitik.report import reasons, results
from realpolitik.report.pages import lab, still_map


def page_of(result: object) -> str | None:
    if isinstance(result, Game):
        return still_map.map_of(result)
    if isinstance(result, Audit | Batch | Comparison | Odds | Tournament):
        # In a frame, so that its styles and the notebook's leave each other alone.
        style = "width: 100%; height: 36em; border: 0; resize: vertical"
        return f'<iframe sandbox style="{style}" srcdoc="{escape(lab.page(result))}"></iframe>'
    with redirect_stdout(io.StringIO()) as printed:
        if isinstance(result, Tuning):
            results.show(result)
        elif isinstance(result, Explanation | Funnel):
            reasons.show(result)
    return f"<pre>{escape(printed.getvalue())}</pre>" if printed.getvalue() else None
