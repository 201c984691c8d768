import pytest
from cli_support import write_csv
from reading import PUBMED, RIS, read_labelled_numbers, read_labelled_texts


@pytest.fixture
def read(tmp_path):
    """A function that saves text or bytes as a file, and reads its texts and labels."""

    def read(content, text="text", label="label", name="mail.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_labelled_texts(path, text=[text], label=label, **options)

    return read


@pytest.fixture
def labels_of(tmp_path):
    """A function that reads these cells as labels, and returns the labels and the notes."""

    def read(labels):
        path = write_csv(tmp_path / "a.csv", [["text", "label"], *(["word", x] for x in labels)])
        result = read_labelled_texts(path, text=["text"], label="label")
        return result.labels, result.notes

    return read


@pytest.fixture
def numbers_of(tmp_path):
    """A function that reads these cells as a column of measurements called x."""

    def read(cells, delimiter=",", **options):
        rows = [["x", "label"], *([cell, "a"] for cell in cells)]
        path = write_csv(tmp_path / "a.csv", rows, delimiter=delimiter)
        return read_labelled_numbers(path, label="label", ignore=[], **options)

    return read


@pytest.fixture
def exports(tmp_path):
    """The paths of a RIS file and a PubMed file."""
    (tmp_path / "a.ris").write_text(RIS)
    (tmp_path / "b.nbib").write_text(PUBMED)
    return tmp_path / "a.ris", tmp_path / "b.nbib"
