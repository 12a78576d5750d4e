"""No modules import each other in a circle, even for types alone or inside a function."""

from graphlib import CycleError, TopologicalSorter

import pytest

from tests.shared import UNDER_WINE

if UNDER_WINE:
    pytest.skip("Wine 8 lacks bcryptprimitives.dll, which grimp needs", allow_module_level=True)

import grimp


def require_no_circle(*packages):
    graph = grimp.build_graph(*packages, cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()


def test_the_source_has_no_circle():
    require_no_circle("app", "assets", "migrations", "project_schema")


@pytest.mark.parametrize("hidden", ["def late():", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:"])
def test_a_hidden_circle_would_be_found(hidden, tmp_path, monkeypatch):
    (package := tmp_path / "circular").mkdir()
    files = {"__init__": "", "one": "import circular.two", "two": f"{hidden}\n    import circular.one"}
    for name, text in files.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CycleError):
        require_no_circle("circular")
