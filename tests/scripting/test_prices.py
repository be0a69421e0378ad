"""What `me:price` and `me:upkeep_of` quote is what the rules then charge."""

import pytest

from helpers import chain
from realpolitik import ModError, ScenarioError

RULES = {"unit_cost": 3, "institution_cost": 61, "mine_cost": 7, "lab_cost": 11, "upkeep": 9}


@pytest.fixture
def game(start):
    scenario = chain(("home", "aria", 1_000_000), ("wild", None, 0), rules=RULES)
    scenario["lands"]["aria"] |= {"gold": 9000, "technologies": ["writing"]}
    scenario["provinces"]["home"] |= {"population": 5000, "buildings": {"barracks": 1}}
    return start(scenario)


@pytest.mark.parametrize(
    ("question", "order", "arguments", "times"),
    [
        ('"recruit"', "recruit", {"province": "home", "troops": 100}, 2),
        ('"adopt"', "adopt", {"institution": "monarchy"}, 1),
        ('"settle"', "settle", {"province": "wild"}, 1),
        ('"lab"', "build", {"province": "home", "building": "lab"}, 1),
        ('"mine", "home"', "build", {"province": "home", "building": "mine"}, 3),
    ],
)
def test_the_price_is_what_the_order_costs(game, question, order, arguments, times):
    for _ in range(times):
        left = game.lands["aria"].gold - game.evaluate(f'land("aria"):price({question})')
        game.order("aria", order, **arguments)
        assert game.lands["aria"].gold == left < 9000


def test_upkeep_follows_the_modifiers(game):
    question = 'land("aria"):upkeep_of(land("aria").army)'
    assert game.evaluate(question) == game.lands["aria"].upkeep == 900
    game.order("aria", "adopt", institution="republic")
    assert game.evaluate(question) == game.lands["aria"].upkeep == 1080


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ('price("mien")', "did you mean 'mine'"),
        ('price("mien", "home")', "did you mean 'mine'"),
        ("price(3)", "must be a string"),
        ('upkeep_of("many")', "troops must be a finite number"),
    ],
)
def test_a_wrong_question_is_an_error(game, question, words):
    with pytest.raises((ModError, ScenarioError), match=words):
        game.evaluate(f'land("aria"):{question}')


def test_a_mod_s_building_and_a_province_s_upkeep_are_quoted(start):
    lua = """mod.building("camp", { cost = 12, most = 2, modifiers = { upkeep = -40 } })"""
    game = start(chain(("home", "aria", 1_000_000), rules=RULES), lua)
    game.order("aria", "build", province="home", building="camp")
    assert game.evaluate('land("aria"):price("camp")') == 12
    assert game.evaluate('land("aria"):price("camp", "home")') == 24
    assert game.evaluate('land("aria"):upkeep_of(1e6, "home")') == game.lands["aria"].upkeep == 540
