"""HTML to the text that a reader would see."""

import html
import re

_NAME, _VALUE = r"[a-z][\w:.-]*+", r"""\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++)"""
_MARKUP = re.compile(
    r"<(style|script)\b[^<>]*+>[^<]*+</\1>|<![^<>]*+>"
    # Attributes need values, or one in quotes among them, so that "p<a and n>3" stays text.
    rf"|</?{_NAME}(?:\s++{_NAME}{_VALUE})*+\s*+/?>"
    rf"""|<{_NAME}(?=[^<>]*=["'])(?:\s++{_NAME}(?:{_VALUE})?)*+\s*+/?>""",
    re.IGNORECASE,
)
# html.unescape alone would also read "&copy" in an address, and fail on a very long number.
_ENTITY = re.compile(r"&#?\w{1,32};")


def without_markup(text: str) -> str:
    if "<" in text:
        text = _MARKUP.sub(" ", text)
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text
