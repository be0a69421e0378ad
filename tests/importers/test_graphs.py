import networkx as nx
import numpy as np
import pytest

from importers.samples import borders_of, graph_of, holdings_of, read, read_changed, said
from realpolitik import ScenarioError
from realpolitik.importers import import_map


def test_graphml_is_read(tmp_path):
    scenario = read_changed(tmp_path, "vale.graphml").scenario
    assert holdings_of(scenario) == {"aria": ["ash", "bre"], "borea": ["dun"]}
    assert borders_of(scenario) == {("ash", "bre"): 1, ("bre", "dun"): 3}
    ash = scenario.provinces["ash"]
    assert (ash.name, ash.population, ash.position) == ("Ashford", 5_000, (1, 2))


def test_directed_edges_open_both_ways(tmp_path):
    made = read_changed(tmp_path, "vale.graphml", ("undirected", "directed"))
    assert "2 one-way borders" in said(made.notes.repaired)


def test_a_node_defined_twice_is_refused(tmp_path):
    with pytest.raises(ScenarioError, match="<node> number 3: its id 'ash' is taken"):
        read_changed(tmp_path, "vale.graphml", ('id="dun"', 'id="ash"'))


def test_yed_labels_and_places(tmp_path):
    nodes = "".join(
        f'<node id="n{n}"><data key="d6"><y:ShapeNode><y:NodeLabel>{name}</y:NodeLabel>'
        f'<y:Geometry x="{n * 100}" y="10" width="20" height="20"/></y:ShapeNode></data></node>'
        for n, name in enumerate(["Ashford", "Elm"])
    )
    text = f'<graphml xmlns:y="y"><graph>{nodes}<edge source="n0" target="n1"/></graph></graphml>'
    assert read(tmp_path, text).scenario.provinces["elm"].position == (110, -20)


def test_a_graph_gives_the_same_game_directly_and_through_graphml(tmp_path):
    graph = nx.path_graph(["A", "B", "C"])
    nx.set_node_attributes(graph, {"A": "Aria", "C": "Borea"}, "owner")
    nx.set_node_attributes(graph, {"B": True}, "sea")
    direct = import_map(graph).scenario
    assert direct.provinces["B"].sea
    assert (
        read(tmp_path, "\n".join(nx.generate_graphml(graph))).scenario.provinces == direct.provinces
    )


@pytest.mark.parametrize(
    "graph",
    [
        nx.grid_2d_graph(4, 3),
        nx.karate_club_graph(),
        nx.MultiDiGraph([(1, 2), (1, 2), (2, 2), (2, "1"), ("1", frozenset([3]))]),
        nx.Graph([("a b", "A.B"), ("A.B", ""), ("", "a_b")]),
        nx.empty_graph(5),
        nx.empty_graph(1),
    ],
)
def test_any_graph_keeps_its_nodes_and_edges(graph):
    made = import_map(graph)
    simple = nx.Graph(graph)
    assert len(made.scenario.provinces) == len(graph)
    assert made.borders == simple.number_of_edges() - nx.number_of_selfloops(simple)
    assert nx.is_connected(graph_of(made.scenario))


def test_numpy_attributes():
    graph = nx.Graph()
    graph.add_node("a", pos=np.array([0.5, 2.0]), population=np.int64(700))
    province = import_map(graph).scenario.provinces["a"]
    assert (province.position, province.population) == ((0.5, 2), 700)


@pytest.mark.parametrize(
    ("nodes", "ids"),
    [(["Alaska", "Alberta"], [0, 1]), (["Alaska", "Alberta"], ["ak", "ab"]), (["n0", "n1"], None)],
)
def test_names_outlast_an_attribute_called_id(tmp_path, nodes, ids):
    graph = nx.path_graph(nodes)
    nx.set_node_attributes(graph, dict(zip(nodes, ids or ["Alaska", "Alberta"], strict=True)), "id")
    for made in (import_map(graph), read(tmp_path, "\n".join(nx.generate_graphml(graph)))):
        assert {it.name for it in made.scenario.provinces.values()} == {"Alaska", "Alberta"}
