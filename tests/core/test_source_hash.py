import pytest

from tnb.core.source_hash import files_hash, hash_with_imports, parse_module, source_hash

SOURCES = {
    "top": "",
    "top.start": (
        "from typing import TYPE_CHECKING\n"
        "from . import relative\n"
        "from top.starred import *\n"
        "from ... import outside_every_package\n"
        "if TYPE_CHECKING:\n"
        "    import top.for_types\n"
        "else:\n"
        "    import top.at_run_time\n"
        "class Late:\n"
        "    def load(self):\n"
        "        try:\n"
        "            pass\n"
        "        except OSError:\n"
        "            from top.nested import name\n"
    ),
    "top.relative": "import top.start, top.broken\n",
    "top.broken": "import top.unused\ndef (\n",
    "top.starred": "",
    "top.for_types": "",
    "top.at_run_time": "",
    "top.nested": "name = 1\n",
    "top.unused": "",
}


def hash_of(sources):
    def find(name):
        return parse_module(name, sources[name].encode(), "top") if name in sources else None

    return hash_with_imports(["top.start"], find)


def test_an_edit_changes_the_hash_if_importing_the_module_can_run_it():
    edited = {name: SOURCES | {name: f"{source}# edited\n"} for name, source in SOURCES.items()}
    unnoticed = {name for name in SOURCES if hash_of(edited[name]) == hash_of(SOURCES)}
    assert unnoticed == {"top.for_types", "top.unused"}


def test_line_endings_change_no_hash():
    on_windows = {name: source.replace("\n", "\r\n") for name, source in SOURCES.items()}
    assert hash_of(on_windows) == hash_of(SOURCES)


def test_files_are_hashed_by_their_contents_and_their_names_within_the_root(tmp_path):
    def hashed(folder, name, text):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
        return files_hash([tmp_path / folder / name], tmp_path / folder)

    first = hashed("first", "a.py", "x")
    assert hashed("moved", "a.py", "x") == first
    assert first not in (hashed("renamed", "b.py", "x"), hashed("edited", "a.py", "y"))


def test_a_module_of_ours_covers_what_it_imports():
    errors = source_hash("tnb.core.errors")
    assert source_hash("tnb.core.errors", "tnb.core.messages") == errors
    assert source_hash("tnb.core.messages") != errors


@pytest.mark.parametrize("name", ["tnb.core.nowhere", "numpy"])
def test_a_name_that_is_no_module_of_ours_is_refused(name):
    with pytest.raises(ModuleNotFoundError, match=name):
        source_hash(name)
