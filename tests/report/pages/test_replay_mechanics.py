"""The replay of a game whose mod founds and renames lands, and adds to the rules."""

import pytest

from helpers import chain, of_type
from realpolitik import Game
from realpolitik.report.pages import replay
from realpolitik.report.pages.replay.contents import contents

MARKUP = "<img src=x onerror=alert(1)>"
REALMS = f"""
mod.field("land", "ruler", {{ type = "string", default = "Anne" }})
mod.field("province", "holy", {{ type = "boolean", default = false }})
mod.treaty("royal_marriage", {{ turns = 2, modifiers = {{ income = 5 }} }})
mod.building("stables", {{ cost = 1, most = 2, modifiers = {{ attack = 15 }} }})
mod.event("crowning", {{ text = "{{land}} crowns a king" }})
mod.ai("courtier", {{ turn = function(me)
  if world.turn == 1 and me.id == "aria" then me:offer("borea", "royal_marriage") end
  if world.turn == 2 and me.id == "borea" then me:accept("aria", "royal_marriage") end
end }})
mod.on("turn_end", function()
  local aria = world.land("aria")
  if world.turn == 1 then
    mod.emit("crowning", {{ land = aria }})
  elseif world.turn == 2 then
    world.new_land {{ id = "york", name = "York", provinces = {{ "westmark" }}, ai = "idle" }}
    world.edit {{ land = aria, fields = {{ ruler = "{MARKUP}" }} }}
    world.edit {{ province = "ardent", buildings = {{ stables = 2 }}, fields = {{ holy = true }} }}
    world.modify {{ land = aria, label = "embargo", turns = 1, modifiers = {{ income = -30 }} }}
  elseif world.turn == 3 then
    world.edit {{ land = aria, name = "Great Aria" }}
    world.edit {{ province = "westmark", owner = aria }}
  elseif world.turn == 6 then
    world.new_land {{ id = "york", provinces = {{ "amber_coast" }}, ai = "classic" }}
  end
end)
"""
POINT_AT_ARDENT = """() => {
  const { geography, game, map, tooltip } = window.page;
  const { number } = game.provinces.find((it) => it?.id === "ardent");
  tooltip.pointAt(map.camera.toScreen(geography.places[number].point));
}"""
COLOURS = """() => Object.fromEntries(page.game.provinces.filter(Boolean)
  .map((it) => [it.id, page.map.scene.view.colour(it.number)]))"""


@pytest.fixture
def game(start):
    return start(lua=REALMS, ai="courtier")


def text_at(tab, turn, part):
    tab.evaluate("(turn) => window.page.seek(turn)", turn)
    return " ".join(tab.text_content(part).split())


def test_a_land_is_born_falls_and_rises(watch, game):
    tab = watch(game.run(7), "#land=york")
    assert "Not yet founded" in text_at(tab, 1, "#dossier")
    assert "AI: idle" in text_at(tab, 2, "#dossier")
    fallen = text_at(tab, 5, "#dossier")
    assert "York falls" in fallen and "York rises again" in fallen
    assert "AI: classic" in text_at(tab, 6, "#dossier")
    tab.click("[data-tab=standings]")
    for turn, (is_listed, has_fallen) in {
        1: (False, False),
        2: (True, False),
        5: (False, True),
    }.items():
        assert ("York" in text_at(tab, turn, "#standings table")) == is_listed
        assert ("1 land fell" in tab.text_content("#standings")) == has_fallen


def test_a_land_that_rises_again_has_no_plan_from_before_its_fall(watch, start):
    plan = """mod.on("land_founded", function(event)
      if world.turn > 2 then return end
      mod.emit("strategy_changed", { land = event.land, other = "borea", kind = "recruit" })
    end)"""
    tab = watch(start(lua=REALMS + plan, ai="courtier").run(6), "#land=york")
    assert ["raises an army" in text_at(tab, turn, "#dossier") for turn in (2, 6)] == [True, False]


