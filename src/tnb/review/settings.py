"""What a review is for and how it began. None of this changes afterwards."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.io import limits
from tnb.io.datasets import listed
from tnb.io.labels import class_key
from tnb.io.table import as_text, encodable
from tnb.toolkit.descriptions import parse_descriptions

_FIND, _CLASSES, _DESCRIBE = Option("find"), Option("classes"), Option("describe")


class Start(NamedTuple):
    """What was asked for, before the data could confirm it."""

    find: Any
    classes: Any
    keywords: Any
    describe: Any
    known: Any
    positive: Any
    seed: int
    recall: float
    embed: Any
    word_options: dict[str, Any]


@dataclass
class Settings:
    find: str | None
    classes: list[str]
    text: list[str]
    seed: int
    recall: float
    word_options: dict[str, Any]
    descriptions: list[list[str]]  # each a class and its words
    created: str
    version: str
    token: str  # tells this review from another that was later put in its place
    embedder: list[str] | None  # its name and fingerprint
    description_vectors: list[list[float]]

    def as_record(self) -> list[str]:
        return [json.dumps(asdict(self))]


def class_name(given: Any) -> str:
    if not class_key(name := encodable(as_text(given)).strip()):
        raise InputError("A class needs a name.")
    return name


def starting_classes(find: Any, classes: Any, labelled: list[str]) -> list[str]:
    """`labelled` are the classes of a column of earlier labels."""
    if find is not None:
        if classes is not None:
            raise InputError(_FIND, " and ", _CLASSES, " are different jobs. Pass one of them.")
        return [class_name(find), f"not {class_name(find)}"]
    given = classes.split(",") if isinstance(classes, str) else listed(classes)
    names = list(map(class_name, given)) or labelled
    if len(set(map(class_key, names))) < max(len(names), 2):
        needs = "Pass ", _FIND, ", the class to search for, or ", _CLASSES
        raise InputError(*needs, ", two or more different names.")
    check_class_count(len(names))
    return names


def check_class_count(count: int) -> None:
    if count > limits.CLASSES:
        raise InputError(f"{count:,} classes are more than the limit of {limits.CLASSES:,}.")


def starting_descriptions(find: str | None, describe: Any, keywords: Any) -> list[list[str]]:
    """In a search, plain words describe the class that is sought."""
    pairs: list[tuple[Any, str]] = []
    for given in (describe, keywords):
        if find is not None and not isinstance(given, Mapping):
            given = {find: listed(given)}
        elif not isinstance(given, Mapping | None):
            raise InputError("To sort, give each class its own words, with ", _DESCRIBE, ".")
        pairs += parse_descriptions(given).values()
    return [[as_text(name), encodable(words)] for name, words in pairs if words]
