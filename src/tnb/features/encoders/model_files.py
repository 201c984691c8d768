"""Where an embedding model's two files are: in a folder, or in the Hugging Face hub's cache."""

import re
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tnb.core.errors import InputError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
NO_EXTRA = "Embeddings need an extra: pip install 'transductive-bayes[embed]'"
_TOKENIZER = "tokenizer.json"
# In order of preference. Quantised weights take about half the time.
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@([\w.-]+))?", re.ASCII)


class ModelFiles(NamedTuple):
    name: str  # a hub name with its revision, or a whole path: it finds these files again
    tokenizer: Path
    network: Path


def can_embed() -> bool:
    return all(map(find_spec, LIBRARIES))


def find_files(name: str) -> ModelFiles:
    """A hub model is downloaded once, and never asked for again."""
    if not can_embed():
        raise InputError(NO_EXTRA)
    if (folder := Path(name).expanduser().resolve()).is_dir():
        if not (files := _both(lambda file: folder / file if (folder / file).is_file() else None)):
            raise InputError(f"{name} needs {_TOKENIZER}, and model.onnx there or in onnx/.")
        return ModelFiles(str(folder), *files)
    if not (parts := _HUB_NAME.fullmatch(name)):
        raise InputError(
            f"The embedding model {name!r} is no folder, and no hub name: owner/model."
        )
    repository, revision = parts.groups()
    files = _from_hub(repository, revision, True) or _from_hub(repository, revision, False)
    if not files:
        raise InputError(
            f"The embedding model {name} is not on this computer, and could not be downloaded. "
            "Check its name, the connection and HF_HUB_OFFLINE; a hub model needs an ONNX file. "
            "To work offline, copy the hub's cache (HF_HOME, or else ~/.cache/huggingface) from a "
            "computer that has it, or name a folder with its files as the embedder."
        )
    return ModelFiles(f"{repository}@{files[0].parent.name}", *files)


def _from_hub(repository: str, revision: str | None, cached: bool) -> tuple[Path, Path] | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def fetch(file: str) -> Path | None:
        try:
            # A download asks the hub for more than the file, even if told to stay local.
            find = try_to_load_from_cache if cached else hf_hub_download
            return (
                Path(path)
                if type(path := find(repository, file, revision=revision)) is str
                else None
            )
        except Exception as error:  # the hub's client has errors of many families
            if getattr(error, "errno", None):  # of this computer, such as a full disk
                raise
            return None

    # A failed download must not swap the default model for its other network.
    return _both(fetch, _NETWORKS[:1] if f"{repository}@{revision}" == DEFAULT_MODEL else _NETWORKS)


def _both(
    find: Callable[[str], Path | None], networks: Sequence[str] = _NETWORKS
) -> tuple[Path, Path] | None:
    tokenizer = find(_TOKENIZER)
    network = tokenizer and next(filter(None, map(find, networks)), None)
    return (tokenizer, network) if tokenizer and network else None
