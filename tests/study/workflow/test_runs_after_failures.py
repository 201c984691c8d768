"""After a job has failed, the next run repeats it and does not pass off the earlier tables."""

import shutil

import pytest
from paths import EXAMPLES
from workflow_runs import Project

from tnb.study.analysis.results import read_csv

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("failures")]
SPY = """
import sys
from pathlib import Path

class Spy:
    def __init__(self, k=0, random_state=None):
        self.k, self.random_state = k, random_state

    def fit(self, X, y):
        step = "tuning" if "tune_method" in sys.argv[0] else str(self.random_state)
        assert step != Path("fails.txt").read_text()
        with open("fits.txt", "a") as file:
            print(step, file=file)

    def predict(self, X):
        return [0] * X.shape[0]
"""
TABLES = "data/build-own/tables"


def configure(project, trials, grid):
    project.set_published_config(
        trials=trials,
        corpora={"tickets": {"path": "tickets.csv", "text": "message", "label": "answer"}},
        methods={"spy": {"estimator": "spy.Spy", "tune": {"k": grid}}},
        experiments={"mine": {"methods": ["spy"], "labels_per_class": 3}},
    )


def fitted(project, *arguments, fails=""):
    """Run the workflow, and return the steps in which the estimator was fitted."""
    (project.root / "fits.txt").write_text("")
    (project.root / "fails.txt").write_text(fails)
    project.run(TABLES, *arguments, cores=1, succeeds=not fails)
    return set((project.root / "fits.txt").read_text().split())


def test_the_tables_follow_the_config_after_any_failure_and_finished_trials_are_kept(tmp_path):
    project = Project(tmp_path / "clone")
    shutil.copy(EXAMPLES / "tickets.csv", project.root)
    (project.root / "spy.py").write_text(SPY)
    configure(project, 2, [0, 1])
    assert fitted(project) == {"tuning", "0", "1"}

    configure(project, 4, [0, 1])
    fitted(project, fails="3")
    assert fitted(project) == {"2", "3"}
    assert read_csv(project.root / TABLES / "times.csv")["fits"].tolist() == [4]

    configure(project, 4, [0, 1, 2])
    fitted(project, fails="tuning")
    assert fitted(project) == {"tuning"}  # all points tie, so the choice stays
    assert len(read_csv(project.root / TABLES / "tuning.csv")) == 3

    configure(project, 4, [1, 0, 2])
    assert fitted(project) == {"tuning", "0", "1", "2", "3"}
    assert project.stale_experiments(TABLES) is None

    (project.root / "data/development/tickets.stems.npz").unlink()  # as its job's failure does
    assert project.stale_experiments(TABLES) == {"tickets"}
