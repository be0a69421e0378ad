"""A save opens, plays on and can be shown after its mod has changed."""

import json

import pytest

from helpers import command, command_json, of_type
from realpolitik import Game, GameWarning, ScenarioError
from realpolitik.lab import why
from realpolitik.rules import laws

TITHE = 'mod.order("%s", { act = function(me) world.edit { land = me, gold = 7 } end })'

#: A declaration with a name to fill in, that name, and an order that uses it.
MECHANICS = {
    "order": (TITHE, "tithe", "tithe"),
    "unit": (
        'mod.unit("%s", { cost = { gold = 1 } })',
        "camels",
        "recruit province=ardent troops=100 kind=camels",
    ),
    "building": (
        'mod.building("%s", { cost = 1, modifiers = { income = 5 } })',
        "mill",
        "build province=ardent building=mill",
    ),
    "resource": (
        'mod.resource("%s", { worth = 1, start = 50 })',
        "salt",
        "offer other=borea kind=deal gives=salt:5",
    ),
    "treaty": ('mod.treaty("%s", { turns = 9 })', "amity", "offer other=borea kind=amity"),
}


@pytest.fixture
def saved(write, tmp_path):
    """Saves a game with one version of a mod, and puts the next in its place."""

    def saved(old, new, then=lambda game: None, **options):
        write("m/mod.toml", {"version": "1"})
        write("m/init.lua", old)
        game = Game("duel", mods=[tmp_path / "m"], **options).run(2)
        then(game)
        game.save(tmp_path / "s.json")
        write("m/mod.toml", {"version": "2"})
        write("m/init.lua", new)
        return tmp_path / "s.json"

    return saved


def reopened(path):
    with pytest.warns(GameWarning, match="the mod 'm' has changed") as said:
        game = Game.load(path)
    assert len(said) == 1
    return game, str(said[0].message)


@pytest.mark.parametrize("turn", [2, 3, 4], ids=["past", "coming", "later"])
@pytest.mark.parametrize("sort", MECHANICS)
def test_a_save_outlives_the_renaming_of_what_its_orders_used(saved, tmp_path, sort, turn):
    lua, name, order = MECHANICS[sort]
    path = saved(lua % name, lua % "renamed", orders=[f"{turn} aria {order}"], ai="idle")
    game, said = reopened(path)
    assert name in said or (sort, turn) == ("order", 2)
    assert not laws.breaches(game.world)
    assert game.legal_orders("aria") and game.briefing("aria")

    page, later = tmp_path / "page.html", tmp_path / "later.json"
    done = command("run", path, "--turns", 3, "--html", page, "--save", later)
    assert done.returncode == 0, done.stderr
    assert page.exists()
    refused = [
        it for it in json.loads(later.read_text())["events"] if it["type"] == "order_refused"
    ]
    assert [event["turn"] for event in refused] == [turn] * (turn > 2)
    assert command("why", later, "--land", "aria", "--turn", 4).returncode == 0


def test_an_order_that_was_carried_out_before_its_renaming_stays_done(saved):
    def give_orders(game):
        game.order("aria", "tithe")
        game.order("aria", "gift", other="borea", gold=2)

    game, _ = reopened(saved(TITHE % "tithe", TITHE % "tax", give_orders, ai="idle"))
    assert game.lands["aria"].gold == 5
    assert len(of_type(game.run(2), "gift_sent")) == 1
    assert game.rewound().run(2).events == game.events


@pytest.mark.parametrize("new", ["", 'mod.resource("salt", { worth = 1 })'])
def test_nobody_stays_short_of_a_resource_that_is_gone_or_no_longer_needed(saved, new):
    old = 'mod.resource("salt", { worth = 1, need = 9, shortage = { income = -40 } })'

    def is_short(game):
        assert game.lands["aria"].modifiers["income"] == -40

    game, _ = reopened(saved(old, new, is_short, ai="idle"))
    assert game.run(1).lands["aria"].modifiers["income"] == 0


