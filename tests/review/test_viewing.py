"""Looking at a review: its entries, search, reasons, doubts, outlook and audit."""

import threading

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reviewing import answer, collection, read, rows_of, search
from scipy.stats import norm

import tnb
from tnb.review import guidance
from tnb.review.marking import Marker

DATA = collection()
PAPERS = pd.DataFrame(
    {
        "Article Title": ["Owls at night", "Café finches", "Voles", "Owls at night"],
        "Abstract": [
            "They hunt voles.",
            "Seeds and crumbs, 100% (a+b).",
            "[No abstract available]",
            "They hunt voles.",
        ],
        "Authors": [["One", "Two"], "Three", "", ""],
        "Publication_Year": [2001.0, None, 2003.0, None],
        "DOI": ["https://doi.org/10.0000/a<b>", "", "", ""],
        "Link": ["", "javascript:alert(1)", "HTTPS://example.org/x", ""],
        "answer": ["secret"] * 4,
    }
)


@pytest.fixture
def papers(tmp_path):
    return tnb.Review.create(
        tmp_path / "p.tnbreview", PAPERS, ["Article Title", "Abstract"], find="owl"
    )


def sorting(folder, data, **options):
    classes = sorted(set(data["truth"]))
    return tnb.Review.create(folder / "s.tnbreview", data, text="text", classes=classes, **options)


def test_an_entry_has_the_details_of_a_reference_and_only_web_links(papers):
    first = papers.entry(0)
    assert (first.title, first.authors, first.year) == ("Owls at night", "One; Two", "2001")
    assert (first.doi, first.texts) == ("10.0000/a<b>", [("Abstract", "They hunt voles.")])
    assert [papers.entry(row).link for row in range(3)] == [
        "https://doi.org/10.0000/a%3Cb%3E",
        "",
        "HTTPS://example.org/x",
    ]
    assert papers.entry(2).texts == []
    papers.label(0, "owl")
    assert (papers.entry(3).duplicate_of, papers.entry(3).label) == (0, "owl")


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("VOLES", [2, 0]),
        ("cafe three", [1]),
        ("10.0000/a", [0]),
        ('"hunt voles"', [0]),
        ('"voles hunt"', []),
        ("100% (a+b", [1]),
        ("%", [1]),
        ("o.ls", []),
        ("secret", []),
        ("", [0, 1, 2]),
    ],
)
def test_a_search_takes_plain_words_and_sees_what_the_reader_sees(papers, words, rows):
    assert papers.search(words) == rows


def test_a_search_finds_notes_and_added_rows(papers):
    assert papers.search("wren") == []
    papers.note(1, "Like a wren")
    papers.add(pd.DataFrame({"body": ["Wrens sing"]}), "body")
    assert papers.search("wren") == [1, 4]
    assert papers.entry(4).texts == [("body", "Wrens sing")]


def test_the_decided_rows_come_latest_first_and_can_be_narrowed(papers):
    papers.label(0, "owl")
    papers.label(1, "owl")
    papers.skip(2)
    papers.note(0, "check")
    papers.change(1, "not owl")
    assert papers.decided() == [1, 0, 2]
    assert papers.decided(label="owl") == papers.decided(noted=True) == [0]
    assert (papers.decided(skipped=True), papers.decided("voles")) == ([2], [0, 2])
    papers.undo()
    assert papers.decided(label="owl") == [0, 1]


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
    marks = Marker({"language": language, "stop_words": True}).marks(text, keywords)
    assert [text[start:end] for start, end in marks] == marked


@given(*[st.text("ab é\u0301睡眠س😀.", max_size=30)] * 2)
def test_marks_never_overlap(text, keywords):
    marks = Marker({"language": "english", "stop_words": True}).marks(text, keywords)
    cuts = [0, *(end for mark in marks for end in mark), len(text)]
    assert cuts == sorted(cuts)


def test_later_keywords_work_as_first_ones_do_and_can_be_undone(tmp_path):
    words = DATA["text"][rows_of(DATA, "bird")[0]]
    first, later = search(tmp_path, DATA, "a", keywords=words), search(tmp_path, DATA, "b")
    at_random = later.next(8)
    later.describe("bird", words)
    assert later.next(8) == tnb.Review.open(later.path).next(8) == first.next(8) != at_random
    assert "Words for bird, from " in later.record()
    assert later.history()["value"].iloc[-1] == ["bird", words]
    later.undo()
    assert (later.next(8), later.descriptions) == (at_random, {})


def test_later_keywords_are_embedded_or_refused(tmp_path, model_folder):
    words = DATA["text"][0]
    first = search(tmp_path, DATA, "a", keywords=words, embed=model_folder)
    later = search(tmp_path, DATA, "b", embed=model_folder)
    later.describe("bird", words)
    assert later.table()["score"].equals(first.table()["score"])
    with pytest.raises(tnb.InputError, match="a ready matrix"):
        search(tmp_path, DATA, "c", embed=np.eye(len(DATA))).describe("bird", words)


@pytest.mark.parametrize("make", [search, sorting])
def test_the_reasons_are_the_rows_own_telling_words(tmp_path, make):
    fillers = [f"common filler{row % 7}" for row in range(40)]
    texts = [
        f"{filler} {'feathers' if row % 2 else 'scales'}" for row, filler in enumerate(fillers)
    ]
    data = pd.DataFrame(
        {
            "text": [f"{text} n{row}" for row, text in enumerate(texts)],
            "truth": ["fish", "bird"] * 20,
        }
    )
    review = make(tmp_path, data)
    assert (review.reasons(39), review.guesses(39)) == (None, [])
    for row in range(14):
        review.label(row, answer(review, row))
    reasons = review.reasons(39)
    assert (reasons.about, reasons.words_for[0], reasons.nearest) == ("bird", "feathers", 11)
    assert review.guesses(39)[0] == "bird" != review.guesses(38)[0]
    assert review.reasons(38).words_against[:1] == ["scales"] or make is sorting


