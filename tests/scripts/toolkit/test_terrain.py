import random
from itertools import combinations

import networkx as nx
import pytest


def random_map(seed, slow=True):
    dice = random.Random(seed)
    graph = nx.connected_watts_strogatz_graph(12, 2 if seed % 2 else 4, 0.4, seed=seed)
    owners = ["aria", "borea", "cyra", *dice.choices(["aria"] * 5 + ["cyra", "", None], k=9)]
    dice.shuffle(owners)
    provinces = {}
    for node, owner in enumerate(owners):
        land = {"sea": True} if owner is None else {"owner": owner, "army": dice.randrange(50)}
        borders = [
            {"to": f"p{other}", "turns": dice.choice([1, 1, 2, 5]) if slow else 1}
            for other in graph[node]
            if other > node
        ]
        provinces[f"p{node}"] = land | {"borders": borders}
    return {
        "rules": {"upkeep": 0},
        "lands": {"aria": {}, "borea": {}, "cyra": {}},
        "provinces": provinces,
        "relations": [
            {"between": ["aria", "borea"], "state": "war"},
            {"between": ["aria", "cyra"], "state": dice.choice(["alliance", "neutral"])},
        ],
    }


@pytest.mark.parametrize("seed", range(12))
def test_reach_agrees_with_the_engines_routes(one_turn, seed):
    body = """
      local found = {}
      for _, from in ipairs(world.provinces) do
        local _, turns = terrain.reach(me, { from })
        local _, near = terrain.reach(me, { from }, 3)
        for _, to in ipairs(world.provinces) do
          local _, routed = me:route(from, to)
          table.insert(found, { routed or -1, turns[to] or -1, near[to] or -1 })
        end
      end
      return found"""
    for routed, reached, near in one_turn(body, random_map(seed))[0]:
        assert (reached, near) == (routed, routed if routed <= 3 else -1)


def test_a_search_that_ends_early_is_the_start_of_the_whole(one_turn):
    body = """
      local whole = terrain.reach(me, { me.capital })
      local function is_third(province) return province == whole[3] end
      return { whole, (terrain.reach(me, { me.capital }, nil, is_third)) }"""
    whole, ended = one_turn(body, random_map(0))[0]
    assert len(whole) > 3
    assert ended == whole[:3]


def test_chokepoints_and_capacity_equal_brute_force(one_turn):
    body = """local troops, line = terrain.capacity(me)
              return { chokepoints = terrain.chokepoints(me), troops = troops, line = line,
                       capital = me.capital }"""
    blocked = 0
    for seed in range(60):
        scenario = random_map(seed, slow=False)
        found, game = one_turn(body, scenario)
        provinces = game.provinces
        own = [it for it in game.lands["aria"].provinces if it != found["capital"]]
        seas = [name for name, it in scenario["provinces"].items() if "sea" in it]
        ends = {*game.lands["borea"].provinces, found["capital"]}
        cuts = [
            set(cut)
            for size in range(len(own) + 1)
            for cut in combinations(own, size)
            if not nx.has_path(game.graph.subgraph({*own, *seas, *ends} - set(cut)), *ends)
        ]
        if not cuts:
            assert found.keys() == {"capital"}
            continue
        blocked += bool(found["chokepoints"])
        assert set(found["chokepoints"]) in cuts
        assert set(found["line"]) in cuts
        assert len(found["chokepoints"]) == min(map(len, cuts))
        assert found["troops"] == min(sum(provinces[it].army for it in cut) for cut in cuts)
    assert blocked > 15


def test_front_depth_and_worth(one_turn):
    body = """
      local foes, at = { world.land "borea" }, world.province
      local front, facing = terrain.front(me, foes)
      return { front, facing, terrain.depth(me, foes)[me.capital],
               terrain.worth(me, at "ardent", foes), terrain.worth(me, at "boreholm", foes),
               terrain.troops_within(me, at "eastmark", 1),
               terrain.troops_within(me, at "eastmark", 2) }"""
    front, facing, depth, home, far, next_turn, in_two = one_turn(body)[0]
    assert (front, facing, depth) == (["amber_coast", "westmark"], ["birchwood", "eastmark"], 1)
    assert (home, far) == pytest.approx((5 * 4 / 3, 5 * 2 / 3))
    assert (next_turn, in_two) == (3000, 13000)
