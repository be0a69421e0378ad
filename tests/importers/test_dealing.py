import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from importers.samples import graph_of, holdings_of, read_changed
from realpolitik import ScenarioError
from realpolitik.importers import import_map


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.integers(2, 25), st.floats(0, 0.4), st.integers(0, 999), st.data())
def test_realms_are_connected_and_fair_on_any_graph(size, density, seed, data):
    lands = data.draw(st.integers(1, size))
    graph = nx.gnp_random_graph(size, density, seed)
    scenario = import_map(graph, lands=lands, seed=seed).scenario
    holdings = holdings_of(scenario)
    sizes = [len(held) for held in holdings.values()]
    assert len(holdings) == lands
    assert max(sizes) - min(sizes) <= 1
    assert all(nx.is_connected(graph_of(scenario).subgraph(held)) for held in holdings.values())
    assert all(scenario.lands[land].capital in held for land, held in holdings.items())


@pytest.mark.parametrize("lands", [2, 3, 5, 12])
def test_an_open_map_is_dealt_whole_and_evenly(lands):
    holdings = holdings_of(import_map(nx.grid_2d_graph(10, 6), lands=lands).scenario)
    assert [len(held) for held in holdings.values()] == [60 // lands] * lands


def test_the_seed_decides_the_deal():
    def deal(seed):
        scenario = import_map(nx.grid_2d_graph(6, 6), lands=4, seed=seed).scenario
        return sorted(holdings_of(scenario).values())

    assert deal(1) == deal(1) != deal(2)


def test_lands_replaces_a_files_owners_and_leaves_the_sea(tmp_path):
    scenario = read_changed(tmp_path, "triplea.xml", lands=5).scenario
    assert [len(held) for held in holdings_of(scenario).values()] == [1] * 5
    assert scenario.provinces["gulf"].owner is None
    assert scenario.relations == ()


@pytest.mark.parametrize("lands", [0, 7])
def test_an_impossible_number_of_lands_is_refused(tmp_path, lands):
    with pytest.raises(ScenarioError, match="--lands: must be from 1 to 6"):
        read_changed(tmp_path, "conquest.map", lands=lands)
