"""Hashes of source code, which tell when a result or a compiled kernel has gone stale.

`hash_with_imports` follows import statements by reading them, so it runs none of the code. Its
caller says where modules are found: `source_hash` looks in this package alone, and the study looks
wherever a user's method may be. Kernels call this module on import, so it must load and run fast.
"""

import ast
import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parents[1]
_HASH_LENGTH = 16  # in hexadecimal digits


class ModuleCode(NamedTuple):
    """What a module, or a package that is taken as a whole, adds to a hash."""

    name: str
    content_hash: str
    imports: tuple[str, ...] = ()  # absolute names, of which some may be no modules


def source_hash(*modules: str) -> str:
    """Return a hash of these modules of tnb and of all that they import from it, directly or not.

    The modules are given by dotted name, and an unknown one raises ModuleNotFoundError. The hash is
    the same in a checkout and in an install. Other libraries are left out.
    """
    for module in modules:
        if _find_tnb_module(module) is None:
            raise ModuleNotFoundError(module)
    return hash_with_imports(modules, _find_tnb_module)


def hash_with_imports(
    modules: Iterable[str], find_module: Callable[[str], ModuleCode | None]
) -> str:
    """Return a hash of these modules, the packages above them, and all that those import in turn.

    `find_module` takes a dotted name and returns the module's `ModuleCode`, or None if that is no
    module or is not to count.
    """
    content_hashes: dict[str, str] = {}
    visited: set[str] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if not name or name in visited:
            continue
        visited.add(name)
        parent_package = name.rpartition(".")[0]
        waiting.append(parent_package)
        code = find_module(name)
        if code is not None:
            content_hashes[code.name] = code.content_hash
            waiting.extend(code.imports)
    return _combined_hash(content_hashes)


def parse_module(name: str, source: bytes, package: str | None) -> ModuleCode:
    """Return the hash of a module's source, and the names that it imports at run time.

    Relative imports start from `package`. A file that cannot be parsed imports nothing: it is a
    compiled module, or has a mistake that importing it will report.
    """
    try:
        imports = tuple(_imported_names(ast.parse(source).body, package))
    except (SyntaxError, ValueError):
        imports = ()
    return ModuleCode(name=name, content_hash=short_hash(source), imports=imports)


def files_hash(files: Iterable[Path], root: Path) -> str:
    """Return a hash of the files' contents and of their paths relative to `root`."""
    return _combined_hash(
        {path.relative_to(root).as_posix(): short_hash(path.read_bytes()) for path in files}
    )


def short_hash(content: str | bytes) -> str:
    """Return the first 16 hexadecimal digits of the SHA-256 of text or bytes, with CRLF as LF."""
    encoded = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(encoded.replace(b"\r\n", b"\n")).hexdigest()[:_HASH_LENGTH]


def _combined_hash(hashes_by_name: Mapping[str, str]) -> str:
    """Return one hash of several named hashes, whatever their order."""
    return short_hash(repr(sorted(hashes_by_name.items())))


@cache
def _find_tnb_module(name: str) -> ModuleCode | None:
    """Return the source's hash and the imports of the module of tnb that has this dotted name.

    The result is None if tnb has no such module. Each file is read once in a process.
    """
    top_level, *parts = name.split(".")
    if top_level != "tnb":
        return None
    stem = PACKAGE.joinpath(*parts)
    package_file = stem / "__init__.py"
    if package_file.is_file():
        return parse_module(name, package_file.read_bytes(), package=name)
    module_file = stem.with_suffix(".py")
    if module_file.is_file():
        return parse_module(name, module_file.read_bytes(), package=name.rpartition(".")[0])
    return None


def _imported_names(nodes: Iterable[ast.AST], package: str | None) -> Iterator[str]:
    """Yield the absolute names that these statements import, inside functions and classes too.

    Imports under `if TYPE_CHECKING:` are left out.
    """
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from _names_in_from_import(node, package)
        elif isinstance(node, ast.If) and getattr(node.test, "id", None) == "TYPE_CHECKING":
            yield from _imported_names(node.orelse, package)
        elif not isinstance(node, ast.expr):  # most nodes are expressions, which hold no import
            yield from _imported_names(ast.iter_child_nodes(node), package)


def _names_in_from_import(statement: ast.ImportFrom, package: str | None) -> list[str]:
    """Return "a.b" and "a.c" for `from a import b, c`, since either may be a module.

    A relative import is resolved from `package`, and gives no names if it leads out of every
    package.
    """
    written = "." * statement.level + (statement.module or "")
    try:
        module = resolve_name(written, package)
    except ImportError:  # a relative import that leads out of every package
        return []
    return [f"{module}.{alias.name}" for alias in statement.names]
