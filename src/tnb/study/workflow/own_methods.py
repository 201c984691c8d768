"""The config's `methods`: users' estimators, as entries like those of the registry."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import cycle
from traceback import extract_tb
from typing import Any

from tnb.core.errors import InputError, near_names
from tnb.features.encoders.model_files import NO_EXTRA, can_embed
from tnb.models.method import Method, is_estimator_entry, module_and_name

Entry = Mapping[str, Any]
# Markers that no method of the registry has.
_LOOKS = [("sky", "h"), ("orange", "p"), ("black", ">"), ("purple", "<"), ("green", "8")]


def own_methods(entries: Mapping[str, Entry]) -> dict[str, Method]:
    return {
        name: Method(
            name,
            entry.get("title", name),
            entry["estimator"],
            entry.get("parameters", {}),
            input=entry.get("input", "counts"),
            unlabeled=entry.get("unlabeled", False),
            offered=False,
            is_users=True,
            look=look,
        )
        for (name, entry), look in zip(entries.items(), cycle(_LOOKS))
    }


def make_importable(folders: Sequence[str]) -> None:
    """They come last, so that a stray file there cannot stand in for a library."""
    sys.path += [folder for folder in folders if folder not in sys.path]
    # Cached bytecode would hide an edit that keeps a file's size and its second.
    sys.dont_write_bytecode = sys.dont_write_bytecode or bool(folders)


def named_paths(value: Any) -> Iterator[str]:
    """The import path of an estimator's entry, and those among its parameters."""
    if is_estimator_entry(value):
        yield value["estimator"]
    if isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from named_paths(part)


def paths_of(method: Method) -> list[str]:
    return [str(method.estimator), *named_paths(list(method.parameters.values()))]


def check_method(method: Method, entry: Entry) -> None:
    """Import and make the estimator. Nothing is fitted."""
    place = f"methods.{method.name}"
    if method.input == "embeddings" and not can_embed():
        raise InputError(f"{place}: {NO_EXTRA}")
    for path in paths_of(method):
        _check_path(path, f"{place}.estimator")
    with _refusing(f"{place}.parameters: {method.estimator} cannot be made."):
        estimator = method.build()
    with _refusing(f"{place}: {method.estimator} cannot be checked."):
        from tnb.models.outside import problems  # scikit-learn is slow to load

        found = list(problems(estimator, method.input == "text", entry.get("unlabeled")))
    if found:
        raise InputError(f"{place}: {found[0]}")


def _check_path(path: str, place: str) -> None:
    module_name, name = module_and_name(path)
    with _refusing(f"{place}: {module_name} cannot be imported."):
        try:
            module = import_module(module_name)
        except ModuleNotFoundError as error:
            if not f"{module_name}.".startswith(f"{error.name}."):
                raise
            module = None
    if module is None:
        raise InputError(
            f"{place}: there is no module {module_name}, beside the config file, in the working "
            "directory or among the installed packages."
        )
    if not callable(getattr(module, name, None)):
        known = [key for key, value in vars(module).items() if callable(value) and key[0] != "_"]
        where = getattr(module, "__file__", None) or module_name
        advice = near_names(name, known) if known else ""
        raise InputError(f"{place}: {where} has no class or function {name!r}. {advice}".strip())


@contextmanager
def _refusing(problem: str) -> Iterator[None]:
    """The user's code may raise anything."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [f for f in extract_tb(error.__traceback__) if f.name == "<module>"]
        line = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise InputError(f"{problem} {type(error).__name__}: {error}{line}") from None
