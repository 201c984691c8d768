"""Documents to the corpus that `Cell.tokens` names."""

from collections.abc import Sequence

from tnb.features.words import count_words
from tnb.study.corpora.corpus import Corpus, Document


def count_corpus(
    documents: Sequence[Document],
    tokens: str,
    language: str = "english",
    studied: Sequence[str] = (),
) -> Corpus:
    counts, _ = count_words(
        (document.text for document in documents),
        language=language,
        stem=tokens.startswith("stems"),
        stop_words=not tokens.endswith("-unstopped"),
    )
    return Corpus.from_documents(documents, counts, studied, language)
