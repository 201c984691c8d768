"""Texts to vectors, by whatever the user named: a pretrained model, an object or a matrix."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from tnb.core.arrays import Singles
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.wording import shorten
from tnb.features.encoders.pretrained import PretrainedModel


class Embedder(Protocol):
    """Anything that turns texts into vectors, such as a `SentenceTransformer`."""

    def encode(self, texts: list[str], /) -> ArrayLike:
        """Return a matrix with a row for each text."""


# How a user asks for embeddings: True for the default model, a hub name, a folder or a .npy file,
# an `Embedder`, or a ready matrix with a row for each text.
EmbedderChoice = bool | str | os.PathLike[str] | Embedder | ArrayLike


class ReadyVectors:
    """A matrix with a row for each of some texts. It can embed those texts and no other."""

    def __init__(self, texts: Sequence[str], matrix: Any) -> None:
        self.texts, self.matrix = list(texts), _checked(matrix, len(texts), "The ready matrix")

    def encode(self, texts: Sequence[str]) -> Singles:
        if list(texts) == self.texts:  # equal texts may have been given different vectors
            return self.matrix
        row_of = {text: row for row, text in enumerate(self.texts)}
        if unknown := [text for text in texts if text not in row_of]:
            raise InputError(
                f"The ready matrix has no row for {shorten(unknown[0])!r}. New texts and "
                "descriptions need the embedding model itself."
            )
        return self.matrix[[row_of[text] for text in texts]]


class EmbedderRecord(NamedTuple):
    """Which embedder a model learnt with. Only a pretrained model can be found again by name."""

    name: str
    fingerprint: str  # of a pretrained model's files, and else empty
    embedder: Any = None  # any other kind, for as long as it is at hand

    @classmethod
    def of(cls, embedder: Any) -> "EmbedderRecord | None":
        if isinstance(embedder, PretrainedModel):
            return cls(embedder.name, embedder.fingerprint)
        kind = "a ready matrix" if isinstance(embedder, ReadyVectors) else _kind(embedder)
        return None if embedder is None else cls(kind, "", embedder)


def open_embedder(named: Any, texts: Sequence[str]) -> Any:
    """An object with `encode`, or None for words only. A matrix has a row for each of `texts`."""
    if named is None or isinstance(named, bool | np.bool_):
        return PretrainedModel() if named else None
    if isinstance(named, str | os.PathLike):
        if Path(named).suffix.lower() == ".npy":
            return ReadyVectors(texts, _read_matrix(Path(named)))
        return PretrainedModel(os.fspath(named))
    if callable(getattr(named, "encode", None)) and not isinstance(named, type):
        return named
    if hasattr(named, "shape") or isinstance(named, list):
        return ReadyVectors(texts, named)
    raise InputError(
        "An embedder is True, a hub name, a folder, an object with `encode` or a matrix, "
        f"not {_kind(named)}."
    )


def reopen_embedder(record: EmbedderRecord | None, instead: Any = None) -> Any:
    """The embedder of a fitted model, or one that was opened `instead`, if it is the same."""
    if record is None:
        return None
    if instead is None and not record.fingerprint:
        return record.embedder
    if instead is None and Path(record.name).is_absolute() and not Path(record.name).is_dir():
        gone = f"The model learnt with the embedder in {record.name}, which is gone. Name its new "
        raise InputError(gone, "place with ", Option("embedder"), ".")
    embedder = PretrainedModel(record.name) if instead is None else instead
    if isinstance(embedder, PretrainedModel) and record.fingerprint not in (
        "",
        embedder.fingerprint,
    ):
        raise InputError(
            f"The files of {embedder.name} are not those that the model learnt with, which were "
            f"{record.name}. Name the earlier ones, or train again."
        )
    return embedder


def embed(
    texts: Sequence[str], embedder: Any, advance: Callable[[int], None] = lambda done: None
) -> Singles:
    """A row for each text. With no embedder, the rows have no columns."""
    if embedder is None:
        return np.zeros((len(texts), 0), np.float32)
    if isinstance(embedder, PretrainedModel):
        return embedder.encode(texts, advance)
    return _checked(embedder.encode(list(texts)), len(texts), "The answer of `encode`")


def _read_matrix(path: Path) -> Any:
    try:
        return np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, EOFError):
        raise InputError(f"{path} is not a whole array of numbers from numpy.save.") from None


def _checked(matrix: Any, n_rows: int, what: str) -> Singles:
    try:
        with np.errstate(over="ignore"):
            vectors = np.array(matrix, dtype=np.float32)
    except (TypeError, ValueError):
        raise InputError(f"{what} is not a dense array of numbers.") from None
    if vectors.ndim != 2 or len(vectors) != n_rows or not vectors.shape[1]:
        wanted = f"a row for each of {n_rows:,} texts"
        raise InputError(f"{what} has the shape {vectors.shape}, and not {wanted}.")
    if not (finite := np.isfinite(vectors).all(axis=1)).all():
        raise InputError(f"{what} holds NaN or infinity, in its row {finite.argmin()}.")
    return vectors


def _kind(value: Any) -> str:
    return f"an object of the class {type(value).__name__}"
