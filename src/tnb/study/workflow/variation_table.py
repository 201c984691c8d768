"""Read the results of the baseline and of each variation, and make their table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tnb.study.workflow.variations import BASELINE_ROLE, ROLE_PREFIX

if TYPE_CHECKING:
    from tnb.study.analysis.results import Published
    from tnb.study.analysis.tables import Tabulation


def tabulate_variations(files: Mapping[str, Sequence[str]], published: "Published") -> "Tabulation":
    """Return the table of variations, from the files of `Variations.result_files`, or no table."""
    from tnb.study.analysis.results import read_trials
    from tnb.study.analysis.tables import Tabulation
    from tnb.study.analysis.variations import VariedTrials, skipped_settings, variations_table

    if BASELINE_ROLE not in files:
        return Tabulation({})
    baseline_files = set(files[BASELINE_ROLE])
    trials_by_variation = {
        role.removeprefix(ROLE_PREFIX): VariedTrials(
            changed=read_trials(path for path in paths if path not in baseline_files),
            reused=read_trials(path for path in paths if path in baseline_files),
        )
        for role, paths in files.items()
        if role.startswith(ROLE_PREFIX)
    }
    baseline_trials = read_trials(files[BASELINE_ROLE])
    table = variations_table(baseline_trials, trials_by_variation, published.figure_3)
    return Tabulation({"study.variations": table}, skipped_settings(trials_by_variation))
