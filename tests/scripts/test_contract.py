"""What every bundled AI must do. A new one is found by itself."""

import shutil

import pytest

from helpers import chain, command_json, of_type, relations, star
from realpolitik import Game, ModError
from realpolitik.rules import laws
from realpolitik.support import bundled

#: An AI may look at its letters only so often, so each is sent in every turn of such a round.
ROUND = range(1, 9)
#: So that wars, calls and an ultimatum come early in Europe.
CRISIS = [
    "2 austria_hungary demand other=serbia kind=pay_gold gold=5",
    "3 germany declare_war other=france",
]


@pytest.fixture(params=bundled.ais(), scope="module")
def ai(request):
    return request.param


def crisis(ai, **options):
    return Game("europe-1914", ai=ai, orders=CRISIS, **options)


def lawfully(game, turns):
    for _ in range(turns):
        assert laws.breaches(game.run(1).world) == []
    return game


def traced(game):
    game.trace(game.lands)
    return game


def refused(game):
    return [f"{it.place}: {it.order}: {it.refusal}" for it in game.notes if it.refusal]


@pytest.fixture(scope="module")
def history(ai):
    game = crisis(ai).run(20)
    assert {"battle", "offer_made", "ultimatum_issued"} <= {it.type for it in game.events}
    return game


def test_why_changes_nothing_and_every_order_is_lawful(ai, history):
    game = lawfully(traced(crisis(ai)), history.turn)
    assert (game.events, game.hash) == (history.events, history.hash)
    assert game.counters == history.counters
    assert refused(game) == []
    assert {"march", "raise_army", "offer"} <= {note.order for note in game.notes}


def test_it_goes_on_from_a_save_as_if_it_had_never_stopped(ai, history, tmp_path):
    game = crisis(ai)
    while game.turn < history.turn:
        game.run(4).save(tmp_path / "save.json")
        game = Game.load(tmp_path / "save.json")
    assert (game.events, game.hash) == (history.events, history.hash)


def test_a_seed_has_one_history_in_every_process(ai, history):
    # Text hashes differently there, and tables lie at other addresses.
    orders = [word for it in CRISIS for word in ("--order", it)]
    options = "--ai", ai, "--turns", history.turn
    summary = command_json("run", "europe-1914", *options, *orders)
    assert summary["hash"] == history.hash


def court(ai, **more):
    """The AI plays `me`, which is far the strongest. `early` moves before it and `tardy` after."""
    scenario = star(("home", "me", 50_000), ("a", "early", 500), ("b", "tardy", 500), **more)
    scenario["provinces"]["c"] = {"owner": "foe", "army": 500, "borders": ["a", "b"]}
    scenario["lands"] |= {"me": {"ai": ai}, "foe": {"ai": "idle"}}
    return scenario


def letter(start, ai, kind, sender, turn, offer_turns):
    """A game in which `sender` writes to the AI in its own turn, played past the deadline."""
    sending = {
        "join_war": 'me:offer("me", "join_war", { enemy = "foe" })',
        "ultimatum": f'me:demand("me", "pay_gold", {{ gold = 1, turns = {offer_turns} }})',
    }.get(kind, f'me:offer("me", "{kind}")')
    lua = f"""mod.ai("sender", {{ turn = function(me)
      if world.turn == {turn} then assert({sending}) end
    end }})"""
    bond = {"join_war": "alliance", "peace": "war"}.get(kind, "pact")
    bonds = {} if kind in ("pact", "ultimatum") else {bond: f"me-{sender}"}
    scenario = court(ai, relations=relations(**bonds))
    # Neither it nor its foe can be reached, and so both are still there to write.
    seat = {"early": "a", "tardy": "b"}[sender]
    scenario["provinces"][seat]["borders"], scenario["provinces"]["c"]["borders"] = [], [seat]
    scenario["rules"]["offer_turns"] = offer_turns
    scenario["lands"][sender]["ai"] = "sender"
    orders = [f"{turn} foe declare_war other={sender}"] * (kind == "join_war")
    game = start(scenario, lua, orders=orders).run(turn - 1)
    return traced(game).run(offer_turns + 1)


@pytest.mark.parametrize("kind", ["submission", "join_war", "ultimatum"])
@pytest.mark.parametrize(("sender", "offer_turns"), [("tardy", 1), ("early", 5)])
def test_it_answers_in_time(start, ai, kind, sender, offer_turns):
    for turn in ROUND:
        game = letter(start, ai, kind, sender, turn, offer_turns)
        answers = [it for it in game.notes if it.order in ("accept", "refuse", "comply")]
        assert [(it.land, it.other, it.refusal) for it in answers] == [("me", sender, None)], turn


