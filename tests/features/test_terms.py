from collections import Counter
from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tnb.features.terms import count_terms, spaced_terms


def counted(text, **options):
    counts, terms = count_terms([text], **options)
    return {terms[column]: value for column, value in zip(counts.indices, counts.data, strict=True)}


@pytest.mark.parametrize(
    ("text", "language", "terms"),
    [
        ("Type 2, IL-10, H5N1, hepatitis B", "none", "type 2 il 10 h5n1 hepatitis b"),
        ("It isn't clear. No: can’t!", "english", "it is not not_clear clear no no_can can not !"),
        ("great👍🏽 ❤️ 🇳🇱 5€?", "none", "great 👍 ❤ 🇳🇱 5 € ?"),
        ("IŞIK ışık İADE", "turkish", "ışık ışık iade"),
        ("snake_case 東京2", "none", "snake case 東 京 東京 2"),
        ('<p style="font: Arial">a&nbsp;b<br/></p>', "none", "a b"),
    ],
)
def test_what_counts_as_a_word(text, language, terms):
    assert spaced_terms(text, language).decode().split() == terms.split()


@given(st.text("ab I'nt?!$%1_-.\n", max_size=30), st.sampled_from(["english", "none"]))
def test_the_quick_path_for_ascii_agrees_with_the_general_one(text, language):
    assert spaced_terms(text, language).split() == spaced_terms(f"{text}\u2003", language).split()


@given(st.lists(st.sampled_from(["the", "who", "wheat", "7", "b"]), max_size=40))
def test_weights_are_those_of_a_plain_loop(words):
    expected = Counter()
    for place, word in enumerate(words):
        weight = 1 + 3 * exp(-place / 15)
        if word not in ("the", "who"):
            expected[word] += weight
        elif place < 20:
            expected[f" {word}"] += weight / 2
    assert counted(" ".join(words)) == pytest.approx(expected)


def test_the_stop_list_can_be_turned_off_or_replaced():
    text = "wheat " * 30 + "is not Acme's"
    assert counted(text).keys() == {"wheat", "not", "not_acm", "acm", "s"}
    assert counted(text, stop_words=False).keys() - counted(text).keys() == {"i"}
    assert counted(text, stop_words=["ACME", "wheats"]).keys() == {"i", "not", "s"}


def test_a_stop_list_is_taken_at_its_word():
    assert counted("null isn't it", stop_words=["null", "isn't"]).keys() == {"not", "not_it", "it"}


def test_no_word_of_another_language_is_dropped():
    assert len(counted("cuenta trabajo empleo tarjeta", language="spanish")) == 4
