"""The routes that decide nothing."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query

from tnb.review.lookup import query_words
from tnb.web.presenting import Answer, ThisSitting, full_entry, short_entry, with_state

PAGE = 20
Start = Annotated[int, Query(ge=0)]
Words = Annotated[str, Query(max_length=500)]
router = APIRouter()


@router.get("/state")
def state(sitting: ThisSitting) -> Answer:
    return with_state(sitting)


@router.get("/rows/{row}")
def entry(sitting: ThisSitting, row: int) -> Answer:
    return Answer({"entry": full_entry(sitting, row)})


@router.get("/rows/{row}/guesses")
def guesses(sitting: ThisSitting, row: int) -> Answer:
    return Answer({"guesses": sitting.prepared_review.guesses(row)})


@router.get("/rows/{row}/reasons")
def reasons(sitting: ThisSitting, row: int) -> Answer:
    review = sitting.prepared_review
    if (found := review.reasons(row)) is None:
        return Answer({"reasons": None})
    nearest = None if found.nearest is None else short_entry(review, found.nearest)
    return Answer({"reasons": asdict(found) | {"nearest": nearest}})


@router.get("/search")
def search(sitting: ThisSitting, words: Words = "", start: Start = 0) -> Answer:
    return _listing(sitting, sitting.review.search(words), words, start)


@router.get("/history")
def history(
    sitting: ThisSitting,
    words: Words = "",
    label: str | None = None,
    only: Literal["skipped", "noted"] | None = None,
    start: Start = 0,
) -> Answer:
    kinds = {"skipped": only == "skipped", "noted": only == "noted"}
    return _listing(sitting, sitting.review.decided(words, label=label, **kinds), words, start)


@router.get("/doubted")
def doubted(sitting: ThisSitting, start: Start = 0) -> Answer:
    review = sitting.prepared_review
    found = review.suspects()
    entries = [short_entry(review, x.row) | {"guess": x.guess} for x in found[start:][:PAGE]]
    return _page(entries, len(found))


@router.get("/duplicates")
def duplicates(sitting: ThisSitting, start: Start = 0) -> Answer:
    review = sitting.review
    found = review.duplicates()
    entries = [
        short_entry(review, row) | {"twin": short_entry(review, twin), "reason": reason}
        for row, twin, reason in found[start:][:PAGE].itertuples(index=False)
    ]
    return _page(entries, len(found))


@router.get("/outlook")
def outlook(sitting: ThisSitting) -> Answer:
    return Answer(asdict(sitting.review.outlook()))


@router.get("/audit")
def audit(sitting: ThisSitting) -> Answer:
    review = sitting.prepared_review
    counts, accuracy = review.counts().to_dict("records"), review.accuracy()
    return Answer({"counts": counts, "accuracy": accuracy and asdict(accuracy)})


@router.get("/record")
def record(sitting: ThisSitting) -> Answer:
    return Answer({"text": sitting.review.record()})


def _listing(sitting: ThisSitting, rows: list[int], words: str, start: int) -> Answer:
    entries = [short_entry(sitting.review, row, query_words(words)) for row in rows[start:][:PAGE]]
    return _page(entries, len(rows))


def _page(entries: list[dict[str, Any]], total: int) -> Answer:
    return Answer({"entries": entries, "total": total, "size": PAGE})
