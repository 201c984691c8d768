"""The code behind a user's method: its hash, which tells when to re-run a job, and its files."""

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import Distribution, distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tnb.core.source_hash import PACKAGE, ModuleCode, hash_with_imports, parse_module, short_hash
from tnb.study.workflow.layout import package_hash

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}


class ImportedCode(NamedTuple):
    """What some modules need in order to run elsewhere."""

    files: dict[str, Path]  # by the path that each needs within a folder of `sys.path`
    packages: list[str]  # the names under which pip finds the rest


def own_code_hash(modules: Iterable[str]) -> str:
    """Return a hash of a user's modules and of all that they import, directly or not.

    An installed package counts as a whole, and so does tnb, whose public names load lazily and so
    cannot be followed. The standard library is left out.
    """
    return hash_with_imports(modules, _find_module)


def imported_code(modules: Iterable[str]) -> ImportedCode:
    """Return the files of these modules and all that they import, and the packages that pip has.

    A package that was installed from a folder or an address gives files, like a user's module.
    """
    files = {}
    packages = set()

    def note_module(name: str) -> ModuleCode | None:
        """Note a module's file or package, and return its code if its imports must be followed."""
        top_level = name.partition(".")[0]
        if top_level == "tnb" or top_level in sys.stdlib_module_names:
            return None
        if _installed_package_hash(top_level) is not None:
            providers = _distributions_by_package()[top_level]
            packages.update(providers)
            if all(is_from_a_registry(distribution(provider)) for provider in providers):
                return None
        spec = _find_spec(name)
        if spec is None or not spec.origin:
            return None
        file = Path(spec.origin)
        files[Path(*(spec.parent or "").split("."), file.name).as_posix()] = file
        return parse_module(name, file.read_bytes(), package=spec.parent)

    hash_with_imports(modules, note_module)
    return ImportedCode(files=dict(sorted(files.items())), packages=sorted(packages))


def is_from_a_registry(package: Distribution) -> bool:
    """Return whether a package was installed by its name, and not from a folder or an address."""
    # Conda's packages record the folder that they were built in.
    is_condas = (package.read_text("INSTALLER") or "").strip() == "conda"
    return is_condas or package.read_text("direct_url.json") is None


def _find_module(name: str) -> ModuleCode | None:
    """Return what to hash for a dotted module name, or None if it is standard library or not found.

    tnb and installed packages each give one hash for the whole package. Any other module is parsed
    from its source, so that its imports can be followed.
    """
    top_level = name.partition(".")[0]
    if top_level in sys.stdlib_module_names:
        return None
    if top_level == "tnb":
        return ModuleCode(name="tnb", content_hash=_tnb_hash())
    installed_hash = _installed_package_hash(top_level)
    if installed_hash is not None:
        return ModuleCode(name=top_level, content_hash=installed_hash)
    spec = _find_spec(name)
    if spec is None:
        return None
    # A namespace package has no file.
    source = Path(spec.origin).read_bytes() if spec.origin else b""
    return parse_module(name, source, package=spec.parent)


@cache
def _tnb_hash() -> str:
    """Return a hash of all of tnb's code, which is read only once."""
    return package_hash(PACKAGE)


@cache
def _installed_package_hash(top_level: str) -> str | None:
    """Return a hash of an installed package's version and of the record of its files.

    Return None if the package is not installed, or is installed to be edited in place.
    """
    if not _is_in_an_install_folder(top_level):
        return None
    distributions = map(distribution, sorted(_distributions_by_package().get(top_level, ())))
    records = [f"{package.version} {package.read_text('RECORD')}" for package in distributions]
    return short_hash(repr(records)) if records else None


def _is_in_an_install_folder(top_level: str) -> bool:
    """Return whether a top-level module or package is imported from where pip copies packages."""
    spec = _find_spec(top_level)
    if spec is None:
        return False
    location = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
    return not _INSTALL_FOLDERS.isdisjoint(Path(location).parts)


@cache
def _distributions_by_package() -> Mapping[str, list[str]]:
    """Return the names of the distributions that provide each top-level package."""
    return packages_distributions()


def _find_spec(name: str) -> ModuleSpec | None:
    """Return a module's import spec, or None if it is not found, without importing its parents."""
    parent_name = name.rpartition(".")[0]
    try:
        if not parent_name:
            return find_spec(name)
        parent = _find_spec(parent_name)
        if parent is None or not parent.submodule_search_locations:
            return None
        return PathFinder.find_spec(name, list(parent.submodule_search_locations))
    except (ImportError, ValueError, KeyError):
        return None
