"""Where an embedding model's two files are: in a folder, or in the Hugging Face hub's cache."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tnb.core.errors import InputError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
MISSING_EXTRA_MESSAGE = "Embeddings need an extra: pip install 'transductive-bayes[embed]'"
_TOKENIZER = "tokenizer.json"
# In order of preference. Quantised weights take about half the time.
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>[\w.-]+))?", re.ASCII)


class ModelFiles(NamedTuple):
    """The paths of an embedding model's tokenizer and ONNX network on this computer."""

    name: str  # a hub name with its revision, or a whole path: it finds these files again
    tokenizer: Path
    network: Path


def can_embed() -> bool:
    """Tell whether the libraries that run a pretrained model are installed."""
    return all(find_spec(library) for library in LIBRARIES)


def find_model_files(name: str) -> ModelFiles:
    """Return the paths of a model's tokenizer and network, given its folder or its hub name.

    A hub name is owner/model, and may end in @revision. Such a model is downloaded unless it is in
    the hub's cache. An InputError is raised if the files cannot be had, or the libraries that run
    them are not installed.
    """
    if not can_embed():
        raise InputError(MISSING_EXTRA_MESSAGE)
    folder = Path(name).expanduser().resolve()
    if folder.is_dir():
        return _find_in_folder(folder, name)
    return _find_on_hub(name)


def _find_in_folder(folder: Path, name: str) -> ModelFiles:
    """Return the paths of the tokenizer and the network in a folder, preferring a quantised one.

    If either is missing, an InputError says so, and calls the folder `name`.
    """

    def locate(file: str) -> Path | None:
        """Return a file's path in the folder, or None if it is not there."""
        path = folder / file
        return path if path.is_file() else None

    paths = _locate_tokenizer_and_network(locate, _NETWORKS)
    if paths is None:
        raise InputError(f"{name} needs {_TOKENIZER}, and model.onnx there or in onnx/.")
    tokenizer, network = paths
    return ModelFiles(name=str(folder), tokenizer=tokenizer, network=network)


def _find_on_hub(name: str) -> ModelFiles:
    """Return a hub model's files from the hub's cache, and download them if they are not there.

    The result's name ends in the commit that was found. A malformed name, or a model that cannot be
    had, raises an InputError.
    """
    parts = _HUB_NAME.fullmatch(name)
    if parts is None:
        raise InputError(
            f"The embedding model {name!r} is no folder, and no hub name: owner/model."
        )
    # A failed download must not swap the default model for its other network.
    networks = _NETWORKS[:1] if name == DEFAULT_MODEL else _NETWORKS
    for may_download in (False, True):
        locate = partial(_hub_file, parts["repository"], parts["revision"], may_download)
        paths = _locate_tokenizer_and_network(locate, networks)
        if paths is not None:
            tokenizer, network = paths
            commit = tokenizer.parent.name  # the cache has a folder for each
            return ModelFiles(f"{parts['repository']}@{commit}", tokenizer, network)
    raise InputError(
        f"The embedding model {name} is not on this computer, and could not be downloaded. "
        "Check its name, the connection and HF_HUB_OFFLINE; a hub model needs an ONNX file. "
        "To work offline, copy the hub's cache (HF_HOME, or else ~/.cache/huggingface) from a "
        "computer that has it, or name a folder with its files as the embedder."
    )


def _hub_file(repository: str, revision: str | None, may_download: bool, file: str) -> Path | None:
    """Return the path of a hub model's file in the hub's cache, or None if it cannot be had.

    The file is fetched only if `may_download`. An error of this computer, such as a full disk, is
    raised.
    """
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # A download asks the hub for more than the file, even if told to stay local.
    fetch = hf_hub_download if may_download else try_to_load_from_cache
    try:
        path = fetch(repository, file, revision=revision)
    except Exception as error:  # the hub's client has errors of many families
        if getattr(error, "errno", None):  # of this computer, such as a full disk
            raise
        return None
    return Path(path) if isinstance(path, str) else None


def _locate_tokenizer_and_network(
    locate: Callable[[str], Path | None], networks: Sequence[str]
) -> tuple[Path, Path] | None:
    """Return the paths of the tokenizer and of the first of `networks` that exists, as a pair.

    `locate` gives a file's path, or None if it is missing. The result is None if the tokenizer or
    every network is missing.
    """
    tokenizer = locate(_TOKENIZER)
    if tokenizer is None:
        return None
    for file in networks:
        network = locate(file)
        if network is not None:
            return tokenizer, network
    return None
