"""The replication targets, recomputed from the real files with the published config."""

import numpy as np
import pytest
from paths import ROOT

from tnb.core.metrics import label_metrics
from tnb.models.registry import METHODS
from tnb.study.analysis.results import Published
from tnb.study.analysis.split_summaries import summary_table
from tnb.study.corpora.counting import count_corpus
from tnb.study.corpora.reuters import read_modapte
from tnb.study.corpora.spambase import read_spambase
from tnb.study.experiments.running import Experiment
from tnb.study.experiments.splits import SplitModels, draw_splits
from tnb.study.workflow.config import read_yaml, resolve_experiment
from tnb.study.workflow.facts import count_matching_cells

CONFIG = read_yaml(ROOT / "config/config.yaml")
PUBLISHED = Published.load(ROOT / "data/published")


@pytest.fixture(scope="module")
def reuters(real_data):
    folder = real_data("reuters21578/reut2-000.sgm").parent
    return count_corpus(read_modapte(folder.glob("*.sgm")), "stems")


@pytest.fixture(scope="module")
def spambase(real_data):
    return read_spambase(real_data("spambase/spambase.data"), real_data("spambase/spambase.names"))


def test_modapte_has_the_papers_counts(reuters):
    assert np.bincount(reuters.is_test).tolist() == [9603, 3299]
    positives = [reuters.positive(topic)[reuters.is_test].sum() for topic in CONFIG["topics"]]
    assert positives == PUBLISHED.figure_3.loc[CONFIG["topics"], "positives"].tolist()


def test_the_configs_topic_lists_follow_their_rules(reuters):
    train, test = (
        reuters.membership[:, part].sum(1) for part in (~reuters.is_test, reuters.is_test)
    )
    topics = np.array(reuters.topics)
    every = read_yaml(ROOT / "config/all-topics.yaml")["topics"]
    assert sorted(every) == topics[(train > 0) & (test > 0)].tolist()
    usable = set(topics[(train >= 8) & (test >= 10)])
    held_out = set(CONFIG["experiments"]["held_out"]["topics"])
    assert held_out < usable
    assert len(usable - held_out) == 20
    assert set(CONFIG["topics"]) < usable - held_out


def test_the_papers_averages_come_with_the_ties_and_go_without_them(reuters):
    grid = resolve_experiment(CONFIG, "topics") | {"extra_metrics": []}
    experiment = Experiment("reuters", {"stems": reuters}, grid, METHODS, CONFIG["seed"])
    results = experiment.run(CONFIG["topics"], range(100)).results

    def averages(ranking):
        measure = f"breakeven:{ranking}"
        return [
            np.mean([result.measures[measure] for result in results if result.method == method])
            for method in ("nb", "tnb")
        ]

    assert averages("printed-best") == pytest.approx([0.552, 0.814], abs=0.05)
    assert averages("exact") == pytest.approx([0.51, 0.40], abs=0.03)


def test_the_posts_five_f1_scores_are_regenerated(spambase):
    tests = draw_splits(spambase, "spambase", 100, 0.1, CONFIG["seed"])
    models = SplitModels(spambase, tests, min_variance=1e-6)
    for model, published in PUBLISHED.post_f1[["model", "mean"]].to_numpy():
        pairs = zip(tests, models.predict(METHODS[model]), strict=True)
        f1 = [label_metrics(spambase.positive[rows], answer)["f1"] for rows, answer in pairs]
        assert np.mean(f1) == pytest.approx(published, abs=0.015), model


def test_the_summary_table_equals_the_posts(spambase):
    assert np.bincount(spambase.positive).tolist() == [2788, 1813]
    summary = summary_table(spambase)
    assert count_matching_cells(summary, PUBLISHED.post_summary) == {"equal": 399, "of": 399}
    summary.loc[0, "mean"] += 0.0002
    assert count_matching_cells(summary, PUBLISHED.post_summary)["equal"] == 398
