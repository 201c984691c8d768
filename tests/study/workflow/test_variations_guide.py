"""The example of docs/variations.md, as written, in an empty folder and on the demo's data."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from paths import ROOT
from pypdf import PdfReader

from tnb.study.analysis.results import read_csv, select

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("guide to variations")]
GUIDE = (ROOT / "docs/variations.md").read_text()
BUILD = "study/data/demo/build-sources"


def reproduce(folder, *more_arguments):
    [command] = re.findall(r"```sh\n(.*?)\n```", GUIDE, re.DOTALL)
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command), "--demo", "--cores", "1", *more_arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout[-5000:]
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("what if")
    for name, text in re.findall(r"`([\w-]+\.\w+)`:\n\n```\w+\n(.*?)```", GUIDE, re.DOTALL):
        (folder / name).write_text(text)
    reproduce(folder)
    return folder


def test_the_table_and_the_report_set_each_variation_beside_the_baseline(folder):
    names = ["no_stemming", "twenty_labels", "my_list"]
    table = read_csv(folder / BUILD / "tables/variations.csv")
    claims = select(read_csv(folder / BUILD / "tables/claims.csv"), source="paper")
    assert list(table["variation"].unique()) == names
    assert table["measured"].notna().all()
    for name in names:
        rows = select(table, variation=name, kind="claim").merge(claims, on=["id", "ranking"])
        assert len(rows) == len(claims)
        assert rows["baseline_measured"].equals(rows["measured_y"])
    first_page = PdfReader(folder / BUILD / "report.pdf").pages[0].extract_text()
    assert all(words in first_page for words in [*names, "my-words.txt (3 words)"])
    assert "my-words.txt (3 words)" in (folder / BUILD / "latex/variations.tex").read_text()
    assert not (folder / "study/reports").exists()


def test_only_a_new_variation_and_one_whose_words_changed_run_again(folder):
    def stale_experiments():
        printed = reproduce(folder, "--dry-run")
        return set(re.findall(r"^    output: data/demo/results/reuters/([^/]+)", printed, re.M))

    def of_variation(name):
        experiments = ("topics", "shift", "test_size", "weights", "iterations")
        return {f"{experiment}.{name}" for experiment in experiments}

    with (folder / "what-if.yaml").open("a") as config:
        config.write("  snowball: {stemming: snowball}\n")
    (folder / "my-words.txt").write_text("Reuter\nsaid\nthe\n")
    assert stale_experiments() == of_variation("snowball")
    (folder / "my-words.txt").write_text("the\n")
    assert stale_experiments() == of_variation("snowball") | of_variation("my_list")
