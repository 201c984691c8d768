"""The ModApte split of Reuters-21578, from the SGML files."""

import html
import re
from collections.abc import Iterable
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
    """The training and test stories, including those with no topic, in order of their ids."""
    documents = []
    for path in files:
        # One of the files is not valid UTF-8.
        stories = _STORY.findall(Path(path).read_text(encoding="latin-1"))
        if not stories:
            raise InputError(f"{path} holds no <REUTERS> story.")
        for head, story in stories:
            attributes = dict(_ATTRIBUTE.findall(head))
            if attributes["TOPICS"] == "YES" and attributes["LEWISSPLIT"] in ("TRAIN", "TEST"):
                documents.append(_document(attributes, story))
    return sorted(documents, key=lambda document: document.id)


def _document(attributes: dict[str, str], story: str) -> Document:
    topics, text = _TOPICS.search(story), _TEXT.search(story)
    return Document(
        id=int(attributes["NEWID"]),
        text=html.unescape(_NOT_TEXT.sub(" ", text[1])) if text else "",
        topics=frozenset(_TOPIC.findall(topics[1]) if topics else ()),
        is_test=attributes["LEWISSPLIT"] == "TEST",
    )
