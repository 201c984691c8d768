"""A fingerprint of the code behind a user's method, so that an edit re-runs its jobs alone."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec, resolve_name
from pathlib import Path

from tnb.core.source_hash import PACKAGE
from tnb.study.workflow.layout import code_hash


def own_code_hash(modules: Iterable[str]) -> str:
    """Hash these modules and all that they import. An installed package counts as a whole."""
    found: dict[str, object] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in found or top in sys.stdlib_module_names:
            continue
        if top == "tnb":
            found[top] = code_hash(PACKAGE)
        elif installed := _installed(top):
            found[top] = installed
        elif spec := _spec(name):
            source = Path(spec.origin).read_bytes() if spec.origin else b""
            found[name] = hashlib.sha256(source).hexdigest()
            waiting += [name.rpartition(".")[0], *_imports(source, spec.parent)]
    return hashlib.sha256(repr(sorted(found.items())).encode()).hexdigest()[:16]


def _spec(name: str) -> ModuleSpec | None:
    """Where a module is, found without running the packages above it."""
    parent = name.rpartition(".")[0]
    with suppress(ImportError, ValueError, KeyError):
        if not parent:
            return find_spec(name)
        above = _spec(parent)
        places = above and above.submodule_search_locations
        return PathFinder.find_spec(name, list(places)) if places else None
    return None


@cache
def _installed(top: str) -> list[str]:
    """The lists of a package's files with their hashes, unless it is installed to be edited."""
    spec = _spec(top)
    place = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
    is_copied = place and {"site-packages", "dist-packages"} & set(Path(place).parts)
    found = map(distribution, sorted(_distributions().get(top, ())) if is_copied else ())
    return [f"{one.version} {one.read_text('RECORD')}" for one in found]


_distributions = cache(packages_distributions)


def _imports(source: bytes, package: str | None) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # a compiled module, or one that its job will report
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and (package or not node.level):
                with suppress(ImportError):
                    module = resolve_name("." * node.level + (node.module or ""), package)
                    yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
