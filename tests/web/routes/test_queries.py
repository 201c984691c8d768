import pandas as pd
import pytest
from serving import Served

import tnb

pytestmark = pytest.mark.xdist_group("routes")


def test_half_a_character_and_a_pattern_are_only_text(served, stored):
    stored.note(22, "half \ud83d")
    assert served.get("rows/22").json()["entry"]["note"] == "half \ud83d"
    assert served.get("search", words=".*").json()["total"] == 0
    assert served.get("search", words="link(").json()["entries"][0]["texts"][0][1][1] == "LINK("
    stored.undo()


def test_no_other_column_reaches_the_page(served):
    answers = [served.get("rows/5"), served.post("next", count=2, holding=[]), served.get("search")]
    assert all(answer.ok and "truth" not in answer.text for answer in answers)


def test_the_reasons_hold_the_most_similar_labelled_row_with_its_own_label(tmp_path):
    texts = ["robin nest egg", "trout river fin", "trout river gill", "oak leaf bark"]
    data = pd.DataFrame({"text": texts})
    review = tnb.Review.create(tmp_path / "r.tnbreview", data, "text", find="bird")
    review.label(0, "bird")
    review.label(1, "not bird")
    with Served(tmp_path, "r.tnbreview") as served:
        reasons = served.get("rows/2/reasons").json()["reasons"]
    assert reasons["class_name"] == "bird"
    assert (reasons["nearest"]["row"], reasons["nearest"]["label"]) == (1, "not bird")
