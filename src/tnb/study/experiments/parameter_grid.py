"""The values that a method's `tune` lists, and the method with one choice of them.

A *point* has one value for each parameter of a grid. This module is plain Python, so that planning
loads it at once.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from tnb.core.errors import InputError
from tnb.models.method import Method
from tnb.study.experiments.design import Cell

# The values to try, by the name of their parameter.
ParameterGrid = Mapping[str, Sequence[object]]
Point = Mapping[str, object]
# The chosen point, by method and then by setting. In place of one is why none could be chosen.
Choices = Mapping[str, Mapping[str, Point | str]]


def points(grid: ParameterGrid) -> list[Point]:
    """Return every combination of a grid's values. The last parameter changes fastest.

    >>> points({"alpha": [0.1, 1], "rounds": [3]})
    [{'alpha': 0.1, 'rounds': 3}, {'alpha': 1, 'rounds': 3}]
    """
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def point_as_json(point: Point) -> str:
    """Return a point as it is written in tables and messages."""
    return json.dumps(point, ensure_ascii=False, default=str)


def method_at(method: Method, point: Point) -> Method:
    """Return the method with the point's values among its parameters, save those of its axes."""
    parameters = {name: value for name, value in point.items() if name not in method.axes}
    return replace(method, parameters={**method.parameters, **parameters})


def as_tuned(method: Method, cell: Cell, setting: str, choices: Choices) -> tuple[Method, Cell]:
    """Return the method and its axes with the values that were chosen for a setting, if any were.

    A tuned method for which none could be chosen raises `InputError`.
    """
    if method.name not in choices:
        return method, cell
    point = choices[method.name][setting]
    if isinstance(point, str):
        raise InputError(point)
    axes = {name: value for name, value in point.items() if name in method.axes}
    return method_at(method, point), Cell.from_axes(cell._asdict() | axes)
