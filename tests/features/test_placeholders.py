import re

from tnb.features.placeholders import without_placeholders


def test_a_placeholder_is_dropped_only_as_a_whole_line():
    text = "Bees\n[No abstract available]\nN/A\nAbstract not available.\nno abstract art\nNa"
    assert re.findall(".+", without_placeholders(text)) == ["Bees", "no abstract art", "Na"]
