import threading

from tnb.cli import console, progress


def test_only_long_work_reports_progress_to_a_log(monkeypatch):
    lines = []
    was_printed = threading.Event()

    def record_line(text):
        lines.append(text)
        was_printed.set()

    monkeypatch.setattr(console, "print_line", record_line)
    with progress.showing_progress() as on_progress:
        on_progress("Quick work", 0, None)
        on_progress("Quick work", 1, 1)
        monkeypatch.setattr(progress, "SECONDS_BEFORE_FIRST_LINE", 0)
        on_progress("Long work", 0, 4)
        assert was_printed.wait(30)
    assert [text.partition("%")[0] for text in lines] == ["Long work... 0"]
