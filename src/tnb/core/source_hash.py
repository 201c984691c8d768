"""Fingerprints of the project's own code, so that results and compiled kernels never go stale."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def source_hash(*modules: str) -> str:
    """Hash these modules and all they import from tnb, directly or not. Imports nothing."""
    for module in modules:
        if _source_file(module) is None:
            raise ModuleNotFoundError(module)
    files: set[Path] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        path = _source_file(name)
        if path is not None and path not in files:
            files.add(path)
            waiting += [name.rpartition(".")[0], *imported_modules(path)]
    return files_hash(files, PACKAGE)


def files_hash(files: Iterable[Path], root: Path) -> str:
    """Hash the names (relative to root) and contents of files, whatever their line endings."""
    digest = hashlib.sha256()
    for path in sorted(files):
        content = path.read_bytes().replace(b"\r\n", b"\n")
        digest.update(f"{path.relative_to(root).as_posix()}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:16]


@cache
def imported_modules(path: Path) -> tuple[str, ...]:
    """The tnb modules that a file imports at run time, at any depth of nesting."""
    names = _imports(ast.parse(path.read_bytes()))
    return tuple(name for name in names if _source_file(name) is not None)


def _imports(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom) and child.module:
            yield child.module
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        elif not isinstance(child, ast.expr) and not _is_for_type_checker(child):
            yield from _imports(child)


def _is_for_type_checker(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"


@cache
def _source_file(module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != "tnb":
        return None
    base = PACKAGE.joinpath(*parts)
    candidates = (base / "__init__.py", base.with_suffix(".py"))
    return next((path for path in candidates if path.is_file()), None)
