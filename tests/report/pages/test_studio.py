"""The studio, as its command starts it and a real browser shows it."""

import pytest

from helpers import chain, command, of_type, shared_pool, star
from realpolitik import Game, lab

MARKUP = "<img src=x onerror=alert(1)>"
WAR = 'happened("war_declared")'
HAWK = f"""local settings = mod.settings {{ turn = 3, luck = 1 }}
mod.ai("hawk", {{ turn = function(me)
  if world.turn == settings.turn and me.id == "a" and me:roll("luck") < settings.luck then
    me:note("covets", world.land "b", {{ motto = "{MARKUP}" }})
    me:declare_war("b")
    me:march("a1", "b1", 500)
    print("war in", world.turn, "{MARKUP}")
  end
end }})
"""
COURT = f"""
mod.order("toast", {{
  arguments = {{ {{ "other", "land" }}, {{ "cups", "integer" }} }},
  allowed = function(me, other, cups) return cups > 0 and cups <= 9, "nine cups at most" end,
  act = function(me, other, cups) world.edit {{ land = me, gold = me.gold - cups }} end,
}})
mod.decision("heir", {{ text = "Who follows {MARKUP}?", turns = 3, default = "son",
  options = {{ {{ id = "son", label = "The son" }}, {{ id = "niece", label = "The niece" }} }} }})
mod.on("turn_end", function() if world.turn == 1 then world.ask(world.land "a", "heir") end end)
"""
WHERE = """(id) => {
  const { left, top } = page.map.canvas.getBoundingClientRect();
  const { number } = page.game.provinceById(id);
  const [x, y] = page.camera.toScreen(page.geography.places[number].point);
  return [left + x, top + y];
}"""
OWNER = "(id) => page.game.lands[page.map.scene.owners[page.game.provinceById(id).number]].id"


@pytest.fixture
def hawks(write):
    """A attacks B in turn 3, and takes B1."""
    write("hawk.lua", HAWK)
    row = chain(("a1", "a", 900), ("b1", "b", 5), ("b2", "b", 900), ai="hawk", turns=12)
    return write("hawks.toml", row | {"mods": ["./hawk.lua"]})


def shows(tab, part, words):
    tab.locator(part, has_text=words).first.wait_for()


def at_turn(tab, turn):
    tab.wait_for_selector(f"#turn:text-is('Turn {turn}')")
    tab.wait_for_selector("#play[aria-pressed=false]")


def press(tab, button):
    """And waits until the server has answered."""
    tab.click(button)
    tab.wait_for_selector("body:not(.busy)")


def click_on(tab, province):
    tab.mouse.click(*tab.evaluate(WHERE, province))


def test_watch(launch, browse, hawks):
    studio = launch(hawks, "--set", "hawk.luck=0.5", "--seed", 0)
    games = (Game(hawks, seed=seed, settings={"hawk.luck": 0.5}).run(4) for seed in range(50))
    warlike = [bool(game.wars) for game in games]
    tab = browse(studio)
    tab.keyboard.press("ArrowRight")
    at_turn(tab, 1)
    tab.fill("#seed", str(warlike.index(True)))
    tab.keyboard.press("Enter")
    tab.wait_for_selector("body:not(.busy)")
    tab.fill("#until", WAR)
    tab.keyboard.press("Enter")
    shows(tab, "#watch-said", "It comes true in turn 3")
    at_turn(tab, 3)

    tab.click("#events .event.war")
    shows(tab, "#chain .motives", f"covets B: motto {MARKUP}")
    shows(tab, ".full-why", "march province=a1 to=b1 troops=500")
    tab.click("#chain .place:has-text('hawk.lua:5')")
    shows(tab, "#source .here", 'me:declare_war("b")')
    tab.keyboard.press("Escape")
    assert tab.locator("img").count() == 0

    tab.select_option("#speed", "1")
    tab.evaluate("play.click(); play.click()")
    tab.wait_for_function("page.lastTurn === 4")
    tab.wait_for_timeout(1300)
    tab.reload()
    tab.wait_for_selector("body[data-ready]")
    assert tab.evaluate("page.lastTurn") == 4 and tab.inner_text("#turn") == "Turn 3"
    tab.select_option("#speed", "15")
    steps = tab.evaluate("history.length")
    tab.click("#play")
    at_turn(tab, 12)
    assert tab.evaluate("history.length") <= steps + 2, "Back would undo each turn by itself"
    tab.fill("#scrubber", "2")
    assert tab.evaluate(OWNER, "b1") == "b"
    tab.fill("#scrubber", "4")
    assert tab.evaluate(OWNER, "b1") == "a"
    tab.fill("#seed", str(warlike.index(False)))
    tab.keyboard.press("Enter")
    shows(tab, "#replayed", "History parts at turn 3")
    assert tab.evaluate(OWNER, "b1") == "b"

    tab.fill("#until", "hapened('x')")
    tab.keyboard.press("Enter")
    shows(tab, "#watch-said", "did you mean 'happened'")
    studio.kill()
    shows(tab, "#gone", "The studio has stopped")
    tab.fill("#scrubber", "1")
    at_turn(tab, 1)


