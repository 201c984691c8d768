import sys
import time
from pathlib import Path

from snakemake.utils import min_version, update_config

min_version("9.20")

from tnb.errors import InputError
from tnb.study.workflow.jobs import make_interpreter_safe_for_the_shell, refusals
from tnb.study.workflow.plan import FULL, SOURCES, Plan
from tnb.study.workflow.config import with_types

make_interpreter_safe_for_the_shell()
ROOT = Path(workflow.basedir)


configfile: ROOT / "config/config.yaml"


nested = {key: new for key, new in workflow.config_settings.config.items() if type(new) is dict}
update_config(config, with_types(nested))
try:
    plan = Plan(config, ROOT, workflow.config_settings.configfiles)
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(2)

STARTED = time.time() - 1
OUT = plan.output
LOGS = f"{OUT}/logs"
ENVIRONMENT = str(ROOT / "environment.yml")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/experiments.smk"
include: "workflow/rules/report.smk"


rule all:
    """The whole study. Only the published config replaces reports/."""
    default_target: True
    input:
        f"{OUT}/published.stamp" if plan.is_the_published_study else f"{OUT}/{FULL}/report.pdf",


rule sources:
    """The two sources' own experiments, and a report of those alone."""
    input:
        f"{OUT}/{SOURCES}/report.pdf",


onsuccess:
    print(*new_reports(), sep="\n", file=sys.stderr)


onerror:
    print("", *refusals(Path(LOGS), STARTED), sep="\n", file=sys.stderr)
