"""What `import` and `generate` share: where a map goes, and what is said of it."""

from pathlib import Path
from typing import TYPE_CHECKING

from realpolitik.cli.shared import options
from realpolitik.report import terminal
from realpolitik.support.escaping import one_line
from realpolitik.support.limits import MEGABYTE, Limits

if TYPE_CHECKING:
    from realpolitik.importers import Map

out = options.file(
    "--out",
    "-o",
    metavar="OUT.toml",
    required=True,
    help="The scenario to write; shapes go beside it.",
)
common = options.together(
    options.number("--seed", type=options.AtLeast(0), default=1, help="For the map's own dice."),
    options.flag("--force", help="Replace files that exist."),
    options.as_json,
    options.limits,
)


def check(out: Path, force: bool) -> None:
    from realpolitik.importers.pipeline.result import check_free, shapes_path

    options.check_outputs(out)
    # A pipe has no folder to put the shapes in.
    if out.is_file() or not out.exists():
        options.check_outputs(shapes_path(out))
    check_free(out, force)


def deliver(made: "Map", out: Path, force: bool, as_json: bool, limits: Limits, title: str) -> None:
    from realpolitik.importers.pipeline.draft import counted

    files = made.write(out, overwrite=force)
    if (size := out.stat().st_size) > limits.file_mb * MEGABYTE:
        terminal.warn(f"{out} is large: play it with --limit file_mb={size // MEGABYTE + 1}")
    scenario, notes = made.scenario, made.notes
    doubts = {"Repaired": notes.repaired, "Left out": notes.left_out}
    if as_json:
        for heading, phrases in doubts.items():
            for phrase in phrases:
                terminal.warn(one_line(f"{heading.lower()}: {phrase}"))
        options.print_json(made.summary())
        return
    seas = sum(province.sea for province in scenario.provinces.values())
    counts = (
        counted(len(scenario.provinces), "province") + f" ({seas:,} sea)" * bool(seas),
        counted(made.borders, "border"),
        counted(len(scenario.lands), "land"),
    )
    terminal.say(one_line(f"{title}: {', '.join(counts)}"), style="bold")
    for heading, phrases in ({"Read": notes.read, "Made up": notes.made_up} | doubts).items():
        for at, phrase in enumerate(phrases):
            terminal.say(f"  {'' if at else heading:<10}{one_line(phrase)}")
    written = " and ".join(map(str, files))
    typed = f'"{out}"' if " " in str(out) else out
    terminal.say(one_line(f"Wrote {written}. Play it with: realpolitik run {typed}"))
