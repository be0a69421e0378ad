import pytest

from helpers import chain, relations
from realpolitik import Game, ScenarioError, lab
from realpolitik.lab.studies.compare import first_unshared

HEADS = {"heads": 'count("heads")'}


def test_a_game_differs_from_itself_by_exactly_nothing(pool):
    metrics, same = {"gold": 'land("aria").gold / 7'}, {"classic.standard.aggression": 1}
    result = lab.compare(
        "duel", with_settings=same, seeds="1..3", turns=30, metrics=metrics, executor=pool
    )
    assert (result.verdict, result.identical, result.story.parting) == ("identical", 3, None)
    assert result.metrics["gold"].base.deviation > 0
    for table in (result.metrics, result.events, *result.lands.values()):
        assert {(it.verdict, it.change.mean) for it in table.values()} == {("same", 0)}


def test_one_seed_shows_where_the_histories_part_and_how_they_end(pool):
    order = "14 aria comply other=borea"
    story = lab.compare("ultimatum", with_orders=[order], executor=pool).story
    assert (story.parting.turn, story.parting.variant.type) == (14, "ultimatum_met")
    assert story.parting.shared[-1].type == "ultimatum_issued"
    assert story.base == Game("ultimatum").run().summary()
    assert story.variant == Game("ultimatum", orders=[order]).run().summary()


def test_histories_can_part_with_no_event(coin, pool):
    order = "3 aria build province=a building=mine"
    parting = lab.compare(coin, with_orders=[order], executor=pool).story.parting
    assert (parting.turn, parting.base, parting.variant) == (3, None, None)
    assert parting.standings["aria"]["gold"][1] == parting.standings["aria"]["gold"][0] - 15


def test_the_events_that_differ_are_in_one_history_alone(write, pool):
    scenario = write("row.toml", chain(("a1", "a", 0), ("b1", "b", 0), ("c1", "c", 0), turns=3))
    orders = {"orders": ["2 a gift other=b gold=1", "2 c gift other=b gold=1"]}
    lua = """mod.on("gift_sent", function(event)
      if event.land.id == "a" then world.edit { between = { "a", "c" }, state = "pact" } end
    end)"""
    result = lab.compare(scenario, with_mods=[write("pact.lua", lua)], executor=pool, **orders)
    assert (result.story.parting.base, result.story.parting.variant.type) == (None, "pact_signed")

    first, second, pact = Game(scenario, mods=[write("pact.lua", lua)], **orders).run().events
    assert first_unshared([first, second], [pact, second, first]) == (None, pact)


def test_a_war_counts_once_however_many_join_it(write, cli):
    lands = chain(("a1", "a", 0), ("b1", "b", 0), ("c1", "c", 0), turns=3)
    scenario = write("row.toml", lands | {"relations": relations(alliance="b-c")})
    orders = (
        "a declare_war other=b",
        "b offer other=c kind=join_war",
        "c accept other=b kind=join_war",
    )
    done = cli("compare", scenario, *(f"--with-order=1 {order}" for order in orders))
    assert "after 0 wars" in done.stdout
    assert "after 1 war:" in done.stdout


def test_a_longer_game_parts_where_the_shorter_ends(coin, pool):
    assert lab.compare(coin, with_settings={"turns": 9}, executor=pool).story.parting.turn == 6


def test_a_real_change_is_found_and_measured(coin, pool):
    changed = {"coin.chance": 0.3}
    result = lab.compare(coin, with_settings=changed, seeds="1..60", metrics=HEADS, executor=pool)
    heads = result.metrics["heads"]
    assert (result.verdict, heads.verdict) == ("different", "higher")
    assert heads.interval.low < 5 * (0.3 - 0.1) < heads.interval.high
    # The same dice on both sides: a higher chance never takes a head away.
    assert heads.change.least >= 0


def test_only_a_different_story_is_inconclusive(coin, write, pool):
    other_dice = """mod.on("turn_end", function()
      if world.land("borea"):roll("toss") < 0.1 then mod.emit("heads", { land = "aria" }) end
    end)"""
    variant = {"with_mods": [write("other.lua", other_dice)], "with_settings": {"coin.chance": 0}}
    result = lab.compare(coin, seeds="1..60", executor=pool, **variant)
    assert result.identical < 45
    assert result.verdict == result.events["heads"].verdict == "inconclusive"


@pytest.mark.parametrize(("seeds", "verdict"), [("1..3", "inconclusive"), ("1..6", "different")])
def test_a_few_seeds_that_agree_prove_nothing(coin, pool, seeds, verdict):
    sides = {"settings": {"coin.chance": 0}, "with_settings": {"coin.chance": 1}}
    assert lab.compare(coin, seeds=seeds, metrics=HEADS, executor=pool, **sides).verdict == verdict


def test_a_metric_that_is_nil_on_one_side_is_not_the_same(coin, pool):
    sides = {"settings": {"coin.chance": 0}, "with_settings": {"coin.chance": 1}}
    metrics = {"first": 'happened("heads") and happened("heads").turn'}
    first = lab.compare(coin, seeds="1..3", metrics=metrics, executor=pool, **sides).metrics[
        "first"
    ]
    assert (first.verdict, first.change.missing) == ("inconclusive", 3)


def test_mistakes_in_the_variant_name_its_option(coin):
    with pytest.raises(ScenarioError, match=r"with_settings: coin\.chanse"):
        lab.compare(coin, with_settings={"coin.chanse": 1})
    with pytest.raises(ScenarioError, match="not both"):
        lab.compare(coin, seed=1, seeds="1..2")


def test_the_command(coin, cli, cli_json):
    words = ("compare", "ultimatum", "--with-order", "14 aria comply other=borea")
    text = cli(*words).stdout
    assert "part in turn 14" in text and "variant  Turn 14  Aria gives in" in text
    assert cli_json(*words)["story"]["parting"]["variant"]["type"] == "ultimatum_met"
    many = cli("compare", coin, "--with-set", "coin.chance=1", "--seeds", "1..20")
    assert "Verdict: different" in many.stdout
