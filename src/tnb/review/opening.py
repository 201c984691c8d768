"""From files that a person names to their review: the one that is stored, or else a new one."""

import os
from itertools import product
from pathlib import Path
from typing import Any

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.core.wording import plural, quoted
from tnb.io.datasets import Source, joined_texts
from tnb.io.labels import class_key
from tnb.io.readers import STANDARD_INPUT, missing_file_error
from tnb.io.table import Table
from tnb.review import store
from tnb.review.arguments import OF_READING
from tnb.review.importing.preview import Preview, column_keys, first_look, preview_of
from tnb.review.review import Review
from tnb.review.settings import starting_classes
from tnb.review.stopping import USUAL_RECALL, check_recall
from tnb.toolkit import inputs, texts
from tnb.toolkit.descriptions import parse_descriptions

SUFFIX = ".tnbreview"
_ANOTHER = " To start another review, name its file with ", Option("review"), "."


class Opening:
    """`options` are those of `Review.create`. With `add`, a stored review takes in new files."""

    def __init__(self, data: list[Path], review: Path | None, add: bool, **options: Any) -> None:
        self.options = {key: value for key, value in options.items() if value not in (None, (), [])}
        if self.options.get("embed") is False:
            del self.options["embed"]
        if "describe" in self.options:
            self.options["describe"] = dict(parse_descriptions(options["describe"]).values())
        self._names_job = "find" in self.options or "classes" in self.options
        if self._names_job:
            starting_classes(self.options.get("find"), self.options.get("classes"), [])
        check_recall(self.options.get("recall", USUAL_RECALL))
        for path in data:
            if str(path) == STANDARD_INPUT or (path.exists() and not _is_lasting(path)):
                raise InputError("A review is resumed from its files, so it cannot read a pipe.")
            if not path.exists():
                raise missing_file_error(path)
        self.files, self._adds = [path for path in data if not _is_review(path)], add
        stored = [*filter(_is_review, data), *filter(None, [review])]
        if len(stored) > 1:
            raise InputError(f"Name one review, and not both {stored[0]} and {stored[1]}.")
        usual = stored or list(map(_usual_path, self.files))
        self.path = next(filter(Path.exists, usual), usual[0])

    @property
    def is_complete(self) -> bool:
        """Whether a review can be made without further questions."""
        return bool(self._source().text) and self._names_job

    def preview(self, reporter: Reporter) -> Preview:
        store.check_new(self.path, self.files)
        source = self._source()
        with inputs.reading(source, reporter):
            table = first_look(source)
        found = preview_of(table, source)
        if table.header_in_doubt and found.keys != found.names:  # perhaps it missed a header
            reporter.pass_on(table.notes)
        return found

    def create(self, reporter: Reporter, **answers: Any) -> Review:
        """What was named at first counts for more than the `answers` to a preview."""
        if self._names_job:
            answers = {key: answers[key] for key in answers.keys() - {"find", "classes"}}
        options = answers | self.options | _listeners(reporter)
        options["unlabeled"] = [*answers.get("unlabeled", ()), *self.options.get("unlabeled", ())]
        return Review.create(self.path, self.files, **options)

    def resume(self, reporter: Reporter) -> Review:
        with reporter.stage(f"Opening {self.path.name}"):
            review = Review.open(self.path, **_listeners(reporter))
        if self._names_job:
            self._check_job(review)
        if self.files:
            self._compare_files(review, reporter)
        for option in self._overruled(review):
            problem = " counts only when a review is made, so it has no effect on this one."
            is_words = option in ("keywords", "describe")
            advice = [" Change them on the page."] if is_words else _ANOTHER
            reporter.say(Option(option), problem, *advice, kind="warning")
        return review

    def _source(self) -> Source:
        return Source(self.files, **{k: v for k, v in self.options.items() if k in OF_READING})

    def _check_job(self, review: Review) -> None:
        find, classes = self.options.get("find"), self.options.get("classes")
        made, asked = review.settings, set(map(class_key, starting_classes(find, classes, [])))
        known = [set(map(class_key, names)) for names in (made.classes, review.classes)]
        if (find is None) != (made.find is None) or asked not in known:
            job = f"finds {made.find!r}" if made.find else f"sorts into {quoted(review.classes)}"
            named = Option("find") if classes is None else Option("classes")
            problem = f"{self.path} exists, and {job}. To resume it, leave out "
            raise InputError(problem, named, ".", *_ANOTHER)

    def _overruled(self, review: Review) -> list[str]:
        made, options = review.settings, self.options
        words = " ".join(text for _, text in (*made.descriptions, *review.descriptions.items()))
        language = texts.word_options(options.get("language"), None, Reporter(None, None))
        holds = {
            "recall": options.get("recall") == made.recall,
            "seed": options.get("seed") == made.seed,
            "language": language["language"] == made.word_options["language"],
            "keywords": str(options.get("keywords")).strip() in words,
            "describe": all(text in words for text in options.get("describe", {}).values()),
            **dict.fromkeys(["embed", "embedder"], made.embedder is not None),
        }
        return [name for name, is_so in holds.items() if name in options and not is_so]

    def _compare_files(self, review: Review, reporter: Reporter) -> None:
        """By their texts, so that a file may be moved or renamed, and a changed one is noticed."""
        with inputs.reading(source := self._source(), reporter):
            table = first_look(source, review.settings.text)
        names = dict.fromkeys(source.text) or review.settings.text
        choices = [_columns_called(table, name) for name in names]
        lacking = {way: review.lacking(joined_texts(table, way)) for way in product(*choices)}
        columns, new = min(lacking.items(), key=lambda pair: len(pair[1]))
        if not new:
            return
        origins = dict.fromkeys(map(table.origin, new))
        files = [file for file in self.files if str(file) in origins] or self.files
        if self._adds:
            given = {k: v for k, v in self.options.items() if k in OF_READING or k == "positive"}
            given["text"] = [column_keys(table)[at] for at in columns]
            review.add(files, **given)
            return
        where = quoted([file.name for file in files])
        problem = f"{self.path} lacks {plural(len(new), 'text')} of {where}"
        advice = ". Pass ", Option("add", True), " to add them."
        if len(new) < len(table):
            reporter.say(problem, *advice, kind="warning")
            return
        made = f", since it was made from other files or columns ({quoted(review.settings.text)})"
        raise InputError(problem, made, *advice, *_ANOTHER)


def _listeners(reporter: Reporter) -> dict[str, Any]:
    return {"progress": reporter.progress, "on_message": reporter.on_message}


def _columns_called(table: Table, name: str) -> list[int]:
    return [at for at, own in enumerate(table.names) if own == name] or [table.find(name)]


def _is_lasting(path: Path) -> bool:
    return path.is_file() or path.is_dir()


def _is_review(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or store.is_review(path)


def _usual_path(first: Path) -> Path:
    """Beside the file, or in the working folder if nothing can be written there."""
    named = first if first.name not in ("", "..") else first.resolve()
    beside = named.parent / f"{named.name if first.is_dir() else named.stem}{SUFFIX}"
    is_writable = beside.parent.stat().st_mode & 0o222 and os.access(beside.parent, os.W_OK)
    return beside if beside.exists() or is_writable else Path(beside.name)
