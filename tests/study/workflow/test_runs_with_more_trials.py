"""Times, predictions and added trials in real runs, with an estimator that notes its fits."""

import shutil

import pytest
from paths import EXAMPLES
from workflow_runs import Project

from tnb.study.analysis.results import read_csv

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("more trials")]
SPY = """
from sklearn.naive_bayes import MultinomialNB

class Spy(MultinomialNB):
    def __init__(self, random_state=None):
        super().__init__()
        self.random_state = random_state  # the trial's number

    def fit(self, X, y):
        with open("fits.txt", "a") as file:
            print(self.random_state, file=file)
        return super().fit(X, y)
"""
BUILD = "data/build-own"
RESULTS = "data/results/tickets/mine/every-topic.spy.csv"


def fitted(project, trials, *arguments, target=f"{BUILD}/tables", predictions=True):
    """Run the workflow, and return the trials in which the estimator was fitted."""
    notes = project.root / "fits.txt"
    notes.write_text("")
    config = [f"trials={trials}", f"save_predictions={predictions}"]
    project.run(target, *arguments, "--config", *config, cores=1)
    return list(map(int, notes.read_text().split()))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("trials") / "clone")
    shutil.copy(EXAMPLES / "tickets.csv", project.root)
    (project.root / "spy.py").write_text(SPY)
    project.set_published_config(
        corpora={"tickets": {"path": "tickets.csv", "text": "message", "label": "answer"}},
        methods={"spy": {"estimator": "spy.Spy"}},
        experiments={"mine": {"methods": ["spy"], "labels_per_class": 3}},
    )
    assert fitted(project, 2, target=RESULTS) == [0, 1]
    project.added = fitted(project, 4)
    project.built = shutil.copytree(project.root / BUILD, project.root / "with four trials")
    return project


def test_only_the_new_trials_are_fitted_and_all_are_timed(project):
    assert project.added == [2, 3]
    times = read_csv(project.built / "tables/times.csv")
    assert times[["corpus", "method", "fits"]].to_numpy().tolist() == [["tickets", "spy", 4]]


def test_the_predictions_give_the_tables_mean(project):
    rows = read_csv(project.built / "predictions/tickets.mine.every-topic.spy.csv")
    by_trial = (rows["true"] == rows["predicted"]).groupby(rows["trial"]).mean()
    means = read_csv(project.built / "tables/tickets.csv").set_index("metric")["mean"]
    assert by_trial.index.tolist() == [0, 1, 2, 3]
    assert by_trial.mean() == pytest.approx(means["accuracy"], abs=1e-4)


def test_switching_predictions_off_removes_them_and_fits_nothing(project):
    assert fitted(project, 4, predictions=False) == []
    assert not (project.root / BUILD / "predictions").exists()


def test_force_and_a_deleted_file_fit_all_anew_even_with_another_number_of_trials(project):
    assert fitted(project, 3, "--forcerun", "run_experiment", target=RESULTS) == [0, 1, 2]
    (project.root / RESULTS).unlink()
    assert fitted(project, 2, target=RESULTS) == [0, 1]