@pytest.mark.parametrize("kind", ["pact", "alliance", "peace"])
def test_it_weighs_a_treaty_in_time_though_it_may_let_the_offer_lapse(start, ai, kind):
    for turn in ROUND:
        game = letter(start, ai, kind, "tardy", turn, offer_turns=1)
        [sent] = (it for it in of_type(game, "offer_made") if it.land == "tardy")
        later = [it for it in game.notes if it.land == "me" and it.after_event >= sent.id]
        assert any(it.other == "tardy" or "Tardy" in str(it.details) for it in later), turn


@pytest.mark.parametrize(
    "rules",
    [
        {"unit_cost": 0, "upkeep": 0},
        {"troop_unit": 5, "unit_cost": 8, "tax": 0},
        {"troop_unit": 1_000_000, "upkeep": 1_000_000},
        {"troop_unit": 1, "battle_luck": 50, "fort_defence": 0},
        {"mine_cost": 0, "lab_cost": 0, "barracks_cost": 0, "settle_cost": 0, "settle_step": 0},
        {"max_mines": 0, "lab_research": 0, "base_income": 0, "growth": 0},
        {"offer_turns": 1, "offer_cooldown": 0, "pact_turns": 1, "truce_turns": 1, "tribute": 100},
    ],
    ids=str,
)
def test_it_plays_under_odd_rules(start, ai, rules):
    scenario = {"extends": "ultimatum", "rules": rules, "relations": relations(war="aria-calder")}
    scenario["lands"] = {"calder": {"gold": 10**12}}
    game = lawfully(traced(start(scenario, ai=ai)), 25)
    assert refused(game) == []
    assert any(note.order for note in game.notes)


@pytest.mark.parametrize("bond", [{}, {"war": "a-b a-c"}, {"alliance": "a-b", "war": "a-c"}])
def test_it_plays_lands_that_have_next_to_nothing(start, ai, bond):
    entries = ("p", "a", 0), ("q", "b", 1), ("sea", "sea"), ("r", "c", 0), ("s", None, 0)
    scenario = chain(*entries, ai=ai, rules={"base_income": 0}, relations=relations(**bond))
    scenario["provinces"]["island"] = {"owner": "d"}
    scenario["lands"]["d"] = {"ai": ai}
    for land in scenario["lands"].values():
        land["gold"] = 0
    for id in ("p", "q", "island"):
        scenario["provinces"][id]["population"] = 0
    game = lawfully(traced(start(scenario)), 25)
    assert refused(game) == []
    assert game.lands["d"].alive


def test_it_plays_just_the_same_when_another_ai_wraps_it(ai, history, write, tmp_path):
    lua = f'mod.ai("regent", {{ turn = function(me) world.ai("{ai}").turn(me) end }})'
    crisis("regent", mods=[write("regent.lua", lua)]).run(10).save(tmp_path / "save.json")
    game = Game.load(tmp_path / "save.json").run(history.turn - 10)
    assert game.events == history.events


def test_it_answers_every_call_that_stands(start, ai):
    scenario = court(ai, relations=relations(alliance="me-early"))
    scenario["lands"]["early"]["ai"] = ai
    orders = ["1 foe declare_war other=early", "1 tardy declare_war other=early"]
    game = traced(start(scenario, orders=orders)).run(3)
    assert any(it.kind == "join_war" for it in of_type(game, "offer_made"))
    assert not [it for it in game.offers if it.kind == "join_war"]
    assert refused(game) == []


MECHANICS = """
local settings = mod.settings { worth = 0 }
local function worth() return settings.worth end
mod.event("prayer")
mod.order("pray", {
  arguments = { { "other", "land" } },
  act = function(me, other) mod.emit("prayer", { land = me, other = other }) end,
  worth = worth,
})
mod.treaty("league", { turns = 10, worth = worth })
mod.building("temple", { cost = 10, worth = worth })
"""


