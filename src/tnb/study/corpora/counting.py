"""Count the words of documents, under one of the study's kinds of preprocessing."""

from collections.abc import Iterable, Sequence

from tnb.features.words import count_words
from tnb.study.corpora.corpus import Corpus, Document

# What `count_words` takes for each unit. PyStemmer calls Porter's second stemmer "english".
_STEMMERS: dict[str, bool | str] = {"stems": True, "words": False, "porter2": "english"}


def count_corpus(
    documents: Sequence[Document],
    tokens: str,
    language: str = "english",
    studied: Sequence[str] = (),
    own_stop_words: Sequence[str] = (),
) -> Corpus:
    """Count the documents' words, and return them as a corpus.

    `tokens` names the preprocessing, as `Cell.tokens` does: "stems", "porter2" or "words", followed
    by "-unstopped" if stop words are counted too, or by the name of another stop list. If that is a
    user's, `own_stop_words` has its words. `studied` are the topics to run by default.
    """
    unit, _, stop_list = tokens.partition("-")
    counts, _ = count_words(
        (document.text for document in documents),
        language=language,
        stem=_STEMMERS[unit],
        stop_words=own_stop_words or _named_stop_list(stop_list),
    )
    return Corpus.from_documents(documents, counts, studied, language)


def _named_stop_list(name: str) -> bool | Iterable[str]:
    """Return a library's English stop list, or else whether to drop the language's usual one."""
    if name == "scikit-learn":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS
    if name == "stop-words":
        from stop_words import get_stop_words

        return get_stop_words("english")
    return {"": True, "unstopped": False}[name]
