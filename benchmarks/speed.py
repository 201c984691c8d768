"""Time each kernel beside its peer on one thread: `./run python benchmarks/speed.py`.

The two sides take turns, and each one's median counts. The first call, which may compile, is
timed apart. The command fails if the answers disagree, but never because of a time.
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import peers
import sklearn
from numpy.typing import ArrayLike
from printing import print_hardware, print_heading, print_row
from real_data import fetch_data
from scipy import sparse
from threadpoolctl import threadpool_limits

from tnb import TextVectorizer, TransductiveNB
from tnb.core.arrays import UNLABELED, Bools, Floats, Ints, SparseRows
from tnb.learning.gaussian.splits import POST_MIN_VARIANCE, joint_log_densities
from tnb.models.registry import METHODS
from tnb.study.corpora.corpus import Document
from tnb.study.corpora.counting import count_corpus
from tnb.study.corpora.reuters import read_modapte
from tnb.study.corpora.spambase import read_spambase
from tnb.study.experiments.adapters import Pool, Request, Trials, bayes
from tnb.study.experiments.design import Cell
from tnb.study.experiments.sampling import TopicSampler
from tnb.study.experiments.splits import draw_splits

N_REPEATS = 7
N_TRIALS = 100
N_ROUNDS = 5  # those of the method tnb5
N_SPLITS = 100
TOPIC = "crude"
SEED = 1
# scikit-learn divides its covariances by n, which moves a few rows across the boundary.
MIN_SHARE_OF_SAME_LABELS = 0.999

Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")


@dataclass(frozen=True)
class Contest(Generic[Ours, Theirs]):
    """One piece of work, as we do it and as a peer does, and a test that the answers agree."""

    work: str
    peer: str
    target: float  # how many times faster ours is meant to be
    run_ours: Callable[[], Ours]
    run_peer: Callable[[], Theirs]
    agree: Callable[[Ours, Theirs], bool]

    def run(self) -> None:
        """Check that the two sides agree, time them in turns, and print a row of the table."""
        start = time.perf_counter()
        answer = self.run_ours()
        first_call = time.perf_counter() - start
        if not self.agree(answer, self.run_peer()):
            raise SystemExit(f"{self.work}: the answers differ from those of {self.peer}.")
        our_times = []
        peer_times = []
        for _ in range(N_REPEATS):
            our_times.append(seconds_taken(self.run_ours))
            peer_times.append(seconds_taken(self.run_peer))
        ours = median(our_times)
        theirs = median(peer_times)
        milliseconds = [f"{1000 * seconds:,.1f}" for seconds in (first_call, ours, theirs)]
        print_row(self.work, self.peer, *milliseconds, f"{theirs / ours:.1f}", str(self.target))


class ReutersTrials(NamedTuple):
    """The word counts of Reuters, and the labelled documents of many trials on one topic."""

    counts: SparseRows
    test_rows: Ints
    labelled_rows: Ints  # trials by labelled documents
    codes: Ints  # of the same shape: 1 for a positive, and else 0


def seconds_taken(work: Callable[[], object]) -> float:
    """Call a function, and return how long it took."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def same_scores(ours: ArrayLike, theirs: ArrayLike) -> bool:
    """Return whether two arrays of log-odds are equal up to rounding."""
    return bool(np.allclose(ours, theirs, rtol=1e-9, atol=1e-7))


def draw_trials(documents: Sequence[Document]) -> ReutersTrials:
    """Count the stems of Reuters, and draw each trial's labelled documents as the study does."""
    corpus = count_corpus(documents, "stems")
    sampler = TopicSampler(corpus, "reuters", TOPIC, SEED)
    sizes = sampler.sizes(Cell())
    labelled_rows = np.array([sampler.labelled(sizes, trial) for trial in range(N_TRIALS)])
    return ReutersTrials(
        counts=corpus.counts,
        test_rows=np.flatnonzero(corpus.is_test),
        labelled_rows=labelled_rows,
        codes=sampler.codes[labelled_rows].astype(np.int64),
    )


def compare_many_trials(trials: ReutersTrials) -> None:
    """Time all trials of TNB as the study runs them, beside scikit-learn and beside SciPy."""
    counts = trials.counts.to_csr()
    pool = counts[trials.test_rows]
    pool_by_word = pool.tocsc()
    compact_pool = pool[:, np.unique(pool.indices)]

    def run_as_the_study_does() -> list[ArrayLike]:
        """Return the pool's log-odds in all trials, batch by batch, from the fast path."""
        batch = Trials(Pool(trials.counts, trials.test_rows), trials.labelled_rows, trials.codes)
        return [outcome.scores for outcome in bayes.run(batch, [Request(METHODS["tnb5"], Cell())])]

    def refit_for_each_trial() -> list[Floats]:
        """Return the pool's log-odds in each trial, from scikit-learn."""
        return [
            peers.refit_multinomial_nb(counts[rows], codes, pool_by_word, compact_pool, N_ROUNDS)
            for rows, codes in zip(trials.labelled_rows, trials.codes, strict=True)
        ]

    def run_batched() -> Floats:
        """Return the pool's log-odds as trials by rows, from SciPy."""
        return peers.run_batched_trials(counts, trials.labelled_rows, trials.codes, pool, N_ROUNDS)

    work = f"{N_TRIALS} trials of {N_ROUNDS} TNB rounds"
    Contest(
        work=work,
        peer="`MultinomialNB`, refitted",
        target=50,
        run_ours=run_as_the_study_does,
        run_peer=refit_for_each_trial,
        agree=lambda batches, theirs: same_scores(np.vstack(batches), theirs),
    ).run()
    Contest(
        work=work,
        peer="SciPy, all trials batched",
        target=3,
        run_ours=run_as_the_study_does,
        run_peer=run_batched,
        agree=lambda batches, theirs: same_scores(np.vstack(batches), theirs),
    ).run()


