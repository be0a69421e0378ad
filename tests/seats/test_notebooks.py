import html
import json

import pytest

from realpolitik import lab
from realpolitik.report import write_html


def test_a_batch_is_a_data_frame_a_short_line_and_its_page(tmp_path):
    pandas = pytest.importorskip("pandas")
    options = {"metrics": {"gold": 'land("aria").gold'}, "sweep": {"rules.tax": [1, 9]}, "jobs": 1}
    batch = lab.batch("duel", seeds="1..3", turns=5, out=tmp_path / "rows.jsonl", **options)
    assert batch.rows == [*map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines())]
    frame = pandas.DataFrame(batch.rows)
    assert frame.groupby("rules.tax")["gold"].mean().tolist() == pytest.approx(
        [it.metrics["gold"].mean for it in batch.groups]
    )
    assert max(len(repr(it)) for it in (batch, batch.groups[0])) < 400
    write_html(batch, tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text("utf-8") in html.unescape(batch._repr_html_())


def test_an_explanation_is_a_short_line_and_shows_as_its_text():
    explained = lab.why("duel", "aria", turn=9)
    assert len(repr(explained)) < 400
    assert explained._repr_html_().startswith("<pre>Aria")
