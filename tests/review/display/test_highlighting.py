import pytest
from hypothesis import given
from hypothesis import strategies as st

from tnb.review.display.highlighting import Highlighter


@pytest.mark.parametrize(
    ("language", "keywords", "text", "marked"),
    [
        (
            "english",
            "the nudge, of reminders",
            "😀 Nudging the REMINDER; unnudged",
            ["Nudging", "REMINDER"],
        ),
        ("french", "élève", "Les élèves lisent", ["élèves"]),
        ("none", "睡眠", "关于睡眠的研究", ["睡眠"]),
        ("english", "(.*)?", "Any text?", []),
    ],
)
def test_keywords_are_marked_in_any_form(language, keywords, text, marked):
    marks = Highlighter({"language": language, "stop_words": True}).keyword_spans(text, keywords)
    assert [text[start:end] for start, end in marks] == marked


@given(*[st.text("ab é\u0301睡眠س😀.", max_size=30)] * 2)
def test_marks_never_overlap(text, keywords):
    marks = Highlighter({"language": "english", "stop_words": True}).keyword_spans(text, keywords)
    cuts = [0, *(end for mark in marks for end in mark), len(text)]
    assert cuts == sorted(cuts)
