import json

import pytest
from reading import INPUTS, NAIVE_BAYES


@pytest.mark.parametrize("suffix", [".jsonl", ".json"])
def test_json_numbers_are_written_as_they_were_typed(classify, tmp_path, suffix):
    classify(
        INPUTS / "exact-numbers.jsonl", **NAIVE_BAYES, output=(out := tmp_path / f"out{suffix}")
    )
    text = out.read_text() if suffix == ".json" else f"[{','.join(out.read_text().splitlines())}]"
    rows = json.loads(text, parse_float=str, parse_constant=pytest.fail)
    assert [rows[0][key] for key in ("id", "p", "q")] == [12345678901234567890, "1.10", "1e400"]
    assert rows[1]["p"] == "0.1234567890123456789"