@pytest.mark.parametrize("worth", [500, -1])
def test_it_plays_a_mods_mechanics_by_their_worth(start, ai, worth):
    scenario = chain(("home", "me", 1000), ("a", "early", 1000), ("b", "tardy", 1000), rules={})
    scenario["lands"]["me"] |= {"ai": ai, "gold": 1000}
    scenario["rules"]["offer_turns"] = 1
    orders = ["2 tardy offer other=me kind=league"]
    game = traced(start(scenario, MECHANICS, settings={"probe.worth": worth}, orders=orders))
    lawfully(game, 8)
    offers = of_type(game, "offer_made")
    deeds = {
        "gives the order": bool(of_type(game, "prayer")),
        "builds": game.provinces["home"].buildings["temple"] > 0,
        # It may name a price for one that it does not want.
        "offers": any((it.land, it.kind, it.gold) == ("me", "league", None) for it in offers),
        "accepts": game.has_treaty("me", "tardy", "league"),
    }
    assert deeds == dict.fromkeys(deeds, worth > 0)
    assert refused(game) == []
    assert "probe.lua" in str([it.details for it in game.notes])


def test_it_keeps_a_smaller_army_when_a_mod_makes_troops_dear(start, ai):
    def played(percent):
        lua = f"""mod.on("game_start", function()
          world.modify {{ land = "aria", label = "dearth", modifiers = {{ upkeep = {percent} }} }}
        end)"""
        settings = {"lands.aria.gold": 1000}
        return start("duel", lua, ai={"aria": ai, "borea": "idle"}, settings=settings).run(30)

    usual, dear = played(0), played(400)
    assert dear.lands["aria"].army < usual.lands["aria"].army
    assert not of_type(dear, "troops_deserted")


BIRTHS = """mod.on("turn_end", function()
  local parent = world.land "russia"
  local is_put_down = world.turn > 4 and world.turn < 8
  for _, province in ipairs(is_put_down and world.land("rebels").provinces or {}) do
    world.edit { province = province, owner = parent }
  end
  if world.turn ~= 2 and world.turn ~= 8 then return end
  local provinces = table.move(parent.provinces, 1, 60, 1, {})
  local born = world.new_land { id = "rebels", provinces = provinces, ai = parent.ai, gold = 500 }
  world.edit { between = { born, parent }, state = "war" }
end)"""


def test_it_plays_a_land_that_is_born_falls_and_rises_again(ai, write, tmp_path):
    options = {"mods": [write("births.lua", BIRTHS)]}
    whole = lawfully(crisis(ai, **options), 9)
    whole.save(tmp_path / "save.json")
    lawfully(traced(whole), 4)
    assert [it.kind for it in of_type(whole, "land_founded")] == [None, "revived"]
    assert any(it.land == "rebels" and it.order for it in whole.notes)
    assert refused(whole) == []
    assert Game.load(tmp_path / "save.json").run(4).hash == whole.hash


def test_a_namesake_of_the_toolkit_is_an_error_that_says_what_to_do(ai, write, tmp_path):
    write("toolkit/init.lua", "return {}")
    with pytest.raises(ModError, match="replaces the bundled mod toolkit; rename that mod"):
        Game("duel", ai=ai, mods=[tmp_path / "toolkit"])


def test_a_changed_copy_of_the_toolkit_replaces_it(ai, tmp_path):
    copy = shutil.copytree(bundled.mods()["toolkit"], tmp_path / "toolkit")
    (copy / "lands.lua").write_text('error "the copy is in use"')
    with pytest.raises(ModError, match="the copy is in use"):
        Game("duel", ai=ai, mods=[copy])


@pytest.mark.parametrize("kind", ["pact", "alliance", "submission", "join_war", "peace", "deal"])
@pytest.mark.parametrize("terms", ['provinces = { "farm" }', "gold = 5000"])
def test_no_offer_robs_it_by_its_terms(write, ai, kind, terms):
    bond = {"join_war": "alliance", "peace": "war"}.get(kind)
    scenario = court(ai, relations=relations(**{bond: "me-early"} if bond else {}))
    scenario["provinces"]["farm"] = {"owner": "me", "richness": 9, "borders": ["home"]}
    scenario["provinces"]["a"]["borders"] = []
    scenario["lands"]["me"]["gold"], scenario["lands"]["early"]["ai"] = 10_000, "thief"
    lua = f"""mod.ai("thief", {{ turn = function(me)
      if world.turn == 1 then assert(me:offer("me", "{kind}", {{ {terms} }})) end
    end }})"""
    orders = ["1 foe declare_war other=early"] * (kind == "join_war")
    mods = [write("thief.lua", lua)]
    game = Game(write("court.toml", scenario), mods=mods, orders=orders).run(22)
    assert game.provinces["farm"].owner == "me"
    assert game.lands["early"].gold < 5000
    refusal, *_ = (it for it in of_type(game, "offer_refused") if it.land == "early")
    assert refusal.reason
