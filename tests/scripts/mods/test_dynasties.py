import pytest

from helpers import chain, command, of_type
from realpolitik import Game, lab
from realpolitik.rules import laws
from realpolitik.support import bundled

#: Every ruler past the age of 0 dies at the end of the first turn.
DOOMED = {"dynasties.turns_per_year": 1, "dynasties.mortality": 1, "dynasties.birth": 0}


def marriages(game, type):
    return [it for it in of_type(game, type) if it.kind == "marriage"]


@pytest.mark.parametrize("ai", bundled.ais())
def test_each_ai_proposes_accepts_and_refuses_marriages_and_why_gives_its_reasons(ai):
    game = Game("europe-1914", mods=["dynasties"], ai=ai).run(6)
    for type, actor in (
        ("offer_made", "land"),
        ("treaty_signed", "other"),
        ("offer_refused", "other"),
    ):
        event = marriages(game, type)[0]
        land = getattr(event, actor)
        [other] = {event.land, event.other} - {land}
        told = command(
            *("why", "europe-1914", "--mod", "dynasties", "--ai", ai, "--turn", event.turn),
            *("--land", land, "--other", other),
        ).stdout
        assert all(it in told for it in ("marriage", "the dowry", "dynasties/marriages.lua")), told


@pytest.mark.claims
@pytest.mark.parametrize("ai", bundled.ais())
def test_a_warlike_ruler_starts_more_wars_than_a_peaceable_one(ai):
    lands = Game("europe-1914", ai="idle").lands

    def wars(trait):
        settings = {f"lands.{it}.fields.ruler_trait": trait for it in lands}
        game = Game("europe-1914", mods=["dynasties"], ai=ai, settings=settings).run(24)
        return sum(it.kind is None for it in of_type(game, "war_declared"))

    assert wars("warlike") > wars("peaceable")


def realm(start, settings=(), heir=False, **options):
    """A land of five provinces in a row, beside a greater one."""
    entries = [(f"p{at}", "realm", 1000) for at in range(5)]
    scenario = chain(("throne", "empire", 0), *entries)
    scenario["provinces"]["throne"]["richness"] = 50
    scenario["lands"]["realm"] |= {"capital": "p0", "fields": {"ruler": "Old", "heir": heir}}
    scenario["lands"]["empire"]["fields"] = {"heir": True}
    return start(scenario, mods=["dynasties"], settings=DOOMED | dict(settings), **options)


def test_an_heir_succeeds_in_peace(start):
    game = realm(start, {"dynasties.dispute": 1}, heir=True).run(1)
    [died], [crowned] = (
        [it for it in of_type(game, type) if it.land == "realm"]
        for type in ("ruler_died", "ruler_crowned")
    )
    assert (died.ruler, crowned.cause) == ("Old", died.id)
    assert game.lands["realm"].fields["ruler"] == crowned.ruler != "Old"
    assert not of_type(game, "land_founded")


def disputed(start, answer, settings=()):
    game = realm(start, {"dynasties.dispute": 1, **dict(settings)}).run(1)
    game.order("realm", "decide", decision="pretender", option=answer)
    return game


def test_a_pretender_can_be_bought_off_or_made_a_vassal(start):
    bought = disputed(start, "pension", {"rules.base_income": 5})
    assert (bought.lands["realm"].gold, len(bought.lands)) == (105 - 60, 2)
    divided = disputed(start, "duchy")
    assert divided.lands["house_of_p4"].overlord == "realm" and not divided.wars


def test_each_pretender_has_a_name_and_a_story_and_a_land_has_few(start):
    game = realm(
        start, {"dynasties.dispute": 1, "dynasties.quiet_turns": 4, "dynasties.pension": 0}
    )
    for _ in range(12):
        if game.run(1).can("realm", "decide", decision="pretender", option="pension"):
            game.order("realm", "decide", decision="pretender", option="pension")
    asked = of_type(game, "decision_asked")
    assert [event.turn for event in asked] == [1, 5, 9] and "Old" in asked[0].question
    assert len({event.question.split()[-2] for event in asked}) == 3


def test_a_disputed_succession_splits_the_land_its_army_and_its_gold(start):
    game = disputed(start, "fight")
    rebels, rest = game.lands["house_of_p4"], game.lands["realm"]
    assert (list(rebels.provinces), rebels.capital) == (["p3", "p4"], "p4")
    assert (rebels.army, rest.army, rebels.gold, rest.gold) == (2000, 3000, 40, 60)
    assert game.relation(rebels.id, "realm") == "war"
    assert rebels.fields["ruler"]


def test_a_marriage_and_no_heir_make_a_union_that_lasts_as_long_as_the_bond(start):
    wedding = [
        "1 empire offer other=realm kind=marriage",
        "1 realm accept other=empire kind=marriage",
    ]
    game = realm(start, {"dynasties.dispute": 1}, orders=wedding).run(1)
    game.order("empire", "decide", decision="inheritance", option="accept")
    lesser, greater = game.lands["realm"], game.lands["empire"]
    assert (lesser.overlord, lesser.fields["union"]) == ("empire", "empire")
    assert game.run(2).lands["realm"].fields["ruler"] == greater.fields["ruler"]
    assert [it.land for it in of_type(game, "ruler_died")].count("realm") == 1

    game.order("empire", "end_alliance", other="realm")
    assert game.run(1).lands["realm"].fields["union"] is None
    assert of_type(game, "ruler_crowned")[-1].land == "realm"


def test_an_age_of_short_reigns_keeps_the_laws_and_warns_of_nothing():
    settings = {"dynasties.mortality": 0.2}
    game = Game("europe-1914", mods=["dynasties"], settings=settings)
    for _ in range(40):
        assert laws.breaches(game.run(1).world) == []
    assert len(of_type(game, "land_founded")) > 5 < len(of_type(game, "union_formed"))
    assert of_type(game, "great_wedding") and of_type(game, "great_reign_ended")


def test_it_passes_the_check():
    report = lab.check("dynasties", scenario="europe-1914", turns=12)
    assert report.ok and not report.untried


def test_a_player_sees_the_ruler_and_answers_a_proposal():
    options = ("--mod", "dynasties", "--set", "lands.aria.fields.ruler=Ermengarde")
    proposal = ("--order", "1 borea offer other=aria kind=marriage")
    typed = "look aria\naccept borea marriage\nend\nquit\n"
    shown = command("play", "duel", "--player", "aria", *options, *proposal, input=typed).stdout
    assert "Ermengarde" in shown
    assert "agree on a marriage" in shown
