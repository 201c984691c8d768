"""A config's `command`: what is refused, when it is stale, and a run in its own environment."""

import copy
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from paths import EXAMPLES, ROOT
from plans import DEFAULT
from programs import example, require
from pypdf import PdfReader
from snakemake.utils import update_config

from tnb.core.errors import InputError
from tnb.study import OWN
from tnb.study.analysis.results import read_csv, select
from tnb.study.experiments.programs import ProgramError
from tnb.study.experiments.programs.conda import create_environment, environment_variables
from tnb.study.workflow.method_files import method_files
from tnb.study.workflow.plan import Plan

CORPUS = {"path": str(EXAMPLES / "tickets.csv"), "text": "message", "label": "answer"}
BAYES = "sklearn.naive_bayes.MultinomialNB"
FILES = ["fit.sh", "env.yaml", "words.txt", "stop.txt", "lib/a.txt", "lib/__pycache__/a", "unused"]
# Stands in for conda. An environment is a folder with the program `inside`, which runs the rest.
CONDA = """#!/bin/sh
home=$(dirname "$0")
if [ "$1" = env ]; then
    grep -q nonesuch "$7" && { echo "nothing provides nonesuch" >&2; exit 1; }
    mkdir -p "$home/$5/bin" && echo "$5" >>"$home/made"
    printf '#!/bin/sh\\nexec "$@"\\n' >"$home/$5/bin/inside" && chmod +x "$home/$5/bin/inside"
    exit
fi
[ "$2" = -n ] && export CONDA_PREFIX="$home/$3" || export CONDA_PREFIX="$3"
[ -d "$CONDA_PREFIX" ] || { echo "no such environment" >&2; exit 1; }
shift 3
PATH="$CONDA_PREFIX/bin:$PATH" exec "$@"
"""


def path_with_conda(folder):
    folder.mkdir()
    (folder / "conda").write_text(CONDA)
    (folder / "conda").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture
