"""Classifiers for a few labelled documents and many unlabelled ones.

Names load on first use, so that a workflow job or `tnb --help` imports only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from tnb.errors import InputError as InputError
    from tnb.metrics import breakeven as breakeven
    from tnb.models.bayes import ErrorMinimizingNB as ErrorMinimizingNB
    from tnb.models.bayes import TransductiveNB as TransductiveNB
    from tnb.models.fewlabel import FewLabelClassifier as FewLabelClassifier
    from tnb.models.gaussian import LDA as LDA
    from tnb.models.gaussian import QDA as QDA
    from tnb.models.gaussian import GaussianNB as GaussianNB
    from tnb.models.near_zero_variance import NearZeroVariance as NearZeroVariance
    from tnb.models.splitter import LabeledKFold as LabeledKFold
    from tnb.models.svm import TransductiveSVM as TransductiveSVM
    from tnb.models.vectorizer import TextVectorizer as TextVectorizer
    from tnb.toolkit.classify import classify as classify
    from tnb.toolkit.evaluate import evaluate as evaluate
    from tnb.toolkit.model import load_model as load_model

_HOMES = {
    "ErrorMinimizingNB": "tnb.models.bayes",
    "FewLabelClassifier": "tnb.models.fewlabel",
    "GaussianNB": "tnb.models.gaussian",
    "InputError": "tnb.errors",
    "LDA": "tnb.models.gaussian",
    "LabeledKFold": "tnb.models.splitter",
    "NearZeroVariance": "tnb.models.near_zero_variance",
    "QDA": "tnb.models.gaussian",
    "TextVectorizer": "tnb.models.vectorizer",
    "TransductiveNB": "tnb.models.bayes",
    "TransductiveSVM": "tnb.models.svm",
    "breakeven": "tnb.metrics",
    "classify": "tnb.toolkit.classify",
    "evaluate": "tnb.toolkit.evaluate",
    "load_model": "tnb.toolkit.model",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tnb' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
