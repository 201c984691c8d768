"""Spambase, from its table of numbers and its file of names."""

import re
from pathlib import Path

import numpy as np

from tnb.core.errors import InputError
from tnb.study.corpora.corpus import NumericTable


def read_spambase(data: str | Path, names: str | Path) -> NumericTable:
    listing = Path(names).read_text(encoding="latin-1")
    features = re.findall(r"^([^|\s]\S*):\s+continuous\.", listing, re.MULTILINE)
    try:
        table = np.loadtxt(data, delimiter=",", ndmin=2)
    except ValueError as error:
        raise InputError(f"{data} is not a table of numbers: {error}") from None
    if table.shape[1] != len(features) + 1:
        raise InputError(
            f"{data} has {table.shape[1]} columns, but {names} lists {len(features)} and a class."
        )
    ids = np.arange(1, len(table) + 1)
    return NumericTable(table[:, :-1], features, table[:, -1] == 1, ["not spam", "spam"], ids)
