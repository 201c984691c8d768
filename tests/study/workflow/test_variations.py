"""The jobs that variations add, and the configs that are refused or advised."""

import re

import pytest
from paths import ROOT
from plans import plan

from tnb.core.errors import InputError
from tnb.study import BENCHMARK, FULL, OWN, SOURCES
from tnb.study.corpora.corpus import Document
from tnb.study.corpora.counting import count_corpus
from tnb.study.experiments.design import cells
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.config_types import VARIATION_KEYS, VariationConfig

THE_PAPERS = {"topics", "shift", "test_size", "weights", "iterations"}


def added_jobs(**changes):
    return plan(variations={"mine": changes}).grids.variations.jobs


def test_the_schema_and_the_code_know_the_same_keys():
    schema = read_yaml(ROOT / "workflow/schemas/config.schema.yaml")
    assert list(schema["$defs"]["variation"]["properties"]) == list(VariationConfig.__annotations__)
    assert tuple(VariationConfig.__annotations__) == VARIATION_KEYS


def test_a_variation_changes_all_of_the_papers_experiments_and_no_other_job():
    first = plan(variations={"a": {"stemming": False}}).grids
    both = plan(variations={"b": {"labels": 20}, "a": {"stemming": False}}).grids
    assert {job.grid["name"] for job in first.variations.jobs.values()} == THE_PAPERS
    assert {tuple(job.tokens) for job in first.variations.jobs.values()} == {("words",)}
    assert both.jobs == plan().grids.jobs
    assert {
        key: both.variations.jobs[key] for key in first.variations.jobs
    } == first.variations.jobs


def test_only_other_labels_give_draws_to_archive():
    changes = {"a": {"stemming": False}, "b": {"labels": 20}, "c": {"train_positives": 3}}
    keys = plan(variations=changes).grids.variations.keys_with_own_draws()
    assert {key.split("/")[1].partition(".")[2] for key in keys} == {"b", "c"}


def test_a_method_that_variations_run_cannot_be_tuned():
    tuned = {"tnb": {"tune": {"smoothing": [0.1, 1]}}}
    plan(methods=tuned).check(FULL)
    with pytest.raises(InputError, match=r"methods\.tnb: variations judge"):
        plan(methods=tuned, variations={"a": {"stemming": False}}).check(FULL)


def test_each_target_varies_only_its_own_experiments():
    varied = plan(variations={"a": {"stemming": False}})

    def experiments(build):
        files = varied.table_inputs(build).get("grids.variation.a", [])
        return {file.split("/")[-2].removesuffix(".a") for file in files}

    assert experiments(SOURCES) == THE_PAPERS
    assert experiments(FULL) > THE_PAPERS | {"topics_svm", "topics_fewlabel"}
    assert experiments(BENCHMARK) == set()


def test_a_config_with_variations_is_never_published_even_if_it_is_the_shipped_one():
    varied = plan(variations={"a": {"stemming": False}})
    varied.shipped_config = varied.config
    assert not varied.is_the_published_study
    assert not varied.has_article(FULL)


@pytest.mark.parametrize(
    ("labels", "positives"), [(20, [2, 4, 6, 8, 10]), (200, [20, 40, 60, 80, 100]), (4, [1, 2])]
)
def test_the_shift_keeps_its_shares_with_other_labels(labels, positives):
    grid = added_jobs(labels=labels, train_positives="half")["reuters/shift.mine/earn"].grid
    settings = [(cell.labels, cell.train_positives) for cell in cells(grid).values()]
    assert settings == [(labels, count) for count in positives]


def test_an_experiment_keeps_the_axis_that_it_sweeps():
    names = {job.grid["name"] for job in added_jobs(train_positives=2).values()}
    assert names == THE_PAPERS - {"shift"}


def test_the_baselines_own_values_add_no_job():
    assert added_jobs(labels=17, stemming="porter", stop_words="english", smoothing=1) == {}


def test_a_stop_list_is_known_by_its_words_alone(tmp_path):
    def jobs_with(name, text):
        (tmp_path / name).write_text(text)
        return added_jobs(stop_words=str(tmp_path / name))

    assert jobs_with("a.txt", "the\nsaid\n") == jobs_with("b.txt", "# mine\nSaid\nthe")
    assert jobs_with("a.txt", "the\nsaid\n") != jobs_with("a.txt", "the\n")


