import random
from itertools import combinations

SOLVE = """
local found = {}
for at, case in ipairs(given) do
  local met, score = budget.best(case.needs, case.troops)
  found[at] = { score }
  for _, need in ipairs(met) do table.insert(found[at], need.number) end
end
return found
"""


def fits(needs, troops):
    targets = [each["target"] for each in needs if each["target"]]
    return sum(each["troops"] for each in needs) <= troops and len(set(targets)) == len(targets)


def worth(needs):
    return sum(each["score"] for each in needs)


def random_case(dice):
    scale = dice.choice([6, 10**6])
    needs = [
        {
            "number": number,
            "troops": dice.randrange(scale),
            "score": dice.randint(-2, 20),
            "target": dice.choice(["x", "y", None, None]),
        }
        for number in range(dice.randint(0, 9))
    ]
    return {"needs": needs, "troops": dice.randrange(3 * scale)}


def test_the_knapsack_equals_brute_force(one_turn):
    dice = random.Random(1)
    cases = [random_case(dice) for _ in range(400)]
    for case, (score, *numbers) in zip(cases, one_turn(SOLVE, given=cases)[0], strict=True):
        needs, troops = case["needs"], case["troops"]
        met = [needs[number] for number in numbers]
        subsets = (each for size in range(10) for each in combinations(needs, size))
        assert fits(met, troops)
        assert score == worth(met) == max(worth(each) for each in subsets if fits(each, troops))


def test_the_hardest_kind_of_case_ends_and_comes_close(one_turn):
    dice = random.Random(2)
    sizes = [dice.randrange(10**9) for _ in range(60)]
    needs = [{"number": at, "troops": size, "score": size} for at, size in enumerate(sizes)]
    troops = sum(sizes[:30])
    [[score, *_]], _ = one_turn(SOLVE, given=[{"needs": needs, "troops": troops}])
    assert 0.99 * troops < score <= troops
