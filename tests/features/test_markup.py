import pytest

from tnb.features.markup import without_markup


@pytest.mark.parametrize(
    "text",
    ["p<0.05 and n>3", "if a<b and c>d", "Ann <ann@example.org>", "x?a=1&copy=2", "AT&T; 1 <3"],
)
def test_text_that_only_looks_like_markup_is_kept(text):
    assert without_markup(text) == text


def test_styles_scripts_and_comments_go_with_their_contents():
    page = "<!DOCTYPE html><style>p {color: red}</style><!-- x -->"
    page += "<SCRIPT>go()</SCRIPT><td nowrap id='x'>a &amp; b"
    assert without_markup(page).split() == ["a", "&", "b"]
