import pytest
from cli_support import MAIL, as_csv
from reading import MAIL_CSV, MAIL_LABELS, MAIL_TEXTS


def test_without_a_header_the_first_row_is_kept(read):
    texts, labels, notes = read(as_csv(MAIL[1:]), "2", "3")
    assert (texts, labels) == (MAIL_TEXTS, MAIL_LABELS)
    assert notes == ["Read row 1 as data; pass `header=True` if it is not."]


def test_a_first_row_whose_label_occurs_once_is_still_data(read):
    assert read("rare\tone\nusual\ttwo\nusual\tthree\n", "2", "1").labels[0] == "rare"


def test_unlabelled_rows_at_the_top_are_not_titles(read):
    content = "one\t\n\ntwo\ta\nthree\t\nfour\tb\n"
    assert read(content, "1", "2").texts == ["one", "two", "three", "four"]


@pytest.mark.parametrize("above", ["# Exported today\n# By me\n", "My mail,,\n\n"])
def test_titles_above_a_table_without_a_header_are_left_out(read, above):
    assert read(above + as_csv(MAIL[1:]), "2", "3").texts == MAIL_TEXTS


def test_numbers_name_columns_under_a_header_too(read):
    assert read(MAIL_CSV, "2", "3").texts == MAIL_TEXTS
    assert read(MAIL_CSV, "2", "3", header=False).texts == ["text", *MAIL_TEXTS]
    assert read("a,b\nx,y\n", "1", "2", header=True).texts == ["x"]
    assert read("0,1\nx,y\n", "1", "0").texts == ["y"]
