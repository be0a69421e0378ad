"""Vassals follow their overlords by every way, and every attacker brings a call."""

import pytest

from helpers import chain, of_type, relations


@pytest.fixture
def among(start):
    def among(overlords, guarantees=(), **pairs):
        scenario = chain(*((f"{id}1", id, 10) for id in "abclvw"), relations=relations(**pairs))
        for vassal, lord in overlords.items():
            scenario["lands"][vassal]["overlord"] = lord
        scenario["lands"]["c"]["guarantees"] = list(guarantees)
        return start(scenario)

    return among


def agree(game, land, other, kind, **terms):
    game.order(land, "offer", other=other, kind=kind, **terms)
    game.order(other, "accept", other=land, kind=kind)


def test_vassals_begin_in_their_overlords_war_and_fight_each_other_too(among):
    game = among({"v": "l", "w": "a"}, war="a-l")
    assert [game.relation(*pair) for pair in ("va", "wl", "vw")] == ["war"] * 3
    assert len(game.wars) == 1


def test_a_treaty_keeps_a_vassal_out_until_it_ends(among):
    game = among({"v": "l", "w": "a"}, war="a-l", pact="v-a")
    assert [game.relation(*pair) for pair in ("va", "vw")] == ["pact", "neutral"]
    assert [game.run(30).relation(*pair) for pair in ("va", "vw")] == ["war", "war"]


@pytest.mark.parametrize("kind", ["pact", "alliance"])
def test_an_overlords_treaty_ends_its_vassals_war(among, kind):
    game = among({"v": "l"}, war="a-v")
    agree(game, "a", "l", kind)
    assert (game.relation("a", "v"), game.wars) == ("truce", [])


@pytest.mark.parametrize("way", ["offer", "ultimatum", "peace"])
def test_a_new_vassal_takes_up_its_overlords_wars_and_treaties(among, way):
    game = among({}, war="a-l b-v c-v" + " l-v" * (way == "peace"), pact="b-l")
    if way == "ultimatum":
        game.order("l", "demand", other="v", kind="submit")
        game.order("v", "comply", other="l")
    else:
        agree(
            game,
            "v",
            "l",
            *(["submission"] if way == "offer" else ["peace"]),
            vassal="v" * (way == "peace") or None,
        )
    assert [game.relation("v", it) for it in "abc"] == ["war", "truce", "war"]
    assert [(it.land, it.other, it.enemy) for it in game.offers] == [("v", "l", "c")]


def test_each_attacker_brings_its_own_call_on_a_guarantor(among):
    game = among({}, guarantees="v")
    for attacker in "ab":
        game.order(attacker, "declare_war", other="v")
    game = game.fork()
    game.order("c", "accept", other="v", kind="join_war", enemy="b")
    assert [it.enemy for it in game.offers] == ["a"]
    game.order("c", "refuse", other="v", kind="join_war")
    assert (game.relation("c", "a"), game.relation("c", "b")) == ("neutral", "war")
    assert of_type(game, "guarantee_ended")
