import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, ModError, ScenarioError
from realpolitik.rules import built_in
from realpolitik.scripting import api


@pytest.fixture
def folder_mod(write):
    def folder_mod(name, lua="", depends=()):
        write(f"{name}/mod.toml", {"name": name, "version": "1", "depends": list(depends)})
        return write(f"{name}/init.lua", lua).parent

    return folder_mod


def test_mods_load_and_hear_of_events_as_listed_with_dependencies_first(folder_mod):
    lua = 'mod.on("turn_end", function() print(mod.name) end)'
    mods = [folder_mod("zeta", lua, ["mid"]), folder_mod("alpha", lua), folder_mod("mid", lua)]
    printed = []
    Game("duel", mods=mods, output=printed.append).run(1)
    assert printed == ["mid", "zeta", "alpha"]


def test_a_cycle_and_a_missing_dependency_are_named(folder_mod):
    with pytest.raises(ScenarioError, match="cycle: a needs b needs a"):
        Game("duel", mods=[folder_mod("a", depends=["b"]), folder_mod("b", depends=["a"])])
    with pytest.raises(ScenarioError, match=r"mod.toml: depends: c depends on 'clasic'.*'classic'"):
        Game("duel", mods=[folder_mod("c", depends=["clasic"])])


def test_require_reaches_only_own_files_dependencies_and_bundled_mods(folder_mod, write):
    library = folder_mod("library", "return { answer = 42 }")
    write("library/deep/part.lua", "return 7")
    lua = 'assert(require("library").answer * require "library.deep.part" == 294)'
    Game("duel", mods=[folder_mod("friend", lua, ["library"]), library])
    with pytest.raises(ModError, match=r'add depends = \["library"\]'):
        Game("duel", mods=[library, folder_mod("stranger", lua)])


def test_a_link_does_not_bring_an_outside_file_into_a_mod(folder_mod, write, link):
    mod = folder_mod("linked", 'require "secret"')
    link(mod / "secret.lua", write("elsewhere.lua", "return 1"))
    with pytest.raises(ModError, match="no module 'secret'"):
        Game("duel", mods=[mod])


@pytest.mark.filterwarnings("ignore:.*is not Unicode")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_mod_saved_on_windows_loads_with_true_line_numbers(tmp_path, encoding):
    path = tmp_path / "Mes modèles" / "très fâché.lua"
    path.parent.mkdir()
    path.write_bytes(
        '-- é\r\n\r\nmod.on("turn_end", function()\r\n  error("à")\r\nend)'.encode(encoding)
    )
    with pytest.raises(ModError) as caught:
        Game("duel", mods=[path]).run(1)
    assert (caught.value.file, caught.value.line, caught.value.message) == (
        "très fâché.lua",
        4,
        "à",
    )


def test_later_wins_and_every_mod_reads_the_final_value(write, start):
    owner = write("owner.lua", "local s = mod.settings { a = 0, b = 0, c = 0, d = 0, e = 0 }\n"
                  "mod.storage.seen = { s.a, s.b, s.c, s.d, s.e }")  # fmt: skip

    def setter(name, keys, value):
        return str(write(name, "\n".join(f'mod.set("owner.{key}", {value})' for key in keys)))

    scenario = {
        "extends": "duel",
        "mods": [setter("early.lua", "bcde", 1), str(owner)],
        "set": {"owner": {"c": 2, "d": 2}, "owner.e": 2},
    }
    game = start(scenario, mods=[setter("late.lua", "de", 3)], settings={"owner.e": 4})
    assert game.evaluate('storage("owner").seen') == [0, 1, 2, 3, 4]
    history = [it.source.rpartition("/")[2] for it in game.settings["owner.e"].history]
    assert history[:2] + history[3:] == ["owner's default", "early.lua:4", "late.lua:2", "--set"]
    assert history[2].startswith("scenario.toml:")


