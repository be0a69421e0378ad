"""`realpolitik why`."""

from typing import Any

from click.exceptions import Exit

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.exits import MOD_FAILED, complain
from realpolitik.lab.explain import turn as explaining
from realpolitik.lab.explain.as_json import as_json as plain
from realpolitik.lab.explain.never import Funnel
from realpolitik.report import figures, reasons


@options.game_command
@options.text("--land", metavar="ID", required=True, help="Whose conduct to explain.")
@options.text("--other", metavar="ID", help="Only toward this land.")
@options.number("--turn", help="The turn to explain. Default: whole games.")
@options.turns
@options.seed
@options.seeds
@lab_options.workers
@options.as_json
def why(as_json: bool, **given: Any) -> None:
    """Explain what a land did and did not do, in one turn or over whole games."""
    result = lab_options.conduct(explaining.why, **given)
    if as_json:
        options.print_json(plain(result))
    else:
        reasons.show(result)
    if isinstance(result, Funnel) and result.failures:
        complain("\n".join(figures.failure_lines(result.failures)))
        raise Exit(MOD_FAILED)
