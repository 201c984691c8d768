"""The table of variations, from the demo's jobs run in this process."""

import tarfile

import numpy as np
import pandas as pd
import pytest
from paths import ROOT
from pdflatex import compiled_text
from plans import plan
from toy_results import PUBLISHED

from tnb.features.stop_words import stop_list
from tnb.models.registry import METHODS
from tnb.study import AVERAGE, SOURCES
from tnb.study.analysis.claims import claims_table
from tnb.study.analysis.results import Results, read_trials, select
from tnb.study.analysis.summaries import means_table
from tnb.study.analysis.variations import VariedTrials, variations_table
from tnb.study.corpora.counting import count_corpus
from tnb.study.corpora.reuters import read_modapte
from tnb.study.corpora.synthetic import write_sources
from tnb.study.experiments.records import RESULT_COLUMNS, write_records
from tnb.study.experiments.running import Experiment
from tnb.study.figures.variations import variations_figure
from tnb.study.latex.typesetting import typeset
from tnb.study.latex.variations import variation_tables
from tnb.study.latex.wording import Context
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.variation_table import tabulate_variations

pytestmark = pytest.mark.xdist_group("table of variations")
NUMBERS = ["measured", "ci_low", "ci_high", "topics_low", "topics_high"]
OF_THE_SHIFT = {"shift-gain", "shift-harm", "shift-rounds"}


class Study:
    """The demo's experiments of the paper and `sensitivity`, with some variations."""

    def __init__(self, folder):
        (folder / "same.txt").write_text("\n".join(stop_list("english")))
        config = read_yaml(ROOT / "config/demo.yaml")
        config["experiments"]["sensitivity"] |= {"stemming": [True, False], "smoothing": 1}
        config["experiments"]["sensitivity"] |= {"vocabulary": "trained", "job_per_topic": False}
        config |= {"output": str(folder), "trials": 5, "rankings": ["exact", "per-token"]}
        config["variations"] = {
            "no_stemming": {"stemming": False},
            "same": {"stop_words": str(folder / "same.txt")},
            "twenty": {"labels": 20},
            "two": {"train_positives": 2},
            "too_many": {"labels": 300, "train_positives": 150},
        }
        self.grids = plan(**config).grids
        self.folder = folder
        self.corpora = {}

        write_sources(folder, plan().config["sources"], config["topics"], seed=1)
        with tarfile.open(folder / "reuters21578.tar.gz") as archive:
            archive.extractall(folder, filter="data")
        self.documents = read_modapte(sorted(map(str, folder.glob("*.sgm"))))

        self.files = self.grids.variations.result_files(self.grids.jobs_of(SOURCES))
        for job in [*self.grids.jobs_of(SOURCES), *self.grids.variations.jobs.values()]:
            self.run(job)
        self.tabulation = tabulate_variations(self.files, PUBLISHED)
        self.table = self.tabulation.tables["study.variations"]

    def run(self, job):
        """Run a job, and return the path of its results."""
        own_words = self.grids.variations.own_stop_words
        for tokens in set(job.tokens) - self.corpora.keys():
            words = own_words(tokens)
            self.corpora[tokens] = count_corpus(self.documents, tokens, own_stop_words=words)
        experiment = Experiment("reuters", self.corpora, job.grid, METHODS, seed=1)
        records = [result.as_record() for result in experiment.run(job.topics, job.trials).results]
        path = self.folder / f"results/{job.key}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_records(path, records, RESULT_COLUMNS)
        return path


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return Study(tmp_path_factory.mktemp("variations"))


def test_no_stemming_agrees_with_the_experiment_sensitivity(study):
    [job] = [job for job in study.grids.jobs.values() if job.experiment == "sensitivity"]
    means = means_table(Results(read_trials([study.run(job)])), "reuters")
    means = select(means, topic=AVERAGE, metric="breakeven").set_index(["method", "ranking"])
    whole, stemmed = (select(means, setting=f"stemming={value}") for value in ("false", "true"))
    ours = select(study.table, variation="no_stemming", kind="headline")
    ours = ours.set_index(["id", "ranking"]).loc[whole.index]
    assert len(ours) == 4
    np.testing.assert_allclose(ours[NUMBERS[:3]], whole[["mean", "ci_low", "ci_high"]])
    np.testing.assert_allclose(ours["difference"], whole["mean"] - stemmed["mean"], atol=1e-9)
    assert ours["difference"].ne(0).all()


def test_a_variation_that_changes_nothing_is_run_and_gives_the_baselines_numbers(study):
    assert set(study.files["variation.same"]).isdisjoint(study.files["unvaried"])
    rows = select(study.table, variation="same")
    assert rows["measured"].notna().all()
    for column in [*NUMBERS, "verdict"]:
        pd.testing.assert_series_equal(rows[column], rows[f"baseline_{column}"], check_names=False)
    assert rows[["difference", "difference_low", "difference_high"]].eq(0).all(axis=None)
    assert not rows["verdict_changed"].any()


@pytest.mark.parametrize(("role", "prefix"), [("unvaried", "baseline_"), ("variation.twenty", "")])
def test_the_verdicts_are_those_of_the_table_of_claims(study, role, prefix):
    no_splits = pd.DataFrame(columns=["model", "skipped"])
    results = Results(read_trials(study.files[role]))
    claims = claims_table(results, no_splits, PUBLISHED.figure_3, PUBLISHED.post_f1)
    expected = select(claims, ranking=["exact", "per-token"]).set_index(["id", "ranking"])
    ours = select(study.table, variation="twenty", kind="claim").set_index(["id", "ranking"])
    for column in [*NUMBERS, "verdict"]:
        pd.testing.assert_series_equal(ours[prefix + column], expected[column], check_names=False)


