import numpy as np
import pandas as pd
import pytest
from reviewing import collection
from sklearn.svm import LinearSVC
from stand_ins import topical_texts

import tnb
from tnb.features.words import count_words
from tnb.study.analysis.reviews import mean_search_results, review_tables
from tnb.study.corpora.corpus import Corpus, Document
from tnb.study.experiments.records import write_records
from tnb.study.experiments.reviews import count, sort
from tnb.study.experiments.reviews.search import run_searches
from tnb.study.experiments.reviews.u4 import u4_features, u4_scores

DATA = collection((15, 100))
TEXTS, IS_BIRD = DATA["text"].tolist(), (DATA["truth"] == "bird").to_numpy()


def test_u4_is_scikit_learns_svm_with_asreviews_weights():
    features, known = u4_features(TEXTS), IS_BIRD[:60]
    weights = np.where(known, 1, known.sum() / (9.8 * (60 - known.sum())))
    theirs = LinearSVC(C=0.11, tol=1e-8).fit(features[:60], known, weights / weights.mean())
    ours = u4_scores(features, np.arange(60), known)
    assert ours == pytest.approx(theirs.decision_function(features), abs=2e-3)


def test_the_benchmarks_search_is_the_commands():
    (run,) = run_searches(TEXTS, IS_BIRD, None, "words", 1, 4)
    outcome = tnb.simulate(DATA, text="text", label="truth", positive="bird", seed=4).outcome
    assert outcome._asdict().items() <= run.items()


def test_sorting_and_counting_reach_their_tables(tmp_path):
    texts, truth = topical_texts((200, 95, 5))
    documents = [Document(n, texts[n], frozenset([str(truth[n])]), n % 2) for n in range(300)]
    corpus, files = Corpus.from_documents(documents, count_words(texts)[0]), []
    for name, job in {"sort": sort, "count": count}.items():
        runs = [{"corpus": "c", "method": "words"} | r for r in job.run_trials(corpus, [30], 4, 0)]
        files.append(tmp_path / name / "c.csv")
        write_records(files[-1], runs, ())
    sorting, counting = (table.iloc[0] for table in review_tables(files).values())
    best_rival = max(sorting["random"], sorting["text_classifier"])
    assert sorting["gain"] == pytest.approx(sorting["review"] - best_rival)
    assert 0.9 < sorting["review"] <= 1
    assert (counting["trials"], counting["classes"]) == (4, 3)
    assert counting["width"] < 1
    assert counting["coverage"] > 0.8


def test_the_means_keep_the_tuned_collections_apart():
    losses = {"a": (0.1, 0.05), "b": (0.1, 0.2), "c": (0.3, 0.1)}
    rows = [
        {"corpus": name, "method": method, "loss": loss}
        for name, pair in losses.items()
        for method, loss in zip(["u4", "words"], pair, strict=True)
    ]
    table = pd.DataFrame(rows).assign(wss95=0, saved=0, recall=1, starts=3, early=0)
    details = {"collections": {"a": {"development": True}, "b": {}, "c": {}}}
    ours = [row for row in mean_search_results(table, details) if row["method"] == "words"]
    found = [(row["development"], row["ratio"], row["behind"]) for row in ours]
    assert found == [(False, 0.75, ["b"]), (True, 0.5, [])]
