"""The config's `splits`: the post's models, over random splits of each numeric table."""

from typing import TYPE_CHECKING

from tnb.study import FULL, SOURCES
from tnb.study.workflow.kinds.base import ExperimentKind, FilesByRole
from tnb.study.workflow.workspace import SPAMBASE, Workspace, data_set_of

if TYPE_CHECKING:
    from tnb.study.analysis.results import Published
    from tnb.study.analysis.tables import Tabulation


class Splits(ExperimentKind):
    """The experiment on Spambase and on the config's tables, with one job for each.

    `tables` holds the entries of the config's tables that are enabled and at hand.
    """

    name = "splits"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tables = workspace.files.locate("tables", workspace.config["tables"])

    def check(self, build: str) -> None:
        """Do nothing, since the config's schema has checked all that this experiment needs."""

    def data_sets(self, build: str) -> list[str]:
        """Return the names of a target's numeric tables.

        Spambase comes first for the default target and `sources`, and is absent from the others.
        """
        if build in (FULL, SOURCES):
            return [SPAMBASE, *self.own_tables(build)]
        return self.own_tables(build)

    def result_files(self, build: str) -> list[str]:
        """Return the path of the per-split results of each of a target's numeric tables."""
        return [split_results_file(self.workspace, name) for name in self.data_sets(build)]

    def supporting_files(self, build: str) -> FilesByRole:
        """Return the paths of a target's numeric "tables" and "times", in its results' order."""
        names = self.data_sets(build)
        return {
            "tables": [self.table_file(name) for name in names],
            "times": [f"{self.workspace.output}/times/{name}.csv" for name in names],
        }

    @staticmethod
    def tabulate(files: FilesByRole, build: str, published: "Published") -> "Tabulation":
        """Return the tables of each numeric table's scores, effects, columns and classes."""
        from tnb.study.analysis.results import read_csv
        from tnb.study.analysis.tables import Tabulation, split_tables
        from tnb.study.corpora.corpus import NumericTable

        return Tabulation.join(
            split_tables(data_set_of(table), NumericTable.load(table), read_csv(results))
            for table, results in zip(files["tables"], files["results"], strict=True)
        )

    def own_tables(self, build: str) -> list[str]:
        """Return the names of the config's tables that a target runs, if enabled and found."""
        return [name for name in self.tables if self.workspace.belongs_to(build, name)]

    def table_file(self, name: str) -> str:
        """Return the path of a numeric table once it has been read into arrays."""
        return f"{self.workspace.output}/processed/{name}.npz"


def split_results_file(workspace: Workspace, table: str) -> str:
    """Return the path of the per-split results on the numeric table of this name."""
    return f"{workspace.output}/results/{table}.csv"
