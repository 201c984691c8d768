"""A pretrained sentence embedding model, run on the CPU by ONNX Runtime."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np

from tnb.core.arrays import Singles
from tnb.core.errors import InputError
from tnb.core.threads import usable_threads
from tnb.features.encoders.model_files import DEFAULT_MODEL, ModelFiles, find_model_files
from tnb.features.encoders.vector_cache import VectorCache, default_folder
from tnb.features.markup import without_markup
from tnb.features.placeholders import without_placeholders

MOST_TOKENS = 256
_MOST_CHARACTERS = 40 * MOST_TOKENS
_TEXTS_PER_STEP = 128
_FINGERPRINT_DIGITS = 32
_MOST_REASON_CHARACTERS = 160
_LOG_ONLY_FATAL_ERRORS = 4


class PretrainedModel:
    """An embedder that runs a pretrained network, and keeps each text's vector in a cache.

    A text's vector is the mean over its first tokens, at length one.

    Parameters
    ----------
    name : str, default DEFAULT_MODEL
        A folder with the model's files, or a hub name: owner/model, or owner/model@revision.
    cache : Path or None, default None
        The folder in which vectors are kept. None means the user's cache folder.
    threads : int or None, default None
        How many texts are embedded at once. None means one for each usable core.

    Attributes
    ----------
    name : str
        The whole path, or the hub name with its commit, which finds the same files again.
    fingerprint : str
        A hash of the files, and of how a vector is made with them.
    """

    def __init__(
        self, name: str = DEFAULT_MODEL, cache: Path | None = None, threads: int | None = None
    ) -> None:
        self._files = find_model_files(name)
        self._cache_folder = cache
        self._threads = threads
        self.name = self._files.name
        self.fingerprint = _fingerprint(self._files)

    def encode(
        self, texts: Sequence[str], advance: Callable[[int], None] = lambda n_texts: None
    ) -> Singles:
        """Return the texts' vectors at length one, of shape (texts, dimensions).

        Only the first MOST_TOKENS tokens of a text count, without markup or placeholders. Vectors
        are read from the cache on disk, and new ones are added to it. After each batch, `advance`
        is called with the number of texts in it.
        """
        cache_file = (self._cache_folder or default_folder()) / f"{self.fingerprint}.sqlite"
        vectors = np.zeros((0, 0), np.float32)
        with (
            VectorCache(cache_file) as cache,
            ThreadPoolExecutor(self._threads or usable_threads()) as workers,
        ):
            for start in range(0, len(texts), _TEXTS_PER_STEP):
                step = self._encode_step(texts[start : start + _TEXTS_PER_STEP], cache, workers)
                if start == 0:  # only a vector tells how many dimensions there are
                    vectors = np.empty((len(texts), len(step[0])), np.float32)
                vectors[start : start + len(step)] = step
                advance(len(step))
        return vectors

    def _encode_step(
        self, texts: Sequence[str], cache: VectorCache, workers: ThreadPoolExecutor
    ) -> list[Singles]:
        """Return a vector for each text: from the cache, or else computed and stored there."""
        plain_texts = [_part_to_embed(text) for text in texts]
        vector_of_text = cache.read(plain_texts)
        new_texts = [text for text in dict.fromkeys(plain_texts) if text not in vector_of_text]
        if new_texts:
            network = _load_network(self._files, self.fingerprint)
            new_vectors = dict(zip(new_texts, workers.map(network.embed, new_texts), strict=True))
            cache.write(new_vectors)
            vector_of_text |= new_vectors
        return [vector_of_text[text] for text in plain_texts]


class _Network:
    """A tokenizer and an ONNX network in memory, which several threads may use at once."""

    def __init__(self, files: ModelFiles) -> None:
        # Else ONNX Runtime keeps a device id and reports on its use. It reads this on import.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _LOG_ONLY_FATAL_ERRORS
        self._session = onnxruntime.InferenceSession(
            files.network, options, ["CPUExecutionProvider"]
        )
        self._input_names = {node.name for node in self._session.get_inputs()}
        outputs = [node.name for node in self._session.get_outputs()]
        self._output_name = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        self.embed("a trial")  # a network of another kind is to fail while it is being loaded

    def embed(self, text: str) -> Singles:
        """Return one text's vector: the mean of the network's output over tokens, at length one."""
        # One text at a time: a quantised network's answer depends on the rest of its batch.
        token_ids = np.array([self._tokenizer.encode(text).ids or [0]], np.int64)
        possible_inputs = {
            "input_ids": token_ids,
            "attention_mask": np.ones_like(token_ids),
            "token_type_ids": np.zeros_like(token_ids),
        }
        inputs = {name: ids for name, ids in possible_inputs.items() if name in self._input_names}
        (batch_output,) = self._session.run([self._output_name], inputs)
        token_vectors = np.atleast_2d(batch_output[0])  # one row, if the network pools them itself
        vector = token_vectors.mean(axis=0)
        return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)


@lru_cache(maxsize=1)
def _load_network(files: ModelFiles, fingerprint: str) -> _Network:
    """Return a model's tokenizer and network in memory, and raise an InputError if damaged.

    The last model to be loaded is reused if the fingerprint is the same too, since a folder's
    files can be replaced.
    """
    try:
        return _Network(files)
    except Exception as error:  # both libraries raise plain exceptions
        first_line = str(error).partition("\n")[0]
        reason = first_line[-_MOST_REASON_CHARACTERS:]
        raise InputError(
            f"The files in {files.tokenizer.parent} are damaged, or are no text embedding model "
            f"({reason}). Copy them again, or delete the model from the hub's cache."
        ) from None


def _fingerprint(files: ModelFiles) -> str:
    """Return a hash of a model's files and of the way of pooling. Saved models store it."""
    digest = hashlib.sha256(f"mean of {MOST_TOKENS} tokens".encode())
    for path in (files.tokenizer, files.network):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:_FINGERPRINT_DIGITS]


def _part_to_embed(text: str) -> str:
    """Return the part of a text that the model reads: its start, without markup or placeholders."""
    plain = without_placeholders(without_markup(text)).strip()
    # JSON can spell half a character, which a tokenizer refuses.
    return plain[:_MOST_CHARACTERS].encode(errors="replace").decode()
