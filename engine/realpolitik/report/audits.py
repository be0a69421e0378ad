"""The result of an audit, in a terminal."""

from realpolitik.lab.auditing.results import Audit, Exploit, Fault, Finding
from realpolitik.lab.results import Interval
from realpolitik.report import terminal
from realpolitik.report.figures import percent, percent_span
from realpolitik.report.sentences import counted
from realpolitik.report.studies import show_heading, show_table
from realpolitik.support.escaping import one_line

MOST_EXAMPLES_SHOWN = 3
ABOUT_GAINS = "A gain is what the lands with the trick add to their share of all score, in points."


def show(audit: Audit, everything: bool = False) -> None:
    show_heading(audit, counted(audit.games, "game"))
    if not audit.games:
        return
    found = {name: it for name, it in audit.findings.items() if it.count}
    rows = [
        (
            name,
            ai,
            f"{it.hits:,} of {it.runs:,}",
            each.per,
            percent(it.share),
            percent_span(it.interval),
        )
        for name, each in found.items()
        for ai, it in each.ais.items()
    ]
    if rows:
        show_table(("Finding", "AI", "Found ", "", "Rate ", "95% interval "), rows)
    if unfound := [name for name in audit.findings if name not in found]:
        terminal.say("", f"Not found: {', '.join(unfound)}")
    for name, finding in found.items():
        terminal.say("", one_line(heading(name, finding)), style="bold")
        for example in finding.examples if everything else _a_few(finding):
            terminal.say(f"  {one_line(told(example, len(finding.ais) > 1))}")
            if example.why:
                terminal.say(f"    {one_line(example.why)}", style="dim")
    if audit.exploits:
        _show_exploits(audit.exploits)
    if audit.tests:
        wrote = f"Wrote {counted(len(audit.tests), 'test')} in {audit.tests[0].parent}."
        terminal.say("", one_line(wrote), style="bold")


def _a_few(finding: Finding) -> list[Fault]:
    """The worst, and at least one of each AI."""
    firsts = {it.ai: it for it in reversed(finding.examples)}.values()
    return [
        it for at, it in enumerate(finding.examples) if at < MOST_EXAMPLES_SHOWN or it in firsts
    ]


def _show_exploits(exploits: dict[str, Exploit]) -> None:
    rows = [
        (
            name,
            points(it.gain),
            points_span(it.interval),
            wins(it),
            f"{round(it.honest_wins, 1):,g}",
            verdict(it),
        )
        for name, it in exploits.items()
    ]
    show_table(("Exploit", "Gain ", "95% interval ", "Wins ", "Without it ", "Verdict"), rows)
    terminal.say(ABOUT_GAINS, style="dim")
    for name, it in exploits.items():
        if it.pays:
            terminal.say("", one_line(heading(name, it)), style="bold")
            if it.best:
                terminal.say(f"  {one_line(it.best)}", style="dim")


def heading(name: str, it: Finding | Exploit) -> str:
    return f"{name}: {it.description}" if it.description else name


def told(example: Fault, with_ai: bool) -> str:
    ai = f", {example.ai}" if with_ai else ""
    return f"Seed {example.seed}, turn {example.turn}{ai}: {example.text}"


def points(gain: float) -> str:
    return f"{100 * gain:+.1f}" if gain else "0"


def points_span(interval: Interval) -> str:
    return f"{points(interval.low)} to {points(interval.high)}"


def wins(exploit: Exploit) -> str:
    return f"{round(exploit.wins, 1):,g} of {exploit.games:,}"


def verdict(exploit: Exploit) -> str:
    if not exploit.changed:
        return "changed no game" if exploit.games else "not played"
    return "pays" if exploit.pays else "costs" if exploit.interval.high < 0 else "inconclusive"


def excess(audit: Audit, name: str, allowed: float) -> str:
    """Why `name` is among those that were exceeded."""
    if name in audit.findings:
        return f"{name}: a rate of {percent(audit.findings[name].rate)} is over {percent(allowed)}"
    gained = points_span(audit.exploits[name].interval)
    return f"{name}: a gain of {gained} points is over {points(allowed)}"
