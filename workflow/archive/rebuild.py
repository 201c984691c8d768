"""Rebuild this archive's tables with its own code, and compare them with the archived ones."""

import argparse
import json
import os
import subprocess
import sys
import venv
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

ARCHIVE = Path(__file__).resolve().parent
REQUIREMENTS = ARCHIVE / "requirements.txt"
ARCHIVED_TABLES = ARCHIVE / "results/tables"
ENVIRONMENT = ARCHIVE / ".venv"
# As `tnb compare` allows, since another processor may round differently.
TOLERANCE = 0.002


def main() -> None:
    """Check the packages and the data, run the workflow, and compare the tables."""
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Further arguments go to Snakemake.", allow_abbrev=False
    )
    parser.add_argument(
        "--no-install", action="store_true", help="use the installed packages, whatever they are"
    )
    options, for_snakemake = parser.parse_known_args()
    run = json.loads((ARCHIVE / "rebuild.json").read_text(encoding="utf-8"))

    differing = differing_packages(run["unwanted_packages"])
    if differing and not options.no_install:
        restart_with_pinned_packages(run["python"])
    if differing:
        print(f"These packages differ from the archived run's: {', '.join(differing)}.", flush=True)
    use_archived_code()
    from tnb.core.errors import InputError
    from tnb.study.workflow.archive.checking import data_problems

    problems = list(data_problems(ARCHIVE, run["data"]))
    if problems:
        sys.exit("\n".join(problems))
    config = ARCHIVE / run["config_file"]
    reproduce = [sys.executable, "-m", "tnb", "reproduce", ".", run["tables_folder"]]
    command = [*reproduce, *for_snakemake, "--configfile", config.name]
    if subprocess.call(command, cwd=config.parent):
        sys.exit("The workflow failed, so no tables were compared.")
    try:
        report_comparison(config.parent / run["tables_folder"])
    except InputError as error:
        sys.exit(str(error))


def differing_packages(unwanted: list[str]) -> list[str]:
    """Return the packages that are not installed as pinned, and the unwanted ones that are."""
    lines = REQUIREMENTS.read_text(encoding="utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    wanted = pins | dict.fromkeys(unwanted)
    return [name for name in wanted if installed_version(name) != wanted[name]]


def installed_version(package: str) -> "str | None":
    """Return a package's version without any local part, or None if it is not installed."""
    try:
        return version(package).partition("+")[0]
    except PackageNotFoundError:
        return None


def restart_with_pinned_packages(archived_python: str) -> None:
    """Install the pinned packages into the archive's own environment, and run this script there."""
    python = str(ENVIRONMENT / "bin/python")
    finished = ENVIRONMENT / "installed"
    if not finished.exists():
        print(f"Installing the pinned packages into {ENVIRONMENT}", flush=True)
        venv.create(ENVIRONMENT, clear=True, symlinks=True, with_pip=True)
        install = [python, "-m", "pip", "install", "--quiet", "--no-deps", "-r", str(REQUIREMENTS)]
        if subprocess.call(install):
            sys.exit(
                f"The install failed (see above). The archived run used Python {archived_python}. "
                "Use that version, or add --no-install to use the packages that you have."
            )
        finished.touch()
    os.execv(python, [python, __file__, "--no-install", *sys.argv[1:]])


def use_archived_code() -> None:
    """Make this process and the jobs import the archive's tnb, and find this Python by its name."""
    source = str(ARCHIVE / "software/src")
    sys.path.insert(0, source)
    for variable, folder in {
        "PYTHONPATH": source,
        "PATH": str(Path(sys.executable).parent),
    }.items():
        os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))


def report_comparison(rebuilt: Path) -> None:
    """Say how well the rebuilt tables match the archived ones, and exit with 1 if they do not."""
    from tnb.study.analysis.comparison import compare_tables, read_folder_tables

    new = read_folder_tables(rebuilt)
    archived = read_folder_tables(ARCHIVED_TABLES)
    for tolerance, how_well in ((0, "exactly"), (TOLERANCE, f"to within {TOLERANCE}")):
        comparison = compare_tables(new, archived, tolerance)
        if not comparison.differences:
            print(f"The {comparison.compared} rebuilt tables match the archived ones {how_well}.")
            print(f"They are in {rebuilt}")
            return
    sys.exit("\n".join([*comparison.differences, f"The tables in {rebuilt} do not match."]))


if __name__ == "__main__":
    main()
