"""The replay in a real browser. Colours are read back from the pixels of the map."""

import pytest

from helpers import chain, command, of_type, relations, star
from realpolitik import Game
from realpolitik.game.sentences import sentence
from realpolitik.report.pages import replay

MARKUP = "</script><img src=x onerror=alert(1)>"
TURNS = 45

# The commonest colour inside each province, once the map is drawn with no names over it.
COLOURS = """() => {
  const { geography, game, map: { canvas, camera } } = window.page;
  const { pen } = window.page.map;
  pen.fillText = pen.strokeText = () => {};
  window.page.map.draw();
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return Object.fromEntries(geography.ground.map((place) => {
    const [left, top] = camera.toScreen([place.box.left, place.box.top]).map(Math.round);
    const [right, bottom] = camera.toScreen([place.box.right, place.box.bottom]);
    const step = Math.ceil((right - left) / 24), counts = new Map();
    for (let x = left; x < right; x += step) for (let y = top; y < bottom; y += step) {
      const spot = camera.toMap([x + 0.5, y + 0.5]), at = (y * canvas.width + x) * 4;
      if (!geography.probe.isPointInPath(place.path, ...spot, "evenodd")) continue;
      const colour = data.slice(at, at + 3).join(", ");
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    const [colour, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
    return [game.provinces[place.number].id, count >= 16 ? `rgb(${colour})` : null];
  }));
}"""
SWATCHES = """(nodes) => nodes.map((it) => [it.parentNode.textContent, it.style.backgroundColor])"""
WHERE = """(id) => {
  const { geography, game, map } = window.page;
  const { left, top } = map.canvas.getBoundingClientRect();
  const { number } = game.provinces.find((it) => it?.id === id);
  const [x, y] = map.camera.toScreen(geography.places[number].point);
  return [left + x, top + y];
}"""


def colours(tab):
    """The commonest colour of each province that is large enough to tell."""
    return {province: colour for province, colour in tab.evaluate(COLOURS).items() if colour}


def swatches(tab, within):
    return dict(tab.eval_on_selector_all(f"{within} .swatch", SWATCHES))


def where(tab, province):
    tab.evaluate("new Promise(requestAnimationFrame)")
    return tab.evaluate(WHERE, province)


def turn(tab):
    return int(tab.input_value("#scrubber"))


def listed(tab, within="#events"):
    rows = f"{within} .event"
    return tab.eval_on_selector_all(rows, "(rows) => rows.map((it) => Number(it.dataset.event))")


def assert_shows_owners(tab, game):
    tab.click("[data-tab=standings]")
    key, seen = swatches(tab, "#standings tbody"), colours(tab)
    assert set(key) == {land.name for land in game.lands.values() if land.alive}
    assert len(seen) > 0.75 * sum(not it.sea for it in game.provinces.values())
    # An occupied province is striped.
    seen = {
        id: it
        for id, it in seen.items()
        if game.provinces[id].sovereign == game.provinces[id].owner
    }
    assert seen == {it: key[game.lands[game.provinces[it].owner].name] for it in seen}


@pytest.fixture(scope="module")
def europe(tmp_path_factory):
    path = tmp_path_factory.mktemp("europe") / "europe.html"
    done = command("run", "europe", "--seed", 3, "--turns", TURNS, "--html", path)
    assert (done.returncode, done.stderr) == (0, "")
    return path


@pytest.fixture(scope="module")
def played():
    return Game("europe", seed=3).run(TURNS)


@pytest.fixture
def treaties(start):
    armies = {"b": 0, "c": 0, "d": 0, "e": 90, "f": 9000, "g": 9000}
    entries = [(f"{land}1", land, army) for land, army in armies.items()]
    pairs = relations(war="a-b", alliance="a-c e-f", pact="a-d")
    return start(star(("a1", "a", 9000), *entries, relations=pairs))


