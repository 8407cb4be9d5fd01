"""Data flows one way, and the folds are pure."""

import ast

import pytest

from tests.support import ROOT

IMPURE = {"os", "pathlib", "random", "secrets", "socket", "subprocess", "time", "pickle"}
BARRED = {"schemas": {"projections", "ledger", *IMPURE}, "projections": {"ledger", *IMPURE}}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", BARRED)
def test_imports_run_one_way(package):
    for path in (ROOT / package).rglob("*.py"):
        assert not {name.partition(".")[0] for name in imports_of(path)} & BARRED[package], path


def test_the_core_knows_no_rule_set():
    folders = {path.parent.name for path in ROOT.glob("projections/*/__init__.py")}
    rule_sets = folders - {"common", "board"}
    core = [
        "projections/*.py",
        "projections/common/*.py",
        "projections/board/*.py",
        "ledger/sheets/*.py",
    ]
    for path in (path for pattern in core for path in ROOT.glob(pattern)):
        assert not {name.split(".")[1] for name in imports_of(path) if "." in name} & rule_sets, (
            path
        )
