"""Which of Snakemake's messages reach the console. test_runs.py checks it with Snakemake itself."""

import logging
from contextlib import contextmanager

import pytest

from tnb.study.workflow import short_console
from tnb.study.workflow.short_console import ShortConsole


def message(text="", level=logging.INFO, **fields):
    return logging.makeLogRecord({"msg": text, "levelno": level, **fields})


@pytest.fixture
def progress(monkeypatch):
    """Each call of the progress display, and "closed" once it is."""
    calls = []

    @contextmanager
    def record():
        yield lambda *call: calls.append(call)
        calls.append("closed")

    monkeypatch.setattr(short_console, "showing_progress", record)
    return calls


def running(a_job_refused=False):
    console = ShortConsole(is_wanted=lambda: True, a_job_refused=lambda: a_job_refused)
    console.filter(message("Job stats", stats={"total": 3}))
    return console


def test_the_account_of_the_jobs_becomes_progress(progress):
    console = running()
    assert not console.filter(message(event="job_info"))
    assert not console.filter(message(event="progress", done=1, total=3))
    assert progress == [("Running 3 jobs", 0, 3), ("Running 3 jobs", 1, 3)]
    assert console.filter(message("The clock is wrong", logging.WARNING))
    assert console.filter(message("Complete log(s): here"))


@pytest.mark.parametrize("a_job_refused", [False, True])
def test_an_error_shows_unless_the_job_gave_its_own_reason(progress, a_job_refused):
    console = running(a_job_refused)
    assert console.filter(message("Error in rule", logging.ERROR)) != a_job_refused
    assert progress[-1] == "closed"


def test_the_jobs_that_ctrl_c_ends_show_as_no_errors(progress, capsys):
    console = running()
    assert not console.filter(message("Terminating processes on user request, this might take"))
    assert not console.filter(message("Error in rule", logging.ERROR))
    assert "Run the same command again" in capsys.readouterr().err


def test_the_answer_to_an_option_shows_when_no_job_runs():
    console = ShortConsole(is_wanted=lambda: True, a_job_refused=lambda: False)
    assert not console.filter(message(event="workflow_started"))
    assert console.filter(message("Unlocked working directory."))


def test_nothing_is_hidden_from_someone_who_asked_for_it(progress):
    console = ShortConsole(is_wanted=lambda: False, a_job_refused=lambda: True)
    assert console.filter(message("Job stats", stats={"total": 3}))
    assert console.filter(message("Error in rule", logging.ERROR))
    assert progress == []
