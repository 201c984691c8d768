"""A user archives a run, and a stranger rebuilds its tables from the zip."""

import csv
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from paths import EXAMPLES, ROOT
from rocrate.rocrate import ROCrate

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("archive")]

ESTIMATOR = """
from sklearn.naive_bayes import MultinomialNB
from helpers.constants import ALPHA

def make():
    return MultinomialNB(alpha=ALPHA)
"""
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


def run(command, folder, python_path):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    environment = ENVIRONMENT | {"PYTHONPATH": str(python_path)}
    return subprocess.run(command, cwd=folder, env=environment, timeout=600, **options)


def make_archive(home, *arguments):
    command = [sys.executable, "-m", "tnb", "reproduce", "study", "own_archive", *arguments]
    command += ["--cores", "1", "--configfile", "mine.yaml", "--config", "seed=7"]
    done = run(command, home, ROOT / "src")
    assert done.returncode == 0, done.stdout[-5000:]
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("author") / "my work"
    (home / "helpers").mkdir(parents=True)
    (home / "mine.py").write_text(ESTIMATOR)
    (home / "helpers/constants.py").write_text("ALPHA = 0.3\n")
    (home / "unrelated.py").write_text("")
    shutil.copy(EXAMPLES / "tickets.csv", home)
    tickets = {"path": "tickets.csv", "text": "message", "label": "answer"}
    config = {
        "trials": 3,
        "mirrors": [str(home / "mirror")],
        "methods": {"mine": {"estimator": "mine.make"}},
        "corpora": {"tickets": tickets | {"experiments": ["few"]}},
        "experiments": {"few": {"methods": ["mine"], "labels_per_class": 2}},
    }
    (home / "mine.yaml").write_text(yaml.safe_dump(config))
    for stray in ("predictions/tickets.csv", "figures/old/old.svg"):
        (home / "study/data/build-own" / stray).parent.mkdir(parents=True)
        (home / "study/data/build-own" / stray).write_text("")
    assert "The archive is " in make_archive(home)
    return home


@pytest.fixture(scope="module")
def archive(home):
    return home / "study/data/build-own/archive.zip"


@pytest.fixture(scope="module")
def members(archive):
    with ZipFile(archive) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


@pytest.fixture
def unpacked(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path / "else where")
    return tmp_path / "else where"


def rebuild(unpacked):
    """Run the README's command where the installed tnb is broken."""
    installed = unpacked.parent / "installed"
    (installed / "tnb").mkdir(parents=True, exist_ok=True)
    (installed / "tnb/__init__.py").write_text("raise SystemExit('the installed version ran')")
    (command,) = re.findall(r"```sh\n(.*)\n```", (unpacked / "README.md").read_text())
    assert command in (ROOT / "docs/for-a-paper.md").read_text()
    # Without an index, a wrong pin fails at once and installs nothing.
    command = ["env", "PIP_NO_INDEX=1", *shlex.split(command), "--cores", "1"]
    return run(command, unpacked, installed)


def test_it_holds_the_code_config_versions_checksums_and_results(home, members):
    of_the_user = {name for name in members if name.startswith("study/")}
    assert of_the_user == {"study/config.yaml", "study/mine.py", "study/helpers/constants.py"}
    assert yaml.safe_load(members["study/config.yaml"])["seed"] == 7
    pins = members["requirements.txt"].decode().splitlines()
    assert {f"{name}=={version(name)}" for name in ("numpy", "snakemake", "urllib3")} <= set(pins)
    assert all(re.fullmatch(r"[\w-]+==[\w.]+", pin) for pin in pins)
    checksum = hashlib.sha256((home / "tickets.csv").read_bytes()).hexdigest()
    assert f"{checksum}  study/tickets.csv" in members["README.md"].decode()
    for name in ("tables/tickets.csv", "draws/tickets.draws.csv", "report.pdf", "CITATION.cff"):
        assert members[f"results/{name}"] == (home / "study/data/build-own" / name).read_bytes()
    assert any(name.startswith("results/figures/tickets/") for name in members)
    assert list(members) == sorted(members)


def test_it_holds_no_document_and_no_path_of_this_machine(home, members):
    with (home / "tickets.csv").open(encoding="utf-8") as file:
        texts = [row["message"] for row in csv.DictReader(file)]
    exported = (home / "study/data/build-own/draws/tickets.documents.csv").read_text("utf-8")
    assert texts[0] in exported
    everything = b"\0".join(members.values())
    private = [*texts, str(home.parent), f"{ROOT}/src", f"{sys.prefix}/lib"]
    assert [text for text in private if text.encode() in everything] == []
    unwanted = r"^results/predictions|old\.svg|documents\.csv|\.log$|\.pyc$|\.npz$|\.snakemake"
    assert [name for name in members if re.search(unwanted, name)] == []


def test_it_is_a_workflow_crate_that_claims_nothing_for_the_user(unpacked, members):
    crate = ROCrate(unpacked)
    workflow = crate.mainEntity
    assert set(workflow.type) == {"File", "SoftwareSourceCode", "ComputationalWorkflow"}
    assert workflow.programmingLanguage["name"] == "Snakemake"
    assert "https://w3id.org/workflowhub/workflow-ro-crate/1.0" in crate.metadata["conformsTo"]
    assert crate.name and crate.description and crate.datePublished
    assert crate.get("README.md")["about"] is crate.root_dataset
    listed = {entity.id for entity in crate.data_entities if "File" in entity.type}
    assert listed == members.keys() - {"ro-crate-metadata.json"}
    assert (crate.license, workflow["license"]) == ("notspecified", "BSD-3-Clause")
    assert not {"author", "identifier"} & set(crate.root_dataset)
    assert "license" not in crate.get("study/mine.py")


def test_missing_or_changed_data_is_refused_before_any_job(home, unpacked):
    missing = rebuild(unpacked)
    assert missing.returncode == 1
    assert missing.stdout.endswith(f"Put it at {unpacked}/study/tickets.csv\n")
    (unpacked / "study/tickets.csv").write_bytes((home / "tickets.csv").read_bytes() + b"\n")
    changed = rebuild(unpacked)
    assert changed.returncode == 1
    assert "tickets.csv is not what the archived run read" in changed.stdout
    assert not (unpacked / "study/rebuilt").exists()


def test_one_command_rebuilds_the_tables_and_notices_a_difference(home, unpacked, members):
    shutil.copy(home / "tickets.csv", unpacked / "study")
    archived = unpacked / "results/tables/tickets.csv"
    done = rebuild(unpacked)
    assert done.returncode == 0, done.stdout[-5000:]
    assert "match the archived ones exactly" in done.stdout
    rebuilt = unpacked / "study" / json.loads(members["rebuild.json"])["tables_folder"]
    assert (rebuilt / "tickets.csv").read_bytes() == members["results/tables/tickets.csv"]

    falsified = archived.read_text().replace(",3,0.", ",3,1.", 1)
    archived.write_text(falsified)
    done = rebuild(unpacked)
    assert done.returncode == 1
    assert re.search(r"tickets.csv: .*mean is 0\.\d+, not 1\.", done.stdout)
    assert archived.read_text() == falsified


def test_the_same_contents_give_the_same_bytes(home, archive):
    before = archive.read_bytes()
    archive.unlink()
    os.utime(home / "mine.py")
    make_archive(home)
    assert archive.read_bytes() == before
