from dataclasses import replace

import pytest

from tnb import InputError
from tnb.core.figure_style import COLOUR_NAMES
from tnb.models import registry
from tnb.models.registry import METHODS, choose_method, offered_names
from tnb.study.experiments.design import Cell
from tnb.study.workflow import job_list

RUNNER = "tnb.study.experiments.running"


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_entry_can_be_run_and_drawn(method):
    assert method.fast_path or method.estimator
    assert method.estimator is None or hasattr(method.build(), "decision_function")
    assert set(method.axes) <= set(Cell._fields)
    assert method.look[0] in COLOUR_NAMES


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_a_methods_jobs_go_stale_with_its_own_entry_and_code_alone(method, monkeypatch):
    def hash_after(name, **changes):
        with monkeypatch.context() as patch:
            patch.setitem(METHODS, name, replace(METHODS[name], **changes))
            return job_list.methods_hash(RUNNER, [method.name])

    before = hash_after(method.name)
    other = "nb" if method.name != "nb" else "svm"
    assert hash_after(method.name, parameters={"new": 1}) != before
    assert hash_after(method.name, label="New", look=("grey", "x")) == before
    assert hash_after(other, parameters={"new": 1}) == before

    hashed = []
    monkeypatch.setattr(job_list, "source_hash", lambda *modules: hashed.extend(modules))
    job_list.methods_hash(RUNNER, [method.name])
    adapter = f"tnb.study.experiments.adapters.{method.fast_path or 'estimator'}"
    assert hashed == ([RUNNER, adapter] if method.features == "counts" else [RUNNER])


def test_no_name_is_entered_twice():
    assert len(METHODS) == len(registry._ENTRIES)


@pytest.mark.parametrize("name", ["tnb_oracle", "tsvm_oracle", "qda_oracle", "constant"])
def test_users_are_offered_no_oracle_and_no_control(name):
    assert name not in offered_names("counts") + offered_names("numbers")
    with pytest.raises(InputError, match=f"Only the study can run {name}"):
        choose_method(name, "numbers")
