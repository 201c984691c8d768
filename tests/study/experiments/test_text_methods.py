from dataclasses import replace

import numpy as np
import pytest
from paths import EXAMPLES, ROOT
from sklearn.linear_model import LogisticRegression
from stand_ins import Encoder, topical_texts
from toy_study import embedded, rows_of, run

from tnb import InputError, TextClassifier
from tnb.features.encoders import model_files
from tnb.study import BENCHMARK
from tnb.study.corpora.corpus import Document
from tnb.study.corpora.counting import count_corpus
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.plan import Plan

TEXTS, TRUTH = topical_texts([120, 80, 60], own_words=60, per_text=1)
TEXTS = np.array(
    [text.replace(f"{name}1", name + " ") for text, name in zip(TEXTS, TRUTH, strict=True)]
)
DOCUMENTS = [
    Document(n + 1, str(TEXTS[n]), frozenset([str(TRUTH[n])]), n % 2 == 1) for n in range(260)
]
CORPUS = embedded(count_corpus(DOCUMENTS, "stems"))
CONFIG = read_yaml(ROOT / "config/config.yaml")


@pytest.mark.parametrize("per_class", [0, 4])
@pytest.mark.parametrize(("name", "embedder"), [("text", None), ("embed", Encoder())])
def test_the_estimator_repeats_a_trial(name, embedder, per_class):
    names = None if per_class else {name: name for name in CORPUS.topics}
    outcome = run([f"fewlabel_{name}"], CORPUS, labels_per_class=per_class)
    for result, draw in zip(*outcome, strict=True):
        train, test = rows_of(draw, CORPUS)
        labels = [*TRUTH[train], *[None] * len(test)]
        model = TextClassifier(embedder, descriptions=names).fit(TEXTS[np.r_[train, test]], labels)
        assert result["accuracy"] == pytest.approx(model.score(TEXTS[test], TRUTH[test]))


def test_a_users_method_gets_the_embeddings_that_ours_gets():
    entry = {"estimator": "sklearn.linear_model.LogisticRegression", "parameters": {"C": 30}}
    for methods in (["minilm_logistic"], {"mine": entry | {"input": "embeddings"}}):
        for result, draw in zip(*run(methods, CORPUS, labels_per_class=1), strict=True):
            train, test = rows_of(draw, CORPUS)
            model = LogisticRegression(C=30).fit(CORPUS.vectors[train], TRUTH[train])
            assert result["accuracy"] == model.score(CORPUS.vectors[test], TRUTH[test])


def test_the_nearest_name_is_by_cosine():
    names = Encoder().encode(CORPUS.topics)
    cosines = Encoder().encode(TEXTS[1::2]) @ (names.T / np.linalg.norm(names, axis=1))
    expected = np.mean(np.array(CORPUS.topics)[cosines.argmax(axis=1)] == TRUTH[1::2])
    assert run(["minilm_names"], CORPUS, labels_per_class=0)[0][0]["accuracy"] == expected


def test_a_corpus_keeps_its_language_for_the_methods_that_count_their_own_words(tmp_path):
    replace(CORPUS, language="turkish").save(tmp_path / "corpus.npz")
    assert CORPUS.load(tmp_path / "corpus.npz").language == "turkish"


def test_no_labels_is_refused_for_a_method_that_needs_some():
    experiments = CONFIG["experiments"] | {"x": {"methods": ["svm"], "labels_per_class": [0, 1]}}
    with pytest.raises(InputError, match="labels_per_class: 0 is for fewlabel_text"):
        Plan(CONFIG | {"experiments": experiments}, ROOT)


def test_only_the_benchmark_needs_the_model_and_without_the_extra_it_says_so(monkeypatch):
    tickets = {"path": str(EXAMPLES / "tickets.csv"), "text": "message", "label": "answer"}
    config = CONFIG | {"corpora": CONFIG["corpora"] | {"tickets": tickets}}
    plan = Plan(config, ROOT)
    embedding = {key for key, job in plan.jobs.items() if plan.embeds(job)}
    assert set() < embedding <= plan.jobs_of(BENCHMARK).keys()
    assert plan.absent_from(BENCHMARK) == []
    monkeypatch.setattr(model_files, "LIBRARIES", ["no_such_library"])
    plan = Plan(config, ROOT)
    assert not any(map(plan.embeds, plan.jobs.values()))
    assert plan.absent_from(BENCHMARK) == ["transductive-bayes[embed]"]
    mine = {"estimator": "sklearn.svm.SVC", "input": "embeddings"}
    with pytest.raises(InputError, match=r"methods\.mine: Embeddings need an extra"):
        Plan(config | {"methods": {"mine": mine}}, ROOT)
