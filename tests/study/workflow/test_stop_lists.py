"""A user's stop list is read as people save it."""

import pytest

from tnb.core.errors import InputError
from tnb.study.workflow.stop_lists import read_stop_list


def read(tmp_path, content):
    (tmp_path / "list.txt").write_bytes(content)
    return read_stop_list(tmp_path / "list.txt", "The list")


@pytest.mark.parametrize(
    "content",
    [
        "the\nsaid\ncafé\n".encode(),
        "The\r\n\r\n SAID \r\nCafé\r\nthe".encode("utf-8-sig"),
        "the\r\nsaid\r\ncafé\r\n".encode("utf-16"),
        "the\nsaid\ncafé\n".encode("cp1252"),
        "# my list\rthe | article\rsaid # verb\rcafe\N{COMBINING ACUTE ACCENT}\r".encode(),
        '"the", "said", "café", a, 12'.encode(),
    ],
)
def test_every_way_to_save_a_list_gives_its_words(tmp_path, content):
    assert read(tmp_path, content) == ["café", "said", "the"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no words"),
        (b"# nothing yet\n", "has no words"),
        (b"PK\3\4 a document of Word", "is not plain text"),
        (b"{\\rtf1\\ansi the\\par said}", "is not plain text"),
        (b"\xef\xbb\xbfthe\nsa\xffid\n", "line 2 is not valid.*save it as UTF-8"),
    ],
)
def test_what_is_no_list_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=f"The list.*{message}"):
        read(tmp_path, content)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_stop_list(tmp_path, "The list")
