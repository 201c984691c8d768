import pytest

from tnb.toolkit.evaluating.holdout import Score
from tnb.toolkit.evaluating.plot import evaluation_figure


@pytest.mark.parametrize("sizes", [[10], [10, 20]])
def test_class_names_stay_text_in_the_figure(tmp_path, sizes):
    title = "#let x = 1 <b> $\\broken{$"
    results = [Score("nb", size, "f1", 5, 0.5, 0.4, 0.6) for size in sizes]
    figure = evaluation_figure(results, title, {"nb": "nb"})
    figure.savefig(tmp_path / "a.png")
    assert figure.get_suptitle() == title
