"""Classes that a user describes in words, in place of labels or beside them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tnb.core.errors import InputError, near_names
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.core.wording import quoted, shorten
from tnb.io import limits
from tnb.io.datasets import Dataset, listed
from tnb.io.labels import Labels, class_key, read_labels
from tnb.io.table import as_text
from tnb.learning.text.ensemble import Descriptions
from tnb.models.documents import describe

_DESCRIBE = Option("describe")
Described = dict[str, tuple[Any, str]]  # by class key: the class as it was given, and its words


def parse_descriptions(given: Any) -> Described:
    """From a dict, or from texts of the form CLASS=TEXT. Several for one class are joined."""
    pairs = given.items() if isinstance(given, Mapping) else map(_split, listed(given))
    described: Described = {}
    for name, words in pairs:
        if not (key := class_key(as_text(name))):
            raise InputError(_DESCRIBE, " needs the name of a class before each description.")
        name, before = described.get(key, (name, ""))
        described[key] = name, " ".join([before, *map(as_text, listed(words))]).strip()
    if len(described) > limits.CLASSES:
        raise InputError(
            f"{len(described):,} classes are described; the limit is {limits.CLASSES:,}."
        )
    return described


def described_labels(data: Dataset, described: Described, unlabeled: list[str]) -> Labels:
    """The classes of the labels, if there are any, together with those that are described."""
    given = Labels([], np.full(len(data.table), -1), [])
    if data.label_column is not None:
        given = read_labels(data.table, data.label_column, unlabeled)
    known = dict(zip(map(class_key, given.classes), given.cells, strict=True))
    cells = dict(sorted(({key: name for key, (name, _) in described.items()} | known).items()))
    if len(cells) < 2:
        advice = " a second class too. With no words, as in other=, it stands for all the rest."
        raise InputError("There is only one class. ", "Give ", _DESCRIBE, advice)
    if known and (new := [as_text(cells[key]) for key in described if key not in known]):
        offers = (near_names(name, given.classes) for name in new[:10])
        advice = next((f" {offer}" for offer in offers if offer.endswith("?")), "")
        data.table.note(
            f"No row is labelled {quoted(new)}, so only its description defines it.{advice}"
        )
    code_of = {key: code for code, key in enumerate(cells)}
    codes = np.array([*(code_of[key] for key in known), -1])[given.codes]
    return Labels([as_text(cell) for cell in cells.values()], codes, list(cells.values()))


def read_descriptions(
    described: Described, labels: Labels, vectorizer: Any, embedder: Any, reporter: Reporter
) -> Descriptions | None:
    keys = list(map(class_key, labels.classes))
    codes = np.array([keys.index(key) for key in described], np.int64)
    about = describe([words for _, words in described.values()], codes, vectorizer, embedder)
    if about is not None and embedder is None:
        unmatched = codes[(np.diff(about.documents.counts.indptr) == 0) & ~about.is_blank]
        if names := [labels.classes[code] for code in unmatched]:
            problem = f"No row has any word of the description of {quoted(names)}. Use the rows' "
            reporter.say(problem, "own words, or ", Option("embed", True), ".", kind="warning")
    return about


def _split(entry: Any) -> tuple[str, str]:
    name, equals, words = str(entry).partition("=")
    if not equals:
        raise InputError(_DESCRIBE, f" takes CLASS=TEXT, not {shorten(str(entry))!r}.")
    return name.strip(), words
