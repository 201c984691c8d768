"""The review as the page gets it. A marked text is a list of parts, plain and marked in turn."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from itertools import pairwise
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import JSONResponse

from tnb.features.encoders.model_files import LIBRARIES
from tnb.features.words import languages
from tnb.review.review import Review
from tnb.review.stopping import LEVEL
from tnb.toolkit.counts import LEAST_SAMPLE
from tnb.web.sitting import Sitting

MOST_CHARACTERS = 100_000  # of one cell, which is more than anyone reads on a screen
_EXCERPT, _LEAD_IN, _TITLE = 240, 60, 400


class Answer(JSONResponse):
    def render(self, content: Any) -> bytes:
        """In ASCII, since a text may hold half a character, which UTF-8 cannot."""
        return json.dumps(content, allow_nan=False).encode()


async def _sitting_of(request: Request) -> Any:
    return request.app.state.sitting


ThisSitting = Annotated[Sitting, Depends(_sitting_of)]


def with_state(sitting: Sitting, status: int = 200, **more: Any) -> Answer:
    return Answer({"state": _state_of(sitting), **more}, status)


def _state_of(sitting: Sitting) -> dict[str, Any]:
    # Read in this order, no finished work can be missed.
    is_busy, preview, review = sitting.is_busy, sitting.preview, sitting.opened
    state = {"name": sitting.opening.path.stem, "is_busy": is_busy, "stage": sitting.stage}
    state |= {"notes": sitting.notes, "problem": sitting.problem, "setup": None, "review": None}
    if review is not None:
        return state | {"review": _summary(review)}
    if preview is None:
        return state
    setup = {"given": sitting.opening.options}
    choices = {"languages": languages(), "can_embed": all(map(find_spec, LIBRARIES))}
    return state | {"setup": asdict(preview) | setup | choices}


def full_entry(sitting: Sitting, row: int) -> dict[str, Any]:
    """Guesses could sway the reader, so a row of a random sample has none."""
    review = sitting.review
    entry = review.entry(row)

    def marked(text: str) -> list[str]:
        return _parts(text[:MOST_CHARACTERS], review.marks(text[:MOST_CHARACTERS]))

    is_guessed = review.settings.find is None and review.is_prepared and not entry.awaits_audit
    return asdict(entry) | {
        "title": marked(entry.title),
        "texts": [[name, marked(text)] for name, text in entry.texts],
        "is_cut": any(len(text) > MOST_CHARACTERS for _, text in [("", entry.title), *entry.texts]),
        "guesses": review.guesses(row) if is_guessed else [],
    }


def short_entry(review: Review, row: int, words: Sequence[str] = ()) -> dict[str, Any]:
    """With an excerpt around the first of the words."""
    entry = review.entry(row)
    pattern = re.compile("|".join(map(re.escape, words)) or "(?!)", re.IGNORECASE)
    whole = " ".join(" ".join(text[:MOST_CHARACTERS] for _, text in entry.texts).split())
    text = _excerpt(whole, pattern.search(whole))

    def marked(text: str) -> list[str]:
        return _parts(text, [match.span() for match in pattern.finditer(text)])

    return asdict(entry) | {"title": marked(entry.title[:_TITLE]), "texts": [["", marked(text)]]}


def _excerpt(whole: str, found: re.Match[str] | None) -> str:
    """Cut at spaces, where there are any."""
    start = found.start() if found and found.end() > _EXCERPT else 0
    start = whole.find(" ", max(start - _LEAD_IN, 0), start) + 1 or start
    end = start + _EXCERPT
    if end < len(whole):
        end = whole.rfind(" ", end - _LEAD_IN, end) + 1 or end
    return "… " * (start > 0) + whole[start:end] + "…" * (end < len(whole))


def _summary(review: Review) -> dict[str, Any]:
    made, (revision, undoable, descriptions, status) = review.settings, review.overview()
    about = {"id": made.token, "file": review.path.name, "find": made.find}
    rules = {"level": LEVEL, "least_sample": LEAST_SAMPLE}
    now = {"revision": revision, "undoable": undoable, "classes": list(status.labelled)}
    # As pairs, since JavaScript reorders keys that are numbers and treats some names specially.
    pairs = {"labelled": [*status.labelled.items()], "descriptions": [*descriptions.items()]}
    return about | rules | now | asdict(status) | {"unread": status.unread} | pairs


def _parts(text: str, marks: list[tuple[int, int]]) -> list[str]:
    cuts = [0, *(end for mark in marks for end in mark), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]