def compare_one_fit(trials: ReutersTrials) -> None:
    """Time the estimator TransductiveNB on the first trial, beside a loop on scikit-learn's."""
    counts = trials.counts.to_csr()
    X = counts[np.concatenate([trials.labelled_rows[0], trials.test_rows])]
    y = np.concatenate([trials.codes[0], np.full(len(trials.test_rows), UNLABELED)])

    def refit_from_the_same_input() -> Floats:
        """Split X by its labels, and return the unlabelled rows' log-odds from scikit-learn."""
        is_labelled = y != UNLABELED
        pool = X[~is_labelled]
        compact_pool = pool[:, np.flatnonzero(pool.getnnz(axis=0))]
        return peers.refit_multinomial_nb(
            X[is_labelled], y[is_labelled], pool, compact_pool, N_ROUNDS
        )

    def gives_same_scores(model: TransductiveNB, theirs: Floats) -> bool:
        """Return whether our fitted model gives the unlabelled rows the peer's log-odds."""
        return same_scores(model.decision_function(counts[trials.test_rows]), theirs)

    Contest(
        work=f"One `TransductiveNB(n_iter={N_ROUNDS}).fit`",
        peer="the loop on `MultinomialNB`",
        target=8,
        run_ours=lambda: TransductiveNB(n_iter=N_ROUNDS).fit(X, y),
        run_peer=refit_from_the_same_input,
        agree=gives_same_scores,
    ).run()


def compare_counting(documents: Sequence[Document]) -> None:
    """Time TextVectorizer on the Reuters stories, beside CountVectorizer with a stemmer."""
    # The peer's fastest pattern knows only ASCII letters, and one story has another character.
    texts = [document.text for document in documents if document.text.isascii()]
    Contest(
        work=f"{len(texts):,} stories to stemmed counts",
        peer="`CountVectorizer` and PyStemmer",
        target=3,
        run_ours=lambda: TextVectorizer().fit_transform(texts),
        run_peer=lambda: peers.count_stems(texts),
        agree=same_counts,
    ).run()


def same_counts(ours: sparse.csr_matrix, theirs: sparse.csr_matrix) -> bool:
    """Return whether two sparse matrices are equal."""
    return ours.shape == theirs.shape and (ours != theirs).nnz == 0


def compare_gaussians(folder: Path) -> None:
    """Time the three Gaussian models on random splits of Spambase, beside scikit-learn's."""
    table = read_spambase(folder / "spambase.data", folder / "spambase.names")
    X = np.ascontiguousarray(table.values)
    y = table.positive.astype(np.int64)
    test_masks = draw_splits(table, "spambase", N_SPLITS, test_share=0.1, seed=SEED)
    column_masks = [varies_in_both_classes(X[~is_test], y[~is_test]) for is_test in test_masks]
    Contest(
        work=f"LDA, QDA and Gaussian NB on {N_SPLITS} splits",
        peer="scikit-learn",
        target=25,
        run_ours=lambda: joint_log_densities(X, y, test_masks),
        run_peer=lambda: peers.predict_with_gaussians(X, y, test_masks, column_masks),
        agree=nearly_same_labels,
    ).run()


def varies_in_both_classes(X: Floats, y: Ints) -> Bools:
    """Return which columns have, in each class, the variance that Quinn's post asks of them."""
    variances = [X[y == code].var(axis=0, ddof=1) for code in (0, 1)]
    return np.min(variances, axis=0) >= POST_MIN_VARIANCE


def nearly_same_labels(log_densities: dict[str, list[Floats]], theirs: list[Ints]) -> bool:
    """Return whether our Gaussian models give almost every test row the label of the peer."""
    in_peers_order = [
        log_densities[model][split] for split in range(N_SPLITS) for model in ("lda", "qda", "gnb")
    ]
    ours = np.concatenate(in_peers_order).argmax(axis=1)
    return bool(np.mean(ours == np.concatenate(theirs)) > MIN_SHARE_OF_SAME_LABELS)


def print_table(data: Path) -> None:
    """Run every contest on the data sets in a folder, and print the table."""
    number_titles = ["First call (ms)", "Ours (ms)", "Peer (ms)", "Ratio", "Target"]
    print_heading("Work", "Peer", *number_titles, text_columns=[0, 1])
    documents = read_modapte(data.glob("reuters21578/*.sgm"))
    trials = draw_trials(documents)
    compare_many_trials(trials)
    compare_one_fit(trials)
    compare_counting(documents)
    compare_gaussians(data / "spambase")


def main() -> None:
    """Fetch the data, and run the contests on one thread, with scikit-learn's checks off."""
    unchecked = sklearn.config_context(assume_finite=True, skip_parameter_validation=True)
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1), unchecked:
        fetch_data(Path(scratch))
        print_hardware()
        print_table(Path(scratch))


if __name__ == "__main__":
    main()
