"""A pretrained sentence embedding model, run on the CPU by ONNX Runtime."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tnb.core.arrays import Singles
from tnb.core.errors import InputError
from tnb.core.threads import usable_threads
from tnb.features.encoders.model_files import DEFAULT_MODEL, ModelFiles, find_files
from tnb.features.encoders.vector_cache import VectorCache, default_folder
from tnb.features.markup import without_markup
from tnb.features.placeholders import without_placeholders

MOST_TOKENS = 256
_MOST_CHARACTERS = 40 * MOST_TOKENS
_TEXTS_PER_STEP = 128


class PretrainedModel:
    """A text's vector is the mean over its first tokens, at length one. Vectors are cached."""

    def __init__(
        self, name: str = DEFAULT_MODEL, cache: Path | None = None, threads: int | None = None
    ) -> None:
        self._files, self._cache, self._threads = find_files(name), cache, threads
        self.name = self._files.name
        digest = hashlib.sha256(f"mean of {MOST_TOKENS} tokens".encode())
        for path in self._files[1:]:
            with Path(path).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        self.fingerprint = digest.hexdigest()[:32]

    def encode(
        self, texts: Sequence[str], advance: Callable[[int], None] = lambda done: None
    ) -> Singles:
        path = (self._cache or default_folder()) / f"{self.fingerprint}.sqlite"
        vectors = np.zeros((0, 0), np.float32)
        with (
            VectorCache(path) as cache,
            ThreadPoolExecutor(self._threads or usable_threads()) as workers,
        ):
            for start in range(0, len(texts), _TEXTS_PER_STEP):
                step = list(map(_readable, texts[start : start + _TEXTS_PER_STEP]))
                known = cache.read(step)
                if new := [text for text in dict.fromkeys(step) if text not in known]:
                    made = workers.map(_network(self._files, self.fingerprint).vector, new)
                    cache.write(fresh := dict(zip(new, made, strict=True)))
                    known |= fresh
                if not start:
                    vectors = np.empty((len(texts), len(known[step[0]])), np.float32)
                vectors[start : start + len(step)] = [known[text] for text in step]
                advance(len(step))
        return vectors


class _Network:
    def __init__(self, files: ModelFiles) -> None:
        # Else it keeps a device id and reports on its use. It reads this as it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        self.name = files.name
        self.tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.session = onnxruntime.InferenceSession(
            files.network, options, ["CPUExecutionProvider"]
        )
        self.inputs = {given.name for given in self.session.get_inputs()}
        outputs = [given.name for given in self.session.get_outputs()]
        self.output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        self.vector("a trial")

    def vector(self, text: str) -> Singles:
        # One text at a time: a quantised network's answer depends on the rest of its batch.
        ids = np.array([self.tokenizer.encode(text).ids or [0]], np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        given = {name: array for name, array in feed.items() if name in self.inputs}
        vector: Any = np.atleast_2d(self.session.run([self.output], given)[0][0]).mean(axis=0)
        return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)


@lru_cache(maxsize=1)
def _network(files: ModelFiles, fingerprint: str) -> _Network:
    """The fingerprint is part of the key, since a folder's files can be replaced."""
    try:
        return _Network(files)
    except Exception as error:  # both libraries raise plain exceptions
        reason = str(error).partition("\n")[0][-160:]
        raise InputError(
            f"The files in {files.tokenizer.parent} are damaged, or are no text embedding model "
            f"({reason}). Copy them again, or delete the model from the hub's cache."
        ) from None


def _readable(text: str) -> str:
    """The part that the model reads. JSON can spell half a character, which a tokenizer refuses."""
    plain = without_placeholders(without_markup(text)).strip()
    return plain[:_MOST_CHARACTERS].encode(errors="replace").decode()
