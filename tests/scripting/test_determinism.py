import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import command, command_json
from realpolitik import Game, ModError
from realpolitik.files import scenario as scenarios

WALKER = """
mod.event("pick")
mod.on("turn_end", function()
  local bag = { [true] = 1, [2.5] = 1 }
  for _, land in ipairs(world.lands) do
    bag[land], bag[land.name], bag[land.capital or 0] = 1, 1, 1
  end
  for key in pairs(bag) do
    if math.random() < 0.02 then mod.emit("pick", { reason = ("%s %s"):format(key, bag) }) end
  end
end)
"""


def test_ten_processes_with_different_hash_seeds_write_the_same_events(write, tmp_path):
    words = ("run", "europe", "--turns", 25, "--seed", 5, "--mod", write("walker.lua", WALKER))

    def events(hash_seed):
        path = tmp_path / f"{hash_seed}.jsonl"
        summary = command_json(*words, "--events", path, PYTHONHASHSEED=str(hash_seed))
        assert summary["events"]["pick"] > 20 and summary["events"]["battle"] > 0
        return path.read_bytes(), summary["hash"]

    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(events, range(10)))) == 1


def test_a_game_resumed_in_another_process_has_the_unbroken_history(tmp_path):
    options = {"seed": 2, "mods": ["plague", "blockade", "insults"]}
    whole = Game("europe", **options).run(45)
    Game("europe", **options).run(23).save(tmp_path / "half.json.gz")
    words = ("run", tmp_path / "half.json.gz", "--turns", 22, "--events", tmp_path / "events")
    assert command_json(*words) == whole.summary()
    assert len((tmp_path / "events").read_text(encoding="utf-8").splitlines()) == len(whole.events)


def test_a_save_at_every_turn_changes_nothing(tmp_path):
    whole, game = Game("ultimatum", seed=4).run(25), Game("ultimatum", seed=4)
    for _ in range(25):
        game.save(tmp_path / "turn.json")
        game = Game.load(tmp_path / "turn.json").run(1)
    assert (game.events, game.hash) == (whole.events, whole.hash)


def test_a_mod_that_only_rolls_dice_leaves_the_events_as_they_were(start):
    lua = """mod.on("turn_start", function()
      for _, land in ipairs(world.lands) do land:roll("diplomacy", land); math.random() end
    end)
    require("classic").multiplier("pact", "noise", function() return math.random() * 0 + 1 end)"""
    assert start("europe", lua).run(15).events == Game("europe").run(15).events


def test_tracing_leaves_the_history_as_it_was():
    traced = Game("europe", player="austria", mods=["insults"])
    traced.trace(["france", "serbia", "poland"])
    assert traced.run(30).hash == Game("europe", player="austria", mods=["insults"]).run(30).hash
    assert {note.land for note in traced.notes} == {"france", "serbia", "poland"}


def test_the_order_of_entries_in_a_file_does_not_matter(start):
    table = scenarios.to_table(Game("europe").scenario)
    for section in ("lands", "provinces"):
        entries = list(table[section].items())
        random.Random(1).shuffle(entries)
        table[section] = dict(entries)
    assert start(table).run(25).hash == Game("europe").run(25).hash


def test_no_land_always_moves_first_not_even_the_players(start):
    lua = """mod.ai("probe", { turn = function(me)
      mod.storage[world.turn] = mod.storage[world.turn] or me.id end })"""
    firsts = start(lua=lua, ai="probe").run(30).evaluate('storage("probe")')
    assert set(firsts) == {"aria", "borea"}
    game = start(lua=lua, ai={"aria": "probe", "borea": "probe"}, player="borea")
    assert set(game.run(30).evaluate('storage("probe")')) == {"aria", "borea"}


@pytest.mark.parametrize("walk", ["pairs(t)", "next, t"])
def test_keys_come_in_a_fixed_order_and_may_be_cleared_on_the_way(start, walk):
    expression = f"""(function()
      local t = {{ b = 1, a = 1, gone = 1, [10] = 1, [2] = 1, [-0.5] = 1, [true] = 1, [false] = 1,
        [province "ardent"] = 1, [land "borea"] = 1, [land "aria"] = 1 }}
      local seen = {{}}
      for key in {walk} do seen[#seen + 1], t[key], t.gone = tostring(key), nil, nil end
      return table.concat(seen, " ")
    end)()"""
    assert start().evaluate(expression) == "false true -0.5 2 10 a b aria borea ardent"


def test_sort_is_stable(start):
    expression = """(function()
      local items = {}
      for at = 1, 4000 do items[at] = at end
      table.sort(items, function(a, b) return a * 7919 % 5 < b * 7919 % 5 end)
      return items
    end)()"""
    assert start().evaluate(expression) == sorted(range(1, 4001), key=lambda it: it * 7919 % 5)


def test_no_text_holds_an_address(start):
    text = start().evaluate('("%s %s %s"):format({}, print, world.lands) .. tostring(world)')
    assert text == "table function arrayworld"


def test_stored_data_comes_back_exactly(start, tmp_path):
    lua = r"""
    mod.storage.kept = { from_loading = true }
    local kept = mod.storage.kept
    mod.on("game_start", function()
      local aria, shared = world.land("aria"), { 1 }
      kept.from_loading, kept.turns = nil, 0
      mod.storage.odd = { [aria] = aria.capital, [1] = 1, [3] = 3.0, [true] = "\255\0",
        ["$land"] = 1 / 0, [0.1] = math.mininteger, empty = {} }
      mod.storage.one, aria.memory.other = shared, shared
    end)
    mod.on("gift_sent", function(event) mod.storage.event = event end)
    mod.on("turn_end", function()
      kept.turns = kept.turns + 1
      local odd, aria = mod.storage.odd, world.land("aria")
      assert(odd[aria] == aria.capital and math.type(odd[1]) == "integer")
      assert(math.type(odd[3]) == "float")
      assert(odd[true] == "\255\0" and odd["$land"] == math.huge and odd[0.1] == math.mininteger)
      assert(mod.storage.one == aria.memory.other and mod.storage.event.gold == 5)
    end)"""
    game = start(lua=lua, ai="idle", orders=["1 aria gift other=borea gold=5"]).run(1)
    game.save(tmp_path / "odd.json")
    resumed = Game.load(tmp_path / "odd.json").run(2)
    assert resumed.hash == game.run(2).hash
    assert resumed.evaluate('storage("probe").kept') == {"turns": 3}


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("{ f = print }", r"mod.storage.it.f cannot be saved: it is a function"),
        ("mod.storage", "contains itself"),
        ("setmetatable({}, {})", "has a metatable"),
        ("{ [{}] = 1 }", "bad key"),
        ("world.lands", "of the engine's"),
        ("{" * 32 + "}" * 32, "limit nesting = 32"),
    ],
)
def test_data_that_cannot_be_saved_is_named(start, tmp_path, value, message):
    game = start(lua=f'mod.on("turn_end", function() mod.storage.it = {value} end)').run(1)
    with pytest.raises(ModError, match=message):
        game.save(tmp_path / "never.json")
    assert not (tmp_path / "never.json").exists()


def test_a_mods_print_goes_to_standard_error_as_plain_text(write):
    loud = write("loud.lua", 'print("\\27[31mred", 1) mod.set("rules.tax", 2)')
    done = command("run", "duel", "--turns", 1, "--json", "--mod", loud)
    assert (done.stdout[0], done.stderr) == ("{", "\\x1b[31mred\t1\n")
