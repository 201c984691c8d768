"""The rules of the layout that import-linter and ruff cannot see."""

import ast
import re
from graphlib import TopologicalSorter

import grimp
import typer
from paths import ROOT

import tnb
from tnb.cli import app

PACKAGE = ROOT / "src/tnb"
SOURCES = {path: ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}
BELOW_CLI = [tree for path, tree in SOURCES.items() if PACKAGE / "cli" not in path.parents]
OPTIONS = [
    option for command in typer.main.get_command(app).commands.values() for option in command.params
]


def nodes(kind, trees):
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def test_nothing_below_the_command_names_a_flag():
    flags = {flag for option in OPTIONS for flag in (*option.opts, *option.secondary_opts)}
    docstrings = {node.value for node in nodes(ast.Expr, BELOW_CLI)}
    constants = set(nodes(ast.Constant, BELOW_CLI)) - docstrings
    texts = " ".join(str(node.value) for node in constants)
    assert "--no-header" in flags
    assert flags & set(re.findall(r"--[a-z-]+", texts)) == set()


def test_every_option_that_a_message_mentions_is_a_flag_or_a_config_key():
    calls = [c for c in nodes(ast.Call, BELOW_CLI) if getattr(c.func, "id", "") == "Option"]
    mentioned = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert {"encoding", "top"} <= mentioned <= {option.name for option in OPTIONS} | {"split"}


def test_no_files_import_each_other_in_a_circle():
    """Import-linter compares only siblings, and so misses a circle through a folder's __init__."""
    graph = grimp.build_graph("tnb", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tnb.core.errors") < order.index("tnb.toolkit.classify")


def test_no_module_hides_a_circle_behind_the_public_names():
    """Those load on first use, so import-linter does not follow them."""
    imported = {
        alias.name
        for node in nodes(ast.ImportFrom, BELOW_CLI)
        for alias in node.names
        if node.module == "tnb"
    }
    used = {n.attr for n in nodes(ast.Attribute, BELOW_CLI) if getattr(n.value, "id", "") == "tnb"}
    assert "__version__" in imported
    assert (imported | used) & set(tnb.__all__) == set()


def test_every_file_of_the_kernels_is_about_compiled_code():
    files = [path for path in (PACKAGE / "kernels").rglob("*.py") if path.name != "__init__.py"]
    compiles = re.compile(r"^(@kernel|@subroutine|import numba|from numba)", re.MULTILINE)
    assert files
    assert [path.name for path in files if not compiles.search(path.read_text())] == []


def test_every_class_and_function_has_a_docstring():
    """Ruff asks that only of public ones."""
    kinds = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    lacking = [
        f"{path.relative_to(PACKAGE)}:{node.name}"
        for path, tree in SOURCES.items()
        for node in nodes(kinds, [tree])
        if not ast.get_docstring(node) and not node.name.startswith("__")
        if "overload" not in map(ast.unparse, node.decorator_list)
    ]
    assert lacking == []
