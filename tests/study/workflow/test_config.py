import copy
import csv
import re
import tomllib

import pytest
from paths import ROOT
from snakemake.utils import update_config

import tnb
from tnb.core.errors import InputError
from tnb.learning.fewlabel.ensemble import PARTS
from tnb.study import BENCHMARK, FULL, OWN, SOURCES
from tnb.study.corpora.public_formats import FORMATS
from tnb.study.experiments.design import RANKINGS, Cell, cells
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.plan import Plan

DEFAULT = read_yaml(ROOT / "config/config.yaml")
SCHEMA = read_yaml(ROOT / "workflow/schemas/config.schema.yaml")["$defs"]


def plan(**overrides):
    config = copy.deepcopy(DEFAULT)
    update_config(config, {"mirrors": []} | overrides)
    return Plan(config, ROOT)


@pytest.mark.parametrize("name", ["demo.yaml", "all-topics.yaml"])
def test_other_shipped_configs_are_valid_and_never_publish(name):
    assert not plan(**read_yaml(ROOT / "config" / name)).is_the_published_study


def test_only_settings_that_change_no_number_may_publish():
    assert plan(trials_per_job=10, threads_per_job=2).is_the_published_study
    assert not plan(seed=2).is_the_published_study


def test_the_schema_and_the_code_know_the_same_names():
    experiment = SCHEMA["experiment"]["properties"]
    assert set(Cell._fields) == {name for name, rule in experiment.items() if "if" in rule}
    assert tuple(SCHEMA["rankings"]["items"]["enum"]) == RANKINGS
    assert SCHEMA["corpus"]["properties"]["format"]["enum"] == list(FORMATS)
    assert set(SCHEMA["part"]["enum"]) == {"nothing", *PARTS}


ADDRESS = {"url": "https://example.org/a.csv", "sha256": "a" * 64}
TICKETS = {"path": str(ROOT / "examples/tickets.csv")}


def corpus(**changes):
    return {"corpora": {"mine": TICKETS | changes}}


