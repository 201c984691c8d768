"""A review in a few lines, for the methods section of a paper."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import ROUND_DOWN, Context
from pathlib import Path

from tnb import __version__
from tnb.core.wording import plural, printable
from tnb.review.decisions import Log
from tnb.review.settings import Settings
from tnb.review.status import Status, percent
from tnb.review.stopping import LEVEL
from tnb.toolkit import label_origins as ways

_WAYS = {
    ways.MODEL: "chosen by the model",
    ways.SPREAD: "chosen to cover the collection",
    ways.RANDOM: "drawn at random before the model had a start",
    ways.SAMPLE: "drawn as a random sample",
    ways.PERSON: "picked by the reviewer",
    ways.EARLIER_CHOICE: "chosen and labelled in an earlier round",
    ways.EARLIER: "labelled before the review",
}


def methods_record(settings: Settings, log: Log, status: Status, files: Iterable[str]) -> str:
    how = Counter(decision.chosen_by for decision in log.state.labels.values())
    end = log.decisions[-1].time if log.decisions else settings.created
    versions = " to ".join(dict.fromkeys([settings.version, __version__]))
    lines = [
        f"Records identified: {status.rows + status.duplicates:,}",
        *(f"  from {_line(Path(file).name)}: {n:,}" for file, n in Counter(files).items()),
        f"Duplicates removed before screening: {status.duplicates:,}",
        f"Records screened by a person: {status.read:,}",
        *(f"  {words}: {how[way]:,}" for way, words in _WAYS.items() if how[way]),
        *_outcomes(status),
        f"Records not screened: {status.unread:,}",
        "",
        f"Software: transductive-bayes {versions}, with seed {settings.seed}.",
        f"Dates: {' to '.join(dict.fromkeys([settings.created[:10], end[:10]]))}.",
        f"Model: {_model(settings)}.",
        *(_line(f"Starting words for {name}: {text}") for name, text in settings.descriptions),
        *_later_words(log),
        *_stopping(settings, log, status),
    ]
    return "\n".join(lines) + "\n"


def _line(text: str) -> str:
    return printable(" ".join(text.split()))


def _later_words(log: Log) -> Iterator[str]:
    for number, made in enumerate(log.decisions):
        if made.action == "describe" and number not in log.undone:
            name, words, _ = made.value
            yield _line(f"Words for {name}, from {made.time[:10]}: {words or 'none'}")


def _outcomes(status: Status) -> list[str]:
    if status.found is None:
        return [f"Records labelled {_line(name)}: {n:,}" for name, n in status.labelled.items()]
    excluded = status.read - status.found
    return [f"Records excluded: {excluded:,}", f"Records included: {status.found:,}"]


def _model(settings: Settings) -> str:
    kind = "a linear SVM on words, word pairs" if settings.find else "ridge regression on words"
    vectors = f", and the embeddings of {_line(settings.embedder[0])}" if settings.embedder else ""
    columns = _line(" and ".join(settings.text))
    return f"{kind} and clusters of the {columns}{vectors}, trained again as labels came in"


def _stopping(settings: Settings, log: Log, status: Status) -> list[str]:
    if settings.find is None:
        return []
    rule = (
        "Stopping rule: the hypergeometric test of Callaghan and Müller-Hansen (2020, Systematic "
        f"Reviews 9:273), for a recall of {percent(settings.recall)} at {percent(1 - LEVEL)} "
        "confidence, with a further condition until the model ranks better than chance."
    )
    # Rounded down, so that a probability that passes does not look like the level itself.
    probability = float(Context(2, ROUND_DOWN).create_decimal(str(status.p_value)))
    outcome = f"The rule was {'met' if status.can_stop else 'not met'} (p = {probability:g})."
    if not status.unread:
        outcome = "It was not needed, since every record was screened."
    restarts = sum(made.action == "add rows" and made.value > 0 for made in log.decisions) - 1
    again = f" The test began anew after {plural(restarts, 'addition')} of records."
    return [rule + again * bool(restarts), outcome]