def test_mod(launch, browse, hawks, write, tmp_path):
    tab = browse(launch(hawks, "--turns", 10, "--limit", "seconds=1"), "#turn=5&land=b")
    tab.keyboard.press("+")
    view = tab.evaluate("[page.state.frame, page.state.land, page.camera.place]")
    tab.keyboard.press("Shift+M")
    shows(tab, "#printed", f"war in\t3\t{MARKUP}".replace("\t", " "))

    write("hawk.lua", HAWK.replace("turn = 3", "turn = 7"))
    shows(tab, "#parting", "History parts at turn 3")
    shows(tab, "#parting", "New7A declares war on B")
    assert tab.evaluate("[page.state.frame, page.state.land, page.camera.place]") == view
    assert tab.evaluate(OWNER, "b1") == "b"

    late = 'mod.on("turn_end", function() if world.turn == 9 then %s end end)'
    for fault, words in (
        ("if then", "unexpected symbol"),
        (late % "world.lands[1].armies()", "did you mean 'army'"),
        (late % '("a"):rep(200):find(("a*"):rep(40) .. "b")', "seconds=1"),
    ):
        write("hawk.lua", HAWK + fault)
        shows(tab, "#fault .here", fault)
        assert "hawk.lua:10" in tab.inner_text("#fault b") and words in tab.inner_text("#fault")
        tab.wait_for_function("page.last === 10 && page.game.wars[0].from === 7")

    # As many editors save.
    write(".hawk.swap", HAWK).replace(tmp_path / "hawk.lua")
    tab.wait_for_selector("#fault", state="hidden")
    hawks.write_text(hawks.read_text().replace("[lands.b]", '[lands.b]\nname = "Borea"'))
    tab.wait_for_function("page.game.lands[2].name === 'Borea'")

    tab.fill("#search", "hawk turn")
    tab.fill("[aria-label='hawk.turn']", "soon")
    tab.keyboard.press("Enter")
    shows(tab, "#setting-said", "expected a number")
    tab.fill("[aria-label='hawk.turn']", "2")
    tab.keyboard.press("Enter")
    shows(tab, "#parting", "History parts at turn 2")
    for name, answer in (
        ("hawk", "exists"),
        ("../up", "a name begins"),
        ("early", "Wrote early.lua"),
    ):
        tab.fill("#mod-name", name)
        tab.keyboard.press("Enter")
        shows(tab, "#keep-mod output", answer)
    assert (tmp_path / "hawk.lua").read_text() == HAWK and tab.locator("img").count() == 0
    kept = Game(hawks, mods=[tmp_path / "early.lua"], output=lambda _: None).run(4)
    assert of_type(kept, "war_declared")[0].turn == 2


def test_a_scenario_that_extends_a_missing_file_is_played_once_that_is_there(launch, browse, write):
    tab = browse(launch(write("mine.toml", 'extends = "duel"')))
    write("mine.toml", 'extends = "base.toml"')
    shows(tab, "#fault", "base.toml")
    write("base.toml", 'extends = "duel"\n[lands.aria]\nname = "Arcadia"')
    tab.wait_for_function("page.game.lands[1].name === 'Arcadia'")


