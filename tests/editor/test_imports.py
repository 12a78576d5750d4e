import grimp


def test_no_module_of_the_editor_imports_itself_by_way_of_others():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("app", cache_dir=None)
    modules = graph.find_descendants("app.editor")
    pairs = ((module, other) for module in modules for other in graph.find_modules_directly_imported_by(module))
    assert len(modules) > 100
    assert [pair for pair in pairs if pair[1] in modules and graph.chain_exists(*reversed(pair))] == []
