import copy
import pickle
import random
import warnings

import pytest

from helpers import chain
from realpolitik import Game, ScenarioError, lab
from realpolitik.report import write_html

testing = pytest.importorskip("pettingzoo.test", reason="needs the extra rl")
from realpolitik.env import parallel_env  # noqa: E402

UPHEAVALS = """
mod.treaty("marriage", {})
mod.order("pray", { arguments = { { "where", "province" }, { "gold", "integer" } },
  allowed = function(me, where, gold) return where.owner == me and gold > 0 and gold <= me.gold end,
  act = function() end })
mod.on("turn_end", function()
  if world.turn == 2 then world.edit { province = "c1", owner = "b" } end
  if world.turn == 4 then world.new_land { id = "york", provinces = { "d2" }, ai = "classic" } end
end)
"""


@pytest.fixture
def upheavals(write):
    """In it `c` falls, and then `york` is born."""
    entries = [(it, it[0], 100) for it in ("a1", "b1", "c1", "d1", "d2")]
    scenario = write("s.toml", chain(*entries, ai="classic", turns=8))
    options = {"mods": [write("upheavals.lua", UPHEAVALS)], "orders_per_turn": 2}
    return lambda seats, **more: parallel_env(scenario, seats=seats, **options | more)


def play(env, seed=1, dice=None):
    """Gives each step's results, with random allowed actions, or else with none."""
    seen, _ = env.reset(seed=seed)
    while env.agents:
        masks = {it: seen[it]["action_mask"].nonzero()[0] for it in env.agents}
        seen, *rest = env.step({it: dice.choice(masks[it]) for it in masks} if dice else {})
        yield seen, *rest


@pytest.mark.parametrize("seats", [None, ["a", "c"], ["a", "c", "york"], "arena"])
def test_pettingzoos_own_tests(upheavals, seats):
    def make():
        return parallel_env("arena", turns=3) if seats == "arena" else upheavals(seats)

    with warnings.catch_warnings(action="error"):
        testing.parallel_api_test(make(), num_cycles=30)
        testing.parallel_seed_test(make, num_cycles=30)


def test_agents_leave_as_they_fall_and_join_as_they_are_born(upheavals):
    env = upheavals(["a", "c", "york"])
    steps = list(play(env))
    assert [sorted(it[0]) for it in steps] == [["a", "c"]] * 3 + [["a", "york"]] * 5
    assert steps[2][2] == {"a": False, "c": True}
    assert steps[-1][2] == {"a": True, "york": True}
    assert env.game.lands["york"].ai == "idle"
    assert steps[-1][0]["york"]["observation"]["owners"].tolist() == [0, 1, 1, 3, 4]
    assert all(env.observation_space(it).contains(step[0][it]) for step in steps for it in step[0])


def test_the_mask_is_the_legal_orders_and_every_action_in_it_is_accepted(upheavals):
    env, names = upheavals(["a"], orders_per_turn=3), set()
    for seen, _, _, _, infos in play(env, dice=random.Random(2)):
        assert "refusal" not in infos["a"]
        if env.agents:
            actions = seen["a"]["action_mask"].nonzero()[0][1:]
            orders = [env.order_of("a", it) for it in actions]
            assert all(env.game.can("a", **it) for it in orders)
            missed = [it for it in env.game.legal_orders("a") if it not in orders]
            assert all(
                "kind" in it and {"enemy", "province", "provinces"} & set(it) for it in missed
            )
            names.update(env.action_names[it] for it in actions)
    assert {"pray a1 50%", "offer york marriage", "declare_war b", "demand b submit"} <= names


def test_a_masked_action_is_refused_and_one_out_of_range_is_an_error(upheavals):
    env = upheavals(["a"])
    env.reset()
    assert "masked" in env.step({"a": env.action_names.index("revolt b")})[4]["a"]["refusal"]
    with pytest.raises(ValueError, match="an action is from 0"):
        env.step({"a": -1})


def test_rewards_add_up_and_the_episode_is_an_ordinary_game(tmp_path):
    env = parallel_env("arena", seats=["halea"], turns=12, orders_per_turn=2)
    total = sum(it[1]["halea"] for it in play(env, 7, random.Random(7)))
    assert total == env.game.lands["halea"].score - Game("arena").lands["halea"].score != 0
    env.save(tmp_path / "episode.json")
    saved = Game.load(tmp_path / "episode.json")
    assert saved.rewound().run(saved.turn).hash == env.game.hash
    assert lab.why(saved, "lebor", turn=5).ai == "classic"
    write_html(saved, tmp_path / "episode.html")