def test_a_field_colours_the_sea_where_it_was_changed(watch, start):
    lua = """mod.field("province", "pirates", { type = "integer", default = 0 })
    mod.on("turn_end", function() world.edit { province = "s1", fields = { pirates = 4 } } end)"""
    scenario = chain(("a1", "a", 0), ("s1", "sea"), ("s2", "sea"), ("b1", "b", 0))
    tab = watch(start(scenario, lua).run(1), "#view=province.pirates&turn=1")
    shades = """() => page.geography.seas.map(({ point }) => {
      const [x, y] = page.camera.toScreen(point), pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(page.map.canvas, -Math.round(x), -Math.round(y + 30));
      return `rgb(${pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
    })"""
    key = tab.eval_on_selector_all(
        "#legend .swatch", "(all) => all.map((it) => it.style.background)"
    )
    infested, calm = tab.evaluate(shades)
    assert infested == key[1] and calm not in key


def test_a_land_has_the_name_that_it_had_then(watch, game):
    tab = watch(game.run(7), "#land=aria")
    assert [text_at(tab, it, "#dossier h2") for it in (2, 3, 0)] == ["Aria", "Great Aria", "Aria"]
    tab.click("[data-tab=chronicle]")
    assert "1Aria crowns a king" in text_at(tab, 7, "#events")
    assert "Great Aria" in tab.text_content("#land-filter")
    assert "Aria and Borea agree" in tab.text_content(".event.treaty")


def test_the_dossier_and_the_tooltip_show_what_the_mod_added(watch, game):
    tab = watch(game.run(7), "#land=aria")
    added = (
        *(f"Ruler{MARKUP}", "Royal marriageBoreasince turn 2, until 4", "Stables2"),
        *("Embargoincome -30%", "Royal marriageincome +5%"),
    )
    before, then, after = (text_at(tab, turn, "#dossier") for turn in (1, 2, 6))
    assert [it for it in added if it in before] == [] and "RulerAnne" in before
    assert [it for it in added if it not in then] == []
    assert "Embargo" not in after and "marriage" not in after
    assert tab.locator("img").count() == 0
    tab.evaluate(POINT_AT_ARDENT)
    assert "Holy: no" in text_at(tab, 1, "#tooltip")
    shown = text_at(tab, 2, "#tooltip")
    assert "stables 2" in shown and "Holy: yes" in shown and "Stables: attack +30%" in shown


def test_goods_kinds_of_unit_and_terrain(watch, start):
    lua = """
    mod.resource("iron", { start = 10, terrain = { hills = 2 } })
    mod.resource("salt", { need = 1, terrain = { marsh = 1 } })
    mod.unit("foot", { plain = true })
    mod.unit("horse", {})
    mod.on("turn_end", function()
      if world.turn == 1 then world.edit { province = "ardent", units = { horse = 400 } } end
      if world.turn == 2 then world.edit { province = "ardent", yields = { iron = 50 } } end
    end)"""
    ardent = {"terrain": "hills", "richness": 3, "army": 900}
    others = {it: {"terrain": "plains"} for it in Game("duel").provinces}
    game = start({"extends": "duel", "provinces": others | {"ardent": ardent}}, lua, ai="idle")
    tab, aria = watch(game.run(3), "#land=aria"), game.lands["aria"]
    first, last = (text_at(tab, turn, "#dossier") for turn in (1, 3))
    assert "Iron16 (+6 a turn)" in first and f"Iron{aria.stocks['iron']} (+50 a turn)" in last
    assert f"Salt0 ({aria.balance['salt']} a turn)" in last
    assert f"Foot{aria.army - 400:,}Horse400" in last
    tab.evaluate(POINT_AT_ARDENT)
    shown = text_at(tab, 1, "#tooltip")
    assert "900 troops: 500 foot, 400 horse" in shown
    assert "Yields 6 iron" in shown and "Terrain: hills" in shown
    for view, legend, unlike_ardent in (
        ("terrain", "hills", len(others) - 1),
        ("yield.iron", "650None", len(others) - 1),
        ("stock.iron", "10", len(others) - len(aria.provinces)),
    ):
        tab.select_option("#more-views", view)
        assert legend in tab.text_content("#legend")
        colours = tab.evaluate(COLOURS)
        assert sum(it != colours["ardent"] for it in colours.values()) == unlike_ardent


