"""A review in a few lines, for the methods section of a paper."""

from collections import Counter
from pathlib import Path

from tnb import __version__
from tnb.core.wording import printable
from tnb.review.project import Project
from tnb.review.storage.store import Store
from tnb.toolkit import label_origins

_PHRASE_OF_ORIGIN = {
    label_origins.MODEL: "chosen by the model",
    label_origins.SPREAD: "chosen to cover the collection",
    label_origins.RANDOM: "drawn at random before the model had a start",
    label_origins.SAMPLE: "drawn as a random sample",
    label_origins.PERSON: "picked by the reviewer",
    label_origins.EARLIER_CHOICE: "chosen and labelled in an earlier round",
    label_origins.EARLIER: "labelled before the review",
}


def methods_record(project: Project) -> str:
    """Return a review's counts, software, model, keywords and stopping rule as one text."""
    lines = [
        *_count_lines(project),
        "",
        *_software_and_date_lines(project.store),
        _model_line(project),
        *_keyword_lines(project.store),
        *project.stopping_rule.methods_lines(project.store),
    ]
    return "\n".join(lines) + "\n"


def _count_lines(project: Project) -> list[str]:
    """Return the lines that count the records identified, removed, screened and left unread."""
    status = project.status()
    lines = [f"Records identified: {status.rows + status.duplicates:,}"]
    for file, count in Counter(project.store.rows.source_files).items():
        lines.append(f"  from {_one_line(Path(file).name)}: {count:,}")
    lines.append(f"Duplicates removed before screening: {status.duplicates:,}")
    lines.append(f"Records screened by a person: {status.read:,}")
    labels_by_origin = Counter(label.chosen_by for label in project.store.state.labels.values())
    for origin, phrase in _PHRASE_OF_ORIGIN.items():
        if labels_by_origin[origin]:
            lines.append(f"  {phrase}: {labels_by_origin[origin]:,}")
    for outcome, count in project.task.outcome_counts(status.labelled):
        lines.append(f"Records {_one_line(outcome)}: {count:,}")
    lines.append(f"Records not screened: {status.unread:,}")
    return lines


def _software_and_date_lines(store: Store) -> list[str]:
    """Return two lines: the software's versions with the seed, and the review's dates.

    The versions are the one that created the review and the running one. The dates are those of its
    creation and of its latest decision.
    """
    settings = store.settings
    versions = _from_to(settings.version, __version__)
    dates = _from_to(_date_of(settings.created), _date_of(store.log.decisions[-1].time))
    return [
        f"Software: transductive-bayes {versions}, with seed {settings.seed}.",
        f"Dates: {dates}.",
    ]


def _model_line(project: Project) -> str:
    """Return the line that names the model, the columns that it read, and any embedder."""
    settings = project.store.settings
    columns = _one_line(" and ".join(settings.text))
    model = f"{project.task.model_name} and clusters of the {columns}"
    embedder = settings.embedder_record()
    if embedder is not None:
        model += f", and the embeddings of {_one_line(embedder.name)}"
    return f"Model: {model}, trained again as labels came in."


def _keyword_lines(store: Store) -> list[str]:
    """Return a line for each class's starting words, and one for each later change of them."""
    lines = [
        f"Starting words for {class_name}: {words}"
        for class_name, words in store.settings.descriptions
    ]
    for decision in store.log.standing_decisions():
        if decision.action == "describe":
            class_name, words, _embedding = decision.value
            date = _date_of(decision.time)
            lines.append(f"Words for {class_name}, from {date}: {words or 'none'}")
    return [_one_line(line) for line in lines]


def _from_to(first: str, last: str) -> str:
    """Return "first to last", or only one of the two if they are equal."""
    return first if first == last else f"{first} to {last}"


def _date_of(time: str) -> str:
    """Return the date of a time in ISO 8601."""
    return time.partition("T")[0]


def _one_line(text: str) -> str:
    """Return a text on one line, with single spaces and with control characters escaped."""
    return printable(" ".join(text.split()))
