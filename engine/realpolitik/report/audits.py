"""The result of an audit, in a terminal."""

from realpolitik.game.sentences import counted
from realpolitik.lab.auditing.results import Audit, Exploit, Fault, Finding, Loophole
from realpolitik.lab.results import Interval
from realpolitik.report import terminal
from realpolitik.report.figures import percent, percent_span
from realpolitik.report.studies import show_heading, show_table
from realpolitik.support.escaping import one_line

MOST_EXAMPLES_SHOWN = 3
ABOUT_GAINS = "A gain is what the lands with the trick add to their share of all score, in points."
ABOUT_DROPPING = "A trick that falls behind is dropped early. Name it with --exploit to play it on."


def show(audit: Audit, everything: bool = False) -> None:
    show_heading(audit, counted(audit.games, "game"))
    if not audit.games:
        return
    found = {name: finding for name, finding in audit.findings.items() if finding.count}
    rows = [
        (
            name,
            ai,
            f"{rate.hits:,} of {rate.runs:,}",
            each.per,
            percent(rate.share),
            percent_span(rate.interval),
        )
        for name, each in found.items()
        for ai, rate in each.ais.items()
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
    if audit.moments:
        _show_loopholes(audit)
    if audit.tests:
        wrote = f"Wrote {counted(len(audit.tests), 'test')} in {audit.tests[0].parent}."
        terminal.say("", one_line(wrote), style="bold")


def _a_few(finding: Finding) -> list[Fault]:
    """The worst, and at least one of each AI."""
    firsts = {fault.ai: fault for fault in reversed(finding.examples)}.values()
    return [
        fault
        for at, fault in enumerate(finding.examples)
        if at < MOST_EXAMPLES_SHOWN or fault in firsts
    ]


def _show_exploits(exploits: dict[str, Exploit]) -> None:
    rows = [
        (
            name,
            points(exploit.gain),
            points_span(exploit.interval) if exploit.changed else "-",
            wins(exploit),
            f"{round(exploit.honest_wins, 1):,g}",
            exploit.verdict,
        )
        for name, exploit in exploits.items()
    ]
    show_table(("Exploit", "Gain ", "95% interval ", "Wins ", "Without it ", "Verdict"), rows)
    terminal.say(*notes(exploits), style="dim")
    for name, exploit in exploits.items():
        if exploit.pays:
            terminal.say("", one_line(heading(name, exploit)), style="bold")
            if exploit.best:
                terminal.say(f"  {one_line(exploit.best)}", style="dim")


def notes(exploits: dict[str, Exploit]) -> list[str]:
    is_any_dropped = any(exploit.verdict == "no sign of gain" for exploit in exploits.values())
    return [ABOUT_GAINS, ABOUT_DROPPING] if is_any_dropped else [ABOUT_GAINS]


def _show_loopholes(audit: Audit) -> None:
    terminal.say("", searched(audit), style="bold")
    for loophole in audit.loopholes:
        terminal.say(f"  {one_line(loophole_told(loophole))}")
        if loophole.command:
            terminal.say(f"    {one_line(loophole.command)}", style="dim")


def searched(audit: Audit) -> str:
    found = counted(len(audit.loopholes), "loophole") if audit.loopholes else "no loophole"
    return f"A search of {counted(audit.moments, 'moment')} found {found}."


def loophole_told(loophole: Loophole) -> str:
    return f"Seed {loophole.seed}, turn {loophole.turn}: {loophole.text}"


def heading(name: str, entry: Finding | Exploit) -> str:
    return f"{name}: {entry.description}" if entry.description else name


def told(example: Fault, with_ai: bool) -> str:
    ai = f", {example.ai}" if with_ai else ""
    return f"Seed {example.seed}, turn {example.turn}{ai}: {example.text}"


def points(gain: float) -> str:
    return f"{100 * gain:+.1f}" if gain else "0"


def points_span(interval: Interval) -> str:
    start = "up" if interval.low <= -1 else points(interval.low)
    return f"{start} to {points(interval.high)}"


def wins(exploit: Exploit) -> str:
    return f"{round(exploit.wins, 1):,g} of {exploit.games:,}"


def excess(audit: Audit, name: str, allowed: float) -> str:
    """Why `name` is among those that were exceeded."""
    if name in audit.findings:
        return f"{name}: a rate of {percent(audit.findings[name].rate)} is over {percent(allowed)}"
    if name not in audit.exploits:
        return f"{name}: {len(audit.loopholes)} were found, and {allowed:g} are allowed"
    gained = points_span(audit.exploits[name].interval)
    return f"{name}: a gain of {gained} points is over {points(allowed)}"
