import grimp
import networkx as nx


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions, and those made only for types, count too."""
    modules = grimp.build_graph("realpolitik", cache_dir=None)
    imports = nx.DiGraph(
        (module, imported)
        for module in modules.modules
        for imported in modules.find_modules_directly_imported_by(module)
    )
    assert len(imports) > 100
    assert [sorted(it) for it in nx.strongly_connected_components(imports) if len(it) > 1] == []
