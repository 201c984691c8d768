"""Read the ModApte split of Reuters-21578 from its SGML files."""

import html
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from tnb.core.errors import InputError
from tnb.study.corpora.corpus import Document

_STORY = re.compile(r"<REUTERS ([^>]*)>(.*?)</REUTERS>", re.DOTALL)
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_TOPICS = re.compile(r"<TOPICS>(.*?)</TOPICS>", re.DOTALL)
_TOPIC = re.compile(r"<D>(.*?)</D>")
_TEXT = re.compile(r"<TEXT[^>]*>(.*)</TEXT>", re.DOTALL)
# What is left is the title and the body, which in some stories has no tag of its own.
_NOT_TEXT = re.compile(r"<(DATELINE|AUTHOR)>.*?</\1>|</?[A-Z]+>", re.DOTALL)


def read_modapte(files: Iterable[str | Path]) -> list[Document]:
    """Read Reuters-21578's SGML files, and return the ModApte split's documents, sorted by id.

    These are the training and the test stories, including those that have no topic. A file with no
    story raises `InputError`.
    """
    documents = []
    for path in files:
        # One of the files is not valid UTF-8.
        stories = _STORY.findall(Path(path).read_text(encoding="latin-1"))
        if not stories:
            raise InputError(f"{path} holds no <REUTERS> story.")
        for opening_tag, content in stories:
            attributes = dict(_ATTRIBUTE.findall(opening_tag))
            if _is_in_modapte(attributes):
                documents.append(_parse_story(attributes, content))
    return sorted(documents, key=lambda document: document.id)


def _is_in_modapte(attributes: Mapping[str, str]) -> bool:
    """Return whether a story's attributes put it in the ModApte split's training or test part."""
    return attributes["TOPICS"] == "YES" and attributes["LEWISSPLIT"] in ("TRAIN", "TEST")


def _parse_story(attributes: Mapping[str, str], content: str) -> Document:
    """Return the `Document` for a <REUTERS> element, given its attributes and its content.

    The text is the title and the body, without tags, dateline or author.
    """
    topics = _TOPICS.search(content)
    text = _TEXT.search(content)
    return Document(
        id=int(attributes["NEWID"]),
        text=html.unescape(_NOT_TEXT.sub(" ", text[1])) if text else "",
        topics=frozenset(_TOPIC.findall(topics[1]) if topics else ()),
        is_test=attributes["LEWISSPLIT"] == "TEST",
    )
