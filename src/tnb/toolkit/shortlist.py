"""Short lists of rows to read or to label."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.io.datasets import Dataset
from tnb.toolkit.inputs import check_whole

_CANDIDATES_PER_PLACE = 5


def check_options(positive: Any, **lengths: int | None) -> None:
    for name, length in lengths.items():
        check_whole(name, length, 1)
    if len(asked := [Option(name) for name in lengths if lengths[name]]) > 1:
        raise InputError(asked[0], " and ", asked[1], " make different lists. Pass one of them.")
    if lengths["suspects"] and positive is not None:
        problem = " scores each row's own label, so it does not go with "
        raise InputError(Option("suspects"), problem, Option("positive"), ".")
    if lengths["top"] and positive is None:
        raise InputError(Option("top"), " needs ", Option("positive"), ", the class to search for.")


def best_rows(scores: Floats, codes: Ints, count: int) -> list[int]:
    unlabelled = np.flatnonzero(codes < 0)
    return list(unlabelled[np.argsort(-scores[unlabelled], kind="stable")[:count]])


def uncertain_rows(data: Dataset, margins: Floats, codes: Ints, count: int) -> list[int]:
    """The unlabelled rows with the smallest margins, less those that would teach nothing new.

    A wordless row, or a copy of a listed or labelled one, is left out. A text that shares most of
    its words with a listed one comes only after all other rows of similar doubt.
    """
    seen = {b"", *(_content(data, row) for row in np.flatnonzero(codes >= 0).tolist())}
    candidates: list[int] = []
    for row in best_rows(-margins, codes, len(codes)):
        if len(candidates) == _CANDIDATES_PER_PLACE * count:
            break
        if (content := _content(data, row)) not in seen:
            seen.add(content)
            candidates.append(row)
    if data.texts is None:
        return candidates[:count]
    words = (data.counts[candidates] > 0).astype(np.float64)
    lengths = np.diff(words.indptr)
    is_echo = np.zeros(len(candidates), dtype=np.bool_)
    chosen: list[int] = []
    for index in range(len(candidates)):
        if len(chosen) < count and not is_echo[index]:
            chosen.append(index)
            shared = words @ words[index].toarray().ravel()
            is_echo |= shared > np.maximum(lengths, lengths[index]) / 2
    spare = sorted(set(range(len(candidates))) - set(chosen))[: count - len(chosen)]
    return [candidates[index] for index in sorted(chosen + spare)]


def _content(data: Dataset, row: int) -> Hashable:
    if data.texts is None:
        return bytes(data.X[row].tobytes())
    return bytes(data.counts.indices[slice(*data.counts.indptr[row : row + 2])].tobytes())
