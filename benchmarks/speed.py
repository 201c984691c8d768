"""Time each kernel beside its peer on one thread: `./run python benchmarks/speed.py`.

The two sides take turns, and each one's median counts. The first call, which may compile, is
timed apart. The command fails if the answers disagree, but never because of a time.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np
import peers
import sklearn
from processes import fetched, hardware
from threadpoolctl import threadpool_limits

from tnb import TextVectorizer, TransductiveNB
from tnb.learning.gaussian.splits import POST_MIN_VARIANCE, joint_log_densities
from tnb.models.registry import METHODS
from tnb.study.corpora.counting import count_corpus
from tnb.study.corpora.reuters import read_modapte
from tnb.study.corpora.spambase import read_spambase
from tnb.study.experiments.adapters import Pool, Request, Trials, bayes
from tnb.study.experiments.design import Cell
from tnb.study.experiments.sampling import Sampler
from tnb.study.experiments.splits import draw_splits

REPEATS, TRIALS, ROUNDS, TOPIC = 7, 100, 5, "crude"


class Contest(NamedTuple):
    work: str
    peer: str
    target: float
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    agree: Callable[[Any, Any], bool]


def same_scores(ours: Any, theirs: Any) -> bool:
    return bool(np.allclose(ours, theirs, rtol=1e-9, atol=1e-7))


def text_contests(folder: Path) -> Iterator[Contest]:
    documents = read_modapte(folder.glob("*.sgm"))
    corpus = count_corpus(documents, "stems")
    sampler, counts = Sampler(corpus, "reuters", TOPIC, 1), corpus.counts.to_csr()
    rows = np.array([sampler.labelled(sampler.sizes(Cell()), trial) for trial in range(TRIALS)])
    codes, test = sampler.codes[rows].astype(np.int64), np.flatnonzero(corpus.is_test)
    pool = counts[test]
    by_word, known_pool = pool.tocsc(), pool[:, np.unique(pool.indices)]

    def as_the_workflow_does() -> Any:
        trials = Trials(Pool(corpus.counts, test), rows, codes)
        return [outcome.scores for outcome in bayes.run(trials, [Request(METHODS["tnb5"], Cell())])]

    def refitted() -> Any:
        draws = zip(rows, codes, strict=True)
        return [peers.multinomial_loop(counts[r], c, by_word, known_pool, ROUNDS) for r, c in draws]

    for peer, target, theirs in [
        ("`MultinomialNB`, refitted", 50, refitted),
        (
            "SciPy, all trials batched",
            3,
            lambda: peers.batched_loop(counts, rows, codes, pool, ROUNDS),
        ),
    ]:
        work = f"{TRIALS} trials of {ROUNDS} TNB rounds"
        yield Contest(
            work,
            peer,
            target,
            as_the_workflow_does,
            theirs,
            lambda a, b: same_scores(np.vstack(a), b),
        )

    X, y = counts[np.r_[rows[0], test]], np.r_[codes[0], np.full(len(test), -1)]

    def loop_from_the_same_input() -> Any:
        unlabelled = X[y == -1]
        known = unlabelled[:, np.flatnonzero(unlabelled.getnnz(axis=0))]
        return peers.multinomial_loop(X[y != -1], y[y != -1], unlabelled, known, ROUNDS)

    yield Contest(
        f"One `TransductiveNB(n_iter={ROUNDS}).fit`",
        "the loop on `MultinomialNB`",
        8,
        lambda: TransductiveNB(n_iter=ROUNDS).fit(X, y),
        loop_from_the_same_input,
        lambda model, theirs: same_scores(model.decision_function(pool), theirs),
    )

    # The peer's fastest pattern knows only ASCII letters, and one story has another character.
    texts = [document.text for document in documents if document.text.isascii()]
    yield Contest(
        f"{len(texts):,} stories to stemmed counts",
        "`CountVectorizer` and PyStemmer",
        3,
        lambda: TextVectorizer().fit_transform(texts),
        lambda: peers.stemmed_counts(texts),
        lambda ours, theirs: ours.shape == theirs.shape and (ours != theirs).nnz == 0,
    )


def gaussian_contest(folder: Path) -> Contest:
    table = read_spambase(folder / "spambase.data", folder / "spambase.names")
    X, y = np.ascontiguousarray(table.values), table.positive.astype(np.int64)
    tests = draw_splits(table, "spambase", 100, 0.1, 1)
    variances = [[X[~test & (y == code)].var(axis=0, ddof=1) for code in (0, 1)] for test in tests]
    usable = list(np.min(variances, axis=1) >= POST_MIN_VARIANCE)

    def same_labels(ours: Any, theirs: Any) -> bool:
        # scikit-learn divides its covariances by n, which moves a few rows across the boundary.
        in_order = [ours[model][split] for split in range(100) for model in ("lda", "qda", "gnb")]
        return bool(
            np.mean(np.concatenate(in_order).argmax(axis=1) == np.concatenate(theirs)) > 0.999
        )

    return Contest(
        "LDA, QDA and Gaussian NB on 100 splits",
        "scikit-learn",
        25,
        lambda: joint_log_densities(X, y, tests),
        lambda: peers.gaussian_labels(X, y, tests, usable),
        same_labels,
    )


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def table_row(contest: Contest) -> str:
    first_call, answer = timed(contest.ours)
    if not contest.agree(answer, contest.theirs()):
        raise SystemExit(f"{contest.work}: the answers differ from those of {contest.peer}.")
    turns = [(timed(contest.ours)[0], timed(contest.theirs)[0]) for _ in range(REPEATS)]
    ours, theirs = map(median, zip(*turns, strict=True))
    times = " | ".join(f"{1000 * seconds:,.1f}" for seconds in (first_call, ours, theirs))
    return f"| {contest.work} | {contest.peer} | {times} | {theirs / ours:.1f} | {contest.target} |"


def main() -> None:
    unchecked = sklearn.config_context(assume_finite=True, skip_parameter_validation=True)
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1), unchecked:
        data = fetched(Path(scratch))
        print(hardware(), end="\n\n")
        print("| Work | Peer | First call (ms) | Ours (ms) | Peer (ms) | Ratio | Target |")
        print("|---|---|--:|--:|--:|--:|--:|")
        for contest in (*text_contests(data / "reuters21578"), gaussian_contest(data / "spambase")):
            print(table_row(contest), flush=True)


if __name__ == "__main__":
    main()
