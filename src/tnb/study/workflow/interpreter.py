"""Let Snakemake start Python from any folder."""

import os
import shlex
import sys
from pathlib import Path


def make_interpreter_safe_for_the_shell() -> None:
    """Snakemake puts `sys.executable` in its commands unquoted, so a space there fails every job.

    A bare name found through PATH works whether or not a later Snakemake quotes it.
    """
    if shlex.quote(sys.executable) != sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name
