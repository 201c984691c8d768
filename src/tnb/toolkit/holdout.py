"""Which method, and how many labels? Hide some of a user's labels, and see what comes back."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.metrics import breakevens, label_metrics
from tnb.core.progress import Advance, Reporter
from tnb.core.statistics import mean_interval, wilson_interval
from tnb.models.labels import UNLABELED
from tnb.models.method import Method
from tnb.toolkit.refitting import Refitter

FEWEST_FOR_DRAWS = 50
MOST_TEXT_ROWS = 10_000
_LADDER = [step * 10**power for power in range(1, 5) for step in (1, 2, 5)]
_MOST_SIZES = 5
_STILL_FEW = 1000


class Score(NamedTuple):
    """A row of the table of results."""

    method: str
    labels: int
    metric: str
    trials: int
    mean: float
    ci_low: float
    ci_high: float


@dataclass
class Standings:
    scores: list[Score] = field(default_factory=list)
    # Each trial's value by method, number of labels and metric, for paired comparisons.
    trials: dict[tuple[str, int, str], Floats] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    X: Any
    codes: Ints
    classes: list[str]
    positive: int | None  # if None, metrics are averaged over the classes
    categorical: list[int] | None = None  # the columns, if X has categories or gaps
    documents: Any = None  # the texts as the default method takes them; X is for the others

    @property
    def labelled(self) -> Ints:
        return np.flatnonzero(self.codes != UNLABELED)

    @property
    def class_sizes(self) -> Ints:
        return np.bincount(self.codes[self.labelled], minlength=len(self.classes))


def sample_rows(codes: Ints, most: int, seed: int) -> Ints:
    """At most this many rows, labelled ones first, with every class among them."""
    generator = np.random.default_rng(seed)
    labelled = _drawing_order(codes, generator)
    unlabelled = generator.permutation(np.flatnonzero(codes == UNLABELED))
    return np.sort(np.concatenate([labelled, unlabelled])[:most])


def checked_sizes(problem: Problem, sizes: list[int], is_text: bool) -> list[int]:
    least, most = len(problem.classes), _largest_size(problem)
    sizes = sizes or sorted({max(size, least) for size in _default_sizes(problem, is_text)})
    if sizes[0] < least or sizes[-1] > most:
        span = f" must be from {least:,} to {most:,}, so that each class is learnt and tested."
        raise InputError(Option("sizes"), span)
    return sizes


def _default_sizes(problem: Problem, is_text: bool) -> list[int]:
    """Numbers of labels to try. They end at four fifths of all, unless text has plenty."""
    split = min(len(problem.labelled) * 4 // 5, _largest_size(problem))
    ladder = [size for size in _LADDER if 2 * len(problem.classes) <= size <= split * 0.7]
    if is_text:
        sizes = [*ladder, split][:_MOST_SIZES]
        return sizes[:2] + [size for size in sizes[2:] if size <= _STILL_FEW]
    return [*[size for size in ladder if size > problem.X.shape[1]][-_MOST_SIZES:], split]


def _largest_size(problem: Problem) -> int:
    """The most labels that leave a row to test in each class that has two."""
    return int(np.maximum(problem.class_sizes - 1, 1).sum())


def repeated_draws(
    problem: Problem, methods: list[Method], sizes: list[int], trials: int, seed: int, to: Reporter
) -> Standings:
    """Show each method the same random labels, and test it on the labels that were hidden."""
    standings, failures = Standings(), defaultdict(list)
    generators = (np.random.default_rng([seed, trial]) for trial in range(trials))
    orders = [_drawing_order(problem.codes, generator) for generator in generators]
    with to.stage("Evaluating", len(methods) * len(sizes) * trials) as advance:
        for method in methods:
            scorer = _scorer(method, problem, advance)
            for size in sizes:
                draws = [(order[:size], order[size:]) for order in orders]
                try:
                    measured = [_measure(problem, draw[1], scorer(*draw)) for draw in draws]
                except InputError as error:
                    failures[method.name, str(error)].append(f"{size:,}")
                    continue
                for metric in measured[0]:
                    key = method.name, size, metric
                    standings.trials[key] = series = np.array([one[metric] for one in measured])
                    standings.scores.append(Score(*key, trials, *map(float, mean_interval(series))))
    notes = [f"Left out {m} with {', '.join(n)} labels: {why}" for (m, why), n in failures.items()]
    return _reported(standings, notes, to)


def leave_one_out(problem: Problem, methods: list[Method], to: Reporter) -> Standings:
    """Hide one label at a time. Each fit has its own scale, so scores are not ranked together."""
    standings, notes = Standings(), []
    labelled, hidden = problem.labelled, testable_rows(problem)
    truth, draws = problem.codes[hidden], [(labelled[labelled != row], [row]) for row in hidden]
    with to.stage("Evaluating", len(methods) * len(hidden)) as advance:
        for method in methods:
            scorer = _scorer(method, problem, advance)
            try:
                predicted = np.array([scorer(*draw).argmax() for draw in draws])
            except InputError as error:
                notes.append(f"Left out {method.name}: {error}")
                continue
            shares = {"accuracy": (right := predicted == truth)}
            if problem.positive is not None:
                shares["precision"] = right[predicted == problem.positive]
                shares["recall"] = right[truth == problem.positive]
            for metric, hits in shares.items():
                if len(hits):
                    bounds = wilson_interval(int(hits.sum()), len(hits))
                    key = method.name, len(labelled) - 1, metric, len(hits)
                    standings.scores.append(Score(*key, float(hits.mean()), *bounds))
    return _reported(standings, notes, to)


def testable_rows(problem: Problem) -> Ints:
    """The labelled rows whose class could still be learnt without them."""
    labelled = problem.labelled
    return labelled[problem.class_sizes[problem.codes[labelled]] > 1]


def leaders(standings: Standings, size: int, metric: str) -> list[str]:
    """The best method at this size, then those that paired trials do not tell apart from it."""
    trials = {key[0]: x for key, x in standings.trials.items() if key[1:] == (size, metric)}
    best, *others = sorted(trials, key=lambda method: -trials[method].mean())
    return [best, *(name for name in others if mean_interval(trials[best] - trials[name]).low <= 0)]


def _reported(standings: Standings, left_out: list[str], reporter: Reporter) -> Standings:
    if not standings.scores:
        raise InputError(f"No method could be run. {left_out[0]}")
    reporter.pass_on(left_out)
    return standings


def _drawing_order(codes: Ints, generator: np.random.Generator) -> Ints:
    """The labelled rows, shuffled so that every start of the list has the classes in proportion.

    One row of each class comes first and another last, so that each is both learnt and tested.
    """
    rows = generator.permutation(np.flatnonzero(codes != UNLABELED))
    place = np.empty(len(rows))
    for code in np.unique(codes[rows]):
        members = np.flatnonzero(codes[rows] == code)
        place[members] = (np.arange(len(members)) + generator.random()) / len(members)
        place[members[-1]] = 2
        place[members[0]] = -1
    return rows[np.argsort(place, kind="stable")]


def _scorer(method: Method, problem: Problem, advance: Advance) -> Callable[[Ints, Any], Floats]:
    """A function from the rows whose labels are shown, and the rows to test, to their scores."""
    X = problem.documents if method.input == "text" else problem.X
    refitter = Refitter(method, X, problem.codes, problem.categorical)

    def score(shown: Ints, hidden: Any) -> Floats:
        advance(1)
        return refitter.scores(shown, hidden)

    return score


def _measure(problem: Problem, hidden: Ints, scores: Floats) -> dict[str, float]:
    truth, predicted = problem.codes[hidden], scores.argmax(axis=1)
    tested = np.unique(truth) if problem.positive is None else [problem.positive]
    per_class = [
        {"breakeven": breakevens(truth == code, scores[:, code]).expected}
        | label_metrics(truth == code, predicted == code)
        for code in tested
    ]
    metrics = ("f1", "precision", "recall", "breakeven")
    means = {metric: float(np.mean([one[metric] for one in per_class])) for metric in metrics}
    return means | {"accuracy": float(np.mean(truth == predicted))}
