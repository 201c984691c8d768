"""Number the words of a text without making a Python object for each occurrence."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Ints
from tnb.kernels.jit import kernel

_SPACE = ord(" ")
_FNV_OFFSET, _FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3


class Lexicon:
    """A hash table of words, numbered in order of first appearance."""

    def __init__(self) -> None:
        self._allocate(1, 1)

    def number(self, documents: list[bytes]) -> tuple[NDArray[np.int32], Ints, list[bytes]]:
        """Each word's number, each document's length, and the words that are new.

        Words are separated by spaces.
        """
        text = np.frombuffer(b" ".join([*documents, b""]), np.uint8)
        ends = np.cumsum([len(document) + 1 for document in documents], dtype=np.int64)
        used = self._starts[self._size]
        words, letters = self._size + len(text) // 2 + 1, used + len(text)
        if 2 * words > len(self._slots) or letters > len(self._spellings):
            known = np.frombuffer(self._spellings[:used].tobytes(), np.uint8)
            self._allocate(words, letters)
            self._insert(known, np.array([used]))
        numbers, lengths = self._insert(text, ends)
        return numbers, lengths, self._spellings[used : self._starts[self._size]].tobytes().split()

    def _allocate(self, words: int, letters: int) -> None:
        self._slots = np.full(2 ** int(2 * words).bit_length(), -1, np.int32)
        self._starts = np.zeros(len(self._slots), np.int64)
        self._spellings = np.empty(2 * letters, np.uint8)
        self._size = 0

    def _insert(self, text: Any, ends: Ints) -> tuple[NDArray[np.int32], Ints]:
        numbers, lengths = np.empty(len(text) // 2, np.int32), np.zeros(len(ends), np.int64)
        table = self._slots, self._starts, self._spellings, self._size
        self._size = _number_words(text, ends, *table, numbers, lengths)
        return numbers[: lengths.sum()], lengths


@kernel
def _number_words(
    text: Any,
    ends: Ints,
    slots: Any,
    starts: Ints,
    spellings: Any,
    size: int,
    numbers: Any,
    lengths: Ints,
) -> int:
    """Every document ends in a space, and so does every stored spelling."""
    one, mask = np.uint64(1), np.uint64(len(slots) - 1)
    position, filled = np.uint64(0), 0
    for document in range(len(ends)):
        while position < np.uint64(ends[document]):
            first, digest = position, np.uint64(_FNV_OFFSET)
            while text[position] != _SPACE:
                digest = (digest ^ text[position]) * np.uint64(_FNV_PRIME)
                position += one
            position += one
            length = position - first
            if length == one:
                continue
            slot = (digest ^ (digest >> np.uint64(32))) & mask
            while slots[slot] >= 0:
                stored, same = np.uint64(starts[slots[slot]]), np.uint64(0)
                while same < length and spellings[stored + same] == text[first + same]:
                    same += one
                if same == length:
                    break
                slot = (slot + one) & mask
            if slots[slot] < 0:
                for offset in range(length):
                    spellings[np.uint64(starts[size]) + offset] = text[first + offset]
                slots[slot] = size
                starts[size + 1] = starts[size] + np.int64(length)
                size += 1
            numbers[filled] = slots[slot]
            filled += 1
            lengths[document] += 1
    return size
