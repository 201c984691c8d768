"""TextClassifier, and the rivals that read what it reads. Label-free work is done once a pool."""

import threading
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from tnb.core.arrays import Floats, SparseRows
from tnb.features.terms import count_function_words, count_terms
from tnb.learning.text import ensemble
from tnb.learning.text.collection import Documents, pool_beside, prepare
from tnb.models.method import Method
from tnb.study.corpora.corpus import class_words
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials, svm

_COUNTING = threading.Lock()


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    for request in requests:
        if request.method.name == "svm_all_words":
            on_terms = pool.once("pool of terms", lambda: Pool(_terms(pool)[0], pool.rows))
            yield from svm.run(trials._replace(pool=on_terms), [request])
        elif request.method.name == "minilm_names":
            cosines = pool.corpus.vectors[pool.rows] @ _names(trials, request.method).vectors.T
            yield from (Outcome.of_trial(request, t, cosines) for t in range(len(trials.rows)))
        else:
            for trial in range(len(trials.rows)):
                scores, shares = _classified(trials, trial, request.method)
                yield Outcome.of_trial(request, trial, scores, shares=shares[1:2])


def _classified(trials: Trials, trial: int, method: Method) -> tuple[Floats, Floats]:
    pool, rows = trials.pool, trials.rows[trial]
    documents = pool.once(f"documents for {method.input}", partial(_documents, pool, method))
    unlabelled, labelled = documents[pool.rows], documents[rows]
    if len(unlabelled) < len(labelled):
        studied = pool_beside(unlabelled, labelled)
    else:
        studied = pool.once(f"studied for {method.input}", partial(prepare, unlabelled))
    described = None
    if not len(rows):
        codes = np.arange(trials.n_classes)
        described = ensemble.Descriptions(_names(trials, method), codes, codes < 0)
    model = ensemble.learn(studied, labelled, trials.codes[trial], described)
    return ensemble.score_pool(model, studied), model.words.shares


def _documents(pool: Pool, method: Method) -> Documents:
    counts, terms = _terms(pool)
    words = Documents.of_words(counts.to_csr())
    vectors = pool.corpus.vectors if method.input == "embeddings" else words.vectors
    return Documents(words.counts, vectors, count_function_words(terms))


def _terms(pool: Pool) -> tuple[SparseRows, list[str]]:
    corpus = pool.corpus
    with _COUNTING:
        if "terms" not in corpus.derived:  # many pools can share a corpus
            corpus.derived["terms"] = count_terms(corpus.texts, language=corpus.language)
    return corpus.derived["terms"]


def _names(trials: Trials, method: Method) -> Documents:
    corpus, terms = trials.pool.corpus, _terms(trials.pool)[1]
    names = map(class_words, trials.classes)
    counts = count_terms(names, language=corpus.language, vocabulary=terms)[0].to_csr()
    if method.input != "embeddings":
        return Documents.of_words(counts)
    places = [len(corpus.ids) + corpus.topics.index(name) for name in trials.classes]
    return Documents(counts, corpus.vectors[places])
