"""A new kind of experiment is one class, one entry in the registry and its rules."""

import pytest
from workflow_runs import Project

from tnb.study.analysis.results import read_csv

KIND = """
from tnb.study import OWN
from tnb.study.workflow.kinds.base import ExperimentKind

class Dice(ExperimentKind):
    name = "dice"

    def check(self, build):
        pass

    def data_sets(self, build):
        return []

    def result_files(self, build):
        return [f"{self.workspace.output}/dice/throws.csv"] if build == OWN else []

    @staticmethod
    def tabulate(files, build, published):
        from tnb.study.analysis.results import read_csv
        from tnb.study.analysis.tables import Tabulation

        return Tabulation({"dice": read_csv(path).mean().to_frame().T for path in files["results"]})
"""
RULE = """
rule throw_dice:
    output: f"{OUT}/dice/throws.csv"
    shell: "(echo eyes; echo 2; echo 5) > {output}"
"""


@pytest.mark.workflow
def test_a_registered_kind_is_run_and_tabulated(tmp_path):
    project = Project(tmp_path / "clone")
    project.set_published_config()
    assert "nothing to run" in project.run("own", succeeds=False)

    kinds = "src/tnb/study/workflow/kinds"
    (project.root / kinds / "dice.py").write_text(KIND)
    (project.root / "workflow/rules/dice.smk").write_text(RULE)
    entry = "from tnb.study.workflow.kinds.dice import Dice\nKINDS += (Dice,)\n"
    with project.edited(f"{kinds}/registry.py", new=entry):
        project.run("own")
    assert read_csv(project.root / "data/build-own/tables/dice.csv")["eyes"].tolist() == [3.5]
