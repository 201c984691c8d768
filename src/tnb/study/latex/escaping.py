"""Turn any text into LaTeX that prints it, with no package and in LaTeX's default fonts."""

import re
import unicodedata
from functools import cache

# Prints a character's code point. A document with the fonts may define it to print the character.
FALLBACK_DEFINITION = r"\providecommand{\tnbchar}[2]{[U+#1]\allowbreak}"

_SYMBOLS = {
    **{sign: "\\" + sign for sign in "&%#_{}"},
    # The text forms of these two need fonts that a small installation has only as bitmaps.
    "$": r"\ensuremath{\$}",
    "£": r"\ensuremath{\mathsterling}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    # The command that ends the row before would take these for its arguments.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    **{"–": "--{}", "—": "---{}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}"},
    **{"…": r"\ldots{}", "¿": "{?`}", "¡": "{!`}", "−": "$-$", "±": r"$\pm$", "×": r"$\times$"},
    **{"ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ı": r"\i{}"},
    **{"ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "⁻": "$^-$"},
    **{raised: f"$^{digit}$" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}
# The commands for combining marks, in the order of the marks.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
# The Greek letters that look like Latin ones have no command.
_GREEK_LOOKALIKES = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_GREEK_NAMES = {"lamda": "lambda", "final sigma": "varsigma"}
# Pairs that the font would join into a dash or a quotation mark.
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)")


@cache
def escape(text: str) -> str:
    r"""Return LaTeX that prints the text on one line.

    A character that the default fonts lack is printed as its code point.

    >>> print(escape("50% of\n[café]"))
    50\% of {[}caf\'{e}{]}
    """
    return _LIGATURE.sub("{}", "".join(map(_escape_character, tidy(text))))


def tidy(text: str) -> str:
    """Return the text with single spaces, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def has_glyph(character: str) -> bool:
    """Return whether the character is printed as itself, and not as its code point."""
    return _command_for(character) is not None


def _escape_character(character: str) -> str:
    """Return LaTeX that prints a character, or else its code point."""
    kept = character if character.isprintable() else ""
    return _command_for(character) or rf"\tnbchar{{{ord(character):04X}}}{{{kept}}}"


@cache
def _command_for(character: str) -> str | None:
    """Return LaTeX that prints a character, or None if the default fonts cannot."""
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if character.isascii():
        return character if character.isprintable() else None
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if "Α" <= letter <= "ω" and letter.isalpha():
        return _greek(letter, marks)
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        loses_its_dot = letter == "i" and marks[0] != "\u0323"
        base = r"\i" if loses_its_dot else letter
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return None


def _greek(letter: str, marks: list[str]) -> str | None:
    """Return a Greek letter as a formula, or None if it has a mark other than the acute accent."""
    name = unicodedata.name(letter).partition(" LETTER ")[2].lower()
    name = _GREEK_NAMES.get(name, name)
    symbol = "\\" + (name.capitalize() if letter.isupper() else name)
    if letter in _GREEK_LOOKALIKES:
        symbol = rf"\mathrm{{{_GREEK_LOOKALIKES[letter]}}}"
    if marks == ["\u0301"]:
        return rf"$\acute{{{symbol}}}$"
    return None if marks else f"${symbol}$"
