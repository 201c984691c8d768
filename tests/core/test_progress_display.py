import threading

from tnb.core import progress_display


def test_only_long_work_reports_progress_to_a_log(monkeypatch):
    lines = []
    was_printed = threading.Event()

    def record_line(text):
        lines.append(text)
        was_printed.set()

    monkeypatch.setattr(progress_display, "print_line", record_line)
    with progress_display.showing_progress() as on_progress:
        on_progress("Quick work", 0, None)
        on_progress("Quick work", 1, 1)
        monkeypatch.setattr(progress_display, "SECONDS_BEFORE_FIRST_LINE", 0)
        on_progress("Long work", 0, 4)
        assert was_printed.wait(30)
    assert [text.partition("%")[0] for text in lines] == ["Long work... 0"]
