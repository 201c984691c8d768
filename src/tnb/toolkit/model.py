"""A trained model, with all that it needs to classify other data."""

import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

import tnb
from tnb.core.errors import InputError
from tnb.features.embeddings import EmbedderRecord
from tnb.io.measurements import Categories
from tnb.io.replacing import check_target
from tnb.learning.text.collection import Documents
from tnb.models.documents import DocumentClassifier
from tnb.models.fitting import FittedMethod
from tnb.models.registry import METHODS, TEXT_DEFAULT
from tnb.toolkit.model_file import FORMAT, is_model_file, open_model_file, write_model_file
from tnb.toolkit.overwriting import FORCE

if TYPE_CHECKING:
    from tnb.toolkit.classify import Classification


@dataclass
class TrainedModel:
    """The `model` of a result of `tnb.classify`, or what `tnb.load_model` opens."""

    fitted: FittedMethod = field(repr=False)
    classes: list[Any]  # as the training data typed them, in the order of their codes
    columns: list[str]  # the text or feature columns, by name or number
    named_columns: bool
    vectorizer: Any = None  # None for a table of numbers
    inputs: list[Path] = field(default_factory=list, repr=False)  # which `save` must not replace
    categories: Categories | None = field(default=None, repr=False)
    embedder: EmbedderRecord | None = None
    chosen: bool = False  # whether its labelled rows were chosen, and so support no count

    def classify(self, data: Any, **options: Any) -> "Classification":
        """Apply the model to a path or a data frame. The options are those of `tnb.classify`."""
        return tnb.classify(data, model=self, **options)

    def save(self, path: str | Path, force: bool = False) -> None:
        """Write one file, which holds no pickle. Only `force` replaces a file that is no model."""
        check_model_target(Path(path), self.inputs, force)
        # These keys, in this order, are format 1.
        manifest = {
            "method": self.fitted.method.name,
            "estimator": self.fitted.estimator,
            "column_filter": self.fitted.column_filter,
            "classes": self.classes,
            "columns": self.columns,
            "named_columns": self.named_columns,
            "vectorizer": self.vectorizer,
        }
        if self.fitted.encoder is not None:
            manifest["encoder"] = self.fitted.encoder
        if self.embedder is not None:
            manifest["embedder"] = [self.embedder.name, self.embedder.fingerprint]
        if self.chosen:
            manifest["chosen"] = True
        # A reader of format 1 can do without the encoder, unless there are categories.
        if self.categories:
            manifest["categories"] = list(self.categories.items())
        oldest = FORMAT if self.fitted.method.input == "text" else 2 if self.categories else 1
        write_model_file(Path(path), manifest, oldest)


def check_model_target(path: Path, inputs: list[Any], force: bool) -> None:
    check_target(path, inputs)
    is_other = path.exists() and path.stat().st_size and path.suffix != ".tnb"
    if is_other and not force and not is_model_file(path):
        raise InputError(f"{path} is not a saved model, and may hold labels. ", FORCE)


def load_model(path: str | Path) -> TrainedModel:
    """Open a saved model of this release or an earlier one. No code in the file is run.

    >>> import tnb
    >>> result = tnb.classify("examples/tickets.csv", text="message", label="topic")
    >>> result.model.save("tickets.tnb")
    >>> tnb.load_model("tickets.tnb").classify("examples/new_tickets.csv").table.predicted.tolist()
    ['delivery', 'billing', 'login']
    """
    with open_model_file(Path(path)) as part:
        steps = map(part, ("estimator", "column_filter", "encoder"))
        fitted = FittedMethod(METHODS[part("method")], *steps)
        if (fitted.method.name, type(fitted.estimator)) == (TEXT_DEFAULT.name, DocumentClassifier):
            fitted.method = TEXT_DEFAULT
        embedder = EmbedderRecord(*map(str, part("embedder")[:2])) if part("embedder") else None
        categories = dict(part("categories") or ()) or None
        about = map(part, ("classes", "columns", "named_columns", "vectorizer"))
        model = replace(TrainedModel(fitted, *about), categories=categories, embedder=embedder)
        return _checked(replace(model, chosen=bool(part("chosen"))))


def _checked(model: TrainedModel) -> TrainedModel:
    if type(model.fitted.estimator) is not type(model.fitted.method.build()):
        raise ValueError("its estimator is not its method's")
    if not model.columns or not all(isinstance(name, str) for name in model.columns):
        raise ValueError("it names no columns")
    encoder, categories = model.fitted.encoder, model.categories or {}
    if list(encoder.categorical if encoder else ()) != list(categories):
        raise ValueError("its categories are not its encoder's")
    try:
        if model.vectorizer is None:
            probe: Any = np.ones((1, len(model.columns)))
            if encoder:
                encoder.names(model.columns, categories)
        else:
            with warnings.catch_warnings(action="ignore"):  # about the stemmer, when it is applied
                probe = model.vectorizer.transform([" ".join(model.vectorizer.terms_[-20:])])
        if model.fitted.method.input == "text":
            size = model.fitted.estimator.n_dimensions_ if model.embedder else 0
            probe = Documents(probe, np.ones((1, size), np.float32))
        scores = model.fitted.scores(probe)
    except InputError as error:
        raise ValueError(error) from None
    if scores.shape != (1, len(model.classes)) or np.isnan(scores).any():
        raise ValueError("its parts do not fit together")
    return model
