"""Keep the trials that a job has run, so that another number of trials fits only the new ones.

Snakemake deletes a job's outputs before it runs the job again. So they have hard links in a hidden
folder beside the results. That has a *segment* for each range of trials, which is a folder named
STAMP.START-STOP. The *stamp* is a hash of all else that decides the results. An edit to an output
reaches its link, so each file of a segment has its checksum beside it.
"""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from tnb.core.links import link_or_copy
from tnb.core.source_hash import short_hash
from tnb.study.experiments.parameter_grid import Choices
from tnb.study.experiments.records import JobFiles
from tnb.study.experiments.splicing import DifferentRowsError, Piece, splice
from tnb.study.workflow import libraries
from tnb.study.workflow.archive.files import checksum
from tnb.study.workflow.config_types import MethodConfig
from tnb.study.workflow.own_files import files_in
from tnb.study.workflow.script_types import NamedStrings, Snakemake, TrialParams

if TYPE_CHECKING:
    from snakemake.dag import DAG

# Runs some trials, and writes their files.
Recorder = Callable[[range, JobFiles], None]

# `code_folders` says only where the user's code lies. The parameter `code` has its hash.
_PARAMS_OUTSIDE_THE_STAMP = ("trials", "code_folders")
_SEGMENT_NAME = re.compile(r"(?P<stamp>\w+)\.(?P<start>\d+)-(?P<stop>\d+)")
# What the name of a job's file ends in where `trials_per_job` has divided its trials.
_RANGE_IN_NAME = re.compile(r"\.trials-\d+-\d+$")
_NOTE_SUFFIX = ".last"
_CHECKSUM_SUFFIX = ".sha256"


class _Segment(NamedTuple):
    """The kept files of some consecutive trials."""

    folder: Path
    stamp: str
    trials: range


def job_stamp(params: Mapping[str, object], inputs: Iterable[str]) -> str:
    """Return a hash of all that decides a job's results, apart from which trials it runs.

    That is its parameters, the libraries' versions, and the names and contents of its input files.
    Their folders are left out, so that a study can be moved.
    """
    deciding = {key: value for key, value in params.items() if key not in _PARAMS_OUTSIDE_THE_STAMP}
    files = [Path(file) for path in inputs for file in files_in(path)]
    checksums = [(file.name, checksum(file)) for file in files]
    # Under conda, the parameters have no versions.
    versions = libraries.installed_versions((*libraries.MODELS, *libraries.WORDS))
    return short_hash(repr([deciding, checksums, versions]))


def record_job(
    snakemake: Snakemake[NamedStrings, TrialParams],
    record: Recorder,
    choices: Choices | None = None,
) -> None:
    """Write the outputs of a job of `run_experiment` or `run_splits`, from kept and new trials.

    Of tuning, only its `choices` decide the results. So the stamp has no grid and no scores.
    """
    numbers = snakemake.params.trials
    outputs = JobFiles(**{role: Path(path) for role, path in snakemake.output.items()})
    params = dict(snakemake.params.items())
    grids = params.pop("tuned", None)
    entries = cast(dict[str, MethodConfig], params.get("own_method", {}))
    params["own_method"] = {
        name: {key: value for key, value in entry.items() if key != "tune"}
        for name, entry in entries.items()
    }
    scores = snakemake.input.get("tuning") or ()
    inputs = [path for path in snakemake.input if path not in scores]
    stamp = job_stamp(params | {"choices": choices}, inputs)
    record_trials(record, range(numbers[0], numbers[-1] + 1), outputs, stamp, grids)


def record_trials(
    record: Recorder, trials: range, outputs: JobFiles, stamp: str, grids: object = None
) -> None:
    """Write a job's outputs, calling `record` only for the trials that are not kept.

    A job that is asked for the same trials and tuning `grids` as last time was not started by a
    change in those, but for example by force. It runs them all again.
    """
    folder = _kept_folder(outputs.results)
    folder.mkdir(parents=True, exist_ok=True)
    note = folder / f"{outputs.results.name}{_NOTE_SUFFIX}"
    request = repr((trials, grids))
    is_repeated = note.exists() and note.read_text(encoding="utf-8") == request
    usable = []
    for segment in _segments(folder):
        overlaps = not set(trials).isdisjoint(segment.trials)
        if segment.stamp != stamp or (is_repeated and overlaps):
            shutil.rmtree(segment.folder, ignore_errors=True)  # another job may be at it too
        elif overlaps and _is_intact(segment, outputs):
            usable.append(segment)
    # Should the job fail, its results are missing although the user has not deleted them.
    note.unlink(missing_ok=True)

    # Predictions from before they were switched off would not be those of the new results.
    Path(predictions_file(outputs.results)).unlink(missing_ok=True)
    try:
        _assemble(record, trials, outputs, usable)
    except DifferentRowsError:
        record(trials, outputs)
    if not any(set(trials) <= set(segment.trials) for segment in usable):
        _keep(outputs, _Segment(folder / f"{stamp}.{trials.start}-{trials.stop}", stamp, trials))
    note.write_text(request, encoding="utf-8")


