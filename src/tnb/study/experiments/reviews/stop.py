"""How often each stopping rule stops too early, on made-up searches."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from tnb.review.stopping import LEVEL, Reading, weigh_evidence
from tnb.study.seeds import generator

ROWS = 2000
TARGETS = (0.95, 0.8)
IN_A_ROW = 50


class Ranker(NamedTuple):
    """Scores are standard normal. A relevant row's is raised by `lift`, unless it is hidden."""

    lift: float
    hidden: float = 0


RANKERS = {"good": Ranker(2), "weak": Ranker(0.5), "useless": Ranker(0), "blind": Ranker(3, 0.1)}
CASES = [*product(RANKERS, [100, 300]), *product(["good", "useless"], [3, 19])]


def made_up_search(ranker: Ranker, n_relevant: int, random: np.random.Generator) -> Any:
    """Whether each row is relevant, in the order read."""
    places = np.arange(ROWS)
    is_lifted = (places < n_relevant) & (places >= ranker.hidden * n_relevant)
    return np.argsort(-(random.normal(size=ROWS) + ranker.lift * is_lifted)) < n_relevant


def stops_by_rule(in_order: Any, target: float) -> dict[str, Any]:
    reading, ends = Reading(in_order, np.ones(ROWS, bool), ROWS), np.arange(ROWS) + 1
    evidence, found = weigh_evidence(reading, target, ends), np.r_[0, np.cumsum(in_order)]
    is_dry = (ends >= IN_A_ROW) & (found[ends] == found[np.maximum(ends - IN_A_ROW, 0)])
    return {
        "review": evidence.can_stop,
        "plain": evidence.probability < LEVEL,
        # As if the model were twice as likely as chance to pick a relevant row, once it is proven.
        "sharper": evidence.can_stop | evidence.ranks_well & (evidence.probability**2 < LEVEL),
        "in_a_row": is_dry | (ends == ROWS),
    }


def run_stops(runs: int, seed: int) -> Iterator[dict[str, Any]]:
    for (name, n_relevant), target in product(CASES, TARGETS):
        random, outcomes = generator(seed, "stops", name, n_relevant), dict[str, list[Any]]()
        for _ in range(runs):
            in_order = made_up_search(RANKERS[name], n_relevant, random)
            for rule, stops in stops_by_rule(in_order, target).items():
                read = stops.argmax() + 1
                outcomes.setdefault(rule, []).append((read, in_order[:read].sum() / n_relevant))
        for rule, pairs in outcomes.items():
            read, recall = np.array(pairs).T
            case = {"ranker": name, "rows": ROWS, "relevant": n_relevant, "target": target}
            found = {"early": np.mean(recall < target), "read": read.mean() / ROWS}
            yield case | {"rule": rule, "runs": runs, "recall": recall.mean()} | found
