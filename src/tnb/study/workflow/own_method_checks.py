"""Refuse a user's method that cannot be imported or made, before any job starts."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from traceback import extract_tb
from types import ModuleType

from tnb.core.errors import InputError, suggest_names
from tnb.features.encoders.model_files import MISSING_EXTRA_MESSAGE, can_embed
from tnb.models.method import Method, is_estimator_entry, module_and_name
from tnb.study.workflow.config_types import MethodConfig


def check_method(method: Method, entry: MethodConfig) -> None:
    """Raise InputError if a user's estimator cannot be imported, constructed or given its input.

    This imports the user's code and constructs the estimator, but fits nothing.
    """
    place = f"methods.{method.name}"
    if method.input == "embeddings" and not can_embed():
        raise InputError(f"{place}: {MISSING_EXTRA_MESSAGE}")
    for path in import_paths(method):
        _check_import_path(path, f"{place}.estimator")
    with _refuse_on_error(f"{place}.parameters: {method.estimator} cannot be made."):
        estimator = method.build()
    with _refuse_on_error(f"{place}: {method.estimator} cannot be checked."):
        from tnb.models.inspection import estimator_problems  # scikit-learn is slow to load

        takes_text = method.input == "text"
        reasons = list(estimator_problems(estimator, takes_text, entry.get("unlabeled")))
    if reasons:
        raise InputError(f"{place}: {reasons[0]}")


def import_paths(method: Method) -> list[str]:
    """Return the import path of a method's estimator, then of any estimators in its parameters."""
    return [str(method.estimator), *_nested_import_paths(list(method.parameters.values()))]


def _nested_import_paths(value: object) -> Iterator[str]:
    """Yield the import path of every estimator that a parameter's value describes, at any depth."""
    if isinstance(value, Mapping):
        if is_estimator_entry(value):
            yield value["estimator"]
        yield from _nested_import_paths(list(value.values()))
    elif isinstance(value, list):
        for part in value:
            yield from _nested_import_paths(part)


def _check_import_path(path: str, place: str) -> None:
    """Import the module of an import path, and raise InputError unless the path names a callable.

    The message begins with `place`, the path's key in the config.
    """
    module_name, name = module_and_name(path)
    with _refuse_on_error(f"{place}: {module_name} cannot be imported."):
        module = _import_if_present(module_name)
    if module is None:
        raise InputError(
            f"{place}: there is no module {module_name}, beside the config file, in the working "
            "directory or among the installed packages."
        )
    if not callable(getattr(module, name, None)):
        public_names = [
            key for key, value in vars(module).items() if callable(value) and key[0] != "_"
        ]
        location = getattr(module, "__file__", None) or module_name
        advice = suggest_names(name, public_names) if public_names else ""
        raise InputError(f"{place}: {location} has no class or function {name!r}. {advice}".strip())


def _import_if_present(module_name: str) -> ModuleType | None:
    """Import a module, or return None if it or a package above it does not exist."""
    try:
        return import_module(module_name)
    except ModuleNotFoundError as error:
        if f"{module_name}.".startswith(f"{error.name}."):
            return None
        raise  # the module exists, and something that it imports does not


@contextmanager
def _refuse_on_error(problem: str) -> Iterator[None]:
    """Turn an exception or exit in the `with` block into an InputError that begins with `problem`.

    If it was raised while a module was being imported, the message gives that module's line.
    """
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.name == "<module>"]
        line = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise InputError(f"{problem} {type(error).__name__}: {error}{line}") from None
