from itertools import pairwise

import pytest
from reading import MAIL_CSV, read_labelled_texts

from tnb.core.errors import InputError


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("выиграй приз сегодня", "cp1251"),
        ("明日の会議について", "shift_jis"),
    ],
)
def test_another_encoding_is_asked_for_and_not_guessed(read, text, encoding):
    content = ("text,label\n" + f"{text},a\n" * 20).encode(encoding)
    with pytest.raises(InputError, match="`encoding`"):
        read(content)
    assert read(content, encoding=encoding).texts == [text] * 20


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["pää jää häät yö työ", "Ça a été créé à Genève", "£5 “ok” … €3"])
def test_text_thick_with_accents_is_read(read, text, encoding):
    assert read(("text,label\n" + f"{text},a\n" * 50).encode(encoding)).texts == [text] * 50


def test_a_file_marked_as_utf_8_is_never_read_as_another_encoding(read):
    with pytest.raises(InputError, match="is not valid utf-8"):
        read(MAIL_CSV.encode("utf-8-sig") + b"8,caf\xe9,ham\n")


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_near_encoding_gets_a_note_and_can_be_named(read, encoding):
    content = "text,label\nthe café is open all day,a\n".encode(encoding)
    assert "as Windows-1252, not UTF-8; pass `encoding`" in read(content).notes[0]
    assert read(content, encoding=encoding) == (["the café is open all day"], ["a"], [])


def test_a_named_encoding_wins_and_must_fit(read):
    assert read(MAIL_CSV, encoding="cp1252").texts[1] == "lunch, meeting at the cafÃ©"
    assert read(MAIL_CSV.encode("utf-8-sig"), "id", encoding="utf-8").texts[0] == "007"
    with pytest.raises(InputError, match="is not valid utf-8"):
        read(MAIL_CSV.encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_never_taken_for_another_encoding(tmp_path, encoding):
    characters = "ab°±€éßÃ©¿—会😀иש"
    pairs = [first + second for first, second in pairwise(characters)]
    texts = [*characters, *pairs, "a ±1 °b", "café — 5 €", "¿é? 会 😀 и ש"]
    for number, text in enumerate(texts):
        (tmp_path / f"{number:02}.txt").write_text(text, encoding)
    assert read_labelled_texts(tmp_path) == (texts, [None] * len(texts), [])


@pytest.mark.xfail(strict=True, reason="the detector rejects valid Unicode that looks garbled")
@pytest.mark.parametrize("text", ["Ã¿Ã", "ÃÃÃÃÃÃÃÃÃ", "°—é¿ééé¿é"])
def test_valid_utf_8_is_read_however_garbled_it_looks(tmp_path, text):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    assert read_labelled_texts(tmp_path).texts == [text]
