"""Saved models: a zip of one JSON file and plain arrays, so that loading runs no code.

The JSON names each estimator's class, which must be one of ours, its parameters and its fitted
attributes. Raise FORMAT when one of those changes meaning, and keep reading the older formats.
"""

import json
import math
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator

import tnb
from tnb.atomic import atomic_path
from tnb.errors import InputError
from tnb.io import limits
from tnb.models.fitting import Trained
from tnb.models.registry import METHODS

FORMAT = 1
_KIND = "transductive-bayes model"
_MANIFEST = "model.json"
_CLASSES = {"NearZeroVariance", "TextVectorizer", *(m.estimator for m in METHODS.values())}
_FITTED = re.compile(r"[a-z][a-z0-9_]*_")
_SPARSE = {"csr": sparse.csr_matrix, "csc": sparse.csc_matrix}


@dataclass
class Model:
    """Everything needed to classify another file."""

    trained: Trained
    classes: list[Any]  # as the training file typed them, in the order of their codes
    columns: list[str]  # the text or feature columns, by name or number
    named_columns: bool
    vectorizer: Any = None  # None for a table of numbers


def save_model(model: Model, path: str | Path) -> None:
    with atomic_path(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        content = vars(model.trained) | {k: v for k, v in vars(model).items() if k != "trained"}
        manifest = {"kind": _KIND, "format": FORMAT, "written_by": tnb.__version__}
        manifest |= {name: _encode(value, archive) for name, value in content.items()}
        with _new_member(archive, _MANIFEST) as member:
            member.write(json.dumps(manifest).encode())


def load_model(path: str | Path) -> Model:
    foreign = InputError(f"{path} is not a model saved by `tnb classify --save-model`.")
    with Path(path).open("rb") as file:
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
                return _checked_model(manifest, archive)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # damage can surface in any of the parsers or estimators
            reason = str(error).partition("\n")[0][:100]
            raise InputError(f"{path} is damaged ({reason}). Save the model again.") from None


def _checked_model(manifest: dict[str, Any], archive: zipfile.ZipFile) -> Model:
    def part(name: str) -> Any:
        return _decode(manifest[name], archive)

    trained = Trained(part("method"), part("estimator"), part("column_filter"))
    model = Model(trained, *map(part, ("classes", "columns", "named_columns", "vectorizer")))
    if type(trained.estimator).__name__ != METHODS[trained.method].estimator:
        raise ValueError("its estimator is not its method's")
    if not model.columns or not all(isinstance(name, str) for name in model.columns):
        raise ValueError("it names no columns")
    try:
        if model.vectorizer is None:
            probe = np.ones((1, len(model.columns)))
        else:
            probe = model.vectorizer.transform([" ".join(model.vectorizer.terms_[-20:])])
        scores = trained.scores(probe)
    except InputError as error:
        raise ValueError(error) from None
    if scores.shape != (1, len(model.classes)) or np.isnan(scores).any():
        raise ValueError("its parts do not fit together")
    return model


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
    if isinstance(value, BaseEstimator) and type(value).__name__ in _CLASSES:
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
    estimator = getattr(tnb, value["class"])(**parameters)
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
