"""What the registry says about a method. Importing this loads no numerical library."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import signature
from pkgutil import resolve_name
from typing import Any, Literal

# The preparation "log" is log(x + LOG_OFFSET).
LOG_OFFSET = 0.1
_NUMBER_THAT_YAML_MISSES = re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+")


@dataclass(frozen=True, eq=False)
class Method:
    """The study re-runs a method when its `repr` changes, so that leaves out how it is shown."""

    name: str
    label: str = field(repr=False)  # in figures and the report
    estimator: str | None = None  # as "module:Class"; without one, only the study can run it
    parameters: Mapping[str, Any] = field(default_factory=dict)
    features: Literal["counts", "numbers"] = "counts"
    input: Literal["counts", "tfidf", "text", "embeddings"] = "counts"  # the form of documents
    preparation: Literal["log", "nzv"] | None = None  # of the columns
    unlabeled: bool = False  # whether it also learns from the unlabelled rows, marked -1
    fast_path: str | None = None  # the study's module that runs many trials at once
    axes: tuple[str, ...] = ()  # the settings of an experiment that it reads
    reads_names: bool = field(default=False, repr=False)  # of classes, so it needs no labels
    gives_log_odds: bool = False
    every_ranking: bool = False  # whether it is also ranked per token, and as printed
    offered: bool = field(default=True, repr=False)  # by `classify` and `evaluate`
    shown: bool = field(default=True, repr=False)  # in the report's comparisons of all methods
    is_users: bool = field(default=False, repr=False)  # named in a config, and not in the registry
    look: tuple[str, str] = field(default=("black", "o"), repr=False)  # a colour and a marker

    @property
    def is_oracle(self) -> bool:
        """Only these methods are ever handed test labels."""
        return self.name.endswith("_oracle")

    def build(self, **settings: Any) -> Any:
        return _built({"estimator": self.estimator, "parameters": {**self.parameters, **settings}})


def is_estimator_entry(value: Any) -> bool:
    """A parameter can be an estimator too, written in the same way."""
    keys = set(value) if isinstance(value, Mapping) else set()
    return {"estimator"} <= keys <= {"estimator", "parameters"} and type(value["estimator"]) is str


def module_and_name(path: str) -> tuple[str, str]:
    """The two parts of "module.Class" or "module:Class"."""
    return path.rpartition(":" if ":" in path else ".")[::2]


def _built(value: Any) -> Any:
    """A fresh copy, so that no fit can change the parameters of the next."""
    if is_estimator_entry(value):
        make = resolve_name(":".join(module_and_name(value["estimator"])))
        given = {key: _built(part) for key, part in value.get("parameters", {}).items()}
        return make(**{key: _as_its_default(make, key, part) for key, part in given.items()})
    if isinstance(value, Mapping):
        return {key: _built(part) for key, part in value.items()}
    if isinstance(value, str) and _NUMBER_THAT_YAML_MISSES.fullmatch(value):
        return float(value)
    return list(map(_built, value)) if isinstance(value, list) else value


def _as_its_default(make: Any, key: str, value: Any) -> Any:
    """YAML has no tuples, and some parameters take nothing else."""
    parameter = signature(make).parameters.get(key) if isinstance(value, list) else None
    return tuple(value) if parameter and isinstance(parameter.default, tuple) else value
