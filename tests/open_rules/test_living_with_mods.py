import pytest

from helpers import of_type
from realpolitik import Game, GameWarning, ModError, ScenarioError
from realpolitik.report.sentences import sentence


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
def test_a_wrapped_ai_has_the_history_of_the_plain_one(start, ai):
    lua = f'mod.ai("kaiser", {{ turn = function(me) world.ai("{ai}").turn(me) end }})'
    plain, wrapped = Game("arena", ai=ai).run(40), start("arena", lua, ai="kaiser").run(20)
    assert wrapped.fork().run(20).events == plain.events
    assert plain.events


def test_wrapping_an_ai_that_does_not_exist_is_an_error(start):
    with pytest.raises(ModError, match=r"probe\.lua:1: .*did you mean 'strategist'"):
        start(lua='mod.on("land_turn", function(me) world.ai("stratgist").turn(me) end)').run(1)


def test_land_turn_gives_that_lands_orders_and_no_others(start, three):
    lua = 'mod.on("land_turn", function(me) if me.id == "a" then %s:gift("c", 10) end end)'
    assert start(three, lua % "me").run(2).lands["c"].gold == 120
    with pytest.raises(ModError, match="cannot give orders for B"):
        start(three, lua % 'world.land("b")').run(1)


@pytest.mark.parametrize("name", ["land_founded", "treaty_signed", "land_turn"])
def test_a_mods_own_event_wins_over_a_name_that_came_later(start, three, name):
    lua = f"""
    mod.on("{name}", function(event) table.insert(mod.storage, event.size) end)
    mod.event("{name}", {{ fields = {{ size = "integer" }}, text = "Size {{size}}" }})
    mod.on("turn_end", function() mod.emit("{name}", {{ size = 3 }}) end)
    """
    three["edits"] = [{"turn": 1, "new_land": {"id": "d", "provinces": ["a1"], "ai": "idle"}}]
    game = start(three, lua).run(1)
    assert game.evaluate('storage("probe")') == [3]
    assert sentence(game, game.events[-1]) == "Size 3"
    assert sentence(game, game.events[0]) == "D is founded in A1."
    assert game.events[0].type == (
        "engine.land_founded" if name == "land_founded" else "land_founded"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_mods_own_event_wins_over_a_bundled_mods(write, order):
    own = write("own.lua", 'mod.event("plague", { text = "Mine" })')
    game = Game("europe-1914", mods=[own, "plague"][::order], ai="idle").run(30)
    assert not of_type(game, "plague")
    assert of_type(game, "plague.plague")


def test_a_mods_own_order_wins_over_one_that_came_later(start, three):
    lua = 'mod.order("end_treaty", { act = function(me) world.edit { land = me, gold = 1 } end })'
    assert start(three, lua, orders=["1 a end_treaty"]).run(1).lands["a"].gold == 1


def test_an_event_that_lacks_a_field_of_its_sentence_warns(start):
    lua = 'mod.event("death", { text = "{land} dies in {province}" })\n'
    game = start(
        lua=lua + 'mod.on("turn_end", function() mod.emit("death", { land = "aria" }) end)'
    )
    with pytest.warns(GameWarning, match=r"probe\.lua:2: the event death lacks 'province'"):
        game.run(1)


@pytest.mark.parametrize("call", ['technology("drill", { cost = 1 })', 'institution("junta", {})'])
def test_two_mods_that_replace_one_thing_are_told_who_won(write, call):
    mods = [write(f"{name}.lua", f"mod.{call}") for name in ("one", "two")]
    Game("duel", mods=mods[:1])
    with pytest.warns(GameWarning, match=r"two\.lua:1: this .* wins over that of one\.lua:1"):
        Game("duel", mods=mods)


@pytest.fixture
def reopened(write, tmp_path):
    """Saves a game with one version of a mod, and gives a function that loads it with the next."""

    def reopened(old, new, **options):
        write("m/mod.toml", {"version": "1"})
        write("m/init.lua", old)
        Game("duel", mods=[tmp_path / "m"], **options).run(2).save(tmp_path / "s.json")
        write("m/mod.toml", {"version": "2"})
        write("m/init.lua", new)
        with pytest.warns(GameWarning) as caught:
            game = Game.load(tmp_path / "s.json")
        return game, "\n".join(str(it.message) for it in caught)

    return reopened


def test_migrate_runs_once_for_a_save_of_another_version(reopened, tmp_path):
    new = 'mod.migrate(function(old) mod.storage.n = mod.storage.n .. " after " .. old end)'
    game, _ = reopened('mod.on("turn_end", function() mod.storage.n = "kept" end)', new)
    game.fork().run(1).save(tmp_path / "again.json")
    assert Game.load(tmp_path / "again.json").evaluate('storage("m").n') == "kept after 1"


@pytest.mark.filterwarnings("ignore:.*passed over")
@pytest.mark.parametrize("new", ["mod.settings { pace = 1 }", 'mod.settings { speed = "slow" }'])
def test_a_save_opens_after_a_setting_that_it_overrode_has_changed(reopened, tmp_path, new):
    game, said = reopened("mod.settings { speed = 1 }", new, settings={"m.speed": 2})
    assert "s.json: it sets m.speed" in said
    assert "--set" not in said
    assert game.rewound().run(2).turn == game.fork().turn
    with pytest.raises(ScenarioError, match=r"m\.sped"):
        game.fork(settings={"m.sped": 3})


def test_a_save_opens_after_its_mechanics_have_gone(reopened):
    old = """
    mod.treaty("trade", { modifiers = { income = 5 } })
    mod.technology("sails", { cost = 1 })
    mod.field("land", "piety", { type = "integer" })
    """
    settings = {"lands.aria.technologies": ["sails"], "lands.aria.fields.piety": 3}
    orders = ["1 aria offer other=borea kind=trade", "1 borea accept other=aria kind=trade"]
    game, said = reopened(old, "", settings=settings, orders=orders, ai="idle")
    assert all(name in said for name in ("'sails'", "'trade'", "'piety'"))
    assert game.run(1).lands["aria"].modifiers["income"] == 0
