import random
from itertools import combinations

import pytest

SOLVE = """
local plans = {}
for at, case in ipairs(given) do
  plans[at] = { 0 }
  for _, mission in ipairs(assign.%s(case)) do table.insert(plans[at], mission.number) end
end
return plans
"""


def random_missions(dice):
    armies = list("abcde")[: dice.randint(2, 5)]
    missions = []
    for number in range(dice.randint(1, 11)):
        army, *partners = dice.sample(armies, min(len(armies), dice.choice([1, 1, 1, 2, 3])))
        missions.append(
            {
                "number": number,
                "army": army,
                "partners": partners,
                "target": dice.choice([*"wxyz", None]),
                "score": dice.randint(-3, 30) + dice.choice([0, 0.25]),
            }
        )
    return missions


def is_possible(plan):
    armies = [army for each in plan for army in (each["army"], *each["partners"])]
    targets = [each["target"] for each in plan if each["target"]]
    return len(set(armies)) == len(armies) and len(set(targets)) == len(targets)


def total(plan):
    return sum(each["score"] for each in plan)


def solved(one_turn, policy, cases):
    plans, _ = one_turn(SOLVE % policy, given=cases)
    return [[case[number] for number in plan[1:]] for case, plan in zip(cases, plans, strict=True)]


def test_the_highest_total_equals_brute_force(one_turn):
    dice = random.Random(1)
    cases = [random_missions(dice) for _ in range(400)]
    highest, greedy = (solved(one_turn, each, cases) for each in ("highest_total", "best_first"))
    for case, plan, other in zip(cases, highest, greedy, strict=True):
        subsets = (each for size in range(6) for each in combinations(case, size))
        assert is_possible(plan)
        assert is_possible(other)
        assert total(plan) == max(map(total, filter(is_possible, subsets)))
    assert sum(total(a) > total(b) for a, b in zip(highest, greedy, strict=True)) > 20


def test_a_large_tangle_of_joint_missions_still_gives_a_good_plan(one_turn):
    dice = random.Random(2)
    case = []
    for number in range(200):
        army, *partners = dice.sample(range(30), dice.randint(1, 3))
        score = dice.randint(1, 50) * (1 + len(partners))
        mission = {"army": army, "partners": partners, "target": dice.randint(1, 20)}
        case.append(mission | {"number": number, "score": score})
    [plan], [greedy] = (solved(one_turn, each, [case]) for each in ("highest_total", "best_first"))
    assert is_possible(plan)
    assert total(plan) >= total(greedy)


def test_the_shortlist_keeps_three_of_each_kind_for_each_army(one_turn):
    given = [
        {"army": army, "kind": kind, "score": score}
        for army in "ab"
        for kind in ("raid", "guard")
        for score in (1, 5, 3, 4)
    ]
    kept, _ = one_turn("return assign.shortlist(given)", given=given)
    assert [each["score"] for each in kept] == [5] * 4 + [4] * 4 + [3] * 4


@pytest.mark.parametrize(("once", "second"), [(True, "y"), (False, "z")])
def test_planning_again_sees_the_moves_made(one_turn, once, second):
    body = """
      local function offered(_, made)
        return {
          { army = "a", target = "x", label = "x", score = 9 },
          { army = "b", target = "x", label = "x", score = 8 },
          { army = "b", target = "y", label = "y", score = 5 },
          { army = "b", target = "z", label = "z", score = #made > 0 and 7 or 1 },
        }
      end
      return assign.run(me, "where to", { missions = offered, once = given })"""
    made, game = one_turn(body, given=once)
    assert [(each["army"], each["target"]) for each in made] == [("a", "x"), ("b", second)]
    shown = [each for note in game.notes for each in note.details.get("assignments", ())]
    assert [(each["army"], each["mission"]) for each in shown] == [("a", "x"), ("b", second)]
