"""A resumed game is the unbroken one, however its mods share and swap their tables."""

import json
import random
import warnings

import pytest

from realpolitik import Game, GameWarning
from realpolitik.files import exact_json


def played(game, turns, tmp_path=None):
    """With a path, it is saved and loaded before every turn."""
    for _ in range(turns):
        if tmp_path:
            game.save(tmp_path / "turn.json")
            game = Game.load(tmp_path / "turn.json")
        game.run(1)
    return [event.as_dict() for event in game.events], game.hash


def each_turn(top, code):
    return f"""local s = mod.storage
    mod.event("seen") local function see(it) mod.emit("seen", {{ reason = tostring(it) }}) end
    {top}
    mod.on("turn_end", function() local turn = world.turn {code} end)"""


@pytest.mark.parametrize(
    ("top", "code"),
    [
        (
            "local CALM = { gold = 10 } s.mood = CALM",
            "s.mood = turn % 2 == 1 and { gold = 999 } or CALM see(CALM.gold)",
        ),
        (
            "local MOODS = { calm = { 1 }, angry = { 2 } }",
            "see(s.mood == MOODS.angry) s.mood = turn % 2 == 1 and MOODS.angry or MOODS.calm",
        ),
        (
            "ANGRY = {}",
            "see(s.mood == ANGRY) s.mood = ANGRY",
        ),
        (
            "",
            "s.m = s.m or world.lands[2].memory s.m.n = turn see(world.lands[2].memory.n)",
        ),
        (
            's.m = world.land("borea").memory',
            's.m.n = turn see(world.land("borea").memory.n) s.m = {}',
        ),
        (
            "s.a, s.b = { n = 0 }, { n = 0 } local a = s.a",
            "s.a, s.b = s.b, s.a s.a.n = s.a.n + turn see(a.n)",
        ),
        (
            "local a = { n = 0 } s.a = a",
            "s.a = turn % 3 == 0 and a or nil a.n = a.n + 1 see(a.n)",
        ),
        (
            "local a = { n = 0 } s.a = a",
            "s.a = nil a.f = print see(a.n)",
        ),
        (
            "local a = setmetatable({}, { __index = { n = 1 } })",
            "see(s.a and s.a.n) s.a = setmetatable(a, nil)",
        ),
        (
            "s.set = { a = 1, m = 1, z = 1 }",
            's.at = next(s.set, s.at) s.set[(s.at or "") .. "x"] = turn < 4 or nil see(s.at)',
        ),
        ("s.once, s.list = true, { 1, 2, 3 }", "see(s.once) see(#s.list) s.once, s.list[3] = nil"),
    ],
)
def test_a_save_at_every_turn_changes_nothing(start, tmp_path, top, code):
    lua = each_turn(top, code)
    assert played(start(lua=lua, ai="idle"), 5, tmp_path) == played(start(lua=lua, ai="idle"), 5)


