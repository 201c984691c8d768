"""How a command becomes a program's arguments."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tnb.study.experiments.programs.command_line import (
    fill_placeholders,
    placeholders,
    shell_operator,
    split_command,
)

AWKWARD = st.lists(st.sampled_from([*" '\"\\|;&<>`\n{}a", "$(", "{test}"])).map("".join)


@given(AWKWARD)
def test_a_value_stays_in_its_word_as_it_is(value):
    words = split_command("fit --name={name} {name} {test}")
    filled = fill_placeholders(words, {"name": value, "test": "t.csv"})
    assert filled == ["fit", f"--name={value}", value, "t.csv"]


@given(AWKWARD)
def test_nothing_in_quotes_is_an_operator(word):
    assert shell_operator(shlex.join(["fit", word])) is None


@pytest.mark.parametrize("operator", ["|", ">", ">>", "2>&1", "<", "&&", ";", "$(", "`"])
def test_an_operator_is_found_in_a_line_and_in_a_list(operator):
    assert shell_operator(f'fit "a|b" {operator} x') == operator
    assert shell_operator(["fit", "a|b", operator, "x"]) == operator


def test_other_braces_are_text():
    words = split_command("awk '{ print $1 }' x{2} {{seed}} {seed} {flag}")
    assert placeholders(words) == ["seed", "flag"]
    filled = fill_placeholders(words, {"seed": 0, "flag": False})
    assert filled == ["awk", "{ print $1 }", "x{2}", "{seed}", "0", "false"]