def test_the_verdicts_that_change_are_marked(study):
    judged = study.table[study.table["measured"].notna()]
    assert judged["verdict_changed"].any()
    assert judged["verdict_changed"].equals(judged["verdict"] != judged["baseline_verdict"])


def test_only_the_same_draws_give_a_difference(study):
    paired = study.table[study.table["paired"]].groupby("variation")["id"].agg(set).to_dict()
    every_row = set(study.table["id"])
    assert paired == {"no_stemming": every_row, "same": every_row, "two": OF_THE_SHIFT}
    assert study.table["difference"].notna().equals(study.table["paired"])


def test_a_claim_whose_experiment_sweeps_the_axis_says_that_it_was_not_varied(study):
    rows = select(study.table, variation="two")
    assert set(rows.loc[rows["note"].str.contains("shift sweeps"), "id"]) == OF_THE_SHIFT


def test_a_variation_that_one_topic_cannot_fill_is_not_judged_on_the_others(study):
    rows = select(study.table, variation="too_many")
    assert rows["measured"].isna().all()
    assert rows["baseline_measured"].notna().all()
    assert set(select(rows, kind="claim")["verdict"]) == {"not judged"}
    assert rows["note"].str.contains("the topic corn needs 150 training positives").all()
    assert not rows["verdict_changed"].any()
    assert "topics.too_many" in set(pd.concat(study.tabulation.skipped)["experiment"])


@pytest.mark.parametrize(
    ("kept", "note"),
    [
        ("trial < 4", "It needs at least 5 trials."),
        ("experiment != 'iterations'", "The experiment iterations did not run tnb with rounds=5."),
    ],
)
def test_a_claim_that_lacks_results_says_which_and_is_still_drawn(study, kept, note):
    baseline = read_trials(study.files["unvaried"]).query(kept)
    varied = read_trials(study.files["variation.twenty"]).query(kept)
    trials = VariedTrials(changed=varied, reused=read_trials([]))
    table = variations_table(baseline, {"twenty": trials}, PUBLISHED.figure_3)
    assert set(select(table, id="more-rounds")["note"]) == {note}
    assert len(variations_figure(table).axes) == 4


def test_the_figure_boxes_the_verdicts_that_change(study):
    lines = [line for panel in variations_figure(study.table).axes for line in panel.lines]
    boxes = [line for line in lines if line.get_label() == "verdict changed"]
    assert sum(len(line.get_xdata()) for line in boxes) == study.table["verdict_changed"].sum()


def latex_tables(table, variations):
    context = Context(titles={}, fixed_labels={}, tuning=None, variations=variations)
    return list(variation_tables("variations", table, context))


def test_a_claim_that_fails_against_a_published_value_says_on_which_side(study):
    trials = read_trials(study.files["unvaried"])
    worse, better = (trials.assign(**{"breakeven:exact": value}) for value in (0.1, 0.99))
    varied = {"many": VariedTrials(changed=better, reused=read_trials([]))}
    table = variations_table(worse, varied, PUBLISHED.figure_3)
    rows = select(table, ranking="exact").set_index("id")
    published = PUBLISHED.figure_3.loc[trials["topic"].unique(), "nb"].mean()
    assert rows.loc["nb-average", "published"] == pytest.approx(published)
    assert list(rows.loc["nb-average", ["baseline_side", "side"]]) == ["below", "above"]
    assert list(rows.loc["tnb-gain", ["verdict", "side"]]) == ["fails", ""]

    exact, _ = latex_tables(table, {"many": "500 labels"})
    [(title, *cells)] = [row for row in exact.rows if row[0].text.startswith("NB reaches")]
    assert float(title.text[-7:-2]) == pytest.approx(published, abs=0.001)
    assert [cell[:2] for cell in cells] == [("0.100", "below"), ("0.990", "above")]
    verdicts_panel = variations_figure(table).axes[2]
    marks = {line.get_marker(): set(line.get_xdata()) for line in verdicts_panel.lines}
    assert (marks["v"], marks["^"]) == ({0}, {1})


def test_latex_sets_the_variations_side_by_side_and_marks_the_changed_verdicts(study, tmp_path):
    in_words = study.grids.variations.in_words()
    exact, per_token = latex_tables(study.table, in_words)
    assert (exact.name, per_token.name) == ("variations", "variations.per-token")
    assert exact.header[1:] == ["Baseline", *in_words]
    assert all(f"{name}: {words}" in exact.caption for name, words in in_words.items())
    rows = select(study.table, ranking="exact")
    for column, name in enumerate(in_words, start=2):
        cells = [row[column] for row in exact.rows]
        assert [cell.bold for cell in cells] == list(
            select(rows, variation=name)["verdict_changed"]
        )
    assert {row[-1].detail for row in exact.rows} == {"not judged"}
    assert sum(row[-2].detail == "not varied" for row in exact.rows) == len(OF_THE_SHIFT)
    (tmp_path / "variations.tex").write_text(typeset(exact))
    assert "no stemming" in compiled_text(tmp_path)
