"""The searches that stop early, against networkx on the whole map."""

import random

import msgspec
import networkx as nx
import pytest

from helpers import chain
from realpolitik import Limits, ModError
from realpolitik.files import new_world
from realpolitik.files.schema import Scenario
from realpolitik.rules.war import routes


def random_world(seed):
    chance, provinces = random.Random(seed), {}
    for number in range(18):
        kind = chance.choice([{"sea": True}, {}, *({"owner": it} for it in "aabcd")])
        borders = [
            {"to": other, "turns": chance.choice([1, 1, 2, 3])}
            for other in chance.sample(sorted(provinces), min(number, chance.randint(1, 2)))
        ]
        provinces[f"p{number:02}"] = kind | {"borders": borders}
    allies = [{"between": ["a", other], "state": "alliance"} for other in "bc"]
    fields = {"lands": {it: {} for it in "abcd"}, "provinces": provinces, "relations": allies}
    scenario = msgspec.convert(fields, Scenario)
    return new_world.open_world(scenario, new_world.draw_atlas(scenario), seed)


def check_routes(world, land):
    graph = world.atlas.named_graph()
    passable = [it.id for it in world.provinces if it.sea or land.welcome_in(it)]
    for start in world.provinces:
        for goal in world.provinces:
            ways = graph.subgraph([*passable, start.id, goal.id])
            wanted = None
            if nx.has_path(ways, start.id, goal.id):
                path = min(nx.all_shortest_paths(ways, start.id, goal.id, weight="turns"))
                wanted = (path[1:], nx.path_weight(graph, path, "turns"))
            found = routes.route(world, land, start, goal)
            assert (found and ([it.id for it in found.path], found.turns)) == wanted


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_the_first_by_id_of_the_quickest_open_ways(seed):
    world = random_world(seed)
    check_routes(world, world.land_by_id["a"])


@pytest.mark.parametrize("seed", range(4))
def test_no_search_outlives_what_it_rests_on(seed):
    world = random_world(seed)
    a, b, _, d = world.lands
    check_routes(world, a)
    world.set_relation(a, b, None)
    check_routes(world, a)
    for province in d.provinces[:]:
        world.set_owner(province, a)
    check_routes(world, a)
    check_routes(world, b)


def long_road(length):
    scenario = chain(*((f"p{at:04}", "a", 10) for at in range(length)), ("zenith", "b", 0))
    scenario["lands"] = {"a": {"ai": "probe"}, "b": {"ai": "idle"}}
    return scenario


def test_routes_to_one_goal_cost_the_budget_one_search_and_to_many_goals_many(start, write):
    def play(ends):
        ask = f"for _, it in ipairs(me.provinces) do me:route({ends}) end"
        mod = write("probe.lua", f'mod.ai("probe", {{ turn = function(me) {ask} end }})')
        start(long_road(500), mods=[mod], limits=Limits(instructions=1_500_000)).run(1)

    play("it, 'p0000'")
    with pytest.raises(ModError, match="over the limit instructions"):
        play("'p0000', it")


@pytest.mark.parametrize("seed", range(12))
def test_the_approaches_are_what_borders_all_that_can_be_reached(seed):
    world = random_world(seed)
    graph = world.atlas.named_graph()
    for land in world.lands:
        for other in (it for it in world.lands if it is not land):
            passable = [it for it in world.provinces if it.sea or land.welcome_in(it)]
            ways = graph.subgraph(it.id for it in passable if it.owner is not other)
            reached = set().union(
                *(nx.node_connected_component(ways, it.id) for it in land.provinces)
            )
            wanted = [it for it in other.provinces if reached & set(graph[it.id])]
            assert routes.approaches(world, land, other) == wanted


@pytest.mark.parametrize("seed", range(4))
def test_distances_are_those_of_the_bare_map(seed):
    atlas = random_world(seed).atlas
    for id, wanted in nx.all_pairs_dijkstra_path_length(atlas.named_graph(), weight="turns"):
        found = atlas.distances(atlas.index[id])
        assert {atlas.ids[at]: turns for at, turns in found.items()} == wanted
