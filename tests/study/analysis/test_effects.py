import pytest
from toy_results import FIGURE_3, results_of

from tnb.study.analysis.effects import reuters_effects_table


def test_an_effect_across_settings_is_a_difference_of_gains():
    values = {
        ("topics", "default", "nb"): (0.5, 0.5),
        ("label_mix", "train_positives=8", "nb"): (0.5, 0.5),
        ("label_mix", "train_positives=8", "tnb"): (0.4, 0.4),
        ("label_mix", "train_positives=natural", "nb"): (0.3, 0.3),
        ("label_mix", "train_positives=natural", "tnb"): (0.35, 0.35),
    }
    effects = reuters_effects_table(results_of(values), FIGURE_3)
    assert set(effects["effect"]) == {"labels at the topic's share"}
    assert effects["mean"].tolist() == pytest.approx([0.15, 0.15], abs=0.002)
