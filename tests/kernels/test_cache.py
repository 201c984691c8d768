"""A damaged or unwritable cache of kernels costs a compilation, and nothing else."""

import struct
import subprocess
import sys

import pytest
from workflow_runs import Project

KERNEL = """
from tnb.kernels.jit import kernel
@kernel
def shifted(x):
    return x + 1234.5
"""
CALL = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
from tnb.kernels.example import shifted
print(shifted({x}), "loaded" if shifted.stats.cache_hits else "compiled", end="")
"""


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "clone")
    (project.root / "src/tnb/kernels/example.py").write_text(KERNEL)
    project.environment["NUMBA_CACHE_DIR"] = str(project.root / "cache")
    return project


def call(project, x=1.25, room="resource.RLIM_INFINITY"):
    """Run the kernel in a new process, which can write no file longer than `room`."""
    command = [sys.executable, "-B", "-c", CALL.format(x=x, room=room)]
    return subprocess.check_output(command, env=project.environment, text=True)


def damage(project, pattern, change):
    (path,) = project.root.rglob(pattern)
    path.write_bytes(change(path.read_bytes()))


def with_another_constant(code):
    return code.replace(struct.pack("d", 1234.5), struct.pack("d", 7))


@pytest.mark.parametrize(
    ("pattern", "change"),
    [
        ("*.nbc", lambda code: code[:1000]),
        ("*.nbc", with_another_constant),
        ("*.nbi", lambda index: b""),
        ("*.nbi", lambda index: index[:40] + index[40:][::-1]),
    ],
    ids=["truncated code", "garbled code", "empty index", "garbled index"],
)
def test_a_damaged_file_is_replaced(project, pattern, change):
    call(project)
    damage(project, pattern, change)
    assert [call(project), call(project)] == ["1235.75 compiled", "1235.75 loaded"]


def test_the_notice_of_compiling_lets_other_code_compile():
    script = "import numba, tnb.kernels.jit\nmade = {}\nexec('def one(): return 1', made)\n"
    script += "print(numba.njit(made['one'])())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_a_full_disk_stops_nothing_even_with_a_damaged_index(project):
    assert call(project, room=0) == call(project) == "1235.75 compiled"
    damage(project, "*.nbi", lambda index: b"")
    assert call(project, room=0) == "1235.75 compiled"


def test_a_half_saved_kernel_does_not_get_the_code_of_another_signature(project):
    call(project, x=1)
    damage(project, "*.nbi", lambda index: b"")
    call(project, room=3000)  # enough for the index, but not for the code
    assert [call(project), call(project)] == ["1235.75 compiled", "1235.75 loaded"]


def test_nothing_is_cached_beside_the_source_if_the_kernels_folder_cannot_be_made(project):
    call(project)
    (folder,) = project.root.glob("cache/tnb-kernels/*")
    folder.rename(project.root / "moved")
    folder.touch()
    assert call(project) == "1235.75 compiled"
    assert not list(project.root.glob("src/**/example.*.nbi"))
