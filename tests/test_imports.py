"""Imports flow one way, and the quick paths stay free of slow libraries."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ABOVE = {
    "core": ["tui"],
    "core.corpus": ["core.store", "core.learn", "core.forecast", "core.results", "core.study"],
    "core.store": ["core.learn", "core.forecast", "core.results", "core.study"],
    "core.learn": ["core.forecast", "core.results", "core.study", "core.store.store"],
    "core.forecast": ["core.results", "core.study", "core.store.store"],
    "core.results": ["core.study", "core.project"],
    "tui.widgets": ["tui.screens", "tui.actions", "tui.commands"],
    "tui.screens": ["tui.actions", "tui.commands"],
}


def imported(node):
    """Also inside functions, but not what is imported only to name a type."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


@pytest.fixture(scope="module")
def imports():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): [
            name.removeprefix("codelearner.") for name in imported(ast.parse(path.read_text()))
        ]
        for package in ("core", "tui")
        for path in (ROOT / package).rglob("*.py")
    }


@pytest.mark.parametrize("package", ABOVE)
def test_no_package_imports_one_above_it(imports, package):
    banned = [f"{name}." for name in ABOVE[package]]
    banned += ["textual", "rich", "click"] if package.startswith("core") else []
    names = [name for module in imports if module.startswith(package) for name in imports[module]]
    assert names
    assert [name for name in names if name.startswith(tuple(banned))] == []


def test_no_modules_import_each_other_in_a_ring(imports):
    graph = {
        module: {part for name in names for part in (name, name.rpartition(".")[0])}
        & imports.keys()
        for module, names in imports.items()
    }
    order = list(TopologicalSorter(graph).static_order())
    assert (
        order.index("core.store.store") < order.index("core.project") < order.index("tui.actions")
    )


def test_opening_the_app_loads_no_slow_library():
    program = "import sys, codelearner.tui.actions, codelearner.tui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"scipy", "sklearn", "onnxruntime", "huggingface_hub", "chardet"} & set(loaded)
