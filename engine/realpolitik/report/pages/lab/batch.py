"""The page of `batch`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from markupsafe import Markup

from realpolitik.lab.results import Batch, Group, LandRecord
from realpolitik.report.figures import number, percent, span
from realpolitik.report.pages.lab import charts, sweep
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.charts import Point
from realpolitik.report.pages.lab.markup import gallery, note, section, spelled_out, table, tag

_MOST_LANDS_IN_VIEW = 12
_MOST_IN_THE_GRID = 24
_MOST_GROUPS = 40


def parts(result: Batch) -> Iterator[Markup]:
    if not result.sweep:
        yield from _group(result, result.groups[0])
    else:
        yield from sweep.parts(result)
        folded = [
            tag("details", tag("summary", sweep.described(group.settings)), *_group(result, group))
            for group in result.groups[:_MOST_GROUPS]
        ]
        more = note(f"Only the first {_MOST_GROUPS}.") if result.groups[_MOST_GROUPS:] else None
        yield section("Each setting by itself", *folded, more)
    if never := [(kind, ", ".join(names)) for kind, names in result.never.items() if names]:
        lines = (tag("p", tag("b", f"{spelled_out(kind)}: "), names) for kind, names in never)
        yield section("Never happened", *lines)


def _group(result: Batch, group: Group) -> Iterator[Markup]:
    if not group.runs:
        yield note("No game was finished.")
        return
    if group.metrics:
        yield section(
            "Metrics", gallery(charts.histogram(*metric) for metric in group.metrics.items())
        )
    yield _lands(result, group)
    yield _survival(result, group)
    yield _wars(result.names, group)
    yield _events(group)


def _standing(record: LandRecord) -> tuple[float, float]:
    return -record.wins.share, -(record.standings["score"].mean or 0)


def _lands(result: Batch, group: Group) -> Markup:
    ranked = sorted(group.lands.items(), key=lambda entry: _standing(entry[1]))
    most = max(record.wins.interval.high for record in group.lands.values())
    # A game that stops short of its horizon has no winner.
    has_wins = any(record.wins.hits for record in group.lands.values())
    has_births = any(record.founded.hits for record in group.lands.values())
    rows = [
        (
            result.names[key],
            *(charts.rate_cells(record.wins, most) if has_wins else ()),
            *charts.rate_cells(record.survival),
            *[percent(record.founded.share) if record.founded.hits else "-"] * has_births,
            *(number(record.standings[name].mean) for name in ("score", "provinces")),
        )
        for key, record in ranked
    ]
    columns = ("Land", *("Wins", "", "") * has_wins, "Survives", "", "", *("Founded",) * has_births)
    columns += ("Mean score", "Provinces")
    rest = rows[_MOST_LANDS_IN_VIEW:]
    folded = tag("details", tag("summary", f"{len(rest):,} more"), table(columns, rest, "lands"))
    shown = table(columns, rows[:_MOST_LANDS_IN_VIEW], "lands")
    return section("Who wins" if has_wins else "How the lands end", shown, folded if rest else None)


def _survival(result: Batch, group: Group) -> Markup:
    start, end = result.first_turn - 1, result.last_turn

    def curve(records: Iterable[LandRecord]) -> list[Point]:
        alive, changes = 0.0, Counter[int]()
        for record in records:
            alive += record.survival.hits
            changes.update(record.rises)
            changes.subtract(record.falls)
        alive -= changes.total()
        points = [Point(start, alive / group.runs)]
        for turn, games in sorted(changes.items()):
            alive += games
            points.append(Point(turn, alive / group.runs))
        return [*points, Point(end, alive / group.runs)]

    mortal = [key for key, record in group.lands.items() if record.falls]
    mortal.sort(key=lambda key: group.lands[key].survival.share)
    safe = [key for key in group.lands if key not in mortal]
    shown = mortal if len(group.lands) > len(charts.COLOURS) else mortal + safe
    each = [(result.names[key], curve([group.lands[key]])) for key in shown]
    together = [("", curve(group.lands.values()))]
    turns = Scale.over((start, end), whole=True)
    figures = [charts.curves("Lands alive, on average", together, turns, "turn", stepped=True)]
    if each:
        caption = "Games in which a land is alive"
        figures.insert(0, charts.curves(caption, each, turns, "turn", True, True))
    unseen = len(group.lands) - len(shown)
    told = f"{unseen:,} of the {len(group.lands):,} lands fall in no game."
    return section("Survival", gallery(figures), note(told) if unseen else None)


def _wars(names: Mapping[str, str], group: Group) -> Markup:
    pairs = {
        (key, other): n
        for key, record in group.lands.items()
        for other, n in record.attacks.items()
    }
    if not any(pairs.values()):
        return section("Who fights whom", note("Nobody declared war."))
    commonest = (land for pair in sorted(pairs, key=lambda pair: -pairs[pair]) for land in pair)
    shown = sorted(list(dict.fromkeys(commonest))[:_MOST_IN_THE_GRID], key=names.__getitem__)
    most = max(pairs.values())

    def cell(one: str, other: str) -> Markup | None:
        if not (games := pairs.get((one, other))):
            return None
        share = games / group.runs
        hint = f"{names[one]} declares war on {names[other]} in {percent(share)} of games"
        return charts.shaded(f"{100 * share:.0f}" if share >= 0.01 else "<1", games / most, hint)

    which = f" These {len(shown)} have the commonest wars." if len(shown) < len(names) else ""
    told = (
        f"Percent of games in which the land of the row declares war on that of the column.{which}"
    )
    return section("Who fights whom", note(told), charts.grid(names, shown, cell))


def _events(group: Group) -> Markup:
    figures = [charts.histogram("Wars", group.wars, "count")] + [
        charts.histogram(spelled_out(name), group.events[name], "count")
        for name in sweep.MAIN_EVENTS
        if name in group.events
    ]
    if group.turn.least != group.turn.most:
        figures.append(charts.histogram("The last turn", group.turn, "turn"))
    rows = [
        (name, number(count.mean), span(count.interval), number(count.least), number(count.most))
        for name, count in group.events.items()
    ]
    every = table(("Event", "Mean", "Interval", "Least", "Most"), rows)
    folded = tag("details", tag("summary", "Every kind of event"), every)
    return section("Events in a game", gallery(figures), folded)
