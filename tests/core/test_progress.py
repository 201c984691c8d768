import pytest

from tnb.core.progress import Reporter


def test_a_reporter_without_callbacks_is_silent_but_keeps_notes(capsys):
    reporter = Reporter()
    with reporter.stage("Reading", total=2) as advance:
        advance(1)
        reporter.say("Read.", kind="status")
        reporter.say("Left out ", 3, " rows.")
    assert reporter.notes == ["Left out 3 rows."]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("total", "expected"), [(3, [(0, 3), (1, 3), (3, 3)]), (None, [(0, None), (1, 1)])]
)
def test_a_stage_reports_its_start_its_steps_and_one_end(total, expected):
    calls = []
    reporter = Reporter(progress=lambda work, done, total: calls.append((done, total)))
    with reporter.stage("Reading", total) as advance:
        advance(1)
        advance(2)
    assert calls == expected
