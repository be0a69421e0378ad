import pytest


def test_the_first_wins_a_tie_and_the_floor_must_be_passed(one_turn):
    given = [
        {"label": "forbidden", "score": 9, "veto": "a rule"},
        {"label": "first", "score": 5},
        {"label": "second", "score": 5},
    ]
    body = "return { choose.best(given, 4).label, choose.best(given, 5) or false }"
    assert one_turn(body, given=given)[0] == ["first", False]


@pytest.mark.parametrize(("cap", "taken"), [(2, 2), (9, 3)])
def test_it_acts_pays_and_scores_again(one_turn, cap, taken):
    body = """
      local function options()
        return { { score = me.gold - 40, act = function() me:gift("borea", 20) end } }
      end
      return choose.repeatedly(me, "charity", { options = options, cap = given })"""
    count, game = one_turn(body, given=cap)
    assert count == taken == sum(event.type == "gift_sent" for event in game.events)


def test_why_gets_the_terms_that_are_not_zero(one_turn):
    body = """
      local motives = {
        { label = "its gold", value = function(_, other) return other.gold end },
        { label = "a grudge", value = function() end },
        { label = "doubt", value = function() return -30 end },
      }
      local function label(it) return "rob " .. it.other.name end
      local option = { label = label, other = world.land "borea" }
      option.score, option.terms = choose.weigh(me, motives, option.other)
      choose.one(me, "whom to rob", { option })"""
    [note] = one_turn(body)[1].notes
    terms = [{"label": "its gold", "value": 100}, {"label": "doubt", "value": -30}]
    option = {"label": "rob Borea", "score": 70, "terms": terms, "other": "borea", "chosen": True}
    assert note.details == {"options": [option], "floor": 0}


RAID = {
    "outcomes": [{"chance": 0.5, "value": 100}, {"chance": 0.25, "value": 40}],
    "defeat": 0.25,
    "loss": 60,
    "recovery": 4,
    "turn_value": 5,
    "turns": 4,
}


def test_a_missions_value_is_its_expected_gain_per_turn(one_turn):
    (value, terms), _ = one_turn("return { missions.value(given, me) }", given=RAID)
    assert value == (50 + 10 - 0.25 * (60 + 4 * 5)) / 4 == sum(each["value"] for each in terms)


def test_a_gamble_is_a_mission_with_one_outcome(one_turn):
    body = """local long = { defeat = 0.25, loss = 40, turns = 2 }
              long.outcomes = { { chance = 0.75, value = 80 } }
              return { missions.gamble(0.75, 80, 40, 2), (missions.value(long)) }"""
    assert one_turn(body)[0] == [25, 25]


def test_a_second_leg_depends_on_the_first(one_turn):
    body = """local first = { outcomes = {}, defeat = 0.5, loss = 10, turns = 1 }
              return (missions.value(missions.chain(first, given)))"""
    assert one_turn(body, given=RAID)[0] == pytest.approx((0.5 * 40 - 0.5 * 10) / 5)


@pytest.mark.parametrize(
    ("lacking", "found"), [(2500, ["westmark", 1, 1]), (5000, ["ardent", 1, 2]), (9000, [])]
)
def test_troops_are_collected_on_the_quickest_way_that_has_enough(one_turn, lacking, found):
    body = """local at = world.province
              return { missions.collect(me, at "amber_coast", at "eastmark", given, 5) }"""
    assert list(one_turn(body, given=lacking)[0]) == found
