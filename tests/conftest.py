import os
from functools import partial
from pathlib import Path

import pytest
from both_ways import as_command, in_python
from hypothesis import settings
from paths import ROOT

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real_data():
    """A function from a path such as "spambase/spambase.data" to the real file or folder."""
    extra = [Path(folder) for folder in os.environ.get("TNB_DATA", "").split(os.pathsep) if folder]

    def find(relative):
        for folder in [ROOT / "data/verified", ROOT / "../shared/data", *extra]:
            if (folder / relative).exists():
                return (folder / relative).resolve()
        reason = f"needs the real {relative}: run the workflow, or name its mirror in TNB_DATA"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)

    return find


@pytest.fixture(params=[in_python, as_command])
def way(request):
    return request.param


@pytest.fixture
def classify(way):
    return partial(way, "classify")


@pytest.fixture
def evaluate(way):
    return partial(way, "evaluate")
