"""What the commands that play many games share."""

import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from click.exceptions import Exit

from realpolitik.cli.shared import options
from realpolitik.cli.shared.exits import MOD_FAILED, complain
from realpolitik.errors import ScenarioError
from realpolitik.files.assignments import parse_value
from realpolitik.lab.auditing.results import Audit
from realpolitik.lab.results import Batch, Comparison, Odds, Tournament, Tuning
from realpolitik.lab.workers import pool
from realpolitik.lab.workers.setups import StudyOptions
from realpolitik.report import figures, terminal

Result = TypeVar("Result")

# A name has no brackets or quotes, and its = is not part of ==, ~=, <= or >=.
_NAMED = re.compile(r"""([^=(){}\[\]"']*[^=(){}\[\]"'~<>])=(?!=)(.*)""", re.DOTALL)
_OF_THE_GAME = ("scenario", "difficulty", "player", "mods", "ai", "settings", "orders", "limits")

workers = options.together(
    options.number(
        "--jobs", type=options.AtLeast(1), help="Games at once. Default: one for each core."
    ),
    options.text(
        "--cluster", metavar="ADDRESS", help="Play on the Dask scheduler at this address."
    ),
)
seeds = options.text("--seeds", metavar="A..B", help="Such as 1..200, or 3,5,9. Default: 1..100.")
html = options.file("--html", help="Write a report as one HTML page.")
everything = options.flag("--all", "everything", help="Show every figure.")


def read_metrics(words: Iterable[str]) -> dict[str, str]:
    """A metric with no name is named by its expression."""
    metrics: dict[str, str] = {}
    for word in words:
        named = _NAMED.fullmatch(word)
        name, expression = (part.strip() for part in (named.groups() if named else (word, word)))
        if name in metrics:
            raise ScenarioError(f"two metrics are named '{name}'")
        metrics[name] = expression
    return metrics


def read_values(text: str) -> list[Any]:
    """`A,B,C`, each as `--set` reads a value."""
    values = parse_value(f"[{text}]")
    return values if isinstance(values, list) else [*map(parse_value, text.split(","))]


@contextmanager
def playing(
    seeds: str | None, turns: int | None, jobs: int | None, cluster: str | None
) -> Iterator[StudyOptions]:
    """The options of a study, with a progress bar, and with the cluster if there is one."""
    with ExitStack() as stack, ExitStack() as bars:
        executor = None
        if cluster is not None:
            executor, threads = stack.enter_context(pool.cluster(cluster))
            jobs = jobs or threads
        advances: list[Callable[[int], None]] = []

        def progress(done: int, total: int) -> None:
            if not done:
                bars.close()
                advances[:] = [bars.enter_context(terminal.progress("Playing", total))]
            advances[0](done)

        yield {
            "seeds": seeds,
            "turns": turns,
            "jobs": jobs,
            "executor": executor,
            "progress": progress,
        }


def conduct(study: Callable[..., Result], *outputs: Path | None, **given: Any) -> Result:
    """Call a study with a command's options, which have the names of its keywords."""
    blueprint = options.open_blueprint(**{name: given.pop(name) for name in _OF_THE_GAME})
    options.check_outputs(*outputs)
    with playing(*map(given.pop, ("seeds", "turns", "jobs", "cluster"))) as how:
        return study(blueprint, **given, **how)


def plain(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)


def picked(result: object, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}


def conclude(
    study: Audit | Batch | Comparison | Odds | Tournament | Tuning,
    show: Callable[[], None],
    as_json: dict[str, Any] | None,
    html: Path | None = None,
) -> None:
    """Print the result, write its page, and say by the exit code whether any game failed."""
    failures = {"failures": study.failures} if study.failures else {}
    try:
        if as_json is None:
            show()
        else:
            options.print_json(plain(as_json | failures))
    finally:
        # A closed pipe must not cost the page.
        if html and not isinstance(study, Tuning):
            from realpolitik.report.pages import lab

            lab.write(study, html, shlex.join(["realpolitik", *sys.argv[1:]]))
    if study.failures:
        sys.stdout.flush()
        complain("\n".join(figures.failure_lines(study.failures)))
        raise Exit(MOD_FAILED)