def predictions_file(results: str | Path) -> str:
    """Return the path of the predictions of the job that has this file of results."""
    return f"{str(results).removesuffix('.csv')}.predictions"


def forget_trials_to_redo(dag: "DAG") -> None:
    """Delete the kept trials of the jobs that the user wants computed anew, before any job starts.

    Those jobs are forced, follow a forced job, have an edited script or have lost a result file. A
    job cannot see that for itself if its number of trials has changed too.
    """
    jobs = list(dag.needrun_jobs())
    forced = [job for job in jobs if dag.reason(job).forced]
    follows_force = set(dag.bfs(dag.depending, *forced))
    for job in jobs:
        if "trials" not in job.params.keys() or "results" not in job.output.keys():  # noqa: SIM118
            continue
        results = Path(job.output.results)
        folder = _kept_folder(results)
        written = [results.with_name(note.stem) for note in folder.glob(f"*{_NOTE_SUFFIX}")]
        has_lost_results = not all(path.exists() for path in written)
        if job in follows_force or dag.reason(job).code_changed or has_lost_results:
            shutil.rmtree(folder, ignore_errors=True)


def _kept_folder(results: Path) -> Path:
    """Return the folder of a job's segments, which jobs that differ only in their trials share."""
    return results.parent / ".kept" / _RANGE_IN_NAME.sub("", results.stem)


def _segments(folder: Path) -> list[_Segment]:
    """Return the segments in a folder, with the longest first."""
    segments = []
    for path in folder.iterdir():
        if name := _SEGMENT_NAME.fullmatch(path.name):
            trials = range(int(name["start"]), int(name["stop"]))
            segments.append(_Segment(path, name["stamp"], trials))
    return sorted(segments, key=lambda segment: -len(segment.trials))


def _files_in_segment(folder: Path, outputs: JobFiles) -> JobFiles:
    """Return the paths that a segment in this folder has for each of the job's outputs."""
    return JobFiles(**{role: folder / role for role in outputs.by_role()})


def _is_intact(segment: _Segment, outputs: JobFiles) -> bool:
    """Return whether a segment has a file for each of the job's outputs, just as it was kept."""
    files = _files_in_segment(segment.folder, outputs).by_role().values()
    try:
        return all(
            checksum(file) == file.with_suffix(_CHECKSUM_SUFFIX).read_text(encoding="utf-8")
            for file in files
        )
    except FileNotFoundError:
        return False


def _assemble(record: Recorder, trials: range, outputs: JobFiles, usable: list[_Segment]) -> None:
    """Write the outputs from the kept segments, after running the trials that none of them has."""

    def segment_with(trial: int) -> _Segment | None:
        """Return the longest segment that has the trial, if any."""
        return next((segment for segment in usable if trial in segment.trials), None)

    if not any(map(segment_with, trials)):
        record(trials, outputs)
        return
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=outputs.results.parent) as scratch:
        pieces = []
        for segment, its_trials in groupby(trials, key=segment_with):
            numbers = list(its_trials)
            part = range(numbers[0], numbers[-1] + 1)
            if segment is None:
                files = _files_in_segment(Path(tempfile.mkdtemp(dir=scratch)), outputs)
                record(part, files)
            else:
                files = _files_in_segment(segment.folder, outputs)
            pieces.append(Piece(files, part))
        splice(pieces, outputs)


def _keep(outputs: JobFiles, segment: _Segment) -> None:
    """Link a job's outputs as a new segment, in place of those that it has all the trials of."""
    with outputs.draws.open("rb") as draws:
        draws.readline()
        if not draws.readline():  # all was skipped, which fewer splits need not be
            return
    folder = segment.folder.parent
    # The segment gets its name only when it is whole.
    partial = folder / f".partial-{segment.folder.name}"
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    for role, path in outputs.by_role().items():
        link_or_copy(path, partial / role)
        (partial / role).with_suffix(_CHECKSUM_SUFFIX).write_text(checksum(path), encoding="utf-8")
    for other in _segments(folder):
        if set(other.trials) <= set(segment.trials):
            shutil.rmtree(other.folder, ignore_errors=True)
    partial.rename(segment.folder)