def test_a_reward_is_any_lua_expression(upheavals):
    env = upheavals(["b"], reward="#me.provinces - before.provinces + world.turn / 100 -- growth")
    assert [it[1]["b"] for it in play(env)][:3] == pytest.approx([0.01, 1.02, 0.03])
    for reward in ("me.scor", "me.name", "1 +"):
        with pytest.raises(ScenarioError, match="reward"):
            list(play(upheavals(["b"], reward=reward)))


def test_a_copy_of_it_steps_alone(upheavals):
    env = upheavals(["a"])
    env.reset()
    twin = copy.deepcopy(env)
    twin.step({"a": env.action_names.index("declare_war b")})
    assert [it.game.relation("a", "b") for it in (env, twin)] == ["neutral", "war"]


def test_the_horizon_terminates_and_names_the_winner_and_an_earlier_stop_truncates():
    for turns, is_decided in ((None, True), (2, False)):
        env = parallel_env(
            "duel", settings={"turns": 3, "provinces.ardent.richness": 50}, turns=turns
        )
        *_, (_, _, terminated, truncated, infos) = play(env)
        assert (terminated["borea"], truncated["borea"]) == (is_decided, not is_decided)
        assert infos["borea"]["winner"] == ("aria" if is_decided else None)


def test_unseeded_resets_of_copies_play_different_games_and_a_seed_repeats_them():
    env = parallel_env("duel")

    def episodes(first):
        twin = copy.deepcopy(env)
        return [(twin.reset(seed=seed), twin.game.seed)[1] for seed in (first, None, None, None)]

    assert len({seed for first in (1, 2, 3, 4, None, None) for seed in episodes(first)}) == 24
    assert episodes(1) == episodes(1)


def test_born_lands_take_the_places_of_fallen_ones_and_no_action_changes_its_meaning(write):
    lua = """mod.on("turn_end", function()
      world.new_land { id = "a" .. (9 - world.turn), provinces = { "z2" }, ai = "idle" } end)"""
    scenario = write("s.toml", chain(("m1", "m", 9), ("z2", "z", 0), ("z1", "z", 0), turns=8))
    env = parallel_env(scenario, ["m"], mods=[write("births.lua", lua)], spare_lands=2)
    on_z = env.action_names.index("declare_war z")
    for seen, *_ in play(env):
        assert env.action_names[on_z] == "declare_war z"
        assert seen["m"]["observation"]["owners"][2] in (2, 3)
        if env.agents:
            allowed = {env.action_names[it] for it in seen["m"]["action_mask"].nonzero()[0]}
            assert f"declare_war a{9 - env.game.turn}" in allowed
    assert len(env.game.lands) == 10


def test_supersuit_keeps_a_fallen_agent_in_a_vector_of_games(upheavals):
    supersuit = pytest.importorskip("supersuit")
    env = supersuit.black_death_v3(supersuit.flatten_v0(upheavals(["a", "c"])))
    games = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    seen, _ = games.reset(seed=1)
    is_blank = []
    for _ in range(12):
        seen, *_ = games.step([0] * 4)
        is_blank.append(not seen[1].any())
    # It falls, and is back in the next episode.
    assert is_blank[:2] + is_blank[4:6] + is_blank[9:10] == [False, False, True, True, False]


def test_nested_observations_are_plain_dicts_of_the_same_tables(upheavals):
    flat, nested = (upheavals(["a"], nested=it).reset(seed=1)[0]["a"] for it in (False, True))
    assert type(nested) is dict
    assert (pickle.loads(pickle.dumps(flat))["action_mask"] == nested["action_mask"]).all()
    assert flat[: nested["observation"]["provinces"].size].tolist() == (
        nested["observation"]["provinces"].ravel().tolist()
    )


def test_an_agent_sees_that_it_is_asked_and_can_decide(write):
    lua = """mod.decision("omen", { text = "A comet!", turns = 3, default = "shrug",
      options = { { id = "pray" }, { id = "shrug" } } })
    mod.on("game_start", function() world.ask(world.land("aria"), "omen") end)"""
    env = parallel_env("duel", mods=[write("omen.lua", lua)])
    column, pray = (
        env.features["lands"].index("asked omen"),
        env.action_names.index("decide omen pray"),
    )
    seen, _ = env.reset(seed=1)
    assert [it["observation"]["lands"][:, column].sum() for it in seen.values()] == [1, 0]
    assert [it["action_mask"][pray] for it in seen.values()] == [1, 0]
    env.step({"aria": pray})
    assert (env.game.decisions, env.game.events[-1].option) == ([], "pray")
