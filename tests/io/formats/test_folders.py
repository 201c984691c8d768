import gzip

import pytest
from cli_support import tnb
from reading import read_labelled_texts


def test_a_folder_has_a_subfolder_for_each_class(tmp_path):
    files = {
        "ham/a.txt": "café lunch".encode("cp1252"),
        "loose": b"cash",
        "spam/2020/b.md": "cash prize".encode("utf-16"),
        "spam/scan.pdf": b"%PDF-1.7",
        "spam/.DS_Store": b"junk",
        "unlabelled/c.txt": b"lunch",
    }
    root = tmp_path / "mail"
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    (root / "ham/loop").symlink_to(root)
    texts, labels, notes = read_labelled_texts(root)
    assert texts == ["café lunch", "cash", "cash prize", "lunch"]
    assert labels == ["ham", None, "spam", None]
    assert "Left out 3 files" in notes[0]
    outcome = tnb("classify", root, "--method", "nb")
    assert outcome.column("file") == ["ham/a.txt", "loose", "spam/2020/b.md", "unlabelled/c.txt"]
    assert outcome.column("predicted") == ["ham", "spam", "spam", "ham"]
    assert "inside the input folder" in tnb("classify", root, "-o", root / "out.csv").error
    assert "in a subfolder of its own" in tnb("classify", root / "unlabelled").error


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_binary_files_in_a_folder_are_left_out_whatever_the_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(b"M\xfcller")
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"cash"))
    (tmp_path / "c.bin").write_bytes(bytes(range(256)) * 8)
    texts, _, notes = read_labelled_texts(tmp_path, encoding=encoding)
    assert texts == ["Müller"]
    assert "Left out 2 files" in notes[0]
