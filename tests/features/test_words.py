import numpy as np
import pandas as pd
import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from tnb import InputError, TextVectorizer, TransductiveNB
from tnb.features.stop_words import stop_list
from tnb.features.words import count_words, languages

words = st.sampled_from(
    ["Ships", "shipping", "the", "a", "x9y", "don't", "café", "\n", "_oil_", "."]
)


@given(st.lists(st.lists(words, max_size=12).map(" ".join), min_size=1, max_size=6))
def test_counts_match_scikit_learn_with_the_same_stemmer(texts):
    texts = [*texts, "anchor"] * 50
    tokens = CountVectorizer(token_pattern=r"[^\W\d_]{2,}", stop_words=list(stop_list("english")))
    stem, split = Stemmer.Stemmer("porter").stemWords, tokens.build_analyzer()
    peer, ours = CountVectorizer(analyzer=lambda text: stem(split(text))), TextVectorizer()
    assert (ours.fit_transform(texts) != peer.fit_transform(texts)).nnz == 0
    assert ours.vocabulary_ == peer.vocabulary_


def test_the_stop_list_has_function_words_and_no_topic_names():
    assert len(stop_list("english")) >= 100
    assert TextVectorizer().fit(["the interest of a mine"]).terms_ == ["interest", "mine"]


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("french", "Les chevaux et l'ÉTÉ du cheval", ["cheval"]),
        ("russian", "Книги и книга", ["книг"]),
        ("german", "Die Straße und STRASSE", ["strass"]),
        ("none", "the Cats", ["cats", "the"]),
        ("none", "cafe\u0301 ｃａｆé", ["café"]),
        ("none", "हिन्दी भाषा", ["भाषा", "हिन्दी"]),
        ("english", "喜欢猫。ok", ["ok", "喜", "喜欢", "欢", "欢猫", "猫"]),
    ],
)
def test_other_languages_are_tokenised(language, text, terms):
    assert TextVectorizer(language).fit([text]).terms_ == terms


@pytest.mark.parametrize("language", languages())
def test_every_language_keeps_a_content_word(language):
    counts, _ = count_words(["zzyzx zzyzx"], language=language)
    assert counts.data.tolist() == [2]


def test_transform_ignores_new_words_and_takes_missing_documents():
    vectorizer = TextVectorizer(stop_words=np.array(["Skip", "it"])).fit(["wheat corn skip"])
    counts = vectorizer.transform(pd.Series(["corn rice corn", None, np.nan, ""]))
    assert counts.toarray().tolist() == [[2, 0], [0, 0], [0, 0], [0, 0]]


def test_the_columns_of_a_data_frame_are_joined():
    frame = pd.DataFrame({"title": ["wheat", None], "body": ["corn", "corn"]})
    assert TextVectorizer().fit_transform(frame).toarray().tolist() == [[1, 1], [1, 0]]


@pytest.mark.parametrize(
    ("options", "documents", "cause"),
    [
        ({}, "one string", "list of documents"),
        ({}, ["fine", 3], "Row 1 holds int"),
        ({}, ["the 12", ""], "no word"),
        ({"language": "frensh"}, ["mot"], "Did you mean 'french'"),
    ],
)
def test_bad_input_names_its_cause(options, documents, cause):
    with pytest.raises(ValueError, match=cause):
        TextVectorizer(**options).fit(documents)


def test_a_pipeline_can_set_the_default_output():
    pipeline = make_pipeline(TextVectorizer(), TransductiveNB()).set_output(transform="default")
    assert pipeline.fit(["wheat harvest", "bank"], [0, 1]).predict(["banks"]) == [1]
    with pytest.raises(InputError, match="sparse"):
        pipeline.set_output(transform="pandas")
