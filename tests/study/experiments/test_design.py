from tnb.study.experiments.design import DEFAULT_SETTING, Axes, Cell, cells


def test_the_type_of_a_grid_has_every_axis_of_a_cell():
    assert tuple(Axes.__annotations__) == Cell._fields


def test_lists_are_crossed_and_named_and_single_values_are_fixed():
    grid = {"name": "x", "methods": ["nb"], "stemming": [False], "rounds": [1, 5], "labels": 40}
    assert cells(grid) == {
        "rounds=1;stemming=false": Cell(labels=40, stemming=False, rounds=1),
        "rounds=5;stemming=false": Cell(labels=40, stemming=False, rounds=5),
    }
    assert cells({"labels": 40}) == {DEFAULT_SETTING: Cell(labels=40)}
