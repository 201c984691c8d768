"""What can be learnt about somebody else's estimator without fitting it."""

from collections.abc import Iterator
from typing import Any

from sklearn.base import BaseEstimator, is_regressor
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags


def seeded(estimator: Any, seed: int) -> Any:
    """The estimator, with every `random_state` that was left open set to the seed."""
    for part in (estimator, *_parts(estimator)):
        if getattr(part, "random_state", seed) is None:
            part.random_state = seed
    return estimator


def needs_dense_input(estimator: Any) -> bool:
    inputs = _declared_inputs(estimator)
    return inputs is not None and not inputs.sparse


def problems(estimator: Any, takes_text: bool, unlabeled: bool | None) -> Iterator[str]:
    """Why it cannot be a method that is given this input, with or without unlabelled rows.

    `unlabeled` is None where the user has not said.
    """
    name = type(estimator).__name__
    for needed in ("fit", "predict"):
        if not hasattr(estimator, needed):
            yield f"{name} has no method {needed}."
    if isinstance(estimator, BaseEstimator) and is_regressor(estimator):
        yield f"{name} is a regressor, not a classifier."
    for part in _parts(estimator):
        # scikit-learn checks values only in `fit`, and has no public way to do so earlier.
        if hasattr(part, "_parameter_constraints"):
            try:
                part._validate_params()
            except ValueError as error:
                yield str(error)
    inputs = _declared_inputs(estimator)
    if inputs is not None and takes_text and not inputs.string:
        yield f"{name} takes numbers, so its input must be counts, tfidf or embeddings."
    if inputs is not None and not takes_text and not inputs.two_d_array:
        yield f"{name} takes texts, so its input must be text."
    last = _end(estimator, -1)
    is_supervised = _is_from_sklearn(last) and len(list(_parts(last))) == 1
    if type(last).__module__.startswith("sklearn.semi_supervised"):
        if unlabeled is None:
            yield f"{name} learns from unlabelled rows. Set unlabeled to true, or else to false."
    elif unlabeled and is_supervised:
        yield f"{name} would take the mark of unlabelled rows for a class. Set unlabeled to false."


def _parts(estimator: Any) -> Iterator[Any]:
    """It and all the estimators within it."""
    if isinstance(estimator, BaseEstimator):
        # Many a quick class keeps its arguments under other names, which `get_params` refuses.
        try:
            within = estimator.get_params(deep=True).values()
        except (AttributeError, RuntimeError):
            return
        yield estimator
        yield from (part for part in within if isinstance(part, BaseEstimator))


def _declared_inputs(estimator: Any) -> Any:
    """Only scikit-learn's classes and ours can be trusted to have set their tags."""
    first = _end(estimator, 0)
    while _is_from_sklearn(first) and getattr(first, "estimator", None) is not None:
        first = _end(first.estimator, 0)
    is_trusted = _is_from_sklearn(first) or type(first).__module__.startswith("tnb.")
    is_plain = is_trusted and len(list(_parts(first))) == 1
    passes_anything_on = type(first).__name__ in ("FunctionTransformer", "DummyClassifier")
    return get_tags(first).input_tags if is_plain and not passes_anything_on else None


def _end(estimator: Any, index: int) -> Any:
    """The first or the last step of a pipeline."""
    while isinstance(estimator, Pipeline):
        estimator = estimator.steps[index][1]
    return estimator


def _is_from_sklearn(estimator: Any) -> bool:
    return type(estimator).__module__.startswith("sklearn.")
