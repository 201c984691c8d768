"""Which code and libraries the jobs get."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from paths import EXAMPLES, ROOT
from workflow_runs import Project

from tnb.study.experiments.design import Cell
from tnb.study.workflow import libraries
from tnb.study.workflow.config import read_yaml

DECIDING = {name for key, names in vars(libraries).items() if key.isupper() for name in names}


def test_the_conda_environment_has_what_jobs_need_and_pins_what_decides_results():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    used = extras["embed"] + extras["excel"] + extras["parquet"]
    wanted = map(Requirement, project["dependencies"] + used)
    bounds = {requirement.name: requirement.specifier for requirement in wanted}
    *conda, pip = read_yaml(ROOT / "workflow/envs/jobs.yaml")["dependencies"]
    lines = [line.replace("-base", "") for line in [*conda, *pip["pip"]]]
    listed = {name: rest for name, *rest in (re.split("([>=]+)", line) for line in lines)}
    assert bounds.keys() - listed.keys() == {"jsonschema", "snakemake", "typer"}
    assert {name for name, rest in listed.items() if "==" in rest} == DECIDING
    assert [name for name in bounds if name in listed and listed[name][1] not in bounds[name]] == []


def test_every_pin_in_the_lock_has_a_hash():
    entries = (ROOT / "requirements.lock").read_text().replace("\\\n", "").splitlines()
    assert [line for line in entries if line[0] != "#" and "--hash=sha256:" not in line] == []


@pytest.mark.workflow
def test_an_upgrade_rereads_a_users_files(tmp_path):
    project = Project(tmp_path / "clone")
    project.set_published_config(
        corpora={
            "tickets": {"path": str(EXAMPLES / "tickets.csv"), "text": "message", "label": "answer"}
        },
        tables={
            "beans": {
                "path": str(EXAMPLES / "beans.csv"),
                "label": "variety",
                "positive": "broad",
                "ignore": "sample",
            }
        },
    )
    targets = [f"data/processed/tickets.{Cell().tokens}.npz", "data/processed/beans.npz"]
    project.run(*targets)
    for library, rules in {
        "stop-words": {"count_corpus"},
        "charset-normalizer": {"count_corpus", "read_table"},
        "typst": set(),
    }.items():
        with project.upgraded(library):
            assert project.rules_with_new_params(*targets) == rules


@pytest.mark.workflow
def test_a_checkout_refuses_another_version_of_the_package(tmp_path):
    project = Project(tmp_path / "clone")
    project.set_published_config()
    project.environment["PYTHONPATH"] = str(ROOT / "src")
    project.run("--list-rules")
    with project.edited("src/tnb/metrics.py"):
        assert "differs from this workflow's" in project.run("--list-rules", succeeds=False)
