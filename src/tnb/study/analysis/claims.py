"""The table of claims: every empirical claim of the two sources, its evidence and its verdict."""

from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd

from tnb.study.analysis.evidence import (
    BreakevenEvidence,
    MeasuredBreakevens,
    MeasuredSplits,
    PublishedBreakevens,
    PublishedSplits,
    SpambaseEvidence,
)
from tnb.study.analysis.paper_claims import PAPER_CLAIMS
from tnb.study.analysis.post_claims import POST_CLAIMS
from tnb.study.analysis.results import NotRunError, Results
from tnb.study.analysis.verdicts import Claim, Estimate, Evidence
from tnb.study.experiments.design import RANKINGS

CLAIMS: list[Claim[BreakevenEvidence] | Claim[SpambaseEvidence]] = [*PAPER_CLAIMS, *POST_CLAIMS]


class MeasuredEvidence(Protocol[Evidence]):
    """Evidence that the study measured, and so can put an interval around."""

    def estimate_claim(self, claim: Claim[Evidence]) -> Estimate:
        """Return the value and intervals of the claim's quantity, or raise `NotRunError`."""


class _ClaimRow(NamedTuple):
    """A row of the table of claims. The intervals are those of `Estimate`."""

    id: str
    source: str  # "paper" or "post"
    claim: str
    ranking: str
    published: float
    measured: float
    ci_low: float
    ci_high: float
    rule: str
    verdict: str
    topics_low: float
    topics_high: float
    judged_over: str


def claims_table(
    results: Results, splits: pd.DataFrame, figure_3: pd.DataFrame, posted: pd.DataFrame
) -> pd.DataFrame:
    """Return a table of verdicts on the claims of the two replicated sources.

    Each claim of the paper has a row for each way to rank documents in `RANKINGS`, and each claim
    of the blog post has one row. `results` and `splits` are what the study measured on Reuters and
    on Spambase. `figure_3` and `posted` are what the paper and the post report.
    """
    rows = []
    in_the_paper = PublishedBreakevens(results, figure_3)
    for paper_claim in PAPER_CLAIMS:
        for ranking in RANKINGS:
            on_reuters = MeasuredBreakevens(results, figure_3, ranking)
            rows.append(judge_claim(paper_claim, on_reuters, in_the_paper, "paper", ranking))

    on_spambase = MeasuredSplits(splits)
    in_the_post = PublishedSplits(posted)
    for post_claim in POST_CLAIMS:
        rows.append(judge_claim(post_claim, on_spambase, in_the_post, "post", ranking=""))
    return pd.DataFrame(rows, columns=_ClaimRow._fields)


def judge_claim(
    claim: Claim[Evidence],
    measured: MeasuredEvidence[Evidence],
    published: Evidence,
    source: str,
    ranking: str,
) -> _ClaimRow:
    """Return a claim's row of the table: its published and measured values, and the verdict.

    A value that was not published or not measured is NaN. A claim that was not measured is
    inconclusive.
    """
    try:
        published_value = float(claim.statistic(published)[0])
    except NotRunError:
        published_value = np.nan
    try:
        estimate = measured.estimate_claim(claim)
    except NotRunError:
        estimate = Estimate()
    low, high = estimate.deciding_interval
    return _ClaimRow(
        id=claim.id,
        source=source,
        claim=claim.text,
        ranking=ranking,
        published=published_value,
        measured=estimate.mean,
        ci_low=estimate.ci_low,
        ci_high=estimate.ci_high,
        rule=f"{claim.quantity}: {claim.region.name}",
        verdict=claim.region.judge(low, high, published_value),
        topics_low=estimate.topics_low,
        topics_high=estimate.topics_high,
        judged_over=estimate.judged_over,
    )
