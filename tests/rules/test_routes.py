"""The searches that stop early, against networkx on the whole map."""

import random

import msgspec
import networkx as nx
import pytest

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


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_the_first_by_id_of_the_quickest_open_ways(seed):
    world = random_world(seed)
    graph, land = world.atlas.named_graph(), world.land_by_id["a"]
    passable = [it.id for it in world.provinces if it.sea or land.welcome_in(it)]
    for start in world.provinces:
        for goal in world.provinces:
            ways = graph.subgraph([*passable, start.id, goal.id])
            wanted = None
            if nx.has_path(ways, start.id, goal.id):
                wanted = min(nx.all_shortest_paths(ways, start.id, goal.id, weight="turns"))[1:]
            found = routes.route(world, land, start, goal)
            assert (found and [it.id for it in found]) == wanted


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
