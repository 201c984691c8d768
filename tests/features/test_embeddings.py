import numpy as np
import pytest

from tnb import InputError
from tnb.features.embeddings import embed, open_embedder


@pytest.mark.parametrize(
    ("named", "message"),
    [
        (np.ones((3, 4)), r"shape \(3, 4\), and not a row for each of 2 texts"),
        (np.array([[1.0], [np.nan]]), "NaN or infinity, in its row 1"),
        ([["a"], ["b"]], "not a dense array of numbers"),
        (7, "not an object of the class int"),
        ("no such folder", "no folder, and no hub name"),
    ],
)
def test_what_is_no_embedder_is_refused(named, message):
    with pytest.raises(InputError, match=message):
        embed(["a", "b"], open_embedder(named, ["a", "b"]))
