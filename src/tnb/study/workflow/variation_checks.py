"""Find variations that cannot run, and configs that are better written with one."""

import json
from collections.abc import Iterator, Mapping, Sequence

from tnb.core.errors import InputError
from tnb.study import BASELINE, MAIN_EXPERIMENT
from tnb.study.experiments.design import Cell
from tnb.study.workflow.config import enabled_experiments
from tnb.study.workflow.config_types import VARIATION_KEYS, Config

# The experiments on which the headline numbers and the verdicts on the paper's claims rest.
VARIED_EXPERIMENTS = (MAIN_EXPERIMENT, "shift", "test_size", "weights", "iterations")

_PREPROCESSING_KEYS = ("stemming", "stop_words")


def variation_problems(config: Config) -> Iterator[str]:
    """Yield a sentence for each variation that has a taken name, or labels that cannot be drawn."""
    taken = {BASELINE: "the run without variations"}
    for name, entry in config["variations"].items():
        place = f"variations.{name}"
        # Some file systems do not tell upper from lower case.
        if name.lower() in taken:
            yield f"{place}: that name is taken by {taken[name.lower()]}. Choose another."
        taken[name.lower()] = f"the variation {name}"

        main_experiment = {**config["experiments"].get(MAIN_EXPERIMENT, {}), **entry}
        labels = main_experiment.get("labels", Cell().labels)
        positives = main_experiment.get("train_positives", Cell().train_positives)
        if isinstance(labels, int) and isinstance(positives, int) and positives >= labels:
            yield (
                f"{place}: {positives} train_positives among {labels} labels leave no negative. "
                "Set both keys, as with `train_positives: half`."
            )


def check_baseline(config: Config) -> None:
    """Raise InputError if the config has variations, but no single baseline to set them beside."""
    if not config["variations"]:
        return
    experiment = enabled_experiments(config).get(MAIN_EXPERIMENT)
    if experiment is None or experiment["reuters_target"] != "all":
        raise InputError(f"Variations need the experiment {MAIN_EXPERIMENT} to run on Reuters.")
    for axis in Cell._fields:
        if isinstance(experiment.get(axis), list):
            raise InputError(
                f"Variations need a single baseline, but experiments.{MAIN_EXPERIMENT}.{axis} is a "
                "list. Give it one value."
            )


def advice_on_target(config: Config, target: str) -> list[str]:
    """Return a sentence for a target that runs no variations if the config has any, or nothing."""
    if not config["variations"]:
        return []
    return [
        f"The config's `variations` are run by the default target or `sources`, not by `{target}`."
    ]


def advice_on_refusal(config: Mapping[str, object], problems: Sequence[str]) -> list[str]:
    """Return a pointer to `variations` if an invalid config seems to want one, or else nothing.

    It does if it has a variation's key at the top level or in place of an experiment, or if one of
    its `problems` is with an experiment that sets the stemming or the stop words.
    """
    experiments = config.get("experiments")
    if not isinstance(experiments, Mapping):
        experiments = {}
    misplaced: dict[str, object] = {key: config[key] for key in VARIATION_KEYS if key in config}
    for name, entry in experiments.items():
        places = (f"experiments.{name}:", f"experiments.{name}.")
        if not any(problem.startswith(places) for problem in problems):
            continue
        settings = entry if isinstance(entry, Mapping) else {name: entry}
        misplaced |= {key: settings[key] for key in _PREPROCESSING_KEYS if key in settings}
    return [_pointer(key, value) for key, value in misplaced.items()][:1]


def advice_on_experiments(config: Config, shipped: Config) -> list[str]:
    """Return a sentence for each experiment whose change would be better made by a variation.

    Those are the paper's experiments in which the user sweeps a further axis, which leaves their
    claims unjudged, and any experiment in which the user turns off stemming or stop words.
    """
    advice = []
    for name, experiment in enabled_experiments(config).items():
        if experiment["reuters_target"] != "all":
            continue
        as_shipped: Mapping[str, object] = shipped["experiments"].get(name, {})
        written: Mapping[str, object] = config["experiments"][name]
        for key in VARIATION_KEYS:
            value = written.get(key)
            if value == as_shipped.get(key):
                continue
            values = value if isinstance(value, list) else [value]
            is_a_new_sweep = isinstance(value, list) and not isinstance(as_shipped.get(key), list)
            if is_a_new_sweep and name in VARIED_EXPERIMENTS:
                effect = "is a list, so the claims that rest on that experiment are not judged"
            elif key in _PREPROCESSING_KEYS and False in values:
                effect = "changes that experiment alone"
            else:
                continue
            advice.append(f"experiments.{name}.{key} {effect}. {_pointer(key, value)}")
    return advice


def _pointer(key: str, value: object) -> str:
    """Return a sentence that shows a variation with this value, or with one of a list's."""
    if isinstance(value, list):
        unusual = [item for item in value if item != Cell._field_defaults[key]]
        value = unusual[0] if unusual else Cell._field_defaults[key]
    spelt = json.dumps(value, default=str, ensure_ascii=False)
    return (
        f"To change {key} in all of the paper's experiments, and see the verdicts beside the usual "
        f"ones, write `variations: {{my_change: {{{key}: {spelt}}}}}` instead."
    )
