import pandas as pd
import pytest

import tnb

PAPERS = pd.DataFrame(
    {
        "Article Title": ["Owls at night", "Café finches", "Voles", "Owls at night"],
        "Abstract": [
            "They hunt voles.",
            "Seeds and crumbs, 100% (a+b).",
            "[No abstract available]",
            "They hunt voles.",
        ],
        "Authors": [["One", "Two"], "Three", "", ""],
        "Publication_Year": [2001.0, None, 2003.0, None],
        "DOI": ["https://doi.org/10.0000/a<b>", "", "", ""],
        "Link": ["", "javascript:alert(1)", "HTTPS://example.org/x", ""],
        "answer": ["secret"] * 4,
    }
)


@pytest.fixture
def papers(tmp_path):
    return tnb.Review.create(
        tmp_path / "p.tnbreview", PAPERS, ["Article Title", "Abstract"], find="owl"
    )
