"""Each example in docs/toolkit.md prints what the page says."""

import re

import pytest

from helpers import ROOT

PAGE = (ROOT / "docs" / "toolkit.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(r"```lua(?: turns=(\d+))?\n(.*?)```\s+```text\n(.*?)```", re.DOTALL)

SECTIONS = {section.partition("\n")[0]: section for section in PAGE.split("\n## ")[1:]}
FILES = {path.stem for path in (ROOT / "scripts" / "toolkit").glob("*.lua")}
INTERNAL = {"called", "init", "market", "matching", "personalities", "record", "search"}
INTERNAL |= {"income", "playout", "treasury", "within_reach"}


@pytest.mark.parametrize("module", sorted(FILES - INTERNAL))
def test_each_module_has_an_example_that_runs(start, module):
    turns, code, expected = EXAMPLE.search(SECTIONS[module]).groups()
    assert f'require "toolkit.{module}"' in code
    top, _, body = code.partition("\n\n")
    lua = f'{top} mod.ai("example", {{ turn = function(me) {body} end }})'
    at_war = {"extends": "duel", "relations": [{"between": ["aria", "borea"], "state": "war"}]}
    printed = []
    game = start(at_war, lua, ai={"aria": "example", "borea": "idle"}, output=printed.append)
    game.trace(["aria"])
    game.run(int(turns or 1))
    assert printed == expected.splitlines()


def test_flows_and_terrain_report_to_why(start):
    lua = """
        local flows, terrain = require "toolkit.flows", require "toolkit.terrain"
        mod.ai("example", { turn = function(me)
          flows.report(me)
          terrain.report(me, { world.land "borea" })
          me:recruit(me.capital, 200)
        end })"""
    game = start("duel", lua, ai={"aria": "example", "borea": "idle"}).run(1)
    game.trace(["aria"])
    growth, front, _ = game.run(1).notes
    assert growth.details == {"growth": {"ardent": 200}}
    assert front.details["chokepoints"] == front.details["front"] == ["amber_coast", "westmark"]
