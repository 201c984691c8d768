"""The command as a process: start-up, pipes, signals and locales."""

import os
import signal
import subprocess
import sys

import pytest
from cli_support import MAIL, PLAIN, as_csv, parse_csv, tnb, write_csv
from paths import ROOT

from tnb import __version__
from tnb.io import writers

COMMAND = [sys.executable, "-m", "tnb"]


@pytest.mark.parametrize("words", [["--help"], ["classify", "--help"], ["evaluate", "-h"]])
def test_help_loads_no_numerical_library(words):
    command = [sys.executable, "-X", "importtime", "-m", "tnb", *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Usage: tnb" in done.stdout
    assert "typer" in done.stderr
    assert "numpy" not in done.stderr


def test_classifying_text_loads_neither_scikit_learn_nor_pandas(tmp_path):
    source = write_csv(tmp_path / "a.csv", MAIL)
    command = [sys.executable, "-X", "importtime", "-m", "tnb", "classify", source, "--explain"]
    command += ["--text", "text", "--save-model", tmp_path / "m.tnb"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert {"numba", "sklearn", "pandas"} & loaded == {"numba"}


def test_only_a_run_that_compiles_says_so(tmp_path):
    script = (
        "import tnb, tnb.cli\n"
        "tnb.cli.run = lambda arguments: tnb.features.words.count_words(['a word']) and 0\n"
        "import tnb.features.words\n"
        "tnb.cli.main()"
    )
    where = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    options = {"env": where, "capture_output": True, "text": True, "check": True}
    said = [subprocess.run([sys.executable, "-c", script], **options).stderr for _ in range(2)]
    assert said == ["Compiling for this processor. This happens once after an install.\n", ""]


def test_version_and_bare_command():
    assert tnb("--version").out == f"tnb {__version__}\n"
    assert "classify" in tnb().out
    assert "No such command" in tnb("clasify").error


def test_a_misspelt_file_offers_its_neighbour(tmp_path):
    write_csv(tmp_path / "mail.csv", MAIL)
    assert "Did you mean 'mail.csv'?" in tnb("classify", tmp_path / "mial.csv", *PLAIN).error


def test_pipes_carry_utf8_in_an_ascii_locale():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [*COMMAND, "classify", "-", *PLAIN],
        input=as_csv(MAIL).encode(),
        capture_output=True,
        env=os.environ | locale,
        check=True,
    )
    assert [row["text"] for row in parse_csv(done.stdout.decode())] == [row[1] for row in MAIL[1:]]


def test_a_closed_pipe_is_one_line(tmp_path):
    command = [*COMMAND, "classify", write_csv(tmp_path / "a.csv", MAIL), *PLAIN]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        err = process.stderr.read().decode()
    assert process.returncode == 141
    assert err.endswith("error: the output was closed before its end.\n")


@pytest.mark.parametrize(
    ("failure", "status"),
    [(KeyboardInterrupt(), 130), (OSError(28, "No space left on device"), 1), (MemoryError(), 1)],
)
def test_a_failure_while_writing_leaves_the_previous_output(tmp_path, monkeypatch, failure, status):
    def fail(cell):
        if cell == "011":
            raise failure
        return str(cell)

    source, output = write_csv(tmp_path / "a.csv", MAIL), tmp_path / "out.csv"
    output.write_text("previous")
    monkeypatch.setattr(writers, "as_text", fail)
    outcome = tnb("classify", source, *PLAIN, "-o", output)
    assert (outcome.status, outcome.error[:6]) == (status, "error:")
    assert output.read_text() == "previous"
    assert sorted(tmp_path.iterdir()) == [source, output]


def test_termination_while_writing_leaves_no_scratch_file(tmp_path):
    script = (
        "import signal, tnb.cli, tnb.io.writers as writers\n"
        "writers.as_text = lambda cell: signal.raise_signal(signal.SIGTERM)\n"
        "tnb.cli.main()"
    )
    source = write_csv(tmp_path / "a.csv", MAIL)
    command = [sys.executable, "-c", script, "classify", source, *PLAIN, "-o", tmp_path / "b.csv"]
    assert subprocess.run(command, capture_output=True).returncode == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == [source]


def test_the_scale_benchmark_runs(tmp_path):
    options = ["--sizes", "400", "--work", "classify", "--scratch", tmp_path]
    command = [sys.executable, ROOT / "benchmarks/scale.py", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    cells = done.stdout.splitlines()[-1].strip("| ").split(" | ")
    assert cells[:2] == ["classify", "400"]
    assert 0.01 < float(cells[4]) < 8
