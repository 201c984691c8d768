"""A diagram of the rules that the workflow's default target runs.

A test compares it with the graph that Snakemake gives, so a new rule must be added here.
"""

from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.study.figures.diagrams import BLUE_FILL, Arrow, Box, diagram

_HEIGHT = 1.3
_SEVERAL_JOBS = 3  # sheets

# The rules that run experiments are blue.
RULES = [
    Box("fetch_reuters", x=0.54, y=0.73),
    Box("fetch_spambase", x=0.54, y=0.28),
    Box("compile_kernels", x=1.8, y=1.1, sheets=_SEVERAL_JOBS),
    Box("count_reuters", x=1.8, y=0.73, sheets=_SEVERAL_JOBS),
    Box("count_spambase", x=1.8, y=0.43),
    Box("read_spambase", x=1.8, y=0.13),
    Box("run_experiment", x=3.15, y=0.73, fill=BLUE_FILL, sheets=7),
    Box("run_splits", x=3.15, y=0.13, fill=BLUE_FILL),
    Box("tabulate_results", x=4.35, y=0.43),
    Box("draw_figures", x=5.45, y=0.73, sheets=_SEVERAL_JOBS),
    Box("compile_report", x=5.45, y=0.13),
    Box("publish", x=6.55, y=0.13),
    Box("all", x=6.55, y=0.73),
]
# Each leads to a rule that reads its output. Those that a longer path implies are left out.
DEPENDENCIES = [
    Arrow("fetch_reuters", "count_reuters"),
    Arrow("fetch_spambase", "count_spambase"),
    Arrow("fetch_spambase", "read_spambase"),
    Arrow("compile_kernels", "run_experiment"),
    Arrow("count_reuters", "run_experiment"),
    Arrow("count_spambase", "run_experiment"),
    Arrow("read_spambase", "run_splits"),
    Arrow("run_experiment", "tabulate_results"),
    Arrow("run_splits", "tabulate_results"),
    Arrow("tabulate_results", "draw_figures"),
    Arrow("draw_figures", "compile_report"),
    Arrow("compile_report", "publish"),
    Arrow("publish", "all"),
]


@style()
def rules_figure() -> Figure:
    """Draw the graph of rules from left to right, with a stack for a rule that has several jobs."""
    return diagram({rule.text: rule for rule in RULES}, DEPENDENCIES, _HEIGHT)
