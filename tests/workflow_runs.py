"""Run the workflow of a private copy of the checkout, which a test may edit."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import yaml
from paths import ROOT

from tnb.study import FILE_KEYS
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.quoted import QUOTED_FIGURES, QUOTED_TABLES

_PARTS = ["Snakefile", "config", "profiles", "workflow", "src"]
_PARTS += ["LICENSE", "README.md", "pyproject.toml"]


class Project:
    def __init__(self, root):
        self.root, self.directory, self.python = root, root, sys.executable
        root.mkdir(parents=True)
        for part in [*_PARTS, "data/published"]:
            copy = shutil.copytree if (ROOT / part).is_dir() else shutil.copy
            copy(ROOT / part, root / part)
        self.config = read_yaml(ROOT / "config/config.yaml")
        # No test may reach for the official addresses, or for a mirror of the real data.
        self.config["mirrors"], self.config["reviews"]["enabled"] = [], False
        self.config["gains"]["enabled"] = False
        for source in self.config["sources"].values():
            source["urls"] = []
        for corpus in self.config["corpora"].values():
            corpus |= {key: corpus[key]["file"] for key in FILE_KEYS if key in corpus}
        self.environment = os.environ | {"PYTHONPATH": str(root / "src"), "TNB_DATA": ""}

    def add_quoted_files(self):
        for path in (*QUOTED_TABLES, *QUOTED_FIGURES):
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / path, self.root / path)

    def set_published_config(self, **changes):
        (self.root / "config/config.yaml").write_text(yaml.safe_dump(self.config | changes))

    def command(self, *arguments, cores=2):
        return [self.python, "-m", "snakemake", "--cores", str(cores), *arguments]

    def run(self, *arguments, cores=2, succeeds=True):
        command = self.command(*arguments, cores=cores)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        where = {"cwd": self.directory, "env": self.environment}
        done = subprocess.run(command, timeout=600, **where, **options)
        assert (done.returncode == 0) == succeeds, done.stdout[-5000:]
        return done.stdout

    def stale_experiments(self, *arguments):
        """What a run would compute again, or None if it would do nothing at all."""
        plan = self.run("--dry-run", *arguments)
        found = re.findall(r"^    output: data/results/(?:reuters/)?(\w+)", plan, re.MULTILINE)
        return None if "Nothing to be done" in plan else set(found)

    def rules_with_new_params(self, *arguments):
        plan = self.run("--dry-run", *arguments)
        found = re.search(
            r"^    params have changed since last execution:\n(.*)", plan, re.MULTILINE
        )
        return set(re.findall(r"\w+", found[1])) if found else set()

    @contextmanager
    def upgraded(self, library):
        """Put the record of a newer release ahead of the installed one."""
        record = self.root / "src" / f"{library.replace('-', '_')}-9999.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Name: {library}\nVersion: 9999\n")
        try:
            yield
        finally:
            shutil.rmtree(record)

    @contextmanager
    def renamed(self, name):
        before = self.root, self.directory, self.environment
        self.root = self.directory = self.root.rename(self.root.with_name(name))
        self.environment = self.environment | {"PYTHONPATH": str(self.root / "src")}
        try:
            yield
        finally:
            self.root.rename(before[0])
            self.root, self.directory, self.environment = before

    def files(self, folder):
        paths = (path for path in (self.root / folder).rglob("[!.]*") if path.is_file())
        return {str(path.relative_to(self.root / folder)): path.read_bytes() for path in paths}

    @contextmanager
    def edited(self, file, old=None, new="\n# edited\n"):
        path = self.root / file
        before, times = path.read_bytes(), path.stat()
        text = before.decode()
        assert old is None or old in text
        path.write_text(text + new if old is None else text.replace(old, new))
        try:
            yield
        finally:
            path.write_bytes(before)
            os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
