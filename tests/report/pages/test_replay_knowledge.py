"""What a replay may show: of a past that cannot be played again, and as one land knew it."""

import gzip
import json

import pytest

from helpers import ROOT, chain, command, of_type
from realpolitik import Game
from realpolitik.errors import GameWarning

SAVES = ROOT / "tests" / "release" / "saves"
HELD = """() => Array.from({ length: page.last + 1 }, (_, frame) => {
  const { game } = page, lands = game.lands.filter(Boolean);
  const enemies = lands.flatMap((one) => lands
    .filter(({ id, number }) => one.id < id && game.relation(one.number, number, frame) === "war")
    .map((other) => [one.id, other.id]));
  return [game.ownersAt(frame).slice(1).map((land) => game.lands[land]?.id ?? null), enemies];
})"""
KNOWN = """(frame) => {
  const { lands, provinces, events } = page.game;
  const by = (pieces, figure) =>
    Object.fromEntries(pieces.filter(Boolean).map((piece) => [piece.id, piece[figure].at(frame)]));
  const ids = events.filter((event) => event.frame <= frame).map(({ id }) => id);
  return [by(lands, "gold"), by(lands, "army"), by(provinces, "army"), ids];
}"""
PLOTS = """
mod.field("land", "plot", { type = "string", default = "none", secret = true })
mod.on("turn_end", function()
  if world.turn == 1 then world.edit { land = "c", fields = { plot = "regicide" } } end
  if world.turn == 3 then world.reveal { land = world.land "c", to = world.land "a", turns = 9 } end
end)
"""


@pytest.mark.parametrize("name", ["0.1.0/classic-war", "0.2.0/july-1914-later", "0.2.0/both-sides"])
def test_an_old_save_shows_its_true_past_and_says_what_is_missing(visit, tmp_path, name):
    save, page = SAVES / f"{name}.json.gz", tmp_path / "old.html"
    done = command("run", save, "--turns", 2, "--html", page)
    assert done.returncode == 0 and "differently" not in done.stderr
    truth = json.loads(gzip.decompress((SAVES / f"{name}.truth.gz").read_bytes()))["turns"]
    tab = visit(page, "#turn=1&tab=standings")
    shown = tab.evaluate(HELD)[: len(truth)]
    assert [(owners, sorted(enemies)) for owners, enemies in shown] == [
        (turn["owners"], sorted(turn["enemies"])) for turn in truth
    ]
    score, provinces, army, gold = tab.locator("#standings tbody tr >> nth=0 >> td").all()[1:]
    assert [cell.inner_text() for cell in (score, army, gold)] == ["?"] * 3
    assert provinces.inner_text().isdecimal()
    tab.click("#standings tbody .land")
    assert f"version {name[:5]}" in tab.inner_text("#dossier .missing")
    tab.keyboard.press("End")
    assert tab.locator("#dossier .missing").count() == 0
    tab.keyboard.press("Escape")
    tab.click("[data-tab=war-stories]")
    tab.click(".war-row")
    assert "Attackers" in tab.inner_text("#war-sides")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("string", "province"),
        ("string", "land"),
        ("integer", "land"),
        ("land", "integer"),
        ("province", "land"),
    ],
)
def test_an_events_field_may_change_its_type(write, tmp_path, before, after):
    values = {"string": '"oak"', "integer": 7, "land": '"borea"', "province": '"ardent"'}
    lua = """mod.event("omen", { fields = { sign = "%s" }, text = "{land} sees {sign}." })
    mod.on("turn_end", function() mod.emit("omen", { land = "aria", sign = %s }) end)"""
    mod = write("omens.lua", lua % (before, values[before]))
    Game("duel", mods=[mod]).run(2).save(tmp_path / "s.json")
    write("omens.lua", lua % (after, values[after]))
    done = command("run", "s.json", "--turns", 1, "--html", "p.html", cwd=tmp_path)
    assert done.returncode == 0 and (tmp_path / "p.html").exists(), done.stderr


def test_a_game_that_does_not_repeat_shows_what_did_happen(watch, start):
    lua = """local turns = 0
    mod.on("turn_end", function()
      turns = turns + 1
      if turns == 2 then world.edit { province = "b2", owner = "a" } end
    end)"""
    game = start(chain(("a1", "a", 0), ("b1", "b", 0), ("b2", "b", 0)), lua).run(1).fork().run(2)
    with pytest.warns(GameWarning, match="goes differently"):
        tab = watch(game)
    assert [owners[2] for owners, _ in tab.evaluate(HELD)] == ["b", "b", "b", "a"]


def test_the_history_as_one_land_knew_it(watch, start):
    row = [("a1", "a", 900), ("b1", "b", 7000), ("b2", "b", 8000), ("c1", "c", 90_000)]
    scenario = chain(*row, rules={"fog": 40})
    game = start(scenario, PLOTS, orders=["1 b offer other=c kind=pact"]).run(2)
    seat = game.seat("a")
    believed = [
        {id: land.gold for id, land in seat.lands.items()},
        {id: land.army for id, land in seat.lands.items()},
        {id: province.army for id, province in seat.provinces.items()},
        [event.id for event in seat.events],
    ]
    assert believed[2]["c1"] != 90_000 and of_type(game, "offer_made") and not believed[3]
    tab = watch(game.run(2), "#turn=2&land=c")
    assert "regicide" in tab.inner_text("#dossier") and tab.evaluate(KNOWN, 2) != believed
    tab.select_option("#viewer", label="As A")
    tab.reload()
    tab.wait_for_selector("body[data-ready]")
    assert tab.evaluate(KNOWN, 2) == believed
    assert "regicide" not in tab.inner_text("#dossier") and "cannot know" in tab.inner_text(
        "#dossier"
    )
    tab.keyboard.press("End")
    assert "regicide" in tab.inner_text("#dossier")