def test_a_mod_can_set_keys_of_the_scenario(start):
    game = start(lua='mod.set("rules.truce_turns", 3) mod.set("lands.aria.gold", 7)')
    assert (game.evaluate("world.rules.truce_turns"), game.lands["aria"].gold) == (3, 7)


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        (
            'mod.set("classic.standard.peace.envvy", 0)',
            "did you mean 'classic.standard.peace.envy'",
        ),
        ('mod.set("clasic.near", 0)', "did you mean 'classic.near'"),
        ('mod.set("classic.near", "far")', "expected a number"),
        ('mod.set("rules.truce_trns", 1)', "did you mean 'truce_turns'"),
        ('mod.on("war_declard", print)', "did you mean 'war_declared'"),
        ('mod.ai("x", { trun = print })', "did you mean 'turn'"),
        ('mod.ai("classic", { turn = print })', "already declared"),
        ('mod.event("land_founded")', "by the engine; rename it .* to 'probe_land_founded'"),
        ('mod.event("land_turn")', "already declared, by the engine"),
        ('mod.depends "trade" mod.order("embargo", { act = print })', "by trade .* the mod probe"),
        ('mod.event("x", { text = "{lnad}" })', "did you mean 'land'"),
        ('mod.event("x", { text = "{land.__class__}" })', "names no field"),
        ('mod.technology("x", { cost = 1, requires = { "x" } })', "requires itself"),
        ('mod.technology("x", { cost = 1, modifiers = { atack = 1 } })', "did you mean 'attack'"),
        ('mod:on("turn_end", print)', "with a dot"),
        ('mod.set("near", 1)', "did you mean 'classic.near'"),
        ("print(mod.settings { margin = 2 }.magrin)", "probe.magrin; did you mean 'margin'"),
        ("print(mod.settings { a = { b = 2 } }.a.zest)", "probe.a.zest; choose from b"),
        ("mod.settings { a = 1 } mod.settings { a = { b = 2 } }", "probe.a is declared twice"),
        ("mod.settings { a = { b = 2 } } mod.settings { a = 1 }", "probe.a is declared twice"),
        ("mod.setting {}", "did you mean 'settings'"),
        ("math.random()", "game_start"),
        ("local x = = 1", "unexpected symbol"),
    ],
)
def test_a_mistake_at_load_names_its_line(start, lua, message):
    with pytest.raises(ModError, match=message) as caught:
        start(lua=f"\n{lua}")
    assert (caught.value.file, caught.value.line, caught.value.turn) == ("probe.lua", 2, None)


def test_a_clash_with_a_bundled_mod_that_loads_later_says_to_rename_ones_own(write):
    own = write("own.lua", 'mod.event("embargo")')
    with pytest.raises(ModError, match=r"by own \(own.lua:1\); rename it throughout the mod own"):
        Game("duel", mods=[own, "trade"])


def test_a_namesake_of_the_toolkit_is_told_to_take_another_name(write):
    with pytest.raises(ModError, match="replaces the bundled mod toolkit; rename"):
        Game("duel", mods=[write("toolkit.lua", "")])


def test_rawget_asks_whether_a_setting_is_declared(start):
    lua = """
    local settings = mod.settings { a = 1, none = {} }
    for _ in ipairs(settings.none) do error("it is empty") end
    mod.storage.seen = { a = rawget(settings, "a"), b = rawget(settings, "b") }
    """
    assert start(lua=lua).evaluate('storage("probe").seen') == {"a": 1}


def test_bytecode_is_not_loaded(start):
    with pytest.raises(ModError, match="binary chunk"):
        start(lua="\x1bLuaT")


def test_an_order_shows_in_the_mirror_at_once_and_a_refusal_is_returned(start):
    lua = """mod.ai("probe", { turn = function(me)
      local gold = me.gold
      assert(me:recruit(me.capital, 1000 / 2) and me.gold == gold - 5 and me.capital.army == 8500)
      local ok, refusal = me:gift("borea", 1e6)
      assert(ok == false and refusal:find("costs 1,000,000"))
      assert(me:can("declare_war", "borea") and #me.enemies == 0)
      assert(me:declare_war("borea", "why not") and me.enemies[1].id == "borea")
      assert(me:march("ardent", "eastmark", 100) and world.marches[1].arrival == 2)
      local route, turns = me:route("ardent", "eastmark")
      assert(route[1].id == "westmark" and turns == 2 and not me:route("ardent", "boreholm"))
      assert(world.distance("ardent", "boreholm") == 3 and not world.crossing("ardent", "boreholm"))
      assert(me:price("mine", me.capital) == 15 and me:price("settle") == 64)
      assert(me.personality == nil and #me:approaches("borea") == 2)
      assert(me:nearest(5)[1].id == "borea")
    end })"""
    game = start(lua=lua, ai={"aria": "probe", "borea": "idle"}).run(1)
    assert [(it.type, it.reason) for it in game.events] == [("war_declared", "why not")]