def test_a_difficultys_chances_are_a_table(launch, browse):
    tab = browse(launch("duel", "--turns", 30), "#turn=30&tab=modding")
    cell = ".chances tr:has(td:text-is('war_neighbour')) input >> nth=0"
    key = "classic.standard.peace.war_neighbour"
    assert float(tab.input_value(cell)) == Game("duel").settings[key].value
    tab.fill(cell, "0.5")
    tab.keyboard.press("Tab")
    shows(tab, "#changes", f"{key} = 0.5")
    events = Game("duel", settings={key: 0.5}).run(30).events
    assert tab.evaluate("page.game.events.map((event) => event.type)") == [it.type for it in events]
    tab.select_option("#difficulty", "hard")
    shows(tab, "#settings h4", "classic.hard")


def test_ask(launch, browse, hawks, tmp_path):
    luck = {"hawk.luck": 0.5}
    tab = browse(launch(hawks, "--set", "hawk.luck=0.5", "--turns", 1))
    odds = lab.odds(
        Game(hawks, settings=luck).run(1), WAR, seeds="1..12", turns=4, executor=shared_pool()
    )
    tab.keyboard.press("Shift+A")
    tab.keyboard.type(WAR)
    tab.fill("#ask-turns", "4")
    tab.fill("#ask-games", "12")
    tab.keyboard.press("Enter")
    shows(tab, ".chance", f"{odds.hits} of 12 games")
    assert 0 < odds.hits < 12
    tab.fill("#test-name", "odds")
    tab.click("#keep-odds")
    shows(tab, "#keep-test output", "Wrote test_odds.toml")

    tab.click(f"#odds button:text-is('Seed {odds.seeds[-1]}')")
    at_turn(tab, 3)
    shows(tab, "#events", "A declares war on B")
    tab.keyboard.press("Shift+A")
    tab.fill("#test-name", "war")
    tab.click("#keep-moment")
    shows(tab, "#keep-test output", "Wrote test_war.toml")
    done = command("test", "test_odds.toml", "test_war.toml", cwd=tmp_path)
    assert done.returncode == 0 and "2 passed" in done.stdout
    (tmp_path / "hawk.lua").write_text(HAWK.replace("turn = 3", "turn = 99"))
    assert "2 failed" in command("test", "test_odds.toml", "test_war.toml", cwd=tmp_path).stdout
    shows(tab, "#odds", "Ask again")


