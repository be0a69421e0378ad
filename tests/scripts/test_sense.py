"""Where every bundled AI must show sense. It plays the lands marked `tested`."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from helpers import shared_pool
from realpolitik import lab
from realpolitik.support import bundled

MANY_SEEDS = re.compile(r'seeds = "1\.\.\d{2,}"')


def cases(folder):
    """A case that is played on ten seeds or more is a claim."""
    for path in sorted((Path(__file__).parent / folder).glob("*.toml")):
        is_claim = MANY_SEEDS.search(path.read_text(encoding="utf-8"))
        yield pytest.param(path, id=path.stem, marks=[pytest.mark.claims] if is_claim else [])


CASES, WARS = list(cases("sense")), list(cases("wars"))


def as_written(scenario):
    return scenario


def tenfold(scenario):
    """Ten times the people, troops and wealth."""
    for table in (*scenario["lands"].values(), *scenario["provinces"].values()):
        for key in table.keys() & {"gold", "army", "population", "richness"}:
            table[key] *= 10
    for order in scenario.get("orders", ()):
        order |= {key: 10 * order[key] for key in order.keys() & {"gold", "troops"}}
    return json.loads(re.sub(r"(army < \d+)", r"\g<1>0", json.dumps(scenario)))


def renamed(scenario):
    """The first land by id becomes the last, the dice fall otherwise, and there is no player."""
    scenario.pop("player", None)
    return json.loads(json.dumps(scenario).replace("aria", "zarn"))


def assert_passes(write, ai, case, variant):
    scenario = tomllib.loads(case.read_text(encoding="utf-8"))
    for land in scenario["lands"].values():
        if land["ai"] == "tested":
            land["ai"] = ai
        if ai == "classic":
            land.pop("personality", None)
    [verdict] = lab.test(write(case.name, variant(scenario)), executor=shared_pool())
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("variant", [as_written, tenfold, renamed])
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("ai", bundled.ais())
def test_it_shows_sense(write, ai, case, variant):
    assert_passes(write, ai, case, variant)


@pytest.mark.filterwarnings("ignore:.*there is an embargo between them")
@pytest.mark.parametrize("case", WARS)
@pytest.mark.parametrize("ai", bundled.ais())
def test_it_keeps_its_promises_and_knows_what_things_are_worth(write, ai, case):
    assert_passes(write, ai, case, as_written)
