import pytest

from tnb import InputError
from tnb.core.figure_style import COLOUR_NAMES
from tnb.models import registry
from tnb.models.registry import METHODS, choose_method, offered
from tnb.study.experiments.design import Cell
from tnb.study.workflow.job_list import methods_hash


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_entry_can_be_run_hashed_and_drawn(method):
    assert method.fast_path or method.estimator
    assert method.estimator is None or hasattr(method.build(), "decision_function")
    assert set(method.axes) <= set(Cell._fields)
    assert method.look[0] in COLOUR_NAMES
    runner = "tnb.study.experiments.running"
    assert methods_hash(runner, [method.name]) != methods_hash(runner, [])


def test_no_name_is_entered_twice():
    assert len(METHODS) == len(registry._ENTRIES)


@pytest.mark.parametrize("name", ["tnb_oracle", "tsvm_oracle", "qda_oracle", "constant"])
def test_users_are_offered_no_oracle_and_no_control(name):
    assert name not in offered("counts") + offered("numbers")
    with pytest.raises(InputError, match=f"Only the study can run {name}"):
        choose_method(name, "numbers")