def test_play(launch, browse, write, tmp_path):
    lands = star(("a1", "a", 900), ("a2", "a", 0), ("b1", "b", 5), ("b2", "b", 50), ("c1", "c", 9))
    lands["lands"]["a"]["gold"], lands["lands"]["b"]["capital"] = 500, "b2"
    lands["orders"] = [
        {"turn": 1, "land": "c", "order": "offer", "other": other, "kind": "pact"} for other in "ab"
    ]
    path = write("court.toml", lands | {"mods": [str(write("court.lua", COURT))]})
    studio = launch(path)
    tab, other_tab = browse(studio, "#tab=playing&land=a"), browse(studio, "#tab=playing")
    press(tab, "#take")
    told = "page.game.events.map((event) => event.text).join()"
    assert "C offers A" in tab.evaluate(told) and "C offers B" not in tab.evaluate(told)
    tab.check("#see-all")
    assert "C offers B" in tab.evaluate(told)

    press(tab, ".matter button:text-is('Accept')")
    click_on(tab, "a1")
    tab.click("#order-form button:text-is('Recruit')")
    tab.fill("#argument-troops", "20")
    tab.dblclick("#give")
    shows(tab, "#desk", "Recruit A1, troops 20")
    click_on(tab, "b1")
    tab.click("#order-form button:text-is('Declare war')")
    shows(tab, "#order-form output", "A declares war on B")
    press(tab, "#give")
    for troops in ("100", "600"):
        click_on(tab, "a1")
        click_on(tab, "b1")
        tab.keyboard.type(troops)
        tab.keyboard.press("Enter")
        shows(tab, "#desk", f"troops {troops}")
        if troops == "100":
            press(tab, "#undo")
    tab.dblclick("#end-turn")
    shows(tab, ".matter", f"Who follows {MARKUP}?")
    shows(other_tab, "#end-turn", "End turn 2")
    press(other_tab, ".matter button:text-is('The niece')")

    shows(tab, "#desk", "Decide heir, niece")
    tab.keyboard.press("o")
    tab.select_option("#order", "toast")
    tab.select_option("#argument-other", "c")
    tab.fill("#argument-cups", "12")
    shows(tab, "#order-form output", "Nine cups at most")
    tab.fill("#argument-cups", "3")
    press(tab, "#give")
    click_on(tab, "b2")
    tab.select_option("#argument-kind", "peace")
    click_on(tab, "b1")
    press(tab, "#give")
    tab.keyboard.press("e")
    shows(tab, "#end-turn", "End turn 3")

    game = Game(path)
    seat = game.seat("a", delegate=[])
    seat.order("accept", other="c", kind="pact")
    seat.order("recruit", province="a1", troops=20)
    seat.order("declare_war", other="b")
    seat.order("march", province="a1", to="b1", troops=600)
    game.run(1)
    seat.order("decide", decision="heir", option="niece")
    seat.order("toast", other="c", cups=3)
    seat.order("offer", other="b", kind="peace", provinces=["b1"])
    game.run(1)
    studio.kill()
    [save] = tmp_path.glob("*.autosave.json")
    shows(tab, "#gone", f"realpolitik studio {save.name}")
    assert (Game(save).events, Game(save).hash) == (game.events, game.hash)
    assert tab.locator("img").count() == 0

    before = save.read_bytes()
    tab = browse(launch(save.name))
    shows(tab, "#end-turn", "End turn 3")
    press(tab, "#undo")
    shows(tab, "#desk", "Toast C, cups 3")
    write("court.lua", COURT.replace("world.turn == 1", "world.turn % 4 == 1"))
    shows(tab, "#replayed", "The events are the same")
    tab.select_option("#speed", "15")
    tab.click("#play")
    shows(tab, "#end-turn", "End turn 6")
    at_turn(tab, 6)
    assert "Who follows" in tab.inner_text(".matter.ours")
    press(tab, "#hand-back")
    assert tab.is_visible("#take") and save.read_bytes() == before


def test_the_play_button_stops_for_a_player_at_an_attack_and_after_the_last_turn(
    launch, browse, hawks
):
    tab = browse(launch(hawks, "--player", "b"))
    tab.select_option("#speed", "15")
    tab.click("#play")
    shows(tab, ".matter.war", "Against A")
    tab.wait_for_selector("#play[aria-pressed=false]")
    assert tab.inner_text("#end-turn") == "End turn 4"
    tab.click("#play")
    at_turn(tab, 13)
    assert "wins" in tab.inner_text("#desk-top")


def test_a_land_of_the_world_is_played_by_keyboard_alone(launch, browse, tmp_path):
    tab = browse(launch("world", "--ai", "idle"))
    keys = tab.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(12):
            if tab.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            keys.press(key)
        pytest.fail(f"{selector} is out of the keyboard's reach")

    keys.press("Shift+P")
    tab_to("#taken", "Shift+Tab")
    keys.type("Chile")
    tab_to("#take")
    keys.press("Enter")
    tab.wait_for_selector("body:not(.busy) #end-turn")
    keys.press("o")
    keys.type("Gift")
    tab_to("#argument-other")
    keys.type("Brazil")
    tab_to("#argument-gold")
    keys.type("7")
    keys.press("Enter")
    shows(tab, "body:not(.busy) #desk", "Gift Brazil, gold 7")
    keys.press("e")
    shows(tab, "#end-turn", "End turn 2")
    [gift] = of_type(Game(*tmp_path.glob("*.autosave.json")), "gift_sent")
    assert (gift.land, gift.other, gift.gold) == ("chile", "brazil", 7)
