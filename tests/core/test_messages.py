import pickle

import pytest

from tnb import InputError
from tnb.cli import console
from tnb.core.messages import Message, Option
from tnb.study.workflow.jobs import with_config_spelling


@pytest.mark.parametrize(
    ("option", "python", "flag", "config"),
    [
        (Option("save_model"), "`save_model`", "--save-model", "`save_model`"),
        (Option("header", True), "`header=True`", "--header", "`header: true`"),
        (Option("quotes", False), "`quotes=False`", "--no-quotes", "`quotes: false`"),
        (Option("ignore", "id"), "`ignore='id'`", "--ignore id", '`ignore: "id"`'),
    ],
)
def test_each_caller_spells_an_option_its_own_way(option, python, flag, config, capsys):
    message = Message("Pass ", Message(option, "."))
    console.print_message("note", message)
    assert capsys.readouterr().err == f"note: Pass {flag}.\n"
    assert (message, with_config_spelling(message)) == (f"Pass {python}.", f"Pass {config}.")


def test_text_that_looks_like_an_option_stays_as_it_is(capsys):
    console.print_message("status", Message("A class `header=False`, {label} or column 3"))
    assert capsys.readouterr().err == "A class `header=False`, {label} or column 3\n"


def test_an_error_keeps_its_options_between_processes():
    error = pickle.loads(pickle.dumps(InputError("Pass ", Option("decimal", "comma"), ".")))
    assert (str(error), error.options) == ("Pass `decimal='comma'`.", ["decimal"])
