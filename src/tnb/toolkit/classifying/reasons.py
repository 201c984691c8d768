"""The columns that `explain` adds: each row's deciding words, and the labelled row most like it."""

from collections.abc import Sequence

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.progress import Reporter
from tnb.core.wording import shorten
from tnb.io.table import EXPLANATION_COLUMNS
from tnb.learning.explanations import MOST_TERMS_TRIED, TextSimilarity
from tnb.models.fitting import FittedMethod
from tnb.toolkit.classifying.reading import LabelledData
from tnb.toolkit.text_forms import CountedTexts, text_form

_MOST_ROWS_PER_BLOCK = 50
_ENTRIES_PER_BLOCK = 2_000_000
_CHARACTERS_READ = 2000
_CHARACTERS_SHOWN = 120


def reason_columns(
    fitted: FittedMethod,
    counted: CountedTexts,
    data: LabelledData,
    predicted: Ints,
    listed_rows: list[int] | None,
    reporter: Reporter,
) -> dict[str, Sequence[object]]:
    """Return the four columns that `explain` adds, as a dict from name to a cell for every row.

    They hold the words that decided a row's class, and the number, label and shortened text of the
    most similar labelled row. With `listed_rows`, all other rows have None.
    """
    table = data.dataset.table
    labels = data.labels
    rows = np.arange(len(table)) if listed_rows is None else np.array(listed_rows, np.int64)
    labelled_rows = np.flatnonzero(labels.codes >= 0)
    if not len(labelled_rows):
        reporter.say("No row of this input is labelled, so none is named as the nearest.")
    columns: list[list[object]] = [[None] * len(table) for _ in EXPLANATION_COLUMNS]
    word_cells, number_cells, label_cells, text_cells = columns
    form = text_form(fitted.method)
    with reporter.stage("Explaining", len(rows)) as advance:
        nearest_rows = TextSimilarity(counted.documents).nearest_labelled(rows, labelled_rows)
        for block in _blocks_of_bounded_memory(rows, counted.documents.counts.getnnz(axis=1)):
            deciding_words = form.deciding_words(fitted, counted.take(block), predicted[block])
            for row, words in zip(block, deciding_words, strict=True):
                word_cells[row] = ", ".join(map(shorten, words)) or None
            advance(len(block))
    for row, nearest in zip(rows, nearest_rows, strict=True):
        if nearest is None:
            continue
        number_cells[row] = table.row_name(nearest) if table.origins else table.row_numbers[nearest]
        label_cells[row] = labels.typed_classes[labels.codes[nearest]]
        one_line = " ".join(counted.texts[nearest][:_CHARACTERS_READ].split())
        text_cells[row] = shorten(one_line, _CHARACTERS_SHOWN)
    return dict(zip(EXPLANATION_COLUMNS, columns, strict=True))


def _blocks_of_bounded_memory(rows: Ints, n_terms: Ints) -> list[Ints]:
    """Split the rows into blocks that each take a bounded amount of memory to explain.

    A row is copied once for each term that is tried, so long rows make short blocks.
    """
    if not len(rows):
        return []
    n_entries = n_terms[rows] * np.minimum(n_terms[rows], MOST_TERMS_TRIED)
    sizes = np.maximum(n_entries, _ENTRIES_PER_BLOCK // _MOST_ROWS_PER_BLOCK)
    block_of_row = np.cumsum(sizes) // _ENTRIES_PER_BLOCK
    return np.split(rows, np.flatnonzero(np.diff(block_of_row)) + 1)
