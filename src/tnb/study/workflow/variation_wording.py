"""What a variation sets, in the words of the report and of the LaTeX tables."""

from pathlib import Path

from tnb.core.wording import plural
from tnb.study.experiments.design import LIBRARY_STOP_LISTS
from tnb.study.workflow.variation_changes import Variation

_STEMMING_IN_WORDS: dict[str | bool, str] = {
    False: "no stemming",
    True: "Porter's stemmer",
    "porter2": "Porter2 stemmer",
}
_STOP_LISTS_IN_WORDS: dict[str | bool, str] = {
    False: "no stop words dropped",
    True: "the study's stop list",
    **{name: f"the stop list of the package {name}" for name in LIBRARY_STOP_LISTS},
}


def variation_in_words(variation: Variation) -> str:
    """Return what the variation sets, as in "positives among the labels: 2, no stemming"."""
    phrases = []
    entry = variation.entry
    if "labels" in entry:
        phrases.append(f"{entry['labels']} labels (positives among them: {variation.positives})")
    elif "train_positives" in entry:
        phrases.append(f"positives among the labels: {variation.positives}")
    for axis, value in variation.axes.items():
        if axis == "stemming":
            phrases.append(_STEMMING_IN_WORDS[variation.axes["stemming"]])
        elif axis == "stop_words":
            phrases.append(_stop_list_in_words(variation))
        elif axis not in ("labels", "train_positives"):
            phrases.append(f"{axis} {value}")
    return ", ".join(phrases)


def _stop_list_in_words(variation: Variation) -> str:
    """Return which stop list the variation has. A file is told by its name and its size."""
    if variation.stop_file is None:
        return _STOP_LISTS_IN_WORDS[variation.axes["stop_words"]]
    size = plural(len(variation.stop_words), "word")
    return f"the stop list {Path(variation.stop_file).name} ({size})"
