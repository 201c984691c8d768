"""Read a user's own stop list."""

import re
import unicodedata
from pathlib import Path

from tnb.core.errors import InputError

# The lists that are passed around have comments after "#", or like Snowball's after "|".
_COMMENT = re.compile(r"[#|].*")
_WORD = re.compile(r"[^\W\d_]{2,}")
# TextEdit and WordPad save this format unless they are told otherwise.
_RICH_TEXT_SIGNATURE = b"{\\rtf"


def read_stop_list(path: Path, source: str) -> list[str]:
    """Return the distinct words of a text file, in lower case and sorted, without its comments.

    A word is a run of two letters or more, as in the documents. A file that is not plain text, or
    has no word, raises InputError, whose message calls it `source`.
    """
    from tnb.io.formats.encodings import is_binary, open_text  # slow to load, and seldom needed

    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None
    if is_binary(content) or content.startswith(_RICH_TEXT_SIGNATURE):
        raise InputError(f"{source} is not plain text. Save it as .txt, with one word a line.")
    file = open_text(path, source, encoding=None)._replace(remedy="save it as UTF-8")
    text = _COMMENT.sub("", "".join(file.lines(newline=None)))
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    if not words:
        raise InputError(f"{source} has no words. To drop none, write `stop_words: false`.")
    return sorted(set(words))
