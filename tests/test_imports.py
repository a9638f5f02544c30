"""Imports flow one way, and the quick paths stay free of slow libraries."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

CORE = Path(__file__).parents[1] / "core"
ABOVE = {
    ".": ["tui"],
    "corpus": ["core.store", "core.learn", "core.forecast", "core.results", "core.study"],
    "store": ["core.learn", "core.forecast", "core.results", "core.study"],
    "learn": ["core.forecast", "core.results", "core.study", "core.store.store"],
    "forecast": ["core.results", "core.study", "core.store.store"],
    "results": ["core.study", "core.project"],
}


def imported(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", ABOVE)
def test_no_package_imports_one_above_it(package):
    banned = ("textual", "rich", "click", *(f"codelearner.{name}." for name in ABOVE[package]))
    assert [name for name in imported(CORE / package) if name.startswith(banned)] == []


def test_opening_the_app_loads_no_slow_library():
    program = "import sys, codelearner.tui.actions, codelearner.tui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"scipy", "sklearn", "onnxruntime", "huggingface_hub", "chardet"} & set(loaded)