def test_the_owners_shown_at_a_turn_are_the_engines(visit, europe):
    tab, game, earlier = visit(europe), Game("europe", seed=3), None
    for stop in (0, 37, TURNS):
        game.run(stop - game.turn)
        tab.fill("#scrubber", str(stop))
        assert_shows_owners(tab, game)
        assert colours(tab) != earlier
        earlier = colours(tab)
    tab.fill("#scrubber", "12")
    assert_shows_owners(tab, Game("europe", seed=3).run(12))


def test_keys_and_buttons_move_through_time_and_the_address_follows(visit, europe, played):
    tab = visit(europe, "#turn=20")
    assert tab.inner_text("#turn") == "Turn 20"
    wars = sorted({event.turn for event in of_type(played, "war_declared") if not event.ally})
    assert tab.locator("#war-marks .declared").count() == len(wars)
    for key, reached in (
        *(("ArrowRight", 21), ("PageDown", 31), ("ArrowLeft", 30), ("End", TURNS)),
        *(("ArrowRight", TURNS), ("[", max(it for it in wars if it < TURNS))),
        *(("Home", 0), ("]", wars[0])),
    ):
        tab.keyboard.press(key)
        assert turn(tab) == reached, key
    for button in ("#forward", "#forward", "#back", "[data-view=army]"):
        tab.click(button)
    tab.wait_for_url(f"**#turn={wars[0] + 1}&view=army")
    tab.reload()
    tab.wait_for_selector("[data-view=army][aria-pressed=true]")
    assert turn(tab) == wars[0] + 1
    tab.evaluate("location.hash = 'turn=1e99&view=constructor&land=nowhere&event=-4&kind=x'")
    tab.wait_for_url(f"**#turn={TURNS}")


def test_it_plays_to_the_end_and_can_be_paused(watch):
    tab = watch(Game("duel").run(60), "#turn=56")
    tab.select_option("#speed", "15")
    tab.click("#play")
    tab.wait_for_url("**#turn=60")
    assert tab.get_attribute("#play", "aria-pressed") == "false"
    tab.select_option("#speed", "4")
    tab.keyboard.press("Space")
    tab.wait_for_function("[...Array(40).keys()].slice(1).includes(+scrubber.value)")
    tab.keyboard.press("Space")
    stopped = turn(tab)
    tab.wait_for_timeout(600)
    assert turn(tab) == stopped < 60


def test_zoom_and_pan(visit, europe, played):
    tab = visit(europe)
    west, east = (played.lands[land].capital for land in ("france", "poland"))

    def gap():
        return where(tab, east)[0] - where(tab, west)[0]

    home, whole = where(tab, west), gap()
    assert whole > 0
    tab.mouse.move(*home)
    tab.mouse.wheel(0, -300)
    tab.wait_for_function("page.map.camera.zoom > 1")
    assert gap() > 1.5 * whole
    assert where(tab, west) == pytest.approx(home, abs=2)
    tab.mouse.down()
    tab.mouse.move(home[0] + 60, home[1] - 40, steps=3)
    tab.mouse.up()
    assert where(tab, west) == pytest.approx([home[0] + 60, home[1] - 40], abs=3)
    assert tab.is_hidden("#dossier-tab")
    tab.click("#zoom-fit")
    assert where(tab, west) == home
    tab.keyboard.press("+")
    assert gap() > whole
    tab.click("#zoom-out")
    assert gap() == pytest.approx(whole)


def test_zooming_keeps_the_chosen_land_in_sight(visit, europe, played):
    tab = visit(europe, "#land=portugal")
    for _ in range(4):
        tab.keyboard.press("+")
    (x, y), box = where(tab, played.lands["portugal"].home), tab.locator("#map").bounding_box()
    assert tab.evaluate("page.camera.zoom") > 5
    assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def test_after_a_battle_of_a_wars_story_the_map_shows_the_war_again(watch, start):
    row = [(f"a{at}", "a", 900) for at in range(20)] + [(f"b{at}", "b", 5) for at in range(20)]
    orders = ["1 a declare_war other=b", "2 a march province=a19 to=b0 troops=900"]
    tab = watch(start(chain(*row), orders=orders).run(3), "#war=1")
    in_sight = "page.geography.ground.filter((it) => page.camera.sees(it.point)).length"
    tab.click("#war-battles .event")
    near = tab.evaluate(in_sight)
    tab.click("#war-crisis .event")
    assert tab.evaluate(in_sight) > near
    capitals = (
        "page.game.lands.filter(Boolean).map((it) => page.geography.places[it.capital.at(0)])"
    )
    assert tab.evaluate(f"{capitals}.every((it) => page.camera.sees(it.point))")


