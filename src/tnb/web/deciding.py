"""The routes that write to the review. Each answers only once that is on the disk.

A request says what its page last saw, so that a stale page overwrites nothing, and a request
whose answer was lost can be sent again.
"""

from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Body

from tnb.core.errors import InputError
from tnb.io.labels import class_key
from tnb.review.stopping import USUAL_RECALL
from tnb.toolkit.counts import LEAST_SAMPLE
from tnb.web.presenting import Answer, ThisSitting, full_entry, with_state

Row = Annotated[int, Body(embed=True, strict=True)]
Text = Annotated[str, Body(embed=True)]
Maybe = Annotated[str | None, Body()]
router = APIRouter()
_TURN = Lock()  # from the look at what stands to the decision


class StaleError(InputError):
    """The review has changed since the page last saw it."""


@router.post("/start")
def start(
    sitting: ThisSitting,
    text: Annotated[list[str], Body(min_length=1)],
    find: Maybe = None,
    classes: Annotated[list[str] | None, Body()] = None,
    keywords: Maybe = None,
    label: Maybe = None,
    positive: Maybe = None,
    unlabeled: Annotated[list[str] | None, Body()] = None,
    recall: Annotated[float, Body()] = USUAL_RECALL,
    language: Maybe = None,
    embed: Annotated[bool, Body(strict=True)] = False,  # a text would name a folder or a model
) -> Answer:
    job = {"find": find, "classes": classes, "keywords": keywords, "recall": recall}
    earlier = {"label": label, "positive": positive, "unlabeled": unlabeled or []}
    with _TURN:
        sitting.start(job | earlier | {"text": text, "language": language, "embed": embed})
    return with_state(sitting)


@router.post("/next")
def next_rows(
    sitting: ThisSitting,
    count: Annotated[int, Body(ge=1, le=10)],
    holding: Annotated[list[int], Body(max_length=10)],
) -> Answer:
    has_model = sitting.has_model()
    entries = [full_entry(sitting, row) for row in sitting.review.ahead(count, holding)]
    return with_state(sitting, entries=entries, has_model=has_model)


@router.post("/label")
def label(sitting: ThisSitting, row: Row, label: Text, was: Maybe = None) -> Answer:
    with _TURN:
        _expect_label(sitting, row, was, label)
        sitting.review.label(row, label)
    return with_state(sitting)


@router.post("/skip")
def skip(sitting: ThisSitting, row: Row) -> Answer:
    with _TURN:
        _expect_label(sitting, row, None)
        sitting.review.skip(row)
    return with_state(sitting)


@router.post("/note")
def note(sitting: ThisSitting, row: Row, text: Text, was: Text = "") -> Answer:
    """If another page wrote a note meanwhile, both are kept."""
    with _TURN:
        stored = sitting.review.entry(row).note
        if stored == was:
            sitting.review.note(row, text)
        elif text not in stored:
            sitting.review.note(row, f"{stored}\n{text}".lstrip())
    return with_state(sitting)


@router.post("/undo")
def undo(sitting: ThisSitting, decision: Row) -> Answer:
    with _TURN:
        if sitting.review.undoable not in (decision, None):
            raise StaleError("Another window has just decided something, so nothing was undone.")
        undone = sitting.review.undo()
    entry = None if undone.row is None else full_entry(sitting, undone.row)
    name = undone.value[0] if undone.action in ("describe", "rename class") else undone.value
    return with_state(sitting, action=undone.action, name=name, entry=entry)


@router.post("/separate")
def separate(sitting: ThisSitting, row: Row) -> Answer:
    sitting.review.separate(row)
    return with_state(sitting)


@router.post("/describe")
def describe(sitting: ThisSitting, name: Text, words: Text) -> Answer:
    sitting.review.describe(name, words)
    sitting.has_model()
    return with_state(sitting)


@router.post("/add-class")
def add_class(sitting: ThisSitting, name: Text) -> Answer:
    sitting.review.add_class(name)
    return with_state(sitting)


@router.post("/rename-class")
def rename_class(
    sitting: ThisSitting, old: Text, name: Text, merges: Annotated[bool, Body()] = False
) -> Answer:
    with _TURN:
        others = set(map(class_key, sitting.review.classes)) - {class_key(old)}
        if class_key(name) in others and not merges:
            raise InputError(f"There is a class {name!r} already. To join the two, merge them.")
        sitting.review.rename_class(old, name)
    return with_state(sitting)


@router.post("/sample")
def sample(sitting: ThisSitting, size: Annotated[int, Body(embed=True, ge=LEAST_SAMPLE)]) -> Answer:
    sitting.review.draw_sample(size)
    return with_state(sitting)


@router.post("/end-sample")
def end_sample(sitting: ThisSitting) -> Answer:
    sitting.review.end_sample()
    return with_state(sitting)


def _expect_label(sitting: ThisSitting, row: int, *expected: str | None) -> None:
    entry = sitting.review.entry(row)
    if entry.label not in expected:
        now = "has no label now" if entry.label is None else f"is labelled {entry.label!r}"
        raise StaleError(
            f"Row {entry.number} {now}, by a decision in another window, which was kept. "
            "You can change it in the history."
        )
