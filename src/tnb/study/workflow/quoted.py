"""The benchmark's committed results that the article quotes.

They are read and never computed, so that the article needs no data but Reuters and Spambase. The
wheel carries each of them, by a line in pyproject.toml.
"""

from collections.abc import Sequence

from tnb.core.errors import InputError
from tnb.study import BENCHMARK
from tnb.study.workflow.kinds.gains import Gains
from tnb.study.workflow.layout import project_path
from tnb.study.workflow.plan import Plan

# These are paths under the folder with the Snakefile.
QUOTED_BY_CORPUS = {
    "banking77_held_out": "reports/tables/banking77_held_out.csv",
    "sms_spam": "reports/tables/sms_spam.csv",
}
_GAIN_TABLES = ("reports/tables/benchmark.gain_summary.csv", "reports/tables/benchmark.gains.csv")
QUOTED_TABLES = tuple(
    sorted(
        [
            "reports/tables/benchmark.corpora.csv",
            "reports/tables/benchmark.differences.csv",
            *QUOTED_BY_CORPUS.values(),
            *_GAIN_TABLES,
        ]
    )
)
QUOTED_FIGURES = ("reports/figures/benchmark.gains.svg",)


def quoted_files(plan: Plan, build: str, paths: Sequence[str]) -> list[str]:
    """Return the paths of these quoted files, or none unless the report is the article.

    If the article lacks any file that it quotes, InputError names them all.
    """
    if not plan.has_article(build):
        return []
    all_paths = (*QUOTED_TABLES, *QUOTED_FIGURES)
    missing = [path for path in all_paths if not (plan.root / path).is_file()]
    if missing:
        raise InputError(
            f"The article quotes results of the benchmark that are missing from {plan.root}: "
            f"{', '.join(missing)}. In a clone, `git restore reports` brings them back. "
            "Otherwise, install the package again."
        )
    return [str(project_path(plan.root, path)) for path in paths]


def quoted_files_at_risk(plan: Plan) -> list[str]:
    """Return the quoted files that exist, but that this config's benchmark would not make again."""
    corpora = plan.grids.data_sets(BENCHMARK)
    not_made = [path for corpus, path in QUOTED_BY_CORPUS.items() if corpus not in corpora]
    if not plan.kind(Gains).result_files(BENCHMARK):
        not_made += [*_GAIN_TABLES, *QUOTED_FIGURES]
    return [path for path in not_made if (plan.root / path).is_file()]
