"""Number the words of a text without making a Python object for each occurrence."""

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Ints
from tnb.kernels.jit import kernel

_Bytes = NDArray[np.uint8]
WordNumbers = NDArray[np.int32]

_SPACE = ord(" ")
_EMPTY_SLOT = -1
# The constants of the 64-bit FNV-1a hash.
_FNV_OFFSET = 0xCBF29CE484222325
_FNV_PRIME = 0x100000001B3


class Lexicon:
    """A growing hash table of words, which are numbered in order of first appearance."""

    def __init__(self) -> None:
        self._start_empty_table(n_words=1, n_bytes=1)

    def number_words(self, documents: list[bytes]) -> tuple[WordNumbers, Ints, list[bytes]]:
        """Replace the words of some documents by their numbers, and learn those that are new.

        Words are separated by spaces. Returns the numbers of all the documents' words in one
        array, the number of words in each document, and the new words in order of their numbers.
        """
        # The last document needs a space after it too.
        text = np.frombuffer(b" ".join([*documents, b""]), np.uint8)
        document_ends = np.cumsum([len(document) + 1 for document in documents], dtype=np.int64)
        self._make_room_for(text)
        n_old_bytes = self._n_bytes_used()
        numbers, lengths = self._insert(text, document_ends)
        new_words = self._spellings[n_old_bytes : self._n_bytes_used()].tobytes().split()
        return numbers, lengths, new_words

    def _n_bytes_used(self) -> int:
        """Return the total length of the stored spellings, each with its space."""
        return int(self._spelling_starts[self._n_words])

    def _make_room_for(self, text: _Bytes) -> None:
        """Enlarge the hash table, unless it would hold the text's words even if all are new.

        Known words keep their numbers.
        """
        n_bytes_used = self._n_bytes_used()
        most_words = self._n_words + _most_words_in(text) + 1
        most_bytes = n_bytes_used + len(text)
        # At most half of the slots may be taken, so that searches stay short.
        if 2 * most_words <= len(self._slots) and most_bytes <= len(self._spellings):
            return
        # The stored spellings are themselves a text, in which the words get the same numbers.
        known_words = np.frombuffer(self._spellings[:n_bytes_used].tobytes(), np.uint8)
        self._start_empty_table(most_words, most_bytes)
        self._insert(known_words, document_ends=np.array([n_bytes_used]))

    def _start_empty_table(self, n_words: int, n_bytes: int) -> None:
        """Forget all words, and allocate twice the room for `n_words` of `n_bytes` in all."""
        n_slots = 2 ** (2 * n_words).bit_length()
        self._slots = np.full(n_slots, _EMPTY_SLOT, np.int32)  # the number of a word
        self._spellings = np.empty(2 * n_bytes, np.uint8)  # the words in order, each with a space
        self._spelling_starts = np.zeros(n_slots, np.int64)  # where each word starts among those
        self._n_words = 0

    def _insert(self, text: _Bytes, document_ends: Ints) -> tuple[WordNumbers, Ints]:
        """Store a text's new words, for which the table must have room.

        Returns the number that each word of the text has in the table, and how many words each
        document has.
        """
        numbers = np.empty(_most_words_in(text), np.int32)
        lengths = np.zeros(len(document_ends), np.int64)
        self._n_words = _number_words(
            text=text,
            document_ends=document_ends,
            slots=self._slots,
            spelling_starts=self._spelling_starts,
            spellings=self._spellings,
            n_words=self._n_words,
            numbers=numbers,
            lengths=lengths,
        )
        return numbers[: lengths.sum()], lengths


def _most_words_in(text: _Bytes) -> int:
    """Return the most words that a text can hold, given that each takes a byte and a space."""
    return len(text) // 2


@kernel
def _number_words(
    text: _Bytes,
    document_ends: Ints,
    slots: WordNumbers,
    spelling_starts: Ints,
    spellings: _Bytes,
    n_words: int,
    numbers: WordNumbers,
    lengths: Ints,
) -> int:
    """Look up or insert each word of a text in a hash table, and return how many the table holds.

    Fills `numbers` with each word's number, and `lengths` with each document's count of words.
    Every document ends in a space, and so does every stored spelling.
    """
    one = np.uint64(1)
    slot_mask = np.uint64(len(slots) - 1)  # the number of slots is a power of two
    position = np.uint64(0)
    n_numbered = 0
    for document in range(len(document_ends)):
        while position < np.uint64(document_ends[document]):
            # Read and hash the next word. Its length includes its space.
            word_start = position
            digest = np.uint64(_FNV_OFFSET)
            while text[position] != _SPACE:
                digest = (digest ^ text[position]) * np.uint64(_FNV_PRIME)
                position += one
            position += one
            length = position - word_start
            if length == one:
                continue

            # Probe one slot after another, until the word or an empty slot turns up.
            slot = (digest ^ (digest >> np.uint64(32))) & slot_mask
            while slots[slot] >= 0:
                stored_start = np.uint64(spelling_starts[slots[slot]])
                n_equal = np.uint64(0)
                while (
                    n_equal < length
                    and spellings[stored_start + n_equal] == text[word_start + n_equal]
                ):
                    n_equal += one
                if n_equal == length:
                    break
                slot = (slot + one) & slot_mask

            is_new = slots[slot] < 0
            if is_new:
                new_start = spelling_starts[n_words]
                for offset in range(length):
                    spellings[np.uint64(new_start) + offset] = text[word_start + offset]
                slots[slot] = n_words
                spelling_starts[n_words + 1] = new_start + np.int64(length)
                n_words += 1
            numbers[n_numbered] = slots[slot]
            n_numbered += 1
            lengths[document] += 1
    return n_words
