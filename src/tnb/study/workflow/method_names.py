"""Which names a user's method may take, and whose method a name in an experiment means.

A method that the study gains must not break a config that already has one of that name. So the
user's keeps the name, and the shipped experiments list ours with `STUDY_PREFIX`.
"""

from collections.abc import Iterable, Mapping

from tnb.models.registry import METHODS
from tnb.study.workflow.config_types import Config, MethodConfig

STUDY_PREFIX = "study."
# The methods for text that the claims and the benchmark may rely on. A name that is added here
# would be refused in configs that work today.
_RESERVED_FOR_TEXT = {
    *("nb", "tnb", "tnb5", "tnb_pooled", "tnb_errmin", "tnb_errmin_logloss", "em"),
    *("constant", "nb_labels", "self_training", "lsa_logistic"),
    *("svm", "svm_gap", "svm_all_words", "tsvm"),
    *("fewlabel", "fewlabel_text", "fewlabel_embed", "minilm_logistic", "minilm_names"),
}


def is_reserved(name: str) -> bool:
    """Return whether no user's method may have this name."""
    is_for_numbers = name in METHODS and METHODS[name].features == "numbers"
    return name in _RESERVED_FOR_TEXT or is_for_numbers or name.endswith("_oracle")


def tunes_a_rival(entry: MethodConfig) -> bool:
    """Return whether an entry of `methods` only tunes the study's method of its name."""
    return "tune" in entry and entry.keys() <= {"tune", "enabled"}


def users_entries(config: Config) -> dict[str, MethodConfig]:
    """Return the entries of the config's `methods` that are methods of the user's, by name."""
    entries = config.get("methods", {})
    return {name: entry for name, entry in entries.items() if not tunes_a_rival(entry)}


def prefixed_names() -> list[str]:
    """Return, with the prefix, the name of each method of the study that a user's may displace."""
    return [STUDY_PREFIX + name for name in METHODS if not is_reserved(name)]


def study_methods_among(listed: Iterable[str], own: Mapping[str, MethodConfig]) -> list[str]:
    """Return the plain names of the study's methods in an experiment's list, even displaced ones.

    `own` is the config's `users_entries`.
    """
    return [name.removeprefix(STUDY_PREFIX) for name in listed if name not in own]


def methods_to_run(listed: Iterable[str], own: Mapping[str, MethodConfig]) -> list[str]:
    """Return the plain names of the methods in an experiment's list that run, each once.

    A name in `own`, the config's `users_entries`, means the user's method, which runs if it is
    enabled. The study's method of the same name is then left out, so a name has one meaning.
    """
    enabled = {name for name, entry in own.items() if entry.get("enabled", True)}
    names = []
    for name in listed:
        plain_name = name.removeprefix(STUDY_PREFIX)
        runs = name in enabled if name in own else plain_name not in enabled
        if runs:
            names.append(plain_name)
    return list(dict.fromkeys(names))
