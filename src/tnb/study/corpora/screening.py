"""A collection whose every row a review team has judged."""

from collections.abc import Mapping
from typing import Any

from tnb.core.progress import Reporter
from tnb.io.datasets import Source
from tnb.review.intake import read_rows, relevant_rows


def read_collection(entry: Mapping[str, Any]) -> tuple[list[str], Any]:
    """The texts, and whether each is relevant."""
    source = Source(entry["path"], entry["text"], entry["label"])
    data, labels = read_rows(source, Reporter(None, None))
    return data.texts or [], relevant_rows(data, labels, entry["positive"])