def grid(**changes):
    return {"experiments": {"weights": changes}}


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"trails": 3}, "unknown key 'trails'. Did you mean 'trials'"),
        ({"trials": 0}, "trials: 0 is not a whole number from 1 up"),
        ({"trials": 2.0}, "trials: 2.0 is not"),
        ({"topics": ["ern"]}, "Did you mean 'earn'"),
        ({"topics": ["earn", "earn"]}, "different values"),
        ({"splits": {"test_share": 1}}, "between 0 and 1"),
        (grid(round=[1]), "experiments.weights: unknown key 'round'. Did you mean 'rounds'"),
        (grid(train_weight=[0, -1]), "train_weight.1: -1 is not a number from 0 up"),
        (grid(train_weight=float("nan")), "nan is not a number"),
        (grid(rounds=[]), "one or more"),
        (grid(methods=["tbn"]), "Did you mean 'tnb'"),
        (grid(methods=["lda"]), "'lda' is unknown"),
        ({"splits": {"models": ["qdaa"]}}, "Did you mean 'qda'"),
        (grid(labels=[8, 17]), "8 train_positives among 8 labels leave no negative"),
        (grid(methods=["svm"]), "train_weight is varied, but none of svm reads it"),
        (grid(extends="topic"), "Did you mean 'topics'"),
        (grid(extends="topics"), "nb is already run by topics"),
        ({"experiments": {"topics_svm": {"labels": 40}}}, "must share the draws of 'topics'"),
        (
            {"experiments": {name: {"enabled": False} for name in DEFAULT["experiments"]}},
            "at least",
        ),
        ({"tables": {"corpora": {"path": "x", "label": 1}}}, "the study has a table of that name"),
        ({"corpora": {"claims": {"path": "x"}}}, "the study has a table of that name"),
        ({"corpora": {"a/b": {"path": "x"}}}, "is not a name"),
        ({"corpora": {"mine": {"path": "nowhere.csv"}}}, "corpora.mine.path: 'nowhere.csv'"),
        (corpus(test_path="nowhere.csv"), "corpora.mine.test_path: 'nowhere.csv'"),
        (corpus(split="part", test_fraction=0.2), "split and test_fraction each set the split"),
        (corpus(path="https://example.org/a.csv"), "written as {url: ..., sha256: ...}"),
        (corpus(path={"url": "https://example.org/a.csv"}), "'sha256' is a required property"),
        (corpus(path=ADDRESS | {"file": "../a.csv"}), "is not a plain relative path"),
        (corpus(path=ADDRESS | {"url": "file:///a.csv"}), "is not a web address"),
        (grid(labels_per_class=5, labels=20), "labels is for one topic against the rest"),
        (grid(class_mix="natural"), "class_mix needs labels_per_class"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(overrides, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan(**overrides)


def test_lists_are_crossed_and_named_and_single_values_are_fixed():
    settings = cells({"test_size": [825], "rounds": [1, 5], "labels": 40})
    assert list(settings) == ["rounds=1;test_size=825", "rounds=5;test_size=825"]
    assert settings["rounds=5;test_size=825"] == Cell(labels=40, test_size=825, rounds=5)
    assert list(cells({"labels": 40})) == ["default"]


def test_the_sources_target_is_a_job_for_each_of_six_experiments_and_ten_topics():
    study = plan()
    assert len(study.results(SOURCES)) == 60
    assert set(study.results(SOURCES)) < set(study.results(FULL))


def test_each_target_has_its_own_corpora():
    study = plan(**corpus(), tables={"numbers": TICKETS})
    corpora = {b: {job.corpus for job in study.jobs_of(b).values()} for b in (FULL, OWN, BENCHMARK)}
    assert corpora == {
        FULL: {"reuters", "mine"},
        OWN: {"mine"},
        BENCHMARK: {"reuters", *DEFAULT["corpora"]},
    }
    assert (study.table_names(FULL), study.table_names(OWN)) == (
        ["spambase", "numbers"],
        ["numbers"],
    )
    assert not study.jobs_of(FULL).keys() & study.jobs_of(BENCHMARK).keys()


def test_a_path_of_ones_own_replaces_a_shipped_address_and_its_checksum():
    study = plan(corpora={"sms_spam": TICKETS, "banking77_held_out": {"path": "nowhere.csv"}})
    assert study.files.paths("sms_spam") == TICKETS
    assert (study.absent_from(FULL), study.absent_from(BENCHMARK)) == ([], ["banking77_held_out"])


def test_a_target_with_nothing_to_run_says_what_it_needs():
    corpora = {name: {"enabled": False} for name in DEFAULT["corpora"]}
    corpora["sms_spam"] = {"path": "sms/sms.tsv"}
    off = {name: {"enabled": False} for name in DEFAULT["experiments"] if name != "all_classes"}
    bare = plan(corpora=corpora, experiments=off)
    for build, advice in [
        (BENCHMARK, "Put sms/sms.tsv in data/raw"),
        (OWN, "Name a config file"),
        (FULL, "Try the target own"),
    ]:
        with pytest.raises(InputError, match=advice):
            bare.check(build)
    with pytest.raises(InputError, match="no draws to export"):
        bare.check_draws()


def test_the_shipped_addresses_and_checksums_are_the_recorded_ones(real_data):
    with real_data("addresses.csv").open() as file:
        known = {row["file"]: (row["address"], row["sha256"]) for row in csv.DictReader(file)}
    shipped = plan().files.addresses.values()
    assert len(shipped) == 23
    assert [a["file"] for a in shipped if (a["url"], a["sha256"]) != known[a["file"]]] == []


def test_reviews_belong_to_the_benchmark_and_follow_its_corpora():
    whole = plan().review_results(BENCHMARK)
    assert "data/reviews/search/screening_wilson.u4.csv" in whole
    assert plan().review_results(FULL) == plan(reviews={"enabled": False}).review_results(BENCHMARK)
    fewer = plan(corpora={"sms_spam": {"enabled": False}}).review_results(BENCHMARK)
    assert fewer == [path for path in whole if "sms_spam" not in path] != whole
    with pytest.raises(InputError, match="Did you mean 'sms_spam'"):
        plan(reviews={"count": {"corpora": ["sms_spamm"]}}).check(BENCHMARK)


def test_the_article_is_for_the_shipped_numbers_alone():
    advice = f"check the article, then put {plan().fingerprint} in its written-for.txt"
    assert plan().has_article(FULL), advice
    assert plan(output="other", corpora={"sms_spam": {"enabled": False}}).has_article(FULL)
    assert not plan().has_article(SOURCES)
    mine = {"mine": {"path": str(ROOT / "examples/tickets.csv")}}
    for change in ({"seed": 2}, {"corpora": mine}, {"tables": mine}, grid(enabled=False)):
        assert not plan(**change).has_article(FULL)


def test_split_jobs_cover_each_trial_once():
    jobs = plan(trials_per_job=30).jobs
    parts = [job.trials for key, job in jobs.items() if key.startswith("reuters/topics/earn")]
    assert [trial for part in parts for trial in part] == list(range(100))
    assert len(parts) == 4


def test_environment_yml_asks_for_what_pyproject_does():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    *conda, pip = read_yaml(ROOT / "environment.yml")["dependencies"]
    listed = {name.replace("-base", "") for name in [*conda, *pip["pip"]]}
    assert listed - set(wanted) == {
        "python>=3.11,<3.14",
        "pip",
        "packaging<26",
        "--editable .[embed,web]",
    }
    assert set(wanted) <= listed


def test_the_lock_file_pins_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pinned = set(re.findall(r"^([\w-]+)==", (ROOT / "requirements.lock").read_text(), re.MULTILINE))
    assert {re.match(r"[\w-]+", name)[0] for name in project["dependencies"]} <= pinned


def test_citations_carry_the_packages_version():
    citation = read_yaml(ROOT / "CITATION.cff")
    assert citation["version"] == citation["preferred-citation"]["version"] == tnb.__version__
    assert f"version {tnb.__version__}" in (ROOT / "CITATION.bib").read_text()
