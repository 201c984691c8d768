"""Read a config, and fill in what its experiments inherit."""

from pathlib import Path
from typing import Any

import yaml

from tnb.study.workflow.config_types import Config, ResolvedExperiment

# The loader that is written in C is many times faster, but not every install has it.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path) -> Any:  # noqa: ANN401
    """Return the contents of a YAML file, as plain dictionaries, lists and values."""
    return yaml.load(path.read_bytes(), Loader=_LOADER)


def read_shipped_config(root: Path) -> Config:
    """Return the config of the published study, over which every other config is laid."""
    return read_yaml(root / "config/config.yaml")


def resolve_experiment(config: Config, name: str) -> ResolvedExperiment:
    """Return an experiment's entry, laid over the entry that it extends and over the defaults.

    Its `name` is the one that it is reported under: that of the experiment it extends, if any.
    """
    entry = config["experiments"][name]
    reported_name = entry.get("extends", name)
    return {
        "rankings": config["rankings"],
        "extra_metrics": [],
        "topics": config["topics"],
        "reuters_target": "all",
        **config["experiments"][reported_name],
        **entry,
        "name": reported_name,
    }


def enabled_experiments(config: Config) -> dict[str, ResolvedExperiment]:
    """Return the experiments that are switched on, resolved, by their names in the config."""
    resolved = {name: resolve_experiment(config, name) for name in config["experiments"]}
    return {name: entry for name, entry in resolved.items() if entry.get("enabled", True)}


def reuters_topics(config: Config) -> list[str]:
    """Return every Reuters topic that an experiment names or inherits, enabled or not."""
    topics: list[str] = []
    for name in config["experiments"]:
        topics += resolve_experiment(config, name)["topics"]
    return list(dict.fromkeys(topics))
