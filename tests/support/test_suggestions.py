import pytest

from realpolitik import Game
from realpolitik.support.suggestions import hint, nearest

KEYS = ["army", "buildings", "gold", "land", "owner", "population", "province", "technologies"]
EVENTS = ["pact_signed", "peace_made", "war_declared", "war_ended"]
SETTINGS = ["classic.standard.aggression", "classic.standard.peace.envy"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        *[("glod", "gold"), ("Gold ", "gold"), ("hold", "gold"), ("armies", "army")],
        *[("popul", "population"), ("techs", "technologies"), ("poplutaion", "population")],
        *[("army_size", "army"), ("declared_war", "war_declared"), ("warDeclared", "war_declared")],
        ("classic.stnadard.aggression", "classic.standard.aggression"),
    ],
)
def test_a_slip_gets_the_name_that_was_meant(word, meant):
    assert nearest(word, [*KEYS, *EVENTS, *SETTINGS]) == meant


@pytest.mark.parametrize(
    "word",
    [
        *("overlord", "food", "navy", "landmark", "prestige", "terrain", "manpower", "", "_"),
        *("peace_signed", "war_started", "classic.standard.peace.zeal"),
    ],
)
def test_another_word_gets_the_choices_and_no_guess(word):
    assert hint(word, [*KEYS, *EVENTS, *SETTINGS]).startswith("; choose from army, buildings")


def test_any_one_slip_of_the_fingers_in_a_real_name_gets_a_hint():
    game = Game("europe")
    for names in (list(game.lands), list(game.ruleset.events), list(game.technologies)):
        for name in names[::3]:
            for at in range(len(name) - 1):
                start, end = name[:at], name[at + 2 :]
                one, two = name[at : at + 2]
                for typed in (two, two + one, one + one + two, "q" + two):
                    assert nearest(start + typed + end, names), (start + typed + end, name)
