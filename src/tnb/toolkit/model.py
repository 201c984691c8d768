"""A trained model, with all that it needs to classify other data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

import tnb
from tnb.errors import InputError
from tnb.io.writers import check_target
from tnb.models.fitting import FittedMethod
from tnb.models.registry import METHODS
from tnb.toolkit.model_file import open_model_file, write_model_file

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

    def classify(self, data: Any, **options: Any) -> "Classification":
        """Apply the model to a path or a data frame. The options are those of `tnb.classify`."""
        return tnb.classify(data, model=self, **options)

    def save(self, path: str | Path) -> None:
        """Write the model to one file, which holds no pickle."""
        check_target(Path(path), self.inputs)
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
        write_model_file(Path(path), manifest)


def load_model(path: str | Path) -> TrainedModel:
    """Open a saved model of this release or an earlier one. No code in the file is run.

    >>> import tnb
    >>> result = tnb.classify("examples/tickets.csv", text="message", label="topic")
    >>> result.model.save("tickets.tnb")
    >>> tnb.load_model("tickets.tnb").classify("examples/new_tickets.csv").table.predicted.tolist()
    ['delivery', 'billing', 'login']
    """
    with open_model_file(Path(path)) as part:
        fitted = FittedMethod(METHODS[part("method")], part("estimator"), part("column_filter"))
        about = map(part, ("classes", "columns", "named_columns", "vectorizer"))
        return _checked(TrainedModel(fitted, *about))


def _checked(model: TrainedModel) -> TrainedModel:
    if type(model.fitted.estimator) is not type(model.fitted.method.build()):
        raise ValueError("its estimator is not its method's")
    if not model.columns or not all(isinstance(name, str) for name in model.columns):
        raise ValueError("it names no columns")
    try:
        if model.vectorizer is None:
            probe = np.ones((1, len(model.columns)))
        else:
            probe = model.vectorizer.transform([" ".join(model.vectorizer.terms_[-20:])])
        scores = model.fitted.scores(probe)
    except InputError as error:
        raise ValueError(error) from None
    if scores.shape != (1, len(model.classes)) or np.isnan(scores).any():
        raise ValueError("its parts do not fit together")
    return model
