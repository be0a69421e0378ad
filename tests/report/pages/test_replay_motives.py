"""What the page is given about motives and wars, against `why` and against the engine."""

import pytest

from helpers import chain, of_type
from realpolitik import Game, lab
from realpolitik.errors import GameWarning
from realpolitik.report import reasons
from realpolitik.report.pages import replay
from realpolitik.report.pages.replay.contents import contents
from realpolitik.report.pages.replay.war_stories import war_stories

TOLD = ("war_declared", "ultimatum_issued", "pact_signed", "offer_refused", "peace_made")


def history(game):
    return contents(replay.Recording(game, follow=False))["histories"][0]


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
def test_the_motives_are_those_that_why_gives(ai, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "2000")
    game = Game("europe", ai=ai).run(25 if ai == "classic" else 12)
    before, found = game.hash, history(game)["motives"]
    assert game.hash == before
    for event in (it for it in game.events if it.type in TOLD and it.kind is None):
        if event.type == "peace_made" and not event.cause:
            continue  # The rules impose a surrender.
        # Its own, or those of the plan that it carries out.
        while not found[event.id][3]:
            assert event.cause, event
            event = game.events[event.cause - 1]
    told = {game.events[id - 1].type: id for id, it in sorted(found.items(), reverse=True) if it[3]}
    assert len(told) >= 3
    for id in sorted(told.values())[:3]:
        event, (land, _, place, steps, _) = game.events[id - 1], found[id]
        other = event.ally or (event.other if land == event.land else event.land)
        reasons.show(lab.why(game, land, other, turn=event.turn))
        said = capsys.readouterr().out
        assert not place or f"({place})" in said
        for text, at, options in steps:
            if is_roll := text.startswith("rolls "):
                assert f"Rolled {text.split()[1][:-1]} " in said
            else:
                assert f"{text.split(' (')[0]}" in said and f"({at})" in said
            for label, score, _, _, terms in options:
                assert is_roll or f"{score}  {label}" in said
                for name, value, _ in terms:
                    name = "" if name == "base chance" else name
                    assert f"{name} {value.removeprefix('x ')}" in said


def test_a_treaty_that_was_paid_for_keeps_its_motives(start):
    lua = """mod.ai("dealer", { turn = function(me)
      if me.id == "a" and world.turn == 1 then me:offer("b", "pact", { gold = 5, payer = me }) end
      if me.id == "b" and world.turn == 2 then
        me:note("counts the gold of", world.land "a")
        me:accept("a", "pact")
      end
    end })"""
    game = start(chain(("a1", "a", 9), ("b1", "b", 0), ai="dealer"), lua).run(2)
    data, [signed] = history(game), of_type(game, "pact_signed")
    [(text, _, _)] = data["motives"][signed.id][3]
    assert text == "counts the gold of A"


def test_a_mod_that_acts_on_being_traced_loses_its_reasons_but_not_its_history(start):
    lua = """mod.ai("shy", { turn = function(me)
      if me.id == "a" and not me.traced then me:declare_war("b") end
    end })"""
    game = start(chain(("a1", "a", 9), ("b1", "b", 0), ai="shy"), lua).run(2)
    with pytest.warns(GameWarning, match="no motives are shown from turn 1"):
        data = history(game)
    assert data["motives"] == {} and data["events"]["text"] == ["A declares war on B."]


def test_the_wars_account_for_every_battle_loss_and_province():
    game = Game("europe", ai="strategist")
    owners = {id: it.owner for id, it in game.provinces.items()}
    recording = replay.Recording(game)
    for _ in range(24):
        game.run(1)
        recording.add_turn()
    wars = war_stories(recording)
    ended = {it.war: it for it in of_type(game, "war_ended")}
    assert ended and {it["id"] for it in wars} == {*ended, *(it.id for it in game.wars)}
    for war in wars:
        assert sum(losses for _, _, losses, _ in war["members"]) == war["losses"]
    battles = sorted(id for war in wars for id in war["events"].get("battles", ()))
    assert battles == [it.id for it in of_type(game, "battle") if it.other]
    lands, places = [None, *game.lands], [None, *game.provinces]
    gained = {
        (lands[to], places[it]) for war in wars for to, _, _, each, _ in war["gains"] for it in each
    }
    moves = {id for war in wars for id in war["events"].get("moves", ())}
    peaceful = {
        it.province
        for it in game.events
        if it.province and it.id not in moves and it.type == "province_captured"
    }
    for id, province in game.provinces.items():
        if owners[id] not in (None, province.sovereign) and id not in peaceful:
            assert (province.sovereign, id) in gained


def test_a_war_that_is_won_in_its_first_turn(start):
    orders = ["1 a declare_war other=b", "1 a march province=a1 to=b1 troops=90"]
    game = start(chain(("a1", "a", 90), ("b1", "b", 5), ("c1", "c", 5)), orders=orders).run(2)
    [war], [end] = history(game)["wars"], of_type(game, "war_ended")
    assert [(to, by, places) for to, by, _, places, _ in war["gains"]] == [(1, 2, [2])] and war[
        "losses"
    ] == end.losses
    assert war["events"]["ends"][-1:] == [of_type(game, "land_destroyed")[0].id]
    assert sum(losses for _, _, losses, _ in war["members"]) == end.losses > 0
