"""A run that would save too many predictions is refused before any job."""

import pytest
from plans import DEFAULT, plan

from tnb.core.errors import InputError
from tnb.study import FULL


def test_the_whole_study_is_refused_and_its_main_experiment_is_not():
    with pytest.raises(InputError, match="the limit is 50,000,000 rows"):
        plan(save_predictions=True).check(FULL)
    others = {name: {"enabled": False} for name in DEFAULT["experiments"] if name != "topics"}
    plan(save_predictions=True, experiments=others).check(FULL)
    with pytest.raises(InputError, match="about 65,980,000 rows"):  # 10 topics and 2 methods
        plan(save_predictions=True, experiments=others, trials=1000).check(FULL)