def beside(tmp_path, monkeypatch):
    """The folder of a config, with some files. The working directory lies within it."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PATH", path_with_conda(tmp_path / "conda"))
    folder = tmp_path / "mine"
    for name in [*FILES, "study/other.yaml"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("")
    monkeypatch.chdir(folder / "study")
    return folder


def plan(folder, **methods):
    changes = {"methods": methods, "corpora": {"tickets": CORPUS}}
    (folder / "mine.yaml").write_text(yaml.safe_dump(changes))
    config = copy.deepcopy(DEFAULT)
    update_config(config, changes)
    return Plan(config, ROOT, [folder / "mine.yaml", folder / "study/other.yaml"])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"command": "sh {trian} {predictions}"}, "Did you mean 'train'"),
        ({"command": "sh {train} {test}"}, "it needs {predictions}"),
        ({"command": ""}, "it needs {predictions}"),
        ({"command": "sh fit.sh >{predictions}"}, "'>' would have no effect. Put such steps in a"),
        ({"command": "sh 'fit.sh {predictions}"}, "No closing quotation"),
        ({"command": ["sh", {"predictions": None}]}, "each placeholder in quotes"),
        ({"command": "nonesuch {predictions}"}, "'nonesuch' is not on the PATH"),
        ({"command": "./fit.sh {predictions}"}, "make it executable and write ./fit.sh"),
        ({"command": "./gone.sh {predictions}"}, "there is no './gone.sh'"),
        ({"command": "sh fti.sh {predictions}"}, "there is no 'fti.sh'"),
        ({"command": "Rscript fti.R {predictions}", "conda": "env.yaml"}, "there is no 'fti.R'"),
        ({"files": ["gone.txt"]}, "files: 'gone.txt' is not in"),
        ({"files": ["."]}, "holds the study's output"),
        ({"conda": "gone.yaml"}, "conda: 'gone.yaml' is not in"),
        ({"estimator": BAYES}, "both an `estimator` and a `command`"),
        ({"command": None}, "needs an `estimator` or a `command`"),
        ({"command": None, "estimator": BAYES, "conda": "env.yaml"}, "only a `command`"),
        ({"command": None, "estimator": BAYES, "files": ["gone.txt"]}, "'gone.txt' is not in"),
        ({"input": "tfidf"}, "always given the raw texts"),
        ({"unlabeled": False}, "always given the test texts"),
        ({"parameters": {"alpha": 1}}, "needs a {alpha} in the command"),
        ({"parameters": {"seed": 1}}, "each trial fills {seed}"),
        ({"command": "sh {a} {predictions}", "parameters": {"a": [1, 2]}}, "under `tune`"),
    ],
)
def test_a_wrong_command_is_refused_with_its_cause(beside, entry, message):
    merged = {"command": "sh fit.sh {predictions}"} | entry
    with pytest.raises(InputError, match=rf"methods\.mine.*{re.escape(message)}"):
        plan(beside, mine={key: value for key, value in merged.items() if value is not None})


@pytest.mark.parametrize("start", ["sh -c a.b", "sh {seed}.sh", "echo gone.sh", "sh fit.sh a.log"])
def test_a_word_that_need_not_be_a_script_is_not_looked_for(beside, start):
    assert "mine" in plan(beside, mine={"command": start + " {predictions}"}).workspace.methods


def test_an_environment_needs_conda_and_not_the_program(beside, monkeypatch):
    entry = {"command": "nonesuch {predictions}", "conda": "env.yaml"}
    assert list(plan(beside, mine=entry).workspace.environment_files.values()) == ["../env.yaml"]
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="None of conda, mamba and micromamba"):
        plan(beside, mine=entry)


METHODS = {
    "a": {
        "command": "sh fit.sh --stop={stop} {predictions}",
        "parameters": {"stop": "stop.txt"},
        "files": ["lib"],
        "conda": "env.yaml",
    },
    "b": {"estimator": BAYES, "files": ["words.txt"]},
}


def deciding(folder):
    grids = plan(folder, **METHODS).grids
    return {
        (job.own_method, grids.code_hash(job), repr(grids.own_method_entry(job)))
        for job in grids.jobs_of(OWN)
    }


def test_an_edit_makes_only_the_method_of_that_file_stale(beside):
    stale = {}
    for file in FILES:
        before = deciding(beside)
        (beside / file).write_text("edited")
        stale[file] = "".join(method for method, *_ in deciding(beside) - before)
    assert list(stale.values()) == ["a", "a", "b", "a", "a", "", ""]


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("python3 -m fit {train}", ["fit.py"]),
        ("python3 -m {model}", ["fit.py"]),
        ("python3 -m pack", ["pack/__main__.py", "pack/part.py"]),
        ("sh -c 'python3 -m pack.part'", ["pack/__main__.py", "pack/part.py"]),
        ("python3 -m study", ["study/__main__.py"]),
        ("tool -m lib", []),
        ("sh -c \"sh fit.sh <stop.txt; cat 'a b' 2>> unused\"", ["a b", "fit.sh", "stop.txt"]),
        ("""Rscript -e 'source("fit.sh")'""", ["fit.sh"]),
    ],
)
def test_a_file_counts_wherever_the_command_plainly_names_it(beside, command, names):
    (beside / "pack").mkdir()
    for name in ("fit.py", "pack/__main__.py", "pack/part.py", "study/__main__.py", "a b"):
        (beside / name).touch()
    entry = {"command": command, "parameters": {"model": "fit"}}
    assert list(method_files(entry, beside)) == names


def test_links_to_folders_are_followed_but_not_in_circles(beside):
    (beside / "shared").mkdir()
    (beside / "shared/b.txt").touch()
    links = {"lib/linked": "shared", "shared/back": "lib", "lib/up": ".", "lib/self": "lib/self"}
    for link, target in links.items():
        (beside / link).symlink_to(beside / target)
    assert list(method_files({"files": ["lib"]}, beside)) == ["lib/a.txt", "lib/linked/b.txt"]
    (beside / "lib/results").symlink_to(beside / "study")
    with pytest.raises(InputError, match="holds the study's output"):
        plan(beside, **METHODS)


def test_renaming_the_folder_makes_nothing_stale(beside):
    before = deciding(beside)
    assert deciding(beside.rename(beside.with_name("renamed"))) == before


def test_a_methods_files_are_listed_as_its_config_names_them(beside):
    folder = plan(beside, **METHODS).workspace.method_folders["a"]
    names = ["env.yaml", "fit.sh", "lib/a.txt", "stop.txt"]
    assert method_files(METHODS["a"], folder) == {name: Path("..", name) for name in names}


def test_an_environment_is_made_once_for_each_content_and_is_found_in_three_ways(beside):
    for content in ("first", "first", "second"):
        (beside / "env.yaml").write_text(content)
        create_environment(beside / "env.yaml")
    _, second = (beside.parent / "conda/made").read_text().split()
    for conda in ("env.yaml", second, f"../conda/{second}"):
        assert shutil.which("inside", path=environment_variables(conda, str(beside))["PATH"])
    with pytest.raises(ProgramError, match=r"absent cannot be used.*\n.*no such environment"):
        environment_variables("absent", str(beside))
    (beside / "env.yaml").write_text("nonesuch")
    with pytest.raises(ProgramError, match=r"env\.yaml cannot be made.*\n.*nothing provides"):
        create_environment(beside / "env.yaml")


@pytest.mark.workflow
def test_the_manuals_program_runs_in_its_environment_and_is_refused_once_it_breaks(tmp_path):
    require("Rscript")
    folder = tmp_path / "it's $(mine)"
    folder.mkdir()
    config = yaml.safe_load(example("yaml"))
    entry = config["methods"]["in_r"]
    entry |= {"command": f"inside {entry['command']}", "conda": "env.yaml"}
    config["trials"] = 2
    config["corpora"] = {"tickets": CORPUS | {"experiments": ["x"]}}
    config["experiments"] = {"x": {"methods": ["in_r"], "labels_per_class": 5}}
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    (folder / "env.yaml").write_text("dependencies: [r-base]")
    (folder / "fit.R").write_text(example("r"))
    variables = {"PATH": path_with_conda(tmp_path / "conda"), "PYTHONPATH": str(ROOT / "src")}

    def reproduce():
        arguments = shlex.split("-m tnb reproduce study own --cores 1 --configfile mine.yaml")
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        environment = os.environ | variables
        return subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=environment, timeout=600, **options
        )

    done = reproduce()
    assert done.returncode == 0, done.stdout[-5000:]
    build = folder / "study/data/build-own"
    means = select(read_csv(build / "tables/tickets.csv"), method="in_r", metric="accuracy")
    assert means["mean"].item() > 0.5  # guessing gives a third
    report = " ".join(page.extract_text() for page in PdfReader(build / "report.pdf").pages)
    assert "Rscript fit.R" in report

    (folder / "fit.R").write_text('stop("it broke")')
    failed = reproduce()
    assert failed.returncode != 0
    assert "in_r failed on all classes of tickets, in trial 0" in failed.stdout
    assert "it broke" in failed.stdout
    assert "traceback" not in failed.stdout.lower()
    assert len((tmp_path / "conda/made").read_text().split()) == 1
