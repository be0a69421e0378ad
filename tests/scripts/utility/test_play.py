import pytest

from helpers import of_type
from realpolitik import Game, ModError, ScenarioError

DIRECTORS = ["greedy", "strict", "dynamic"]


def mixed(seed=1, **settings):
    """Arena, with each personality and each director in two seats."""
    lands = sorted(Game("arena", ai="idle").lands)
    for at, land in enumerate(lands):
        settings[f"lands.{land}.personality"] = ["warlord", "builder", "scholar"][at % 3]
        settings[f"lands.{land}.memory.director"] = DIRECTORS[at // 2]
    return Game("arena", ai="utility", seed=seed, settings=settings)


def test_a_game_reloaded_every_few_turns_has_the_same_history(tmp_path):
    whole, broken = mixed().run(90), mixed()
    while broken.turn < whole.turn:
        broken.run(3).save(tmp_path / "save.json")
        broken = Game.load(tmp_path / "save.json")
    assert (broken.events, broken.hash) == (whole.events, whole.hash)
    assert of_type(whole, "peace_made")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_why_changes_nothing_and_no_order_is_refused(seed):
    plain, traced = mixed(seed).run(70), mixed(seed)
    traced.trace(traced.lands)
    assert traced.run(70).hash == plain.hash
    assert [note for note in traced.notes if note.refusal] == []
    assert {"march", "declare_war", "offer", "research"} <= {note.order for note in traced.notes}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_scoring_what_was_affected_equals_scoring_everything(seed):
    everything = mixed(seed, **{"utility.rescore_all": True})
    assert mixed(seed).run(60).hash == everything.run(60).hash


def test_on_arena_every_seat_grows_alike_and_only_the_middle_is_left_to_chance():
    holders = set()
    for seed in (1, 2, 3, 4):
        game = Game("arena", ai="utility", seed=seed).run(70)
        for land in game.lands.values():
            seat = land.capital[-2:]
            wedge = [it for key, it in game.provinces.items() if key.endswith(seat) and not it.sea]
            assert [it.owner for it in wedge] == [land.id] * 13
        holders.add(game.provinces["thalda"].owner)
    assert len(holders) > 1


def test_europe_is_played_in_full():
    game = Game("europe", ai="utility").run(60)
    for kind in ("war_declared", "peace_made", "pact_signed", "alliance_formed", "battle"):
        assert of_type(game, kind), kind
    assert len(of_type(game, "technology_learned")) > 44
    assert sum(land.alive for land in game.lands.values()) > 30
    assert not [it for it in of_type(game, "war_declared") if it.turn == 1]


def test_greed_never_saves_for_a_colony_and_a_veto_repairs_that():
    def played(director):
        game = Game("rivals", settings={"lands.empire.gold": 20, "utility.director": director})
        game.trace(["empire"])
        return game.run(6)

    greedy, dynamic = played("greedy"), played("dynamic")
    assert not of_type(greedy, "province_settled")
    assert of_type(dynamic, "province_settled")
    assert "save for a colony" in {it.get("veto") for it in dynamic.notes[0].details["options"]}


def test_on_arena_dynamic_lands_outscore_their_greedy_neighbours():
    dynamic = ["balmark", "narvia", "halea"]
    settings = {f"lands.{land}.memory.director": "dynamic" for land in dynamic}
    lands = Game("arena", ai="utility", settings=settings).run().lands
    scores = [land.score if key in dynamic else -land.score for key, land in lands.items()]
    assert sum(scores) > 0


@pytest.mark.parametrize(
    ("difficulty", "player", "share"),
    [("easy", "aria", 0.4), ("easy", None, 1), ("standard", "aria", 1)],
)
def test_it_earns_less_only_on_easy_against_a_player(difficulty, player, share):
    game = Game("duel", ai="utility", difficulty=difficulty, player=player)
    bonuses = {"population_increase": 1, "money_increase": share, "upgrade_province": 0}
    assert game.lands["borea"].bonuses == bonuses


def test_it_counts_its_actions():
    counters = Game("rivals").run(1).counters
    assert [counters["utility", "economy", it] for it in ("mine", "colony", "fort")] == [2, 1, 0]


@pytest.mark.parametrize(
    "settings",
    [
        {"rules.unit_cost": 0, "rules.settle_cost": 0, "rules.settle_step": 0},
        {"rules.max_mines": 0, "rules.upkeep": 0},
        {"rules.troop_unit": 1, "rules.battle_luck": 50},
        {"rules.troop_unit": 1_000_000, "rules.upkeep": 1_000_000},
        {"utility.builder.attack": 133.7, "utility.builder.build": 0.5, "utility.army_share": 9},
        {"lands.halea.gold": 10**12},
    ],
    ids=str,
)
def test_it_plays_under_odd_numbers(settings):
    game = Game("arena", ai="utility", settings=settings)
    game.trace(game.lands)
    assert [note for note in game.run(15).notes if note.refusal] == []
    assert any(note.order for note in game.notes)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("lands.empire.personality", "warlod", "did you mean 'warlord'"),
        ("utility.personality", "scolar", "did you mean 'scholar'"),
        ("utility.director", "dinamic", "did you mean 'dynamic'"),
        ("lands.empire.memory.director", "strikt", "did you mean 'strict'"),
        ("utility.warlord.attack", -1, "must be 0 or more"),
        ("utility.warlord.likes", "atack", "did you mean 'attack'"),
    ],
)
def test_a_bad_setting_is_refused_before_play(key, value, message):
    with pytest.raises((ScenarioError, ModError), match=message):
        Game("rivals", settings={key: value})


def test_a_misspelt_weight_is_refused(start):
    with pytest.raises(ModError, match="did you mean 'attack'"):
        start("rivals", 'require("utility").personality("hawk", { atack = 200 })')