def test_a_wars_story_has_the_goods_that_bought_its_peace(watch, start):
    game = start("duel", 'mod.resource("iron", { start = 10 })', ai="idle")
    game.order("aria", "declare_war", other="borea")
    game.order("aria", "offer", other="borea", kind="peace", asks={"iron": 7})
    game.order("borea", "accept", other="aria", kind="peace")
    assert "Borea pays Aria 7 iron." in watch(game.run(1), "#war=1").text_content("#war-outcome")


def test_a_game_without_goods_or_units_records_none():
    [data] = contents(replay.Recording(Game("europe")))["histories"]
    assert data["figures"][0]["landAmounts"] == data["figures"][0]["provinceAmounts"] == []
    assert [view.name for view in data["views"]] == ["terrain"]


def test_the_page_is_the_same_whether_watched_or_played_again(game, tmp_path):
    recording = replay.Recording(game)
    for _ in range(7):
        game.run(1)
        recording.add_turn()
    replay.write(recording, tmp_path / "watched.html")
    replay.write(game, tmp_path / "again.html")
    assert (tmp_path / "watched.html").read_bytes() == (tmp_path / "again.html").read_bytes()


def test_a_rising_is_told_from_its_founding_to_its_independence(watch, start):
    lua = """mod.event("rising", { text = "{land} rises against {other}." })
    mod.on("turn_end", function()
      if world.turn == 1 then
        world.new_land { id = "york", name = "York", provinces = { "westmark" }, ai = "idle" }
        mod.emit("rising", { land = "york", other = "aria" })
        world.edit { between = { "aria", "york" }, state = "war" }
      elseif world.turn == 3 then
        world.edit { between = { "aria", "york" }, state = "truce" }
      end
    end)"""
    tab = watch(start(lua=lua, ai="idle").run(4), "#war=1")
    assert "GroundA revolt" in tab.text_content("#war-facts")
    crisis = tab.text_content("#war-crisis")
    assert "York is founded" in crisis and "York rises against Aria" in crisis
    assert "York wins its independence" in tab.text_content("#war-outcome")


def test_a_vote_and_a_mods_victory(watch, start):
    lua = """mod.decision("crown", { text = "Crown A?", turns = 3, default = "no",
      options = { { id = "yes", label = "Aye" }, { id = "no", label = "Nay" } },
      resolve = function() world.finish { winner = world.land "a", reason = "it is crowned" } end })
    mod.score("relics", function(me) return me.id == "a" and 5 or 0 end)
    mod.on("turn_end", function()
      if world.turn == 1 then world.ask(world.lands, "crown") end
    end)"""
    ballots = [
        f"3 {land} decide decision=crown option={it}"
        for land, it in zip("abc", ["yes", "yes", "no"], strict=True)
    ]
    game = start(chain(*((f"{land}1", land, 0) for land in "abc")), lua, orders=ballots).run(5)
    tab = watch(game, "#land=a")
    assert "it is crowned" in tab.inner_text("#subtitle")
    waiting, closed = (text_at(tab, turn, "#dossier") for turn in (2, 3))
    assert "Relics+5" in waiting and "Crown A?" in waiting and "Crown A?" not in closed
    tab.click("[data-tab=chronicle]")
    tab.select_option("#land-filter", label="All lands")
    tab.click(f"#events [data-event='{of_type(game, 'vote_ended')[0].id}']")
    assert "Aye2AB" in tab.text_content("#vote") and "Nay1C" in tab.text_content("#vote")
    seen = tab.evaluate(COLOURS)
    assert seen["a1"] == seen["b1"] != seen["c1"]
