"""The page of `audit`."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from realpolitik.game.sentences import counted
from realpolitik.lab.auditing.results import Audit, Exploit
from realpolitik.report import audits
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.markup import headline, note, section, table, tag


def parts(audit: Audit) -> Iterator[Markup]:
    found = {name: finding for name, finding in audit.findings.items() if finding.count}
    rows = [
        (name, ai, f"{rate.hits:,} of {rate.runs:,} {finding.per}", *charts.rate_cells(rate))
        for name, finding in found.items()
        for ai, rate in finding.ais.items()
    ]
    unfound = [name for name in audit.findings if name not in found]
    yield section(
        "Findings",
        headline(
            f"{len(found)} of {len(audit.findings)}",
            f"kinds of fault were found in {counted(audit.games, 'game')}.",
        ),
        table(("Finding", "AI", "Found", "Rate", "", ""), rows) if rows else None,
        note(f"Not found: {', '.join(unfound)}.") if unfound else None,
    )
    if audit.moments:
        told = ((audits.loophole_told(loophole), loophole.command) for loophole in audit.loopholes)
        yield section("Loopholes", note(audits.searched(audit)), *_examples(told))
    if audit.exploits:
        yield _exploits(audit.exploits)
    for name, finding in found.items():
        told = (
            (audits.told(example, len(finding.ais) > 1), example.why)
            for example in finding.examples
        )
        yield section(name, note(finding.description), *_examples(told))


def _examples(told: Iterable[tuple[str, str | None]]) -> Iterator[Markup]:
    """Each sentence, and its command."""
    for sentence, command in told:
        yield tag("p", sentence)
        if command:
            yield tag("pre", command, class_="command")


def _exploits(exploits: dict[str, Exploit]) -> Markup:
    widest = max(abs(end) for exploit in exploits.values() for end in exploit.interval) or 1
    rows = [
        (
            tag("span", name, title=exploit.description),
            audits.points(exploit.gain),
            tag("span", audits.points_span(exploit.interval), class_="faint"),
            charts.whisker(exploit.gain, exploit.interval, Scale(-widest, widest, ()), 0),
            audits.wins(exploit),
            f"{round(exploit.honest_wins, 1):,g}",
            tag("span", exploit.verdict, class_="bad" if exploit.pays else None),
        )
        for name, exploit in exploits.items()
    ]
    paying = {name: exploit for name, exploit in exploits.items() if exploit.pays}
    return section(
        "Exploits",
        headline(f"{len(paying)} of {len(exploits)}", "tricks clearly pay."),
        table(("Exploit", "Gain", "", "", "Wins", "Without it", "Verdict"), rows),
        note(" ".join(audits.notes(exploits))),
        *(
            tag(
                "div",
                tag("p", audits.heading(name, exploit)),
                tag("pre", exploit.best, class_="command") if exploit.best else None,
            )
            for name, exploit in paying.items()
        ),
    )