def test_views_by_relation_alliance_and_army(watch, treaties):
    tab = watch(treaties.run(1), "#view=relation&land=a")
    key, seen = swatches(tab, "#legend"), colours(tab)
    meant = ["A", "War", "Alliance", "Pact", "Neutral"]
    assert [seen[f"{land}1"] for land in "abcde"] == [key[it] for it in meant]
    assert len({key[it] for it in meant}) == len(meant)

    tab.keyboard.press("2")
    key, seen = swatches(tab, "#legend"), colours(tab)
    assert seen["a1"] == seen["c1"] != seen["e1"] == seen["f1"] != key["No ally"]
    assert seen["b1"] == seen["g1"] == key["No ally"]

    tab.click("[data-view=army]")
    scale, seen = list(swatches(tab, "#legend").values()), colours(tab)
    empty, few, many = (scale.index(seen[it]) for it in ("b1", "e1", "a1"))
    assert 0 == empty < few < many == len(scale) - 1


def test_a_march_over_one_border_and_its_battle_are_drawn(watch, start):
    scenario = chain(("a1", "a", 900), ("b1", "b", 5000), relations=relations(war="a-b"))
    tab = watch(start(scenario, orders=["2 a march province=a1 to=b1 troops=700"]).run(3))
    pixel = """([x, y]) => {
      const { canvas, pen } = page.map, { left, top } = canvas.getBoundingClientRect();
      return [...pen.getImageData(x - left, y - top, 1, 1).data].slice(0, 3);
    }"""
    tab.keyboard.press("ArrowRight")
    quiet = tab.locator("#map").screenshot()
    west, east = where(tab, "a1"), where(tab, "b1")
    clip = {"x": (2 * west[0] + east[0]) / 3, "y": west[1] - 60, "width": 20, "height": 120}
    on_the_way = tab.screenshot(clip=clip)
    tab.keyboard.press("ArrowRight")
    assert tab.screenshot(clip=clip) != on_the_way
    x, y = east
    red, green, blue = tab.evaluate(pixel, [x, y])
    assert red > 3 * max(green, blue)
    tab.mouse.move(x, y)
    assert "A attacks B in B1, 700 against 5,000" in tab.inner_text("#tooltip")
    assert "700 troops of A march here from A1" in tab.inner_text("#tooltip")
    tab.mouse.move(0, 0)
    tab.keyboard.press("ArrowRight")
    assert tab.locator("#map").screenshot() == quiet


def test_the_chronicle_is_filtered_by_land_and_kind(visit, europe, played):
    tab, wars = visit(europe, "#turn=40"), of_type(played, "war_declared")
    tab.select_option("#kind-filter", "war_declared")
    assert listed(tab) == [event.id for event in wars]
    land = wars[0].land
    tab.select_option("#land-filter", label=played.lands[land].name)
    assert listed(tab) == [it.id for it in wars if land in (it.land, it.other, it.ally)]
    tab.select_option("#land-filter", label="All lands")
    tab.select_option("#kind-filter", label="All events")
    before = listed(tab)
    tab.click(".more >> nth=0")
    after = listed(tab)
    assert after[0] < before[0] and after == list(range(after[0], before[-1] + 1))


def test_an_event_leads_to_its_turn_its_place_and_its_causes(visit, europe, played):
    event = next(it for it in of_type(played, "province_captured") if it.cause)
    causes = [event]
    while causes[0].cause:
        causes.insert(0, played.events[causes[0].cause - 1])
    tab = visit(europe, "#kind=province_captured")
    tab.click(f'#events [data-event="{event.id}"]')
    assert turn(tab) == event.turn
    assert listed(tab, "#chain") == [it.id for it in causes]
    assert sentence(played, causes[0]) in tab.inner_text("#chain")
    box = tab.locator("#map").bounding_box()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert where(tab, event.province) == pytest.approx(middle, abs=50)
    tab.click("#chain .event >> nth=0")
    assert turn(tab) == causes[0].turn
    tab.keyboard.press("Escape")
    assert tab.is_hidden("#causes")


