"""Charts of what becomes of the lands in many games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from markupsafe import Markup

from realpolitik.lab.results import Batch, Group, LandRecord, Study
from realpolitik.report.figures import percent
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.charts import Point, Series
from realpolitik.report.pages.lab.markup import note, table, tag

_MOST_IN_THE_GRID = 24


def running_share(study: Study, count: float, changes: Mapping[int, int], runs: int) -> list[Point]:
    """A count that begins so and has those changes by turn, as a share of the games."""
    points = [Point(study.first_turn - 1, count / runs)]
    for turn, change in sorted(changes.items()):
        count += change
        points.append(Point(turn, count / runs))
    return [*points, Point(study.last_turn, count / runs)]


def over_turns(caption: str, study: Study, series: Series, is_share: bool = True) -> Markup:
    turns = Scale.over((study.first_turn - 1, study.last_turn), whole=True)
    return charts.curves(caption, series, turns, "turn", is_share, stepped=True)


def survival(batch: Batch, group: Group) -> Iterator[Markup]:
    def alive(records: Iterable[LandRecord]) -> list[Point]:
        at_the_end, changes = 0.0, Counter[int]()
        for record in records:
            at_the_end += record.survival.hits
            changes.update(record.rises)
            changes.subtract(record.falls)
        return running_share(batch, at_the_end - changes.total(), changes, group.runs)

    lands = group.lands
    shown = [land for land in lands if lands[land].falls or len(lands) <= len(charts.COLOURS)]
    shown.sort(key=lambda land: lands[land].survival.share)
    if series := [(batch.names[land], alive([lands[land]])) for land in shown]:
        yield over_turns("Games in which a land is alive", batch, series)
    together = [("", alive(lands.values()))]
    yield over_turns("Lands alive, on average", batch, together, is_share=False)
    if unseen := len(lands) - len(shown):
        yield note(f"{unseen:,} of the {len(lands):,} lands fall in no game.")


def wars(names: Mapping[str, str], group: Group) -> list[Markup]:
    attacks = {
        (land, other): games
        for land, record in group.lands.items()
        for other, games in record.attacks.items()
    }
    if not attacks:
        return [note("Nobody declared war.")]
    commonest = (land for pair in sorted(attacks, key=lambda pair: -attacks[pair]) for land in pair)
    shown = sorted(list(dict.fromkeys(commonest))[:_MOST_IN_THE_GRID], key=names.__getitem__)
    most = max(attacks.values())

    def cell(land: str, other: str) -> Markup | None:
        if not (games := attacks.get((land, other))):
            return None
        share, shade = games / group.runs, games / most
        hint = f"{names[land]} declares war on {names[other]} in {percent(share)} of games"
        style = f"background: rgb(179 54 43 / {shade:.2f})" + "; color: #fff" * (shade > 0.6)
        return tag("div", f"{100 * share:.0f}" if share >= 0.01 else "<1", title=hint, style=style)

    head = ["", *(tag("span", names[land]) for land in shown)]
    rows = [[names[land], *(cell(land, other) for other in shown)] for land in shown]
    legend = "Percent of games in which the land of the row declares war on that of the column."
    which = f" These {len(shown)} have the commonest wars." if len(shown) < len(names) else ""
    return [note(legend + which), table(head, rows, "matrix")]