SHUFFLER = """
local s, other = mod.storage, %s
local held = { { n = 1 }, { n = 2, a = { n = 3 } }, { n = 4 } }
local CONSTANT = { constant = true }
s.a, s.b, s.c = held[1], held[2], { n = 5, a = held[3] }
other.storage[mod.name], world.lands[1].memory[mod.name] = held[3], held[1]
mod.event(mod.name)

local function reaches(from, to)
  if from == to then return true end
  for _, it in pairs(from) do if type(it) == "table" and reaches(it, to) then return true end end
end

local function any()
  local starts = { s, other.storage, world.lands[1].memory, world.lands[2].memory,
    table.unpack(held) }
  local it = starts[math.random(#starts)]
  for _ = 1, math.random(0, 2) do
    local inner = it[({ "a", "b", "c", 1 })[math.random(4)]]
    it = type(inner) == "table" and not inner.constant and inner or it
  end
  return it
end

local function show(it, seen)
  if type(it) ~= "table" then return tostring(it) end
  if seen[it] then return "#" .. seen[it] end
  seen.count = seen.count + 1
  seen[it] = seen.count
  local parts = {}
  for key, value in pairs(it) do parts[#parts + 1] = key .. "=" .. show(value, seen) end
  return "{" .. table.concat(parts, ",") .. "}"
end

mod.on("turn_end", function()
  for _ = 1, 6 do
    local x, y, key, move = any(), any(), ({ "a", "b", "c", 1 })[math.random(4)], math.random(8)
    if move <= 2 and not reaches(y, x) then x[key] = y
    elseif move == 3 then x.a, x.b = x.b, x.a
    elseif move == 4 then x[key] = { n = world.turn }
    elseif move == 5 then x[key] = nil
    elseif move == 6 then x[key] = CONSTANT
    elseif move == 7 then s.cursor = next(s, s.cursor) s["k" .. world.turn %% 3] = 1
    else x.n = (x.n or 0) + 0.5 end
  end
  local all = { CONSTANT, held, s, other.storage, world.lands[1].memory, world.lands[2].memory }
  mod.emit(mod.name, { reason = show(all, { count = 0 }) })
end)
return { storage = s }
"""


@pytest.mark.parametrize("seed", range(20))
def test_mods_that_share_swap_and_nest_tables_at_random_resume_exactly(write, tmp_path, seed):
    mods = [
        write("one.lua", SHUFFLER % "{ storage = mod.storage }"),
        write("two.lua", 'mod.depends "one"' + SHUFFLER % 'require "one"'),
    ]
    whole = played(Game("duel", seed=seed, mods=mods, ai="idle"), 12)
    game, stops = Game("duel", seed=seed, mods=mods, ai="idle"), random.Random(seed)
    for _ in range(3):
        turns = stops.randint(1, 4)
        played(game, turns)
        game.save(tmp_path / "stop.json")
        game = Game.load(tmp_path / "stop.json")
    assert played(game, 12 - game.turn) == whole


def test_a_stored_constant_does_not_undo_a_setting_given_later(start):
    top = "local RATES = { inner = { mod.settings { rate = 1 }.rate } }"
    game = start(lua=each_turn(top, "s.rates = RATES s.rate = RATES.inner[1]")).run(1)
    assert game.fork(settings={"probe.rate": 2}).run(1).evaluate('storage("probe").rate') == 2


def as_released(path):
    """Leaves out what 0.1.0 did not write."""
    content = json.loads(path.read_text("utf-8"))
    del content["format"], content["checksum"], content["written"]
    scripts = content["progress"]["scripts"]
    del scripts["tables_from_loading"], scripts["tables_set_aside"]
    path.write_text(json.dumps({"format": 1, "checksum": exact_json.checksum(content), **content}))


OLD = "s.gone, s.stats, s.queue = 1, { wars = 0 }, { 1, 2 } local stats = s.stats"
NEW = OLD + " s.added, stats.peaces, s.queue[3], s.more = 7, 0, 3, { 8 }"
PLAY = "s.gone, s.queue[2] = nil stats.wars = stats.wars + 1"


@pytest.mark.filterwarnings("ignore:.*was saved by version")
@pytest.mark.parametrize("is_released", [False, True])
def test_a_key_that_a_new_version_sets_is_kept(write, tmp_path, is_released):
    mod, path = write("probe.lua", each_turn(OLD, PLAY)), tmp_path / "old.json"
    Game("duel", mods=[mod]).run(2).save(path)
    if is_released:
        as_released(path)
    assert Game.load(path).evaluate('storage("probe")') == {"queue": [1], "stats": {"wars": 2}}

    write("probe.lua", each_turn(NEW, PLAY))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", GameWarning)
        game = Game.load(path)
    assert game.evaluate('storage("probe").gone') == (1 if is_released else None)
    stored = {"added": 7, "more": [8], "queue": [1], "stats": {"wars": 3, "peaces": 0}}
    assert game.run(1).fork().evaluate('storage("probe")') == stored
