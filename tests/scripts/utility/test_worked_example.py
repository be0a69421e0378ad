"""Every published figure, from the shipped Lua on the real engine."""

import pytest

from realpolitik import Game

PERSONALITIES = ["warlord", "builder", "scholar"]
FIRST_OPTIONS = [
    "mine in Kora I",
    "lab in Kora I",
    "mine in Kora II",
    "lab in Kora II",
    "colony in Vesta I",
    "colony in Vesta II",
    "troops",
]


def each_with(*scores):
    return list(zip(PERSONALITIES, scores, strict=True))


def first_turn(start, personality, provinces=None, at_war=False, gold=100):
    scenario = {
        "extends": "rivals",
        "lands": {"empire": {"personality": personality, "gold": gold}},
        "provinces": provinces or {},
    }
    if at_war:
        scenario["lands"]["foe"] = {"ai": "idle"}
        scenario["relations"] = [{"between": ["empire", "foe"], "state": "war"}]
    game = start(scenario)
    game.trace(["empire"])
    return game.run(1)


def first_choice(game, question):
    options = next((it.details["options"] for it in game.notes if question in it.text), [])
    chosen = next((it["label"] for it in options if it.get("chosen")), None)
    return {it["label"]: it["score"] for it in options}, chosen


@pytest.mark.parametrize(
    ("personality", "row", "pick"),
    [
        ("warlord", [90, 72, 33, 72, 115, 89, 162], "troops"),
        ("builder", [140, 96, 52, 96, 230, 179, 93], "colony in Vesta I"),
        ("scholar", [100, 132, 37, 132, 100, 78, 99], "lab in Kora I"),
    ],
)
def test_the_first_scores(start, personality, row, pick):
    scores, chosen = first_choice(first_turn(start, personality), "buy")
    assert list(scores.items()) == list(zip(FIRST_OPTIONS, row, strict=True))
    assert chosen == pick


def test_the_builders_first_turn(start):
    orders = [note for note in first_turn(start, "builder").notes if note.order]
    assert [(note.order, *note.details.values()) for note in orders] == [
        ("settle", "vesta_1"),
        ("build", "kora_1", "mine"),
        ("build", "vesta_1", "mine"),
        ("recruit", "kora_1", 10),
    ]
    replay, gold_left = Game("rivals", ai="idle"), []
    for note in orders:
        replay.order("empire", note.order, **note.details)
        gold_left.append(replay.lands["empire"].gold)
    assert gold_left == [48, 33, 18, 2]


def test_the_builder_after_six_turns():
    game = Game("rivals").run(6)
    empire = game.lands["empire"]
    built = [game.provinces[it].buildings for it in empire.provinces]
    assert (len(empire.provinces), empire.army, empire.gold) == (3, 40, 38)
    assert [sum(each[name] for each in built) for name in ("mine", "lab")] == [3, 1]


@pytest.mark.parametrize("personality", PERSONALITIES)
def test_at_threat_120_only_the_builder_prefers_something_to_a_fort(start, personality):
    camp = {"owner": "foe", "army": 120, "borders": ["kora_1", "kora_2"]}
    scores, chosen = first_choice(first_turn(start, personality, {"camp": camp}, True), "buy")
    assert (scores["fort in Kora I"], scores["fort in Kora II"]) == (190, 160)
    assert chosen == ("colony in Vesta I" if personality == "builder" else "fort in Kora I")


def army_of_40(start, personality, target, turns):
    provinces = {
        "kora_1": {"army": 40},
        "goal": target | {"borders": [{"to": "kora_1", "turns": turns}]},
    }
    game = first_turn(start, personality, provinces, at_war="owner" in target, gold=0)
    return *first_choice(game, "missions"), game


@pytest.mark.parametrize(("personality", "score"), each_with(80, 160, 70))
def test_free_land_of_value_12_at_distance_1(start, personality, score):
    scores, _, game = army_of_40(start, personality, {"richness": 6}, 1)
    assert scores == {"the army in Kora I takes Goal": score}
    assert (game.provinces["goal"].army, game.provinces["kora_1"].army) == (20, 20)


def far_enemy(start, personality, power):
    provinces = {
        "kora_1": {"army": 40},
        "strait": {"sea": True, "borders": [{"to": "kora_1", "turns": 4}]},
        "goal": {"owner": "foe", "richness": 2, "army": power, "borders": ["strait"]},
    }
    return first_choice(first_turn(start, personality, provinces, True, gold=0), "missions")[0]


@pytest.mark.parametrize(("personality", "score"), each_with(170, 50, 60))
def test_an_enemy_of_value_12_at_distance_5(start, personality, score):
    assert far_enemy(start, personality, 10) == {"the army in Kora I attacks Goal": score}
    assert far_enemy(start, personality, 60) == {}


@pytest.mark.parametrize(("power", "score"), [(30, 250), (49, 250), (50, 200), (65, 200), (66, 0)])
def test_an_army_holds_while_it_is_strong_enough(start, power, score):
    scores, _, game = army_of_40(start, "warlord", {"owner": "foe", "army": power}, 1)
    assert game.provinces["kora_1"].army == 40
    assert max(scores.values(), default=0) == score


def test_an_army_relieves_a_threatened_province(start):
    provinces = {
        "kora_1": {"army": 40},
        "camp": {"owner": "foe", "army": 50, "borders": ["kora_2"]},
    }
    scores, chosen = first_choice(first_turn(start, "builder", provinces, True, 0), "missions")
    assert scores[chosen] == 140
    assert chosen == "the army in Kora I relieves Kora II"


def test_barracks(start):
    none = {"kora_1": {"buildings": {"barracks": 0}}}
    scores, chosen = first_choice(first_turn(start, "builder", none), "buy")
    assert (scores[chosen], chosen) == (250, "barracks in Kora I")
    assert "troops" not in scores
    five = {f"more_{at}": {"owner": "empire", "borders": ["kora_2"]} for at in range(3)}
    assert first_choice(first_turn(start, "builder", five), "buy")[0]["barracks in Kora II"] == 60


def test_a_technology_scores_by_its_cost_and_the_liking():
    game = Game("duel", ai="utility", settings={"lands.aria.personality": "scholar"})
    game.trace(["aria"])
    scores, chosen = first_choice(game.run(1), "research")
    assert scores == {"agriculture": 4400, "drill": 110 * 1000 // 35, "writing": 6600}
    assert chosen == "writing"


def test_a_fourth_personality_is_one_row_in_a_mod(start):
    row = 'require("utility").personality("miner", { expand = 40, build = 300, attack = 20 })'
    game = start("rivals", row, settings={"lands.empire.personality": "miner"})
    game.trace(["empire"])
    scores, chosen = first_choice(game.run(1), "buy")
    assert (scores[chosen], chosen) == (300, "mine in Kora I")
    assert game.settings["utility.miner.research"].value == 100
