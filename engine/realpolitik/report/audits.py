"""The report of an audit."""

from realpolitik.game.sentences import counted
from realpolitik.lab.auditing.results import Audit, Exploit, Finding
from realpolitik.lab.results import Interval
from realpolitik.report.figures import percent, percent_span
from realpolitik.report.sheet import Sheet, Whisker

MOST_EXAMPLES_SHOWN = 3
ABOUT_GAINS = "A gain is what the lands with the trick add to their share of all score, in points."
ABOUT_DROPPING = "A trick that falls behind is dropped early. Name it with --exploit to play it on."


def tell_audit(sheet: Sheet, audit: Audit) -> None:
    sheet.begin(audit, counted(audit.games, "game"))
    if not audit.games:
        return
    _tell_findings(sheet, audit.findings)
    if audit.exploits:
        _tell_exploits(sheet, audit.exploits)
    if audit.moments:
        sheet.section("Loopholes")
        found = counted(len(audit.loopholes), "loophole") if audit.loopholes else "no loophole"
        sheet.heading(f"A search of {counted(audit.moments, 'moment')} found {found}.")
    for loophole in audit.loopholes:
        sheet.say(f"Seed {loophole.seed}, turn {loophole.turn}: {loophole.text}", depth=1)
        sheet.command(loophole.command, depth=2)
    if audit.tests:
        sheet.heading(f"Wrote {counted(len(audit.tests), 'test')} in {audit.tests[0].parent}.")


def _tell_findings(sheet: Sheet, findings: dict[str, Finding]) -> None:
    found = {name: finding for name, finding in findings.items() if finding.count}
    rows = [
        (
            name,
            ai,
            f"{rate.hits:,} of {rate.runs:,}",
            finding.per,
            percent(rate.share),
            percent_span(rate.interval),
            Whisker(rate.share, rate.interval),
        )
        for name, finding in found.items()
        for ai, rate in finding.ais.items()
    ]
    sheet.section("Findings", f"{len(found)} of {len(findings)} kinds of fault were found.")
    sheet.table(("Finding", "AI", "Found ", "", "Rate ", "95% interval ", ""), rows)
    if unfound := [name for name in findings if name not in found]:
        sheet.say(f"Not found: {', '.join(unfound)}", "dim")
    for name, finding in found.items():
        sheet.heading(_described(name, finding))
        worst_of_each = {fault.ai: fault for fault in reversed(finding.examples)}.values()
        for at, fault in enumerate(finding.examples):
            if sheet.everything or at < MOST_EXAMPLES_SHOWN or fault in worst_of_each:
                ai = f", {fault.ai}" if len(finding.ais) > 1 else ""
                sheet.say(f"Seed {fault.seed}, turn {fault.turn}{ai}: {fault.text}", depth=1)
                sheet.command(fault.why, depth=2)


def _tell_exploits(sheet: Sheet, exploits: dict[str, Exploit]) -> None:
    widest = max(abs(end) for exploit in exploits.values() for end in exploit.interval) or 1
    rows = [
        (
            name,
            _points(exploit.gain),
            _points_span(exploit.interval) if exploit.changed else "-",
            Whisker(exploit.gain, exploit.interval, (-widest, widest), mark=0),
            f"{round(exploit.wins, 1):,g} of {exploit.games:,}",
            f"{round(exploit.honest_wins, 1):,g}",
            exploit.verdict,
        )
        for name, exploit in exploits.items()
    ]
    paying = {name: exploit for name, exploit in exploits.items() if exploit.pays}
    sheet.section("Exploits", f"{len(paying)} of {len(exploits)} tricks clearly pay.")
    sheet.table(("Exploit", "Gain ", "95% interval ", "", "Wins ", "Without it ", "Verdict"), rows)
    sheet.say(ABOUT_GAINS, "dim")
    if any(exploit.verdict == "no sign of gain" for exploit in exploits.values()):
        sheet.say(ABOUT_DROPPING, "dim")
    if folded := sheet.fold("What the tricks do"):
        for name, exploit in exploits.items():
            folded.say(_described(name, exploit), depth=1)
    for name, exploit in paying.items():
        sheet.heading(_described(name, exploit))
        sheet.command(exploit.best, depth=1)


def _described(name: str, entry: Finding | Exploit) -> str:
    return f"{name}: {entry.description}" if entry.description else name


def _points(gain: float) -> str:
    return f"{100 * gain:+.1f}" if gain else "0"


def _points_span(interval: Interval) -> str:
    start = "up" if interval.low <= -1 else _points(interval.low)
    return f"{start} to {_points(interval.high)}"


def excess(audit: Audit, name: str, allowed: float) -> str:
    """Why `name` is among those that were exceeded."""
    if name in audit.findings:
        return f"{name}: a rate of {percent(audit.findings[name].rate)} is over {percent(allowed)}"
    if name not in audit.exploits:
        return f"{name}: {len(audit.loopholes)} were found, and {allowed:g} are allowed"
    gained = _points_span(audit.exploits[name].interval)
    return f"{name}: a gain of {gained} points is over {_points(allowed)}"
