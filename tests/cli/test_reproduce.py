"""The Snakemake command line that `tnb reproduce` becomes."""

import os
from pathlib import Path

import pytest
from cli_support import tnb
from paths import ROOT
from snakemake.cli import parse_args


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """What Snakemake makes of the command line, beside three profiles."""
    commands = []
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    monkeypatch.delenv("SNAKEMAKE_PROFILE", raising=False)
    monkeypatch.chdir(tmp_path)
    for name, text in {"cores": "cores: 37", "jobs": "jobs: 37", "other": "retries: 1"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.yaml").write_text(text)

    def parsed(*options):
        assert tnb("reproduce", "study", *options).status == 0
        return parse_args(commands.pop()[3:])[1]

    return parsed


@pytest.mark.parametrize(
    "options",
    [
        "--profile cores",
        "--profile=jobs",
        "--workflow-profile cores",
        "-c37",
        "--profile other --cores 37",
    ],
)
def test_cores_that_are_set_are_kept(settings, options):
    chosen = settings(*options.split())
    assert (chosen.cores or chosen.jobs) == 37


def test_a_profile_in_the_environment_counts(settings, monkeypatch):
    monkeypatch.setenv("SNAKEMAKE_PROFILE", "cores")
    assert settings().cores == 37


@pytest.mark.parametrize("options", ["", "--profile other"])
def test_all_cores_are_the_default(settings, options):
    assert settings(*options.split()).cores == settings("--cores", "all").cores > 0


@pytest.mark.parametrize(
    "options", ["--configfile config/config.yaml", "--configfile=config/config.yaml"]
)
def test_the_demo_comes_before_a_shipped_config_that_is_named(settings, options):
    config_files = settings("--demo", *options.split()).configfile
    assert list(map(Path, config_files)) == [ROOT / "config/demo.yaml", ROOT / "config/config.yaml"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("own --configfile mien.yaml", "There is no config file mien.yaml."),
        ("--configfile=mien.yaml", "There is no config file mien.yaml."),
        ("--configfile mine.yaml own", "own. If it is a target, put it before"),
        ("own --configfile broken.yaml", '"broken.yaml", line 2'),
    ],
)
def test_a_slip_with_a_config_file_is_named(settings, tmp_path, options, reason):
    (tmp_path / "mine.yaml").write_text("trials: 3\n")
    (tmp_path / "broken.yaml").write_text("methods:\n  r: {command: Rscript fit.R {train}}\n")
    refused = tnb("reproduce", "study", *options.split())
    assert refused.status != 0
    assert reason in refused.err
    assert not (tmp_path / "study").exists()
