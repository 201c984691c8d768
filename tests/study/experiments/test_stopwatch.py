"""What the stopwatch counts. Work is measured out in CPU time, which no load can change."""

import builtins
import multiprocessing
import subprocess
import sys
import threading
import time

import numba
import pytest

from tnb.study.experiments.stopwatch import Stopwatch

WORK = 0.1
BURN = f"import time\nend = time.thread_time() + {WORK}\nwhile time.thread_time() < end: pass"


def burn():
    exec(BURN)


def counted(work):
    stopwatch = Stopwatch()
    with stopwatch.running():
        work(stopwatch)
    return stopwatch.seconds


def test_waiting_is_not_counted():
    assert counted(lambda _: time.sleep(WORK)) < WORK / 2


def test_another_thread_counts_even_while_this_one_is_paused():
    def work(stopwatch):
        with stopwatch.paused(), stopwatch.paused():
            thread = threading.Thread(target=burn)
            thread.start()
            burn()
            burn()
            thread.join()

    assert 0.9 * WORK < counted(work) < 2 * WORK


def test_a_program_counts():
    assert counted(lambda _: subprocess.run([sys.executable, "-c", BURN], check=True)) >= WORK


def test_a_worker_that_lives_on_counts():
    with multiprocessing.get_context("spawn").Pool(1) as workers:
        assert counted(lambda _: workers.apply(exec, [BURN])) > WORK / 2


def test_an_import_is_left_out(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text(BURN)
    monkeypatch.syspath_prepend(tmp_path)
    assert counted(lambda _: exec("import slow_to_import")) < WORK / 2
    assert sys.modules.pop("slow_to_import")


def test_compiling_is_left_out():
    function = numba.njit(lambda x: x + 1)
    started = time.process_time()
    seconds = counted(lambda _: function(1))
    assert seconds < (time.process_time() - started) / 2


def test_imports_are_as_before_after_a_failure():
    before = builtins.__import__
    with pytest.raises(ZeroDivisionError):
        counted(lambda _: 1 / 0)
    assert builtins.__import__ is before
