"""Everything that the report may print, as plain data. The Typst source holds no result."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tnb import __version__
from tnb.learning.bayes.error_minimizing import MAX_FLIPS
from tnb.learning.fewlabel.ensemble import PARTS
from tnb.models.registry import METHODS
from tnb.study import AVERAGE
from tnb.study.analysis.claims import PAPER, POST
from tnb.study.analysis.evidence import LEAST_TRIALS
from tnb.study.analysis.results import Published, Tables
from tnb.study.analysis.reviews import search_means
from tnb.study.analysis.standings import OURS, commonest_class_accuracy, standings
from tnb.study.analysis.verdicts import SMALLEST_EFFECT
from tnb.study.experiments.design import DEFAULT_SETTING, Cell, parse_setting
from tnb.study.figures.names import MEASURE_TITLES, in_words
from tnb.study.workflow.own_files import files_in

_MEAN_COLUMNS = {"experiment", "trials", "method"}


def gather_facts(
    tables: Tables, published: Published, details: Mapping[str, Any]
) -> dict[str, Any]:
    """`details` describes the run: its seed, grids, data files and packages."""
    means = [t for name, t in tables.items() if set(t) >= _MEAN_COLUMNS and name != "differences"]
    figure_3 = published.figure_3.reset_index()
    summary, posted = tables.get("spambase_summary"), published.post_summary
    return {
        **{key: value for key, value in details.items() if key != "files"},
        "version": __version__,
        "grids": {name: Cell()._asdict() | grid for name, grid in details["grids"].items()},
        "checksums": dict(_checksums(details["files"])),
        "means": _by_experiment(pd.concat(means)) if means else {},
        "commonest_class": {
            corpus: commonest_class_accuracy(tables["corpora"], corpus)
            for corpus in (case["corpus"] for case in details["comparisons"])
        },
        "standings": _standings(tables["differences"], details),
        "differences": _by_experiment(tables["differences"]),
        "tables": {
            name: _records(_with_points(table) if name == "skipped" else table)
            for name, table in tables.items()
            if not set(table) >= _MEAN_COLUMNS
        },
        "published": {
            "figure_3": _records(figure_3),
            "f1": _records(published.post_f1),
            "rainbow": _records(published.rainbow),
        },
        "summary_matches": None if summary is None else matching_cells(summary, posted),
        "quantities": {claim.id: [claim.quantity, claim.region.name] for claim in (*PAPER, *POST)},
        "labels": {name: method.label for name, method in METHODS.items()},
        "shown": [name for name, method in METHODS.items() if method.shown],
        "least_trials": LEAST_TRIALS,
        "departures": _departures(details["grids"].get("topics", {})),
        "smallest_effect": SMALLEST_EFFECT,
        "parts": PARTS,
        "lsa": METHODS["lsa_logistic"].parameters,
        "measure_titles": MEASURE_TITLES,
        "logistic": METHODS["minilm_logistic"].parameters,
        "search_means": search_means(tables["searches"], details) if "searches" in tables else [],
        "ours": OURS,
        "max_flips": MAX_FLIPS,
    }


def matching_cells(ours: pd.DataFrame, posted: pd.DataFrame) -> dict[str, int]:
    """How many cells of the post's summary table equal ours, at the precision it prints."""
    theirs = posted.set_index("feature")
    aligned = ours.set_index("feature").reindex(theirs.index)
    decimals = np.array([4 if name in ("mean", "sd") else 3 for name in theirs])
    equal = (aligned - theirs).abs() <= 0.5 * 10.0**-decimals + 1e-9
    return {"equal": int(equal.to_numpy().sum()), "of": theirs.size}


def _standings(differences: pd.DataFrame, details: Mapping[str, Any]) -> dict[str, Any]:
    """Of the config's methods and of the project's own, by "corpus/experiment"."""
    nested: dict[str, Any] = {
        f"{c['corpus']}/{c['experiment']}": [] for c in details["comparisons"]
    }
    for method in [*details["own_methods"], *OURS] if nested else []:
        for row in standings(differences, method):
            nested.get(f"{row['corpus']}/{row['experiment']}", []).append(row)
    return nested


def _departures(grid: Mapping[str, Any]) -> list[str]:
    """Where the main experiment differs from the paper's protocol."""
    paper = Cell()._asdict()
    return [
        f"{axis}: {json.dumps(grid[axis])}"
        for axis in paper
        if grid.get(axis, paper[axis]) != paper[axis]
    ]


def _by_experiment(table: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """Rows by "corpus/experiment", then by topic, so that Typst searches short lists."""
    by_topic = (table["setting"] == DEFAULT_SETTING) | (table["experiment"] == "label_mix")
    rows = _with_points(table[by_topic | (table["topic"] == AVERAGE)])
    nested: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(list))
    for row in _records(rows):
        nested[f"{row['corpus']}/{row['experiment']}"][row["topic"]].append(row)
    return nested


def _with_points(table: pd.DataFrame) -> pd.DataFrame:
    points = list(map(parse_setting, table["setting"]))
    return table.assign(point=points, words=list(map(in_words, points)))


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return list(json.loads(table.to_json(orient="records", double_precision=15)))


def _checksums(data_sets: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    for name, paths in data_sets.items():
        files = [file for path in paths for file in files_in(path)]
        if len(files) == 2:
            # The post's two files are known by their names. Two corpora may each have a train.csv.
            owner = "" if name == "spambase" else f"{name}, "
            names = [Path(file).name for file in files]
            names = names if len(set(names)) == 2 else ["file 1", "file 2"]
            yield from ((owner + n, _checksum([f])) for n, f in zip(names, files, strict=True))
        else:
            yield name if len(files) == 1 else f"{name}, {len(files)} files", _checksum(files)


def _checksum(files: Sequence[str]) -> str:
    """The SHA-256 of the files joined in order."""
    digest = hashlib.sha256()
    for file in files:
        with Path(file).open("rb") as stream:
            while block := stream.read(2**20):
                digest.update(block)
    return digest.hexdigest()
