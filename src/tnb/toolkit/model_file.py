"""Saved models: a zip of one JSON file and plain arrays, so that loading runs no code.

The JSON names each estimator's class, which must be a method's, its parameters and its fitted
attributes. Raise FORMAT when one of those changes meaning, and keep reading the older formats.
"""

import json
import math
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from scipy import sparse

from tnb import __version__
from tnb.core.atomic import atomic_path
from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.readers import missing_file_error
from tnb.models.registry import METHODS, TEXT_DEFAULT

FORMAT = 3
_KIND = "transductive-bayes model"
_MANIFEST = "model.json"
_OFFERED = [method.estimator for method in METHODS.values() if method.offered and method.estimator]
_STEPS = ["tnb:NearZeroVariance", "tnb:TextVectorizer", "tnb.models.table_encoder:TableEncoder"]
_OF_TEXT = ["tnb.models.counters:TermVectorizer", str(TEXT_DEFAULT.estimator)]
_CLASSES = {path.split(":")[1]: path for path in _STEPS + _OFFERED + _OF_TEXT}
_OPTIONAL = {"encoder": None, "categories": None, "embedder": None, "chosen": None}
_FITTED = re.compile(r"[a-z][a-z0-9_]*_")
_SPARSE = {"csr": sparse.csr_matrix, "csc": sparse.csc_matrix}


def write_model_file(path: Path, parts: dict[str, Any], format_number: int) -> None:
    with atomic_path(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        manifest = {"kind": _KIND, "format": format_number, "written_by": __version__}
        manifest |= {name: _encode(value, archive) for name, value in parts.items()}
        with _new_member(archive, _MANIFEST) as member:
            member.write(json.dumps(manifest).encode())


def is_model_file(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


@contextmanager
def open_model_file(path: Path) -> Iterator[Callable[[str], Any]]:
    """Yields a function from a key to its part. Any failure in the block counts as damage."""
    if not path.exists():
        raise missing_file_error(path)
    foreign = InputError(f"{path} is not a model saved by transductive-bayes.")
    with path.open("rb") as file:
        if file.read(4) != b"PK\x03\x04":
            raise foreign
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > limits.MODEL_BYTES:
                    limit = f"{limits.MODEL_BYTES / 1e9:g} GB"
                    raise InputError(f"{path} unpacks to more than the limit of {limit}.")
                if _MANIFEST not in archive.namelist():
                    raise foreign
                manifest = json.loads(archive.read(_MANIFEST))
                if not isinstance(manifest, dict) or manifest.get("kind") != _KIND:
                    raise foreign
                if manifest["format"] > FORMAT:
                    raise InputError(
                        f"{path} has model format {manifest['format']}, and this release reads "
                        f"up to {FORMAT}. Upgrade transductive-bayes."
                    )
                yield lambda key: _decode((_OPTIONAL | manifest)[key], archive)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # damage can surface in any of the parsers or estimators
            reason = str(error).partition("\n")[0][:100]
            raise InputError(f"{path} is damaged ({reason}). Save the model again.") from None


def _new_member(archive: zipfile.ZipFile, name: str) -> Any:
    entry = zipfile.ZipInfo(name)  # undated, so that the same model gives the same bytes
    entry.compress_type = zipfile.ZIP_DEFLATED
    return archive.open(entry, "w", force_zip64=True)


def _encode(value: Any, archive: zipfile.ZipFile) -> Any:
    """The value as JSON. Arrays go into the archive, and objects stand for all but lists."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [_encode(item, archive) for item in value]
    if isinstance(value, np.ndarray):
        name = f"{len(archive.namelist())}.npy"
        with _new_member(archive, name) as member:
            np.lib.format.write_array(member, value, version=(1, 0), allow_pickle=False)
        return {"array": name}
    if sparse.issparse(value):
        matrix = value if value.format in _SPARSE else value.tocsr()
        parts = _encode([matrix.data, matrix.indices, matrix.indptr], archive)
        return {"sparse": matrix.format, "shape": _encode(matrix.shape, archive), "parts": parts}
    if (path := _CLASSES.get(type(value).__name__)) and isinstance(value, resolve_name(path)):
        fitted = {name: item for name, item in vars(value).items() if _FITTED.fullmatch(name)}
        return {
            "class": type(value).__name__,
            "parameters": {k: _encode(v, archive) for k, v in value.get_params(deep=False).items()},
            "fitted": {name: _encode(item, archive) for name, item in fitted.items()},
        }
    raise TypeError(f"A {type(value).__name__} cannot be saved without pickling it.")


def _decode(value: Any, archive: zipfile.ZipFile) -> Any:
    if isinstance(value, list):
        return [_decode(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    if "array" in value:
        return _read_array(archive, value["array"])
    if "sparse" in value:
        parts = tuple(_decode(value["parts"], archive))
        matrix = _SPARSE[value["sparse"]](parts, shape=tuple(value["shape"]))
        matrix.check_format(full_check=True)  # compiled code trusts these indices
        return matrix
    if value["class"] not in _CLASSES:
        raise ValueError(f"{value['class']!r} is not an estimator of this package")
    parameters = {name: _decode(item, archive) for name, item in value["parameters"].items()}
    estimator = resolve_name(_CLASSES[value["class"]])(**parameters)
    for name, item in value["fitted"].items():
        if not _FITTED.fullmatch(name):
            raise ValueError(f"{name!r} is not a fitted attribute")
        vars(estimator)[name] = _decode(item, archive)
    return estimator


def _read_array(archive: zipfile.ZipFile, name: str) -> Any:
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        size = member.tell() + math.prod(shape) * dtype.itemsize
        if dtype.kind not in "biufU" or size != archive.getinfo(name).file_size:
            raise ValueError(f"{name} is not a plain array")
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)