def test_handlers_never_nest_and_run_after_the_ai_has_finished(start):
    lua = """mod.event("grudge", { fields = { size = "integer", where = "province" } })
    mod.ai("probe", { turn = function(me) me:declare_war("borea") print("ai done") end })
    mod.on("war_declared", function(event)
      mod.emit("grudge", { land = event.other, size = 3, where = "ardent", cause = event.id })
      print("handler done")
    end)
    mod.on("grudge", function(it)
      print(it.land.name, it.size, it.where.name, world.event(it.cause).type)
    end)"""
    printed = []
    game = start(lua=lua, ai={"aria": "probe", "borea": "idle"}, output=printed.append).run(1)
    assert printed == ["ai done", "handler done", "Borea\t3\tArdent\twar_declared"]
    assert game.events[1].as_dict().items() >= {"size": 3, "where": "ardent", "cause": 1}.items()


def test_a_handler_may_edit_within_the_laws_and_may_not_give_orders(start):
    scenario = chain(
        ("a1", "a", 5), ("a2", "a", 7), ("b1", "b", 0), relations=relations(pact="a-b")
    )
    lua = """mod.on("turn_start", function()
      assert(world.edit { province = "a2", owner = "b" } and world.province("a1").army == 12)
      assert(not world.can_edit { province = "a1", army = -1 })
      assert(not world.can_edit { land = "a", gold = -1 })
      assert(world.edit { province = "b1", owner = false, army = 9 })
    end)"""
    game = start(scenario, lua).run(1)
    assert (game.lands["b"].provinces, game.provinces["b1"].army) == (["a2"], 9)
    assert [it.kind for it in of_type(game, "province_captured")] == ["edit", "edit"]
    with pytest.raises(ModError, match="only in an AI's turn"):
        start(scenario, 'mod.on("turn_start", function() world.land("a"):gift("b", 1) end)').run(1)


def test_mods_add_technologies_and_institutions(start):
    lua = """mod.technology("sails", { cost = 2, requires = {}, modifiers = { income = 100 } })
    mod.institution("league", { requires = { "sails" }, modifiers = { income = 100 } })"""
    game = start(lua=lua, ai="idle", settings={"provinces.ardent.buildings.lab": 1, "rules.tax": 0})
    plain = game.lands["aria"].income
    game.order("aria", "research", technology="sails")
    game.run(1).order("aria", "adopt", institution="league")
    assert game.lands["aria"].income == 3 * plain
    assert game.fork().evaluate("world.institutions.league.requires[1]") == "sails"


@pytest.mark.parametrize(
    ("name", "sample"), [("mod", "mod"), ("world", "world"), ("land", "world.lands[1]")]
)
def test_everything_that_the_reference_declares_exists(start, name, sample):
    declared = api.CLASSES[name]
    lua = "".join(
        f'assert(type({sample}.{it}) == "function", "{it}")\n' for it in declared.functions
    )
    for field, (kind, _) in declared.fields.items():
        lua += f'assert({sample}.{field} ~= nil or {str(kind.endswith("?")).lower()}, "{field}")\n'
    start(lua=lua)


def test_no_field_hides_an_order(start):
    start(
        lua="".join(
            f'assert(type(world.lands[1].{it}) == "function")\n' for it in built_in.ruleset().orders
        )
    )


def test_the_reference_declares_everything_in_mod(start):
    printed = []
    start(lua="for key in pairs(mod) do print(key) end", output=printed.append)
    assert set(printed) == {*api.CLASSES["mod"].fields, *api.CLASSES["mod"].functions}
