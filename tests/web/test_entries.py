import pandas as pd

import tnb
from tnb.web.entries import short_entry_json


def test_a_hit_deep_in_a_text_is_shown_with_what_stands_around_it(tmp_path):
    data = pd.DataFrame({"text": ["before " * 90 + "Needle " + "after " * 90, "other"]})
    review = tnb.Review.create(tmp_path / "r.tnbreview", data, "text", find="x")
    lead, hit, rest = short_entry_json(review, 0, ["needle"])["texts"][0][1]
    assert (set(lead.split()), hit, set(rest.split())) == (
        {"…", "before"},
        "Needle",
        {"after", "…"},
    )
