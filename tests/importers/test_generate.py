import msgspec
import networkx as nx
import pytest
import shapely

from importers.samples import borders_of, graph_of, holdings_of, said
from realpolitik import ScenarioError
from realpolitik.files import scenario as scenario_files
from realpolitik.importers import generate
from realpolitik.support import bundled


@pytest.mark.parametrize(("provinces", "lands"), [(1, 1), (5, 5), (12, 2), (150, 9)])
def test_a_natural_map_has_what_was_asked_for(provinces, lands):
    scenario = generate(provinces, lands).scenario
    graph, holdings = graph_of(scenario), holdings_of(scenario)
    assert (len(graph), len(holdings)) == (provinces, lands)
    assert nx.is_connected(graph)
    assert all(nx.is_connected(graph.subgraph(held)) for held in holdings.values())


def test_a_natural_map_has_seas_natives_and_shapes_that_match_its_borders():
    made = generate(60, 4, seed=5)
    provinces, shapes = made.scenario.provinces, made.shapes
    assert sum(province.sea for province in provinces.values()) == 6
    wild = [each for each in provinces.values() if not each.sea and not each.owner]
    assert len(wild) > 10
    assert all(province.army for province in wild)
    assert shapely.coverage_is_valid(list(shapes.values()))
    touching = {(a, b) for a in shapes for b in shapes if a < b and (shapes[a] & shapes[b]).length}
    assert touching == set(borders_of(made.scenario))


@pytest.mark.parametrize("symmetric", [False, True])
def test_the_seed_decides_the_map(symmetric):
    first, again, other = (generate(24, 3, seed=seed, symmetric=symmetric) for seed in (1, 1, 2))
    assert first == again
    assert borders_of(first.scenario) != borders_of(other.scenario)


def assert_every_seat_is_equal(scenario):
    """Turning or mirroring the first seat onto any other changes nothing but the names."""
    seats, borders = len(scenario.lands), borders_of(scenario)
    land_at = {land.capital: key for key, land in scenario.lands.items()}
    assert len({land.gold for land in scenario.lands.values()}) == 1
    for onto in {1, 2 % seats}:  # Repeated, these two moves reach every seat.
        onward = -1 if seats % 2 == 0 and onto % 2 else 1

        def moved(key, onto=onto, onward=onward):
            place, _, seat = key.rpartition("_")
            return f"{place}_{(onto + onward * (int(seat) - 1)) % seats + 1}" if place else key

        heir = {key: land_at[moved(land.capital)] for key, land in scenario.lands.items()}
        for key, province in scenario.provinces.items():
            twin = scenario.provinces[moved(key)]
            looks = {"name": twin.name, "position": twin.position, "borders": twin.borders}
            owner = heir.get(province.owner)
            assert msgspec.structs.replace(province, owner=owner, **looks) == twin
        assert {tuple(sorted(map(moved, ends))): n for ends, n in borders.items()} == borders


@pytest.mark.parametrize(
    ("provinces", "lands"), [(2, 2), (7, 3), (12, 2), (41, 4), (60, 5), (140, 7), (400, 40)]
)
def test_a_symmetric_map_has_equal_seats(provinces, lands):
    scenario = generate(provinces, lands, symmetric=True, seed=provinces).scenario
    assert (len(scenario.provinces), len(scenario.lands)) == (provinces, lands)
    assert nx.is_connected(graph_of(scenario))
    assert_every_seat_is_equal(scenario)


@pytest.mark.parametrize(("provinces", "lands"), [(12, 2), (41, 4), (85, 6), (200, 10)])
def test_with_even_seats_a_wedges_own_province_is_nearer_than_any_twin(provinces, lands):
    graph = graph_of(generate(provinces, lands, symmetric=True).scenario)
    wedge = [key for key in graph if key.endswith("_1")]
    graph.remove_nodes_from([key for key in graph if "_" not in key])  # The middle is everyone's.
    for start in wedge:
        steps = nx.single_source_shortest_path_length(graph, start)
        for own in wedge:
            twins = [f"{own[:-1]}{seat}" for seat in range(2, lands + 1)]
            assert steps[own] < min(steps[twin] for twin in twins)


def test_provinces_that_cannot_be_shared_are_reported():
    made = generate(64, 6, symmetric=True)
    assert len(made.scenario.provinces) == 61
    assert "3 provinces that 6 seats cannot share" in said(made.notes.left_out)


def test_the_arena_has_six_equal_seats_that_do_not_touch():
    arena = scenario_files.read(bundled.scenarios()["arena"])[0]
    assert [len(held) for held in holdings_of(arena).values()] == [3] * 6
    assert_every_seat_is_equal(arena)
    for ends in borders_of(arena):
        assert len({arena.provinces[key].owner for key in ends} - {None}) <= 1


@pytest.mark.parametrize(
    ("provinces", "lands", "message"),
    [
        (200_001, 5, "over the limit provinces = 200,000"),
        (10_000, 5_001, "over the limit lands = 5,000"),
        (3, 4, "--provinces: must be at least 4"),
        (3, 0, "--lands: must be at least 1"),
    ],
)
def test_impossible_sizes_are_refused(provinces, lands, message):
    with pytest.raises(ScenarioError, match=message):
        generate(provinces, lands)
