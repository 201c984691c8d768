"""Count the words of documents, under one of the study's four kinds of preprocessing."""

from collections.abc import Sequence

from tnb.features.words import count_words
from tnb.study.corpora.corpus import Corpus, Document


def count_corpus(
    documents: Sequence[Document],
    tokens: str,
    language: str = "english",
    studied: Sequence[str] = (),
) -> Corpus:
    """Count the documents' words, and return them as a corpus.

    `tokens` names the preprocessing, as `Cell.tokens` does: "stems" or "words", followed by
    "-unstopped" if stop words are counted too. `studied` are the topics to run by default.
    """
    counts, _ = count_words(
        (document.text for document in documents),
        language=language,
        stem=tokens.startswith("stems"),
        stop_words=not tokens.endswith("-unstopped"),
    )
    return Corpus.from_documents(documents, counts, studied, language)
