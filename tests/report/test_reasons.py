import re

from realpolitik import lab
from realpolitik.report import reasons

NOTER = """mod.ai("noter", { turn = function(me)
  me:note("muses", { tiny = 1.136e-05, dust = 1e-30, many = 1147128.4, all = 1e300,
    inner = { odds = { 2.5e-7, 1 / 3 }, sure = true } })
  me:note("chooses", { options = { { label = "wait", score = -1.136e-05,
    terms = { { label = "faith", value = 19.1667, place = "faith.lua:3" } } } } })
end })"""


def test_figures_are_short_and_have_no_exponent(write, capsys):
    mods = [write("noter.lua", NOTER)]
    reasons.show(lab.why("duel", "aria", turn=1, mods=mods, ai="noter"))
    text = capsys.readouterr().out
    for said in ("tiny 0.0000114", "dust nearly 0", "many 1,147,128", "all immense", "sure yes"):
        assert said in text
    assert "odds [0.00000025, 0.333]" in text
    assert "-0.0000114  wait  = faith 19.2 (faith.lua:3)" in text


def test_a_narrow_band_shows_both_its_ends(capsys):
    settings = {"classic.standard.peace.conquer": 1.136e-05}
    reasons.show(lab.why("duel", "aria", turn=1, settings=settings))
    assert re.search(r"conquer +0\.0000114 +0\.00000 to 0\.00001 ", capsys.readouterr().out)
