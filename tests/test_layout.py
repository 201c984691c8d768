"""What import-linter cannot see: flags below the command, and names that are used twice."""

import ast
import re

import typer
from paths import ROOT

from tnb.cli import app

SOURCES = {path: ast.parse(path.read_bytes()) for path in (ROOT / "src/tnb").rglob("*.py")}
COMMANDS = typer.main.get_command(app).commands


def nodes(kind, below_cli=False):
    trees = (tree for path, tree in SOURCES.items() if not below_cli or path.parent.name != "cli")
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def test_nothing_below_the_command_names_a_flag():
    options = [option for command in COMMANDS.values() for option in command.params]
    flags = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    texts = " ".join(str(node.value) for node in nodes(ast.Constant, below_cli=True))
    assert "--no-header" in flags
    assert flags & set(re.findall(r"--[a-z-]+", texts)) == set()


def test_every_option_that_a_message_mentions_is_a_flag_or_a_config_key():
    calls = [c for c in nodes(ast.Call, below_cli=True) if getattr(c.func, "id", "") == "Option"]
    mentioned = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    known = {option.name for command in COMMANDS.values() for option in command.params}
    assert {"encoding", "top"} <= mentioned <= known | {"split"}