def test_a_field_of_an_event_may_change_its_type(saved, tmp_path):
    lua = """mod.event("omen", { fields = { sign = "%s" }, text = "{land} sees {sign}" })
    mod.on("turn_end", function() mod.emit("omen", { land = "aria", sign = %s }) end)"""
    path = saved(lua % ("string", '"a comet"'), lua % ("integer", 3))
    done = command("run", path, "--turns", 1, "--html", tmp_path / "page.html")
    assert done.returncode == 0, done.stderr
    assert "Aria sees 3" in done.stdout
    assert "Aria sees a comet" in command("why", path, "--land", "aria", "--turn", 1).stdout


def test_why_tells_the_events_of_a_changed_mods_turns_and_no_motives(saved):
    lua = 'mod.ai("m", { turn = function(me) me:note("%s") me:gift("borea", %d) end })'
    path = saved(lua % ("old", 1), lua % ("new", 2), ai={"aria": "m"})
    past, fresh = (command_json("why", path, "--land", "aria", "--turn", turn) for turn in (2, 3))
    assert "Turns up to 2 were played before the mod 'm' changed" in past["missing"]
    gifts = [event["gold"] for event in past["events"] if event["type"] == "gift_sent"]
    assert (past["notes"], past["orders"], gifts) == ([], [], [1])
    assert (fresh["missing"], fresh["notes"][0]["text"]) == (None, "new")

    funnel = why(reopened(path)[0], "aria", turns=3)
    assert (funnel.missing, funnel.turns) == (past["missing"], 3)


def test_migrate_runs_once_for_a_save_of_another_version(saved, tmp_path):
    new = 'mod.migrate(function(old) mod.storage.n = mod.storage.n .. " after " .. old end)'
    game, _ = reopened(saved('mod.on("turn_end", function() mod.storage.n = "kept" end)', new))
    game.fork().run(1).save(tmp_path / "again.json")
    again = Game.load(tmp_path / "again.json")
    for each in (again, again.rewound()):
        assert each.evaluate('storage("m").n') == "kept after 1"


@pytest.mark.parametrize("new", ["mod.settings { pace = 1 }", 'mod.settings { speed = "slow" }'])
def test_a_save_opens_after_a_setting_that_it_overrode_has_changed(saved, new):
    game, said = reopened(saved("mod.settings { speed = 1 }", new, settings={"m.speed": 2}))
    assert "the setting m.speed" in said
    assert game.rewound().turn == game.fork().turn
    with pytest.raises(ScenarioError, match=r"m\.sped"):
        game.fork(settings={"m.sped": 3})


def test_a_save_opens_after_its_mechanics_have_gone(saved):
    old = """
    mod.treaty("trade", { modifiers = { income = 5 } })
    mod.technology("sails", { cost = 1 })
    mod.field("land", "piety", { type = "integer" })
    """
    settings = {"lands.aria.technologies": ["sails"], "lands.aria.fields.piety": 3}
    orders = ["1 aria offer other=borea kind=trade", "1 borea accept other=aria kind=trade"]
    game, said = reopened(saved(old, "", settings=settings, orders=orders, ai="idle"))
    assert all(name in said for name in ("'sails'", "'trade'", "'piety'"))
    assert game.run(1).rewound().run(1).lands["aria"].modifiers["income"] == 0


def test_a_save_in_mid_vote_opens_after_the_vote_has_been_renamed(saved):
    lua = """mod.decision("NAME", { turns = 9, options = { { id = "yes" }, { id = "no" } } })
    mod.on("game_start", function() world.ask(world.lands, "NAME", {}) end)"""

    def cast_a_ballot(game):
        game.order("aria", "decide", decision="ban", option="yes")

    old, new = (lua.replace("NAME", name) for name in ("ban", "embargo"))
    game, said = reopened(saved(old, new, cast_a_ballot, ai="idle"))
    assert "the decision 'ban'" in said
    assert game.decisions == [] and not of_type(game.run(10), "vote_ended")
