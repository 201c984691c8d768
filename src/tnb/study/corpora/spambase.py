"""Read Spambase, from its table of numbers and its file of names."""

import re
from pathlib import Path

import numpy as np

from tnb.core.errors import InputError
from tnb.study.corpora.corpus import NumericTable

# A line such as "word_freq_make: continuous.". Lines that start with | are comments.
_FEATURE_LINE = re.compile(r"^([^|\s]\S*):\s+continuous\.", re.MULTILINE)


def read_spambase(data: str | Path, names: str | Path) -> NumericTable:
    """Read the files spambase.data and spambase.names as a table whose positive class is spam.

    `InputError` is raised unless the data are numbers, with a column for each name and one more for
    the class.
    """
    features = _FEATURE_LINE.findall(Path(names).read_text(encoding="latin-1"))
    try:
        numbers = np.loadtxt(data, delimiter=",", ndmin=2)
    except ValueError as error:
        raise InputError(f"{data} is not a table of numbers: {error}") from None
    n_rows, n_columns = numbers.shape
    if n_columns != len(features) + 1:
        raise InputError(
            f"{data} has {n_columns} columns, but {names} lists {len(features)} and a class."
        )
    return NumericTable(
        values=numbers[:, :-1],
        features=features,
        positive=numbers[:, -1] == 1,
        classes=["not spam", "spam"],
        ids=np.arange(1, n_rows + 1),
    )
