"""The strategist's terms, difficulties and reasons."""

from pathlib import Path

import pytest

from helpers import of_type
from realpolitik import Game
from realpolitik.lab import why

HERE = Path(__file__).parent
COURTS = HERE / "courts.toml"
ALL = {f"lands.{it}.ai": "strategist" for it in ("aria", "borea", "cyra", "doria", "elya")}


def answer_to(kind, settings, **terms):
    order = {"turn": 1, "land": "aria", "order": "offer", "other": "borea", "kind": kind, **terms}
    settings = {"lands.borea.ai": "strategist", "orders": [order], **settings}
    return Game(COURTS, settings=settings).run(1)


@pytest.mark.parametrize("kind", ["pact", "alliance"])
def test_it_gives_no_province_for_a_treaty_that_it_wants(kind):
    liked = {"lands.borea.opinions": {"aria": {"old_friend": 100}}, "strategist.diplomacy.mood": 0}
    liked["provinces.aria_city.army"] = 30_000
    assert not of_type(answer_to(kind, liked), "offer_refused")
    (refusal,) = of_type(answer_to(kind, liked, provinces=["borea_march"]), "offer_refused")
    assert refusal.reason


def test_it_names_its_price_for_a_pact_and_signs_at_that_price():
    cool = {"strategist.diplomacy.mood": 0, "lands.aria.gold": 40}
    cool["lands.borea.opinions"] = {"aria": {"old_friend": 20}}
    _, counter = of_type(answer_to("pact", cool), "offer_made")[:2]
    assert (counter.land, counter.payer) == ("borea", "aria")
    assert of_type(answer_to("pact", cool, gold=counter.gold, payer="aria"), "pact_signed")


@pytest.mark.parametrize("share_a_war", [False, True])
def test_it_signs_no_pact_with_a_land_on_its_own_side(share_a_war):
    fighters = ["aria", "borea"] if share_a_war else ["aria"]
    wars = [{"between": [land, "cyra"], "state": "war"} for land in fighters]
    liked = {"lands.borea.opinions": {"aria": {"old_friend": 100}}, "strategist.diplomacy.mood": 0}
    game = answer_to("pact", liked | {"relations": wars})
    assert bool(of_type(game, "pact_signed")) != share_a_war


def incomes():
    settings = ALL | {"player": "aria"}
    games = (
        Game(COURTS, difficulty=level, settings=settings).run(1)
        for level in ("easy", "standard", "hard", "impossible")
    )
    return zip(*((it.lands["aria"].income, it.lands["borea"].income) for it in games), strict=True)


def test_each_difficulty_pays_it_more_but_never_the_player():
    players, others = incomes()
    assert len(set(players)) == 1
    assert list(others) == sorted(set(others))


def test_a_reason_names_the_land_that_it_speaks_of():
    game = Game("july-1914", seed=1).run(12)
    reasons = {it.reason for it in game.events if it.reason}
    assert len(reasons) > 10
    assert not [it for it in reasons if {"our", "we", "us"} & set(it.split())]


@pytest.mark.parametrize(
    ("decision", "scenario", "event"),
    [("back", "backing", "side_taken"), ("intervene", "intervention", "guarantee_given")],
)
def test_a_mod_sways_whom_it_helps_and_why_shows_it(write, decision, scenario, event):
    def played(points):
        lua = f"""require("strategist").motive("{decision}", "whim", function(me, side, enemy)
          return side.id == "borea" and enemy.id == "aria" and {points} end)"""
        return Game(HERE / f"test_{scenario}.toml", mods=[write("whim.lua", lua)]).run(3)

    assert not of_type(played(-300), event)
    game = played(300)
    deed = of_type(game, event)[0]
    assert deed.reason == "whim"
    notes = why(game, deed.land, "borea", turn=deed.turn).notes
    options = [it for note in notes for it in (note.details or {}).get("options", ())]
    assert "whim" in [term["label"] for it in options for term in it.get("terms") or ()]


def test_it_is_not_kept_waiting_by_an_endless_ultimatum():
    demand = "1 aria demand other=borea kind=submit turns=1000"
    game = Game(COURTS, ai={"borea": "strategist"}, orders=[demand]).run(6)
    assert len(of_type(game, "ultimatum_refused")) == 1


def test_it_arms_when_a_stronger_ally_gives_notice():
    def army(*orders):
        allied = {"relations": [{"between": ["aria", "borea"], "state": "alliance"}]}
        allied |= {"provinces.aria_city.army": 90_000, "lands.borea.gold": 2000}
        game = Game(COURTS, ai={"borea": "strategist"}, settings=allied, orders=list(orders))
        return game.run(3).lands["borea"].army

    assert army("1 aria end_alliance other=borea") > 1.2 * army()


def test_it_shuns_a_land_that_has_just_dropped_an_ally():
    def is_allied(*orders):
        settings = {"relations": [{"between": ["aria", "cyra"], "state": "alliance"}]}
        settings["lands.borea.opinions"] = {"aria": {"old_friend": 100}}
        settings |= {"provinces.aria_city.army": 30_000, "strategist.diplomacy.mood": 0}
        orders = [*orders, "1 aria offer other=borea kind=alliance"]
        game = Game(COURTS, ai={"borea": "strategist"}, settings=settings, orders=orders)
        return game.run(1).relation("aria", "borea") == "alliance"

    assert is_allied()
    assert not is_allied("1 aria end_alliance other=cyra")


@pytest.mark.parametrize(("enemy", "is_at_stake"), [("russia", True), ("denmark", False)])
def test_only_a_war_between_great_powers_is_for_mastery(enemy, is_at_stake):
    war = [{"between": ["france", enemy], "state": "war"}]
    seats = {"*": "idle", "france": "strategist"}
    game = Game("europe-1914", ai=seats, settings={"relations": war})
    game.trace(["france"])
    game.order(enemy, "offer", other="france", kind="peace")
    assert ("mastery of the world" in str(game.run(1).notes)) == is_at_stake
