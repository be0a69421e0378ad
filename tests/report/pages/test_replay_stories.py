"""Wars, motives, the address and two histories, in a real browser. Most share one scripted game."""

import shlex
from itertools import combinations

import pytest
import tomli_w

from helpers import command, of_type, relations, shared_pool, star
from realpolitik import Game, lab
from realpolitik.report import write_html

MARKUP = "</script><img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SAGA = f"""
mod.field("land", "faith", {{ type = "string", default = "old" }})
mod.field("province", "unrest", {{ type = "integer", default = 0 }})
local function weigh(me, other)
  local terms = {{ {{ label = "{MARKUP}", value = 30 }}, {{ label = "fear", value = -8 }} }}
  local option = {{ label = "act", other = other, score = 22, chosen = true, terms = terms }}
  me:note("ponders {MARKUP}", {{ options = {{ option }} }})
end
local acts = {{
  a1 = function(me) me:demand("b", "pay_gold", {{ turns = 3, gold = 5 }}) end,
  e2 = function(me) me:back("a", "b") end,
  b3 = function(me) me:refuse("a", "ultimatum") end,
  a4 = function(me) weigh(me, "b") me:declare_war("b", "{MARKUP}") end,
  a5 = function(me) me:march("a1", "b2", 800) end,
  b5 = function(me) me:offer("c", "join_war") me:offer("d", "join_war") end,
  c6 = function(me) me:accept("b", "join_war") end,
  d6 = function(me) me:refuse("b", "join_war") end,
  a8 = function(me)
    local terms = {{ provinces = {{ "b2" }}, gold = 7, payer = "b", message = "{MARKUP}" }}
    me:offer("b", "peace", terms)
  end,
  b9 = function(me) weigh(me, "a") me:accept("a", "peace") end,
}}
mod.ai("actor", {{ turn = function(me)
  local act = acts[me.id .. world.turn]
  if act then act(me) end
end }})
mod.on("turn_end", function()
  if world.turn == 2 then
    world.edit {{ land = "b", fields = {{ faith = "{MARKUP}" }} }}
    world.edit {{ province = "c1", fields = {{ unrest = 40 }} }}
  end
end)
"""
COLOURS = """(side) => {
  const { game, view } = page.maps[side].scene;
  const provinces = game.provinces.filter(Boolean);
  return Object.fromEntries(provinces.map((it) => [it.id, view.colour(it.number)]));
}"""
WHERE = """(id) => {
  const { number } = page.game.provinces.find((it) => it?.id === id);
  const { left, top } = page.map.canvas.getBoundingClientRect();
  const [x, y] = page.camera.toScreen(page.geography.places[number].point);
  return [left + x, top + y];
}"""
SHADES = """([x, y]) => {
  const { canvas } = page.map, { left, top } = canvas.getBoundingClientRect();
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(x - left + 14, y - top - 34, 12, 1);
  return new Set(new Uint32Array(data.buffer)).size;
}"""
CONTRAST = """(node) => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((it) => it / 255)
    .map((it) => (it < 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4))
    .reduce((sum, it, at) => sum + it * [0.2126, 0.7152, 0.0722][at], 0.05);
  const paper = light(getComputedStyle(document.body).backgroundColor);
  const { opacity } = getComputedStyle(node);
  return [...node.children].map((it) => (opacity * paper) / light(getComputedStyle(it).color));
}"""


@pytest.fixture(scope="module")
def saga(tmp_path_factory):
    """A crisis, a war with a joiner and a refuser, and a peace; and another war from the start."""
    folder = tmp_path_factory.mktemp("saga")
    entries = [("b2", "b", 60), *((f"{land}1", land, 100) for land in "bcdefg")]
    pairs = relations(alliance="b-c b-d a-e c-e", war="f-g")
    scenario = star(("a1", "a", 1000), *entries, relations=pairs, ai="actor")
    scenario["lands"]["b"] |= {"gold": 50, "capital": "b1"}
    scenario["provinces"]["b2"]["richness"] = 3
    scenario["provinces"]["d1"]["claims"] = ["f"]
    (folder / "saga.toml").write_text(tomli_w.dumps(scenario))
    (folder / "saga.lua").write_text(SAGA)
    game = Game(folder / "saga.toml", mods=[folder / "saga.lua"]).run(12)
    write_html(game, folder / "saga.html")
    return game, folder / "saga.html"


@pytest.fixture
def game(saga):
    return saga[0]


@pytest.fixture
def show(visit, saga):
    return lambda address="", **options: visit(saga[1], address, **options)


@pytest.fixture
def declaration(game):
    return of_type(game, "war_declared")[0]


def listed(tab, within):
    rows = f"{within} .event"
    return tab.eval_on_selector_all(rows, "(rows) => rows.map((it) => Number(it.dataset.event))")


def ids(game, *types):
    return [it.id for it in game.events if it.type in types]


def text_at(tab, turn, part):
    tab.evaluate("(turn) => page.seek(turn)", turn)
    return tab.text_content(part)


def sight(tab):
    """All that the address should keep."""
    return tab.evaluate("({ ...page.state, place: page.camera.place })")


def focused(tab):
    return tab.evaluate("document.activeElement.dataset.key ?? document.activeElement.id")


def test_a_war_is_told_from_its_crisis_to_its_terms(show, game, declaration):
    tab = show()
    tab.click("[data-tab=war-stories]")
    assert tab.locator(".war-row b").all_inner_texts() == ["F against G", "A against B and C"]
    tab.click("[data-key=order-now]")
    assert ["A against" in text_at(tab, it, "#war-stories") for it in (3, 4)] == [False, True]
    tab.click(f"[data-war='{declaration.war}']")
    crisis = ids(game, "ultimatum_issued", "side_taken", "ultimatum_refused")
    assert len(crisis) == 3 and listed(tab, "#war-crisis") == [*crisis, declaration.id]
    assert listed(tab, "#war-joined") == ids(game, "war_declared")[1:]
    stayed_out = [game.events[it - 1].other for it in listed(tab, "#war-refused")]
    assert sorted(stayed_out) == ["d", "e"]
    assert listed(tab, "#war-ends") == ids(game, "peace_made")
    [end] = of_type(game, "war_ended")
    facts = f"GroundA refused ultimatumGoalGoldLosses{end.losses} troops in 1 battle"
    assert tab.text_content("#war-facts") == facts
    outcome = ["A gains B2 from B.", "B pays A 7 gold."]
    assert [" ".join(it.split()) for it in tab.locator(".share").all_inner_texts()] == outcome
    [then] = [it for it in game.rewound().run(7).wars if it.id == declaration.war]
    assert then.score and f"{then.score:+} for the attackers" in text_at(tab, 7, "#war-score")
    lost = then.losses
    assert tab.text_content(".sides") == f"AttackersA{lost['a']}DefendersB{lost['b']}C0"
    band = tab.locator(".chosen-war")
    assert [band.get_attribute(it) for it in ("x", "width")] == ["4", "5"]


def test_a_war_has_two_colours_and_its_settlement_is_on_the_map(show, declaration):
    tab = show(f"#war={declaration.war}")
    reds = {id: int(it[1:3], 16) > int(it[5:], 16) for id, it in tab.evaluate(COLOURS, 0).items()}
    assert [reds[id] for id in ("a1", "b1", "c1")] == [True, False, False]
    assert "Ceded" not in tab.inner_text("#legend")
    tab.click("#war-outcome .link")
    assert tab.inner_text("#turn") == "Turn 9" and "Ceded" in tab.inner_text("#legend")
    tab.mouse.move(*tab.evaluate(WHERE, "b2"))
    assert "Ceded by B" in tab.inner_text("#tooltip")


def test_the_clock_counts_wars_and_not_pairs_of_enemies(show):
    tab = show()
    assert [text_at(tab, it, "#wars") for it in (0, 4, 7, 9)] == [
        *("1 war", "2 wars", "2 wars", "1 war")
    ]
    tab.evaluate("location.hash = 'land=a&turn=7'")
    tab.wait_for_selector("#dossier h2")
    assert [text_at(tab, it, "#wars") for it in (7, 9)] == ["in 1 war", "in no war"]


def test_each_land_that_joins_is_listed_once(watch, start):
    lands = star(*((f"{it}1", it, 100) for it in "abcde"), ai="idle")
    game = start(lands | {"relations": relations(alliance="a-d b-c b-e")})
    game.order("a", "declare_war", other="b")
    for caller, helper, enemy in ("bca", "adb", "bea"):
        game.order(caller, "offer", other=helper, kind="join_war", enemy=enemy)
        game.order(helper, "accept", other=caller, kind="join_war")
    tab = watch(game.run(1), "#war=1")
    assert [game.events[it - 1].land for it in listed(tab, "#war-joined")] == list("cde")


def test_a_declaration_shows_its_motives_as_text_and_leads_to_its_war(show, game, declaration):
    tab = show(f"#event={declaration.id}")
    why = lab.why(game, "a", "b", turn=declaration.turn)
    [note], [order] = why.notes, why.orders
    motives = tab.locator(f"[data-motives='{declaration.id}']")
    assert motives.locator("p").all_inner_texts() == [
        f"ponders {MARKUP} {note.place}",
        f"order: declare_war {order.place}",
    ]
    terms = [" ".join(it.split()) for it in motives.locator(".term").all_inner_texts()]
    assert terms == ["act 22", f"{MARKUP} 30", "fear -8"]
    tab.click("#causes .war-row")
    tab.click("#war-ends .event")
    assert f"ponders {MARKUP}" in tab.inner_text("#chain")
    assert tab.locator("img").count() == 0


def test_the_command_to_copy_explains_that_turn(show):
    tab = show("#land=a&turn=5")
    program, *words = shlex.split(tab.inner_text("#dossier .command code"))
    assert program == "realpolitik"
    assert "march province=a1 to=b2 troops=800" in command(*words).stdout
    tab.click("#dossier .command button")
    assert shlex.split(tab.evaluate("`${getSelection()}`")) == [program, *words]


def test_occupation_and_claims(show):
    tab = show("#land=a&turn=4")
    spot = tab.evaluate(WHERE, "b2")
    assert tab.evaluate(SHADES, spot) == 1
    assert "OccupiesB2" in text_at(tab, 7, "#dossier") and "Occupied" in tab.inner_text("#legend")
    assert tab.evaluate(SHADES, spot) > 2
    tab.mouse.move(*spot)
    assert "Occupied; it belongs to B" in tab.inner_text("#tooltip")
    assert "Claimed by B" in text_at(tab, 9, "#tooltip")
    assert tab.evaluate(SHADES, spot) == 1
    tab.keyboard.press("Escape")
    tab.select_option("#more-views", "claims")
    seen = tab.evaluate(COLOURS, 0)
    assert {it for it in seen if seen[it] != seen["a1"]} == {"b2", "d1"}
    assert "Claimed by F" in tab.inner_text("#legend")


def test_a_view_by_a_mods_field(show):
    tab = show("#view=land.faith&turn=1")
    assert len(set(tab.evaluate(COLOURS, 0).values())) == 1
    assert MARKUP in text_at(tab, 2, "#legend")
    seen = tab.evaluate(COLOURS, 0)
    assert {it for it in seen if seen[it] != seen["a1"]} == {"b1", "b2"}
    tab.select_option("#more-views", label="Unrest (province)")
    seen = tab.evaluate(COLOURS, 0)
    assert {it for it in seen if seen[it] != seen["a1"]} == {"c1"}
    assert tab.locator("#legend > span").all_inner_texts()[:2] == ["0", "40"]


def test_enemies_with_an_ally_in_common_are_no_bloc(show):
    seen = show("#view=alliance&turn=7").evaluate(COLOURS, 0)
    assert seen["a1"] not in (seen["b1"], seen["c1"])


def test_all_lands_in_the_relation_view_picks_none(show):
    tab = show("#view=relation&land=a&turn=7&tab=chronicle")
    tab.select_option("#land-filter", label="All lands")
    seen = tab.evaluate(COLOURS, 0)
    assert tab.input_value("#land-filter") == "0" and "At war" in tab.inner_text("#legend")
    assert {it for it in seen if seen[it] != seen["a1"]} == {"d1", "e1"}


def test_back_forward_and_reload_restore_each_step(show, declaration):
    tab = show()
    steps = [sight(tab)]
    for key in ("ArrowRight", "+", "2"):
        tab.keyboard.press(key)
        steps.append(sight(tab))
    for part in ("[data-tab=war-stories]", f"[data-war='{declaration.war}']", "#war-ends .event"):
        tab.click(part)
        steps.append(sight(tab))
    tab.keyboard.press("+")
    steps.append(sight(tab))
    assert all(one != other for one, other in combinations(steps, 2))
    tab.reload()
    tab.wait_for_selector("body[data-ready]")
    assert sight(tab) == steps[-1]
    for go, expected in ((tab.go_back, steps[-2::-1]), (tab.go_forward, steps[1:])):
        for step in expected:
            go()
            assert sight(tab) == step


def test_the_address_follows_play_which_is_one_step(show):
    tab = show("#turn=1")
    tab.click("#play")
    tab.wait_for_function("page.timeline.playing && /turn=[3-9]/.test(location.hash)")
    tab.click("#play")
    assert tab.evaluate("location.hash") == f"#turn={tab.input_value('#scrubber')}"
    tab.go_back()
    assert tab.inner_text("#turn") == "Turn 1"


def test_the_keyboard_keeps_its_place_and_the_keys_are_listed(show, declaration):
    tab = show(f"#event={declaration.id}")
    tab.focus("#chain .event >> nth=1")
    before = focused(tab)
    tab.keyboard.press("Enter")
    assert tab.inner_text("#turn") == "Turn 3" and focused(tab) == before
    assert tab.evaluate("Boolean(document.activeElement.closest('#chain'))")
    for panel, row in (("chronicle", "#events .event"), ("standings", "#standings td .land")):
        tab.click(f"[data-tab={panel}]")
        tab.focus(row)
        before = focused(tab)
        tab.keyboard.press("ArrowRight")
        assert focused(tab) == before != ""
    tab.keyboard.press("?")
    assert "Play or pause" in tab.inner_text("#keys") and tab.is_visible("#keys")
    tab.keyboard.press("Escape")
    assert tab.is_hidden("#keys")


def test_events_to_come_can_be_read(show):
    assert min(show().eval_on_selector(".to-come", CONTRAST)) >= 4.5


def test_a_phone(show, declaration):
    tab = show("#view=relation&turn=7", **PHONE)
    tab.touchscreen.tap(*tab.evaluate(WHERE, "a1"))
    assert tab.is_visible("#tooltip")
    assert tab.eval_on_selector("#legend", "(it) => it.scrollHeight <= it.clientHeight")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.wait_for_selector("#tooltip", state="hidden")
    tab.tap("[data-tab=chronicle]")
    tab.tap(f"#events [data-event='{declaration.id}']")
    assert tab.locator("#causes").bounding_box()["height"] > 240
    tab.tap("#causes .close")
    assert tab.locator("#events").bounding_box()["height"] > 200


def test_many_blocs_and_many_effects_can_be_opened(watch, start):
    lands = [f"l{number}" for number in range(24)]
    pairs = " ".join(f"{a}-{b}" for a, b in zip(lands[::2], lands[1::2], strict=True))
    entries = [*((f"p{it}", it, 0) for it in lands), *((f"q{it}", "l2", 0) for it in range(8))]
    orders = ["1 l0 declare_war other=l2"]
    orders += (f"1 l0 march province=hub to=q{it} troops=10" for it in range(8))
    scenario = star(("hub", "l0", 80), *entries, relations=relations(alliance=pairs))
    game = start(scenario, orders=orders).run(1)
    tab = watch(game, "#view=alliance&event=1")
    tab.click("#legend button:text-is('and 6 more')")
    swatches = "(all) => all.map((it) => it.style.background)"
    assert len(set(tab.eval_on_selector_all("#legend .swatch:not(.striped)", swatches))) == 1 + 12
    effects = [it.id for it in game.events if it.cause == 1]
    assert len(listed(tab, "#effects")) < len(effects)
    tab.click("#effects .more")
    assert listed(tab, "#effects") == effects


def test_two_histories_side_by_side(visit, game, saga, tmp_path):
    result = lab.compare(
        saga[1].with_suffix(".toml"),
        mods=[saga[1].with_suffix(".lua")],
        with_orders=["3 a offer other=b kind=pact", "3 b accept other=a kind=pact"],
        metrics={MARKUP: 'count("battle")'},
        turns=12,
        executor=shared_pool(),
    )
    write_html(result, tmp_path / "both.html")
    tab = visit(tmp_path / "both.html")
    assert tab.inner_text("#turn") == "Turn 3" == f"Turn {result.story.parting.turn}"
    assert f"{MARKUP}10" in tab.text_content("#differences")
    assert tab.evaluate(COLOURS, 0) == tab.evaluate(COLOURS, 1)
    tab.keyboard.press("End")
    base, variant = (tab.evaluate(COLOURS, side) for side in (0, 1))
    assert (base["b2"], variant["b2"]) == (base["a1"], base["b1"])
    tab.click("[data-tab=war-stories]")
    assert tab.locator(".war-row").count() == 2
    tab.click(".side:text-is('Variant')")
    tab.reload()
    tab.wait_for_selector("body[data-ready]")
    assert tab.locator(".war-row").count() == 1
    left, right = (it.bounding_box() for it in tab.locator("canvas").all())
    assert left["x"] + left["width"] <= right["x"] and left["width"] == right["width"] > 250