def test_a_click_on_a_land_shows_its_plan_treaties_and_charts(watch):
    game = Game("ultimatum")
    while not of_type(game, "war_declared"):
        game.run(1)
    war, plan = game.turn, of_type(game, "strategy_changed")[-1]
    tab = watch(game.run(5), f"#turn={war}")
    tab.mouse.click(*where(tab, "boreholm"))
    told = tab.text_content("#dossier")
    assert sentence(game, plan) in told
    score = Game("ultimatum").run(war).wars[0].score
    assert f"At war withAriawar score {score:+}, since turn {war}" in told
    assert tab.locator("#dossier .chart polyline").count() == 3
    tab.click("#dossier .chart >> nth=0", position={"x": 5, "y": 30})
    assert turn(tab) == 0
    assert "At war" not in tab.text_content("#dossier")


def test_opinions_are_shown_with_their_reasons(watch, start):
    orders = ["1 b gift other=a gold=60", "2 b declare_war other=a", "2 c guarantee other=d"]
    entries = [
        ("a1", "a", 0),
        ("b1", "b", 0),
        ("d1", "d", 0),
        ("c1", "c", 9),
    ]
    scenario = chain(*entries)
    scenario["provinces"]["c1"]["richness"] = 9
    game = start(scenario, orders=orders).run(5)
    terms, reputation = [*game.lands["a"].opinions["b"].items()], game.lands["b"].reputation
    assert len(terms) == 2 and reputation
    terms.sort(key=lambda term: -abs(term[1]))
    tab = watch(game.run(9), "#turn=5&land=a")
    assert tab.inner_text(".opinion b") == f"{sum(value for _, value in terms):+}"
    assert tab.inner_text(".reasons") == ", ".join(f"{a.replace('_', ' ')} {b:+}" for a, b in terms)
    tab.click(".opinion .land")
    assert f"reputation {reputation:+}" in tab.inner_text("#dossier")
    tab.evaluate("location.hash = 'turn=5&land=d'")
    tab.wait_for_selector("#dossier h2:text-is('D')")
    assert "Guaranteed byC" in tab.text_content("#dossier")


def test_a_war_shows_its_score_for_each_side_and_the_weariness(start, watch):
    orders = ["1 b declare_war other=a", "2 b march province=b1 to=a2 troops=50"]
    scenario = chain(("a1", "a", 0), ("a2", "a", 20), ("b1", "b", 50))
    scenario["provinces"]["a2"]["richness"] = 2
    game = start(scenario, orders=orders).run(3)
    [war], weariness = game.wars, game.lands["a"].weariness
    assert war.score and weariness
    tab = watch(game, "#turn=3&land=a")
    assert f"war score {-war.score:+}," in tab.inner_text("#dossier")
    assert f"weariness {weariness}" in tab.inner_text("#dossier")
    tab.evaluate("location.hash = 'turn=3&land=b'")
    tab.wait_for_selector("#dossier h2:text-is('B')")
    assert f"war score {war.score:+}," in tab.inner_text("#dossier")


def test_the_table_has_the_engines_figures(watch):
    game = Game("duel").run(9)
    tab = watch(game.fork().run(5), "#turn=9")
    tab.click("[data-tab=standings]")
    cells = tab.locator("#standings tr", has_text="Borea").locator("td[title]").all()
    figures = [game.lands["borea"].standing()[it] for it in ("score", "provinces", "army", "gold")]
    assert [cell.get_attribute("title") for cell in cells] == [f"{it:,}" for it in figures]


