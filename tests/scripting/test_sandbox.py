import gc
import weakref

import pytest

from helpers import command, process
from realpolitik import Game, Limits, ModError

SMALL = Limits(instructions=2_000_000, memory_mb=128)


def in_turn(code):
    return f'mod.ai("probe", {{ turn = function(me)\n{code}\nend }})'


def failure(start, code):
    game = start(lua=in_turn(code), ai={"borea": "probe"}, seed=7, limits=SMALL)
    with pytest.raises(ModError) as caught:
        game.run(1)
    return caught.value


FOREVER = "while true do end"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (FOREVER, "limit instructions"),
        (f"while true do pcall(function() {FOREVER} end) end", "limit instructions"),
        (f"pcall(function() {FOREVER} end)", "limit instructions"),
        (f"xpcall(error, function() {FOREVER} end)", "limit instructions"),
        (f"xpcall(function() {FOREVER} end, function() {FOREVER} end)", "limit instructions"),
        (
            "pcall(function() local _ <close> = setmetatable({}, { __close = function() "
            f"{FOREVER} end }}) {FOREVER} end)",
            "limit instructions",
        ),
        ("table.sort({ 1, 2 }, function() " + FOREVER + " end)", "limit instructions"),
        ('string.rep("", 2^40)', "limit instructions"),
        ('local _ = (""):rep(1 << 40)', "limit instructions"),
        ("table.move({}, 1, 2^50, 1)", "limit instructions"),
        (
            "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 0)",
            "limit",
        ),
        ('while true do me:can("gift", "aria", 1) end', "limit instructions"),
        (f"coroutine.wrap(function() {FOREVER} end)()", "'coroutine' is not available"),
        (f"setmetatable({{}}, {{ __gc = function() {FOREVER} end }})", "__gc and __mode"),
        ('local s = "x" while true do s = s .. s end', "limit memory_mb"),
        ('pcall(function() local s = "x" while true do s = s .. s end end)', "limit memory_mb"),
        ("local function f() return 1 + f() end f()", "recursion"),
        ('local function f() ("x"):gsub(".", f) end f()', "recursion"),
        ('io.open("x", "w")', "'io' is not available"),
        ('os.execute("true")', "'os' is not available"),
        ("debug.sethook()", "'debug' is not available"),
        ('package.loadlib("c", "*")', "'package' is not available"),
        ('python.eval("1")', "'python' is not available"),
        ('load("return 1")()', "'load' is not available"),
        ("string.dump(print)", "dump"),
        ('("").dump(print)', "dump"),
        ('require "os"', "no module 'os'"),
        ('require "guard"', "no module 'guard'"),
        ('require "../../probe"', "no module"),
        ('getmetatable("").__index.len = nil', "boolean"),
        ("getmetatable(me).__index.gold = 1", "boolean"),
        ("setmetatable(me, {})", "protected"),
        ("me.gold = 1e9", "cannot set 'gold': land is read-only"),
        ('rawset(me, "gold", 1)', "read-only"),
        ("me.capital.buildings.fort = 1", "read-only"),
        ("world.rules.upkeep = 0", "read-only"),
        ("world.technologies.drill.modifiers.attack = 900", "read-only"),
        ("world.lands[1] = me", "read-only"),
        ("table.sort(me.provinces, function() return false end)", "copy it first"),
        ("table.insert(me.neighbours, me)", "read-only"),
        ("counter = 1", "globals are frozen"),
        ('rawset(_G, "counter", 1)', "globals are frozen"),
        ("math.floor = nil", "libraries are frozen"),
        ('string.format("%p", me)', "address"),
        ("print(me.armies)", "land has no field 'armies'; did you mean 'army'?"),
        ("print(wrold.turn)", "'wrold' is not defined; did you mean 'world'?"),
        ("for _ in pairs { [{}] = 1 } do end", "no lasting order"),
        ('me:gift("aria", 1.5)', "whole number"),
        ('me:gift("arya", 1)', "did you mean 'aria'"),
        ("me:declare_war(me.capital)", "must be a land"),
        ('me:demand("aria", "pay_gold", { glod = 1 })', "did you mean 'gold'"),
        ('me.gift("aria", 1)', "colon"),
        ('world.land("aria"):gift(me, 1)', "cannot give orders for Aria"),
        ("world.edit { land = me, gold = 5 }", "only in a mod.on handler"),
        ('mod.emit("war_declared", { land = me })', "only the engine"),
        ('mod.on("turn_end", print)', "only while the mod loads"),
        ("error({})", "a table"),
        ('error("\\255")', "\ufffd"),
    ],
)
def test_each_hang_and_way_out_ends_in_an_error_that_says_where(start, code, message):
    error = failure(start, code)
    assert message in error.message
    assert (error.mod, error.file, error.line) == ("probe", "probe.lua", 2)
    assert (error.land, error.turn, error.seed) == ("borea", 1, 7)
    assert all(frame.startswith("probe.lua:") for frame in error.traceback)


