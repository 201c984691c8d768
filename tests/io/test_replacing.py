import pytest

from tnb import InputError
from tnb.io.replacing import check_replacing


def holds_work(path):
    return f"{path.name} holds work."


def test_a_file_with_work_is_replaced_only_by_force(tmp_path):
    target = tmp_path / "out"
    check_replacing(target, [], force=False, find_loss=holds_work)
    target.touch()
    check_replacing(target, [], force=False, find_loss=holds_work)
    target.write_text("mine")
    with pytest.raises(InputError, match=r"out holds work\. Name another") as refusal:
        check_replacing(target, [], force=False, find_loss=holds_work)
    assert refusal.value.options == ["force"]
    check_replacing(target, [], force=True, find_loss=holds_work)
    check_replacing(target, [], force=False, find_loss=lambda path: None)


def test_an_input_is_not_replaced_under_another_name_even_by_force(tmp_path):
    source = tmp_path / "in"
    source.write_text("rows")
    (tmp_path / "link").hardlink_to(source)
    with pytest.raises(InputError, match="would replace"):
        check_replacing(tmp_path / "link", [source], force=True, find_loss=lambda path: None)
