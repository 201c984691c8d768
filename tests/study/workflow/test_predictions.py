"""Too many predictions are refused before any job, and a build gets copies of the others."""

import pytest
from plans import DEFAULT, plan

from tnb.core.errors import InputError
from tnb.study import FULL
from tnb.study.workflow.predictions import gather_predictions


def test_the_whole_study_is_refused_and_its_main_experiment_is_not():
    with pytest.raises(InputError, match="the limit is 50,000,000 rows"):
        plan(save_predictions=True).check(FULL)
    others = {name: {"enabled": False} for name in DEFAULT["experiments"] if name != "topics"}
    plan(save_predictions=True, experiments=others).check(FULL)
    with pytest.raises(InputError, match="about 65,980,000 rows"):  # 10 topics and 2 methods
        plan(save_predictions=True, experiments=others, trials=1000).check(FULL)


def test_an_edit_to_a_builds_file_does_not_reach_the_jobs(tmp_path):
    original = tmp_path / "job.predictions"
    original.write_text("all rows")
    gather_predictions([str(original)], ["job.csv"], tmp_path / "build")
    assert (tmp_path / "build/job.csv").read_text() == "all rows"
    (tmp_path / "build/job.csv").write_text("some rows")
    assert original.read_text() == "all rows"
