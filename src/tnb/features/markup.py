"""HTML to the text that a reader would see."""

import html
import re

_NAME = r"[a-z][\w:.-]*+"
_VALUE = r"""\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++)"""
_STYLE_OR_SCRIPT = r"<(style|script)\b[^<>]*+>[^<]*+</\1>"
_COMMENT_OR_DOCTYPE = r"<![^<>]*+>"
# Attributes need values, or one in quotes among them, so that "p<a and n>3" stays text.
_TAG_WITH_ALL_VALUES = rf"</?{_NAME}(?:\s++{_NAME}{_VALUE})*+\s*+/?>"
_TAG_WITH_A_QUOTED_VALUE = rf"""<{_NAME}(?=[^<>]*=["'])(?:\s++{_NAME}(?:{_VALUE})?)*+\s*+/?>"""
_MARKUP = re.compile(
    f"{_STYLE_OR_SCRIPT}|{_COMMENT_OR_DOCTYPE}|{_TAG_WITH_ALL_VALUES}|{_TAG_WITH_A_QUOTED_VALUE}",
    re.IGNORECASE,
)
# html.unescape alone would also read "&copy" in an address, and fail on a very long number.
_ENTITY = re.compile(r"&#?\w{1,32};")


def without_markup(text: str) -> str:
    """Return a text without its HTML, and with entities such as "&amp;" decoded.

    Each tag, comment, style and script is replaced by a space.
    """
    if "<" in text:
        text = _MARKUP.sub(" ", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text
