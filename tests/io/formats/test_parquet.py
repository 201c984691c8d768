import datetime
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from cli_support import MAIL, PLAIN, tnb
from reading import (
    NAIVE_BAYES,
    write_workbook,
)


def test_parquet_columns_keep_their_types(tmp_path):
    table = pa.table(
        {
            "small": pa.array([1, None, 3], pa.int8()),
            "when": pa.array([1, 2, 3], pa.timestamp("ns", "UTC")),
            "price": pa.array([Decimal("1.10"), None, Decimal("2")], pa.decimal128(5, 2)),
            "text": ["cash prize", "lunch meeting", "prize"],
            "label": pa.array(["spam", "ham", None]).dictionary_encode(),
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    assert tnb("classify", tmp_path / "a.parquet", *PLAIN, "-o", tmp_path / "b.parquet")[0] == 0
    written = pq.read_table(tmp_path / "b.parquet")
    assert written.select(table.column_names).equals(table)
    assert written["predicted"].to_pylist() == ["spam", "ham", "spam"]


def test_a_column_of_dates_and_numbers_is_text_in_parquet(classify, tmp_path):
    when = ["when", datetime.datetime(2024, 1, 5), *[2023] * 5]
    rows = [[*row, cell] for row, cell in zip(MAIL, when, strict=True)]
    path = write_workbook(tmp_path / "a.xlsx", Data=rows)
    assert "'when' as text" in classify(path, **NAIVE_BAYES, output=tmp_path / "out.parquet").notes
    assert pd.read_parquet(tmp_path / "out.parquet")["when"][1] == "2023"


@pytest.mark.parametrize("short", [{}, {"uncertain": 2}])
def test_the_types_of_pandas_pass_through_parquet(classify, tmp_path, short):
    frame = pd.DataFrame(MAIL[1:], columns=MAIL[0], index=pd.Index([9, 3, 5, 1, 7, 2], name="key"))
    frame["size"] = pd.Categorical(["S", "L"] * 3, ["S", "M", "L"], ordered=True)
    frame["count"] = pd.array([1, None, 2**60, 4, None, 6], "Int64")
    frame["when"] = pd.date_range("2024-01-01", periods=6, tz="Europe/Oslo")
    frame.to_parquet(tmp_path / "a.parquet")
    classify(tmp_path / "a.parquet", **NAIVE_BAYES, **short, output=tmp_path / "out.parquet")
    out = pd.read_parquet(tmp_path / "out.parquet")
    pd.testing.assert_frame_equal(out[frame.columns], frame.loc[out.index])
