"""Inspect an estimator that a user names in a config, without fitting it.

Such an estimator can be any object, so nothing is assumed of one that is not scikit-learn's.
"""

from collections.abc import Iterator
from typing import TypeVar

from sklearn.base import BaseEstimator, is_regressor
from sklearn.pipeline import Pipeline
from sklearn.utils import InputTags, get_tags

Estimator = TypeVar("Estimator")

_FIRST_STEP = 0
_LAST_STEP = -1
# These take any input, whatever their tags say.
_TAKE_ANY_INPUT = ("FunctionTransformer", "DummyClassifier")


def seed_random_states(estimator: Estimator, seed: int) -> Estimator:
    """Set each `random_state` that is None to the seed, in place, and return the estimator.

    This covers the estimators nested within it too.
    """
    for part in (estimator, *_with_nested_estimators(estimator)):
        if hasattr(part, "random_state") and part.random_state is None:
            part.random_state = seed
    return estimator


def needs_dense_input(estimator: object) -> bool:
    """Return whether the estimator is known to refuse sparse matrices."""
    input_tags = _trusted_input_tags(estimator)
    return input_tags is not None and not input_tags.sparse


def estimator_problems(
    estimator: object, takes_text: bool, unlabeled: bool | None
) -> Iterator[str]:
    """Yield a sentence for each reason why the estimator cannot run with the config's settings.

    `takes_text` says whether it would be given raw texts, and `unlabeled` whether it would be
    given the unlabelled rows too. `unlabeled` is None where the user has not said.
    """
    yield from _interface_problems(estimator)
    yield from _parameter_problems(estimator)
    yield from _input_problems(estimator, takes_text)
    yield from _unlabelled_row_problems(estimator, unlabeled)


def _interface_problems(estimator: object) -> Iterator[str]:
    """Yield a complaint if the object lacks `fit` or `predict`, or is a regressor."""
    name = type(estimator).__name__
    for method in ("fit", "predict"):
        if not hasattr(estimator, method):
            yield f"{name} has no method {method}."
    if isinstance(estimator, BaseEstimator) and is_regressor(estimator):
        yield f"{name} is a regressor, not a classifier."


def _parameter_problems(estimator: object) -> Iterator[str]:
    """Yield scikit-learn's complaints about the parameters of the estimator and those within it."""
    for part in _with_nested_estimators(estimator):
        # scikit-learn checks values only in `fit`, and has no public way to do so earlier.
        if hasattr(part, "_parameter_constraints"):
            try:
                part._validate_params()
            except ValueError as error:
                yield str(error)


def _input_problems(estimator: object, takes_text: bool) -> Iterator[str]:
    """Yield a complaint if an estimator for numbers would be given texts, or the reverse."""
    name = type(estimator).__name__
    input_tags = _trusted_input_tags(estimator)
    if input_tags is None:
        return
    if takes_text and not input_tags.string:
        yield f"{name} takes numbers, so its input must be counts, tfidf or embeddings."
    if not takes_text and not input_tags.two_d_array:
        yield f"{name} takes texts, so its input must be text."


def _unlabelled_row_problems(estimator: object, unlabeled: bool | None) -> Iterator[str]:
    """Yield a complaint if a supervised estimator would be given the unlabelled rows.

    For a semi-supervised one, complain if the user has not said whether it gets them.
    """
    name = type(estimator).__name__
    classifier = _pipeline_step(estimator, _LAST_STEP)
    if type(classifier).__module__.startswith("sklearn.semi_supervised"):
        if unlabeled is None:
            yield f"{name} learns from unlabelled rows. Set unlabeled to true, or else to false."
    elif unlabeled and _is_from_sklearn(classifier) and _wraps_no_estimator(classifier):
        yield f"{name} would take the mark of unlabelled rows for a class. Set unlabeled to false."


def _with_nested_estimators(estimator: object) -> list[BaseEstimator]:
    """Return a list of the estimator and all those within it.

    The list is empty if it is no `BaseEstimator`, or if its parameters cannot be read.
    """
    if not isinstance(estimator, BaseEstimator):
        return []
    try:
        parameters = estimator.get_params(deep=True).values()
    except (AttributeError, RuntimeError):
        # Many a quick class keeps its arguments under other names, which `get_params` refuses.
        return []
    nested = [value for value in parameters if isinstance(value, BaseEstimator)]
    return [estimator, *nested]


def _wraps_no_estimator(estimator: object) -> bool:
    """Return whether the estimator's parameters can be read, and none of them is an estimator."""
    return len(_with_nested_estimators(estimator)) == 1


def _trusted_input_tags(estimator: object) -> InputTags | None:
    """Return the input tags of the step that is handed X, or None if they cannot be trusted.

    They are trusted only for a class of scikit-learn or of this package that wraps no other
    estimator, and is not known to take any input.
    """
    step = _step_given_input(estimator)
    sets_its_tags = _is_from_sklearn(step) or type(step).__module__.startswith("tnb.")
    if sets_its_tags and _wraps_no_estimator(step) and type(step).__name__ not in _TAKE_ANY_INPUT:
        return get_tags(step).input_tags
    return None


def _step_given_input(estimator: object) -> object:
    """Return the estimator that is handed X, inside any of scikit-learn's pipelines or wrappers."""
    step = _pipeline_step(estimator, _FIRST_STEP)
    wrapped = getattr(step, "estimator", None) if _is_from_sklearn(step) else None
    return step if wrapped is None else _step_given_input(wrapped)


def _pipeline_step(estimator: object, index: int) -> object:
    """Return the first or last step of nested pipelines, or the estimator if it is no pipeline."""
    while isinstance(estimator, Pipeline):
        estimator = estimator.steps[index][1]  # a step is a name and an estimator
    return estimator


def _is_from_sklearn(estimator: object) -> bool:
    """Return whether the estimator's class is one of scikit-learn's own."""
    return type(estimator).__module__.startswith("sklearn.")