def test_a_computed_mode_cannot_be_added_to_a_metatable_in_use(start):
    code = 'local m = {} setmetatable({}, m) m["__" .. "mode"] = "k"'
    assert "__mode" in failure(start, code).message


@pytest.mark.parametrize(
    "call", ["world.marches", 'me:gift("aria", 1e9)', "me:route(me.capital, 'ardent')"]
)
def test_the_host_is_safe_to_call_with_memory_all_but_full(start, call):
    code = f'local t = {{}} for i = 1, 1e9 do t[i] = ("x"):rep(300) .. i; local _ = {call} end'
    game = start(lua=in_turn(code), ai="probe", limits=Limits(memory_mb=1))
    with pytest.raises(ModError, match="limit memory_mb"):
        game.run(1)


@pytest.mark.parametrize("emits", [1, 2])
def test_handlers_cannot_feed_each_other_for_ever(start, emits):
    lua = f"""mod.event("echo")
    local function shout() for _ = 1, {emits} * {emits} * {emits} do mod.emit("echo") end end
    mod.on("turn_start", shout) mod.on("echo", shout)"""
    with pytest.raises(ModError, match="without end"):
        start(lua=lua).run(1)


def test_one_string_stored_many_times_cannot_blow_up_a_save(start):
    lua = 'local big = ("x"):rep(1 << 20) for at = 1, 1e5 do mod.storage[at] = big end'
    with pytest.raises(ModError, match="limit memory_mb"):
        start(lua=lua, limits=SMALL).fork()


def test_a_game_whose_mod_failed_will_not_go_on_or_be_saved(start, tmp_path):
    game = start(lua=in_turn('if world.turn == 3 then error("boom") end'), ai="probe")
    with pytest.raises(ModError, match="boom"):
        game.run(5)
    assert game.turn == 2
    for attempt in (game.run, game.fork, lambda: game.save(tmp_path / "half.json")):
        with pytest.raises(ModError, match="half-way"):
            attempt()
    assert not (tmp_path / "half.json").exists()


def test_one_mod_cannot_change_the_globals_or_libraries_of_another(start, write):
    meddler = write("meddler.lua", "shared = 1; math.floor = nil; string.upper = nil")
    lua = """assert(math.floor(1.5) == 1 and ("a"):upper() == "A")
    assert(not pcall(function() return shared end))"""
    assert start(lua=lua, mods=[meddler]).run(30).turn == 30


def test_the_error_gives_a_command_that_repeats_it(write, tmp_path):
    write("hawk/init.lua", 'local helper = require "helper"\n' + in_turn("helper.look(me)"))
    write(
        "hawk/helper.lua",
        "return { look = function(me)\n  if world.turn == 4 then print(me.armies) end\nend }",
    )
    first = command(
        "run", "duel", "--mod", "hawk", "--ai", "borea=probe", "--seed", 7, cwd=tmp_path
    )
    assert (first.returncode, first.stdout) == (3, "")
    assert first.stderr.splitlines() == [
        "hawk/helper.lua:2: land has no field 'armies'; did you mean 'army'?",
        "  while Borea was deciding, mod hawk, turn 4, seed 7",
        "  traceback:",
        "    hawk/helper.lua:2 in look",
        "    hawk/init.lua:3 in turn",
        "  to see it again: realpolitik run duel --mod hawk --ai borea=probe --seed 7 --turns 4",
    ]
    again = command(*first.stderr.split("again: realpolitik ")[1].split(), cwd=tmp_path)
    assert (again.returncode, again.stderr) == (3, first.stderr)


@pytest.mark.parametrize(("wrap", "exit_code"), [(in_turn, 3), (lambda code: f"\n{code}", 2)])
def test_the_watchdog_ends_a_pattern_that_backtracks(write, tmp_path, wrap, exit_code):
    write("probe.lua", wrap('string.find(("a"):rep(3000), ".-.-.-.-.-.-b")'))
    words = ("--mod", "probe.lua", "--ai", "probe", "--limit", "seconds=1", "--save", "out.json")
    done = process("run", "duel", *words, cwd=tmp_path)
    assert done.returncode == exit_code
    assert done.stderr.startswith("probe.lua:2: this ran too long")
    assert [path.name for path in tmp_path.iterdir()] == ["probe.lua"]


def test_a_dropped_game_frees_its_lua_state_at_once():
    gc.disable()
    try:
        game = Game("duel").run(3)
        game.evaluate("1")
        runtime = weakref.ref(game.simulation.scripts.runtime)
        del game
        assert runtime() is None
    finally:
        gc.enable()
