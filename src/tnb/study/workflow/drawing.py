"""Which figures a build has. One whose experiment was not run is left out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from tnb.figure_style import save
from tnb.study import AVERAGE
from tnb.study.analysis.published import Published
from tnb.study.analysis.results import NotRunError, read_csv
from tnb.study.analysis.tables import Tables, read_tables
from tnb.study.figures import gaussian, loop, sweeps, ties, topics

Recipes = dict[str, Callable[[], Figure]]


def draw_group(
    group: str, tables: str, splits: Sequence[str], published: Path, seed: int, folder: Path
) -> None:
    found, sources = read_tables(tables), Published.load(published)
    if group == "paper":
        figure_3 = _comparable(found["reuters"], sources.figure_3)
        recipes = {"loop": loop.loop_figure} | _paper(found["reuters"], figure_3)
    elif group == "extensions":
        recipes = _extensions(found, _comparable(found["reuters"], sources.figure_3))
    elif group == "spambase":
        from tnb.study.experiments.lda_example import lda_example

        recipes = {
            "lda_example": lambda: gaussian.lda_example_figure(lda_example(seed)),
            "f1": lambda: gaussian.f1_figure(read_csv(splits[0]), sources.post_f1),
        }
    elif splits:
        recipes = {f"{group}.f1": lambda: gaussian.f1_figure(read_csv(splits[0]))}
    else:
        own = _paper(found[group], None) | _few_labels(found[group], found["differences"])
        recipes = {f"{group}.{name}": recipe for name, recipe in own.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, recipe in recipes.items():
        with suppress(NotRunError):
            save(recipe(), folder / f"{name}.svg")


def _comparable(table: pd.DataFrame, figure_3: pd.DataFrame) -> pd.DataFrame:
    """The published values, less their average unless ours is over the same topics."""
    ours = set(table.loc[table["experiment"] == "topics", "topic"])
    return figure_3 if ours == set(figure_3.index) else figure_3.drop(AVERAGE)


def _average(figure_3: pd.DataFrame | None) -> pd.Series | None:
    return figure_3.loc[AVERAGE] if figure_3 is not None and AVERAGE in figure_3.index else None


def _paper(table: pd.DataFrame, figure_3: pd.DataFrame | None) -> Recipes:
    average = _average(figure_3)

    def sweep(kind: sweeps.Sweep, **where: float) -> Callable[[], Figure]:
        """`where` gives the point of the sweep at which a method repeats Figure 3."""
        points = {} if average is None else {m: (x, average[m]) for m, x in where.items()}
        return lambda: sweeps.sweep_figure(table, kind, points)

    return {
        "figure3": lambda: topics.topics_figure(table, figure_3),
        "figure4a": sweep(sweeps.SHIFT),
        "figure4b": sweep(sweeps.TEST_SIZE, nb=3299, tnb=3299),
        "figure5a": sweep(sweeps.WEIGHTS, nb=0, tnb=0),
        "figure5b": sweep(sweeps.ITERATIONS, nb=0, tnb=1),
        "grid": lambda: sweeps.grid_figure(table),
    }


def _few_labels(table: pd.DataFrame, differences: pd.DataFrame) -> Recipes:
    return {
        "fewlabel": lambda: topics.fewlabel_figure(table, differences, "topics"),
        "learning_curve": lambda: sweeps.sweep_figure(table, sweeps.LEARNING_CURVE),
    }


def _extensions(tables: Tables, figure_3: pd.DataFrame) -> Recipes:
    table, average = tables["reuters"], _average(figure_3)
    differences = tables["differences"][tables["differences"]["corpus"] == "reuters"]
    published_tnb = None if average is None else average["tnb"]
    return _few_labels(table, differences) | {
        "ties": lambda: ties.ties_figure(tables["ties"], table, published_tnb),
        "explanations": lambda: ties.explanations_figure(tables["explanations"]),
        "sensitivity": lambda: topics.sensitivity_figure(table, average),
        "prevalence": lambda: sweeps.prevalence_figure(differences),
        "methods": lambda: topics.methods_figure(table),
        "held_out": lambda: topics.fewlabel_figure(table, differences, "held_out"),
    }
