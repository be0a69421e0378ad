"""The ways of ordinary Lua libraries."""

import pytest

from realpolitik import Game, ModError

CLASSES = """
local function spread(class, name, method)
  class.methods[name] = method
  for child in pairs(class.children) do
    if rawget(child.own, name) == nil then spread(child, name, method) end
  end
end
return function(name, parent)
  local children = setmetatable({}, { __mode = "k" })
  local class = { name = name, methods = {}, own = {}, children = children }
  class.methods.__index = class.methods
  setmetatable(class, {
    __call = function() return setmetatable({}, class.methods) end,
    __newindex = function(_, key, method) class.own[key] = method spread(class, key, method) end,
  })
  if parent then parent.children[class] = true end
  return class
end
"""


def printed(write, files, turns=0):
    for name, text in files.items():
        folder = write(f"probe/{name}", text).parents[name.count("/")]
    lines = []
    Game("duel", mods=[folder], ai="idle", output=lines.append).run(turns)
    return lines


def test_a_class_system_passes_a_late_method_to_its_subclasses_in_their_order(write):
    lua = """local class = require "class"
    local Animal = class "Animal"
    for at = 1, 30 do class(at, Animal) end
    function Animal:speak() return "hm" end
    for child in pairs(Animal.children) do print(child.name .. child():speak()) end"""
    assert printed(write, {"class.lua": CLASSES, "init.lua": lua}) == [
        f"{at}hm" for at in range(1, 31)
    ]


@pytest.mark.parametrize(
    "weaken",
    [
        'setmetatable(t, { __mode = "v" })',
        'setmetatable(t, { ["__" .. "mode"] = "v" })',
        'local meta = {} setmetatable(t, meta) meta.__mode = "kv"',
        'setmetatable(t, t) rawset(t, "__mode", "v")',
    ],
)
def test_a_weak_table_stays_strong(write, weaken):
    lua = f"""local t = {{ {{}} }} {weaken}
    for _ = 1, 200 do local _ = ("x"):rep(1e5) end
    print(t[1])"""
    assert printed(write, {"init.lua": lua}) == ["table"]


def test_a_file_is_told_the_name_by_which_it_was_required(write):
    files = {
        "tree/init.lua": 'print((...)) return require(... .. ".nodes.leaf")',
        "tree/nodes/leaf.lua": 'print(...) require((...):match("(.-)[^.]+$") .. "node")',
        "tree/nodes/node.lua": "print((...))",
        "init.lua": 'print((...)) require(... .. ".tree")',
    }
    assert printed(write, files) == [
        "probe",
        "probe.tree",
        "probe.tree.nodes.leaf\tprobe/tree/nodes/leaf.lua",
        "probe.tree.nodes.node",
    ]


def test_a_string_method_belongs_to_the_mod_that_added_it(start, write):
    first = write("first.lua", 'function string.tag(s) return s .. 1 end return ("").tag')
    second = write("second.lua", 'assert(("a").tag == nil and string.tag == nil)')
    lua = """mod.depends "first"
    function string:tag() return self .. 2 end
    function string.format() error "the engine called this" end
    mod.on("turn_end", function()
      mod.storage.it = ("%s"):format(("a"):tag()) .. require "first" "b"
    end)"""
    game = start(lua=lua, mods=[first, second]).run(1)
    assert game.evaluate('{ storage("probe").it, ("").tag == nil }') == ["a2b1", True]


@pytest.mark.parametrize(
    "claim",
    [
        'rawget(_G, "print") == print and rawget(_G, "love") == nil',
        '(function() Mine = 1 return rawget(_G, "Mine") end)()',
        'rawget(string, "rep") == string.rep and rawget(world, "nothing") == nil',
        "rawlen(world.living) == 2 and rawget(world.living, 2) == world.living[2]",
        'rawget(world.lands[1], "gold") == world.lands[1].gold',
        "next { [{}] = 1, [{}] = 1, [print] = 1 } ~= nil and next {} == nil",
        "next { [{}] = 1, a = 1 } == 'a' and next { [{ n = 3 }] = 1 }.n == 3",
        "not pcall(function() return next { [{ n = 1 }] = 1, [{ n = 2 }] = 1 }.n end)",
        "(pairs {})({ b = 1, a = 1 }, 'a') == 'b'",
        "setmetatable({}, getmetatable(world.lands[1]))",
    ],
)
def test_raw_access_and_next_answer_as_lua_does(start, claim):
    assert start(lua=f"mod.storage.it = not not ({claim})").evaluate('storage("probe").it')


def test_a_set_of_listeners_is_called_in_the_order_of_their_lines(write):
    lua = "local set = {}\n" + "".join(f"set[function() print({n}) end] = 1\n" for n in range(20))
    assert printed(write, {"init.lua": lua + "for f in pairs(set) do f() end"}) == [
        str(n) for n in range(20)
    ]
    twins = "local set = {} for n = 1, 2 do set[function() return n end] = 1 end pairs(set)"
    with pytest.raises(ModError, match="no lasting order"):
        printed(write, {"init.lua": twins})


def test_an_object_as_a_key_cannot_reach_the_engine(start):
    with pytest.raises(ModError, match="cannot have a table as a key"):
        start(lua="mod.settings { [setmetatable({}, {})] = 1 }")


def test_a_library_may_ask_whether_there_is_a_global(write):
    library = """if commons ~= false and not common then common = {} end
    local clock = love and love.timer or _G.ngx or type(vim) == "table"
    return common"""
    lua = 'Set = Set or {} print(require "library", Set)'
    assert printed(write, {"library.lua": library, "init.lua": lua}) == ["table\ttable"]
    for files in ({"init.lua": "if wrold then end"}, {"init.lua": lua, "library.lua": "x = wrold"}):
        with pytest.raises(ModError, match="'wrold' is not defined"):
            printed(write, files)


def test_a_library_may_take_a_withheld_function_that_it_never_calls(write):
    library = """local clock, open = require("os").clock, io.open
    assert(require "string" == string and not pcall(function() return debug.getinfo end))
    package.path = package.path .. ";?.lua"
    print(package.config:sub(1, 1), debug and debug.traceback)
    return open"""
    files = {"library.lua": library, "init.lua": 'require "library"'}
    assert printed(write, files) == ["/\tnil"]
    with pytest.raises(ModError, match="'io' is not available"):
        printed(write, {"init.lua": 'require "library"("secret", "w")'})


def test_a_file_that_failed_in_a_pcall_fails_the_same_way_again(write):
    lua = 'for _ = 1, 2 do print(select(2, pcall(require, "broken"))) end'
    assert printed(write, {"broken.lua": 'error("no", 0)', "init.lua": lua}) == ["no", "no"]
