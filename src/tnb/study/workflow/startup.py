"""What the Snakefile does before it plans: assemble the config, and let jobs start Python."""

import os
import shlex
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

import yaml


def make_interpreter_safe_for_the_shell() -> None:
    """Let Snakemake start jobs with a Python whose path has spaces or other special characters.

    Snakemake puts `sys.executable` in its commands unquoted. A bare name that is found through PATH
    works whether or not a later Snakemake quotes it.
    """
    if shlex.quote(sys.executable) != sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name


def parse_command_line_config(options: Mapping[str, object]) -> dict[str, object]:
    """Return those values of `--config` that Snakemake leaves as strings, with their real types.

    They are `null`, and everything within `{...}`.
    """
    return {
        key: _parse_strings(value)
        for key, value in options.items()
        if type(value) is dict or value == "null"
    }


def without_importers_keys(
    handed_on: Mapping[str, object], importers_config: Collection[str], our_keys: Collection[str]
) -> dict[str, object]:
    """Return the config that an importing workflow gave this one, less that workflow's own keys.

    An importer may hand on its whole config. An unknown key that the importer's config lacks was
    meant for this workflow, and stays so that it is refused.
    """
    return {
        key: value
        for key, value in handed_on.items()
        if key in our_keys or key not in importers_config
    }


def only_handed_on(
    command_line: Mapping[str, object],
    handed_on: Mapping[str, object],
    importers_config: Mapping[str, object],
) -> dict[str, object]:
    """Return the values of `--config` that an importing workflow gave this one unchanged."""
    return {
        key: value
        for key, value in command_line.items()
        if key in handed_on and handed_on[key] == importers_config.get(key)
    }


def _parse_strings(value: object) -> object:
    """Return the value with every string in it that spells a number, a flag or null converted."""
    if isinstance(value, dict):
        return {key: _parse_strings(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_parse_strings(part) for part in value]
    if not isinstance(value, str):
        return value
    if value == "null":
        return None
    try:
        parsed = yaml.safe_load(value)
    except yaml.YAMLError:
        return value
    return parsed if isinstance(parsed, bool | int | float) else value