@pytest.mark.parametrize("make", [search, sorting])
def test_a_slip_is_the_most_doubted_label(tmp_path, make):
    review = make(tmp_path, data := collection((40, 40)))
    assert review.suspects() == []
    for row in range(len(data)):
        review.label(row, answer(review, row))
    review.change(slip := rows_of(data, "bird")[3], review.classes[1])
    first = review.suspects()[0]
    assert (first.row, first.label, first.guess) == (slip, review.classes[1], "bird")


def test_the_outlook_names_the_very_row_at_which_a_barren_search_stops(tmp_path):
    review = search(tmp_path, DATA, known=rows_of(DATA, "bird")[0], recall=0.8)
    order = [*review.decided(), *read(review, 40)]
    outlook = review.outlook()
    assert outlook.found_at == [
        at for at, row in enumerate(order, 1) if DATA["truth"][row] == "bird"
    ]
    assert 0 < outlook.fewest_more < review.status().unread
    for _ in range(outlook.fewest_more):
        assert not review.status().can_stop
        review.label(review.next()[0], "not bird")
    assert review.status().can_stop and review.outlook().fewest_more == 0


def test_an_audit_scores_the_guesses_from_before_it(tmp_path):
    data = collection((100, 100))
    data["truth"] = data["truth"].where(data.index % 4 > 0, data["truth"].iloc[::-1].to_numpy())
    review = sorting(tmp_path, data)
    read(review, 8)
    guesses, sample = review.table()["predicted"], review.draw_sample(50)
    assert (review.status().sampled, review.status().sample_left) == (50, 50)
    read(review, 60)
    found, z = review.accuracy(), norm.ppf(0.975)
    assert 0 < found.right == (guesses[sample] == data["truth"][sample]).sum() < found.sampled == 50
    margin = z * np.sqrt(found.share * (1 - found.share) / 50 + z**2 / 10_000)
    wilson = (found.share + z**2 / 100 + np.array([-margin, margin])) / (1 + z**2 / 50)
    assert [found.ci_low, found.ci_high] == pytest.approx(wilson)
    review.describe("bird", data["text"][sample[0]])
    assert review.accuracy() is None


def test_rows_loaded_ahead_count_as_draws_and_come_back_first(tmp_path):
    review = search(tmp_path, DATA, known=rows_of(DATA, "bird")[0], recall=0.8)
    review.prepare()
    held = review.ahead(2)
    while not review.status().can_stop:
        review.label(row := held.pop(0), answer(review, row))
        held += review.ahead(1, held)
        assert len(set(held)) == 2
    assert review.status().read < 100
    assert set(review.table()["chosen_by"].dropna()) == {"person", "model"}
    assert tnb.Review.open(review.path).ahead(2) == held


@pytest.mark.parametrize(("make", "how"), [(search, "model"), (sorting, "random")])
def test_a_review_can_be_worked_on_while_it_is_being_prepared(tmp_path, monkeypatch, make, how):
    review, has_begun, may_end = make(tmp_path, DATA), threading.Event(), threading.Event()
    review.label(rows_of(DATA, "bird")[0], "bird")
    assert len(review.ahead(2)) == (0 if make is search else 2)

    def slowed(learner):
        def build(*arguments, **options):
            if options.get("has_clusters", True):
                has_begun.set()
                may_end.wait(60)
            return learner(*arguments, **options)

        return build

    for name in ("Finder", "Sorter"):
        monkeypatch.setattr(guidance, name, slowed(getattr(guidance, name)))
    (worker := threading.Thread(target=review.prepare)).start()
    has_begun.wait(60)
    review.label(row := review.ahead(1)[0], "bird")
    assert (review.entry(row).chosen_by, review.is_prepared) == (how, False)
    may_end.set()
    worker.join()
    assert review.is_prepared


def test_no_later_change_of_a_label_moves_an_audits_accuracy(tmp_path):
    review = sorting(tmp_path, DATA)
    earlier = read(review, 12)
    for row in (sample := review.draw_sample(30)):
        review.label(row, review.classes[row % 2])
    before = review.accuracy()
    for row in [*earlier, *sample]:
        review.change(row, "fish" if row in sample else review.classes[row % 2])
    review.rename_class("fish", "trout")
    assert review.accuracy() == before


def test_a_sample_is_read_apart_from_other_rows_and_can_be_cut_short(tmp_path):
    review = sorting(tmp_path, DATA.head(40))
    review.prepare()
    for row in review.next(25):
        review.skip(row)
    sample = review.draw_sample(20)
    assert all(review.entry(row).awaits_audit for row in sample)
    for row in [*sample[:12], *sample[13:]]:
        review.label(row, answer(review, row))
    assert (review.ahead(2), review.ahead(1, [sample[12]])) == ([sample[12]], [])
    review.end_sample()
    assert (review.status().sampled, review.status().sample_left) == (12, 0)
    assert len(review.ahead(2)) == len(review.counts()) == 2
    with pytest.raises(tnb.InputError, match="No sample is waiting"):
        review.end_sample()
    review.undo()
    assert review.status().sample_left == 1