def test_the_users_files_are_listed_for_the_archive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("the")
    entries = {"a": {"stop_words": "a.txt"}, "b": {"stop_words": "scikit-learn"}}
    assert plan(variations=entries).grids.variations.own_files() == {"a.txt": "a.txt"}


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        # Porter's stemmer makes "gener" of both long words, and only its successor knows "skies".
        ({"stemming": "snowball"}, [1, 1, 1, 2]),
        ({"stemming": "none"}, [1, 1, 1, 1, 1]),
        ({"stop_words": "none"}, [1, 1, 1, 1, 2]),
        ({"stop_words": "scikit-learn"}, [1, 1, 2]),  # it has "interest"
        ({"stop_words": "mine.txt"}, [1, 1, 1, 2]),  # "the" is counted, and "sky" is not
    ],
)
def test_the_words_are_counted_as_the_variation_says(changes, counts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("Sky")
    variations = plan(variations={"a": changes}).grids.variations
    [tokens] = variations.jobs["reuters/topics.a/earn"].tokens
    text = "the generous general interest sky skies"
    document = Document(id=1, text=text, topics=frozenset(["earn"]), is_test=False)
    corpus = count_corpus([document], tokens, own_stop_words=variations.own_stop_words(tokens))
    assert sorted(corpus.counts.data) == counts


@pytest.mark.parametrize(
    ("variations", "message"),
    [
        ({"a": {"steming": False}}, "variations.a: unknown key 'steming'. Did you mean 'stemming'"),
        ({"a": {"stemming": "snowbal"}}, "Did you mean 'snowball'"),
        ({"a": {"stemming": [True, False]}}, "the name of one stemmer"),
        ({"a": {"labels": "20"}}, "is not a whole number"),
        ({"a": {"labels": 8}}, "leave no negative. Set both keys"),
        ({"a": {"stop_words": "sklearn"}}, "scikit-learn"),
        ({"a": {"stop_words": "absent.txt"}}, "'absent.txt' is no named list, and no file"),
        ({"a": {"stop_words": ["the"]}}, "a file with one word a line"),
        ({"a": {}}, "has a name and a change"),
        ({"a": None}, "has a name and a change"),
        ({"stemming": False}, "has a name and a change"),
        ({"no stemming": {"stemming": False}}, "is not a name"),
        ({"a\n": {"stemming": False}}, "is not a name"),
        ({20: {"labels": 20}}, "such as labels_20"),
        ({"Baseline": {"labels": 20}}, "taken by the run without variations"),
        ({"a": {"labels": 20}, "A": {"labels": 30}}, "taken by the variation a"),
    ],
)
def test_a_bad_variation_is_refused(variations, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan(variations=variations)


@pytest.mark.parametrize("topics", [{"enabled": False}, {"smoothing": [0.1, 1]}])
def test_variations_need_a_baseline(topics):
    varied = plan(variations={"a": {"labels": 20}}, experiments={"topics": topics})
    with pytest.raises(InputError, match="Variations need"):
        varied.check(SOURCES)


POINTER = "write `variations: {my_change: {stemming: false}}`"


@pytest.mark.parametrize(
    "attempt",
    [
        {"stemming": False},
        {"experiments": {"stemming": False}},
        {"experiments": {"no_stemming": {"stemming": False}}},
        {"experiments": {"mine": {"extends": "topics", "methods": ["nb"], "stemming": False}}},
    ],
)
def test_a_refused_attempt_to_change_the_stemming_points_to_variations(attempt):
    with pytest.raises(InputError, match=re.escape(POINTER)):
        plan(**attempt)


@pytest.mark.parametrize(
    "experiments",
    [
        {"topics": {"stemming": False}},
        {"topics": {"stemming": [True, False]}},
        {"no_stemming": {"methods": ["nb", "tnb"], "stemming": False}},
        {"sensitivity": {"stemming": False}},
    ],
)
def test_a_change_to_one_experiment_runs_and_points_to_variations(experiments):
    [advice] = plan(experiments=experiments).variation_advice(SOURCES)
    assert POINTER in advice


def test_a_target_that_runs_no_variations_says_which_do():
    varied = plan(variations={"a": {"stemming": False}})
    pointer = "`variations` are run by the default target or `sources`, not by"
    with pytest.raises(InputError, match=f"nothing to run.*{pointer} `own`"):
        varied.check(OWN)
    assert f"{pointer} `own`" in varied.variation_advice(OWN)[0]
    assert f"{pointer} `benchmark`" in varied.variation_advice(BENCHMARK)[0]
    assert varied.variation_advice(SOURCES) == plan().variation_advice(OWN) == []


def test_the_shipped_configs_get_no_advice():
    assert plan().variation_advice(FULL) == []
    assert plan(**read_yaml(ROOT / "config/demo.yaml")).variation_advice(FULL) == []
