import subprocess
import sys
import threading

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from tnb.core.threads import map_in_threads, one_blas_thread, row_blocks


def blas_threads():
    return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}


def test_pieces_run_side_by_side_and_answer_in_order(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    all_there = threading.Barrier(3, timeout=30)
    assert map_in_threads(lambda n: (all_there.wait(), n)[1], range(6)) == list(range(6))


@pytest.mark.parametrize("limit", [1, 2])
def test_nested_work_keeps_to_the_limit(monkeypatch, limit):
    monkeypatch.setenv("OMP_NUM_THREADS", str(limit))
    nested = map_in_threads(
        lambda _: map_in_threads(lambda _: threading.get_ident(), range(4)), range(4)
    )
    used = {thread for threads in nested for thread in threads}
    assert len(used) <= limit
    assert (threading.get_ident() in used) == (limit == 1)


def test_the_callers_limit_returns_after_a_failure_and_after_overlapping_work(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    map_in_threads(str, [])  # which loads the libraries
    with threadpool_limits(2):
        with pytest.raises(ZeroDivisionError):
            map_in_threads(lambda n: 1 / n, [1, 0, 2])
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        with second:
            assert blas_threads() == {1}
            first.__exit__(None, None, None)
        assert blas_threads() == {2}


def test_work_on_any_thread_is_limited_even_after_the_main_one_has_ended():
    script = """
import threading, threadpoolctl
from tnb.core.threads import map_in_threads
def most(_):
    return max(found["num_threads"] for found in threadpoolctl.threadpool_info())
def later():
    threading.main_thread().join()
    print(*map_in_threads(most, range(2)))
print(*map_in_threads(most, range(2)))
other = threading.Thread(target=lambda: print(*map_in_threads(most, range(2))))
other.start(), other.join(), threading.Thread(target=later).start()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["1"] * 6


@pytest.mark.parametrize("n_rows", [0, 1, 6, 7])
def test_blocks_hold_each_row_once(n_rows):
    rows, blocks = list(range(n_rows)), row_blocks(n_rows, 3)
    assert blocks
    assert [row for block in blocks for row in rows[block]] == rows
