"""Refuse a config with unknown keys or impossible values, before any job starts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.validators import extend

from tnb.core.errors import InputError, near_names
from tnb.models.registry import METHODS
from tnb.study.experiments.design import cells, takes_all_classes

_MOST_PROBLEMS = 8
_ONE_TOPIC_KEYS = {"labels", "train_positives", "test_size", "test_share"}
_DRAW_KEYS = {"topics", "labels_per_class", "class_mix", *_ONE_TOPIC_KEYS}
# JSON Schema would let 2.0 through as an integer, and YAML's .nan as a number.
_Validator = extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, value: type(value) is int,
            "number": lambda _, value: type(value) in (int, float) and isfinite(value),
        }
    ),
)


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def command_line_types(options: Mapping[str, Any]) -> dict[str, Any]:
    """The values of `--config` that Snakemake leaves as strings: null, and all within `{...}`."""
    untyped = {key: new for key, new in options.items() if type(new) is dict or new == "null"}
    return dict(_with_types(untyped))


def _with_types(option: Any) -> Any:
    if isinstance(option, dict):
        return {key: _with_types(value) for key, value in option.items()}
    if isinstance(option, list):
        return [_with_types(value) for value in option]
    with suppress(yaml.YAMLError):
        if isinstance(option, str) and isinstance(typed := yaml.safe_load(option), int | float):
            return typed
    return None if option == "null" else option


def validate(config: Mapping[str, Any], schema_path: Path) -> None:
    schema = read_yaml(schema_path)
    for features in ("counts", "numbers"):
        names = [name for name, method in METHODS.items() if method.features == features]
        own = config.get("methods") if features == "counts" else None
        schema["$defs"][f"method_for_{features}"] = {"enum": [*names, *_keys(own)]}
    errors = _Validator(schema).iter_errors(config)
    problems = [text for error in errors for text in _explain(error)] or list(_conflicts(config))
    if problems:
        lines = list(dict.fromkeys(problems))[:_MOST_PROBLEMS]
        raise InputError("\n  ".join(["The config is not valid:", *lines]))


def resolved_grid(config: Mapping[str, Any], name: str) -> dict[str, Any]:
    """An experiment with what it inherits filled in. Its `name` is the one it is reported under."""
    own = config["experiments"][name]
    parent = own.get("extends", name)
    defaults = {"rankings": config["rankings"], "extra_metrics": [], "topics": config["topics"]}
    defaults["reuters_target"] = "all"
    return {**defaults, **config["experiments"][parent], **own, "name": parent}


def _keys(section: Any) -> list[Any]:
    return list(section) if isinstance(section, Mapping) else []


def _explain(error: ValidationError) -> Iterator[str]:
    place = ".".join(map(str, error.absolute_path)) or "top level"
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator == "additionalProperties":
        known = schema["properties"]
        for key in value.keys() - known.keys():
            yield f"{place}: unknown key {key!r}. {near_names(key, known)}"
    elif error.validator == "enum":
        yield f"{place}: {value!r} is unknown. {near_names(value, map(str, schema['enum']))}"
    elif "title" in schema:
        yield f"{place}: {value!r} is not {schema['title']}."
    else:
        yield f"{place}: {error.message}."


def _conflicts(config: Mapping[str, Any]) -> Iterator[str]:
    experiments = config["experiments"]
    reported: dict[tuple[str, str], str] = {}
    for name, own in experiments.items():
        place, parent = f"experiments.{name}", own.get("extends")
        if parent is not None and parent not in experiments:
            yield f"{place}.extends: {parent!r} is unknown. {near_names(parent, experiments)}"
            continue
        if parent is not None and "extends" in experiments[parent]:
            yield f"{place}.extends: {parent!r} itself extends another experiment."
        for key in sorted(_DRAW_KEYS & own.keys()) if parent else ():
            yield f"{place}.{key}: it must share the draws of {parent!r}, so set this there."
        grid = resolved_grid(config, name)
        if grid.get("enabled", True):
            yield from (f"{place}: {problem}" for problem in _grid_conflicts(grid))
            for method in grid["methods"]:
                if (first := reported.setdefault((grid["name"], method), name)) != name:
                    yield f"{place}: {method} is already run by {first}."
    grids = [experiments.get(own.get("extends"), {}) | own for own in experiments.values()]
    if not any(grid.get("enabled", True) and not grid.get("extension") for grid in grids):
        yield "experiments: the report needs at least one enabled that is not an extension."
    for name, corpus in config["corpora"].items():
        for wanted in corpus.get("experiments", []):
            if wanted not in experiments:
                advice = near_names(wanted, experiments)
                yield f"corpora.{name}.experiments: {wanted!r} is unknown. {advice}"
        ways = [key for key in ("split", "test_path", "test_fraction") if key in corpus]
        if len(ways) > 1:
            yield f"corpora.{name}: {' and '.join(ways)} each set the split. Keep one."
    for name in config.get("methods", {}):
        if name in METHODS or name.endswith("_oracle"):
            yield f"methods.{name}: that name is kept for a method of the study. Choose another."
    collections = config.get("reviews", {}).get("collections", {})
    for name in collections.keys() & {*config["corpora"], *config["tables"]}:
        yield f"{name!r} names both a collection and a corpus or table."
    for name in config["corpora"].keys() & config["tables"].keys():
        yield f"{name!r} names both a corpus and a table."


def _conflicts_over_names(grid: Mapping[str, Any]) -> Iterator[str]:
    """With no labels, a method has only the names of the classes to go by."""
    sizes = {cell.labels_per_class for cell in cells(grid).values()}
    readers = [name for name, method in METHODS.items() if method.reads_names]
    if 0 in sizes and (set(grid["methods"]) - set(readers) or grid.get("own_methods")):
        yield f"labels_per_class: 0 is for {', '.join(readers)} only."
    if 0 in sizes and {cell.class_mix for cell in cells(grid).values()} != {"equal"}:
        yield "labels_per_class: 0 takes no class_mix."
    if "minilm_names" in grid["methods"] and None in sizes:
        yield "minilm_names needs labels_per_class."


def _grid_conflicts(grid: Mapping[str, Any]) -> Iterator[str]:
    methods = grid["methods"]
    model_axes = {axis for method in METHODS.values() for axis in method.axes}
    read = {axis for name in methods if name in METHODS for axis in METHODS[name].axes}
    if takes_all_classes(grid):
        for key in (key for key in sorted({*_ONE_TOPIC_KEYS, "extra_metrics"}) if grid.get(key)):
            yield f"{key} is for one topic against the rest, so it cannot go with labels_per_class."
    elif "class_mix" in grid:
        yield "class_mix needs labels_per_class."
    yield from _conflicts_over_names(grid)
    for axis in sorted(model_axes - read):
        if isinstance(grid.get(axis), list):
            yield f"{axis} is varied, but none of {', '.join(methods)} reads it."
    for cell in cells(grid).values():
        labels, positives = cell.labels, cell.train_positives
        if isinstance(labels, int) and isinstance(positives, int) and positives >= labels:
            yield f"{positives} train_positives among {labels} labels leave no negative."