def test_a_resumed_save_shows_its_whole_history(visit, tmp_path):
    Game("ultimatum").run(10).save(tmp_path / "save.json")
    done = command("run", "save.json", "--html", "all.html", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    tab = visit(tmp_path / "all.html")
    assert_shows_owners(tab, Game("ultimatum"))
    tab.keyboard.press("End")
    assert_shows_owners(tab, Game("ultimatum").run())


def test_names_are_plain_text(watch, start):
    scenario = chain(("a1", "a", 900), ("b1", "b", 0), name=MARKUP, first_turn=1914)
    scenario["lands"]["a"]["name"] = scenario["provinces"]["a1"]["name"] = MARKUP
    scenario["lands"]["b"]["name"] = "\x1b[31m[bold]B<!--"
    tab = watch(start(scenario, orders=["1914 a declare_war other=b"]).run(1))
    assert tab.title() == f"{MARKUP}, seed 1"
    tab.click(".event")
    assert tab.inner_text("#turn") == "Turn 1914"
    assert f"{MARKUP} declares war on \\x1b[31m[bold]B<!--." in tab.inner_text("#causes")
    for step in ("[data-view=relation]", "[data-tab=standings]"):
        tab.click(step)
    tab.mouse.click(*where(tab, "a1"))
    for part in ("h1", "#dossier h2", "#tooltip", "#legend", "#standings", "#land-filter"):
        assert MARKUP in tab.text_content(part)
    assert tab.locator("img").count() == 0


def test_a_phone_shows_every_part_and_takes_a_tap(visit, europe, played):
    tab = visit(europe, viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    for part in ("#map", "#scrubber", "#views", "#events"):
        box = tab.locator(part).bounding_box()
        assert box["width"] > 100 and box["height"] > 20
        assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 700
    tab.touchscreen.tap(*where(tab, played.scenario.lands["spain"].capital))
    assert tab.inner_text("#dossier h2") == "Spain"


def test_a_single_province_and_no_turn(watch, start):
    game = start(chain(("a1", "a", 0)))
    tab = watch(game)
    for key in ("Space", "End", "2", "3", "4", "]", "1"):
        tab.keyboard.press(key)
    assert_shows_owners(tab, game)


def test_the_world_is_drawn(visit, tmp_path):
    game = Game("world", ai="idle")
    replay.write(game, tmp_path / "world.html")
    tab = visit(tmp_path / "world.html")
    (left, high), (right, low) = (
        where(tab, game.lands[land].capital) for land in ("mexico", "australia")
    )
    assert left < right and high < low
    tab.mouse.click(*where(tab, game.lands["australia"].capital))
    assert tab.inner_text("#dossier h2") == "Australia"

    tab.keyboard.press("+")
    tab.keyboard.press("+")
    smallest = """() => page.geography.ground
      .filter(({ number }) => page.map.scene.owners[number]).sort((a, b) => a.area - b.area)
      .map(({ number }) => page.game.lands[page.map.scene.owners[number]])
      .find((land) => land.provinces.at(0) === 1).name"""
    tab.click("[data-tab=chronicle]")
    tab.select_option("#land-filter", label=tab.evaluate(smallest))
    assert tab.evaluate("page.camera.sees(page.camera.toMap(page.map.scene.rings[0].point))")
    assert tab.evaluate("page.map.scene.named.has(page.state.land)")


def test_every_land_of_europe_is_named(visit, europe, played):
    tab = visit(europe, viewport={"width": 1400, "height": 900})
    assert tab.evaluate("page.map.scene.named.size") == len(played.scenario.lands)


def test_a_land_is_named_at_home_although_it_has_a_larger_island(watch):
    tab = watch(Game("europe-1914"))
    gaps = """() => {
      const { game, geography, camera, map } = page, gaps = [];
      const { capital } = game.lands.find((it) => it?.id === "denmark");
      const [x, y] = camera.toScreen(geography.places[capital.at(0)].point);
      map.pen.fillText = (text, u, v) => text === "Denmark" && gaps.push(Math.hypot(u - x, v - y));
      map.draw();
      return gaps;
    }"""
    assert min(tab.evaluate(gaps)) < 60
