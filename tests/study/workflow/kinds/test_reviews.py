import pytest
from plans import plan

from tnb.core.errors import InputError
from tnb.study import BENCHMARK, FULL
from tnb.study.workflow.kinds.reviews import Reviews


def test_reviews_belong_to_the_benchmark_and_follow_its_corpora():
    whole = plan().kind(Reviews).result_files(BENCHMARK)
    assert "data/reviews/search/screening_wilson.u4.csv" in whole
    assert plan().kind(Reviews).result_files(FULL) == plan(reviews={"enabled": False}).kind(
        Reviews
    ).result_files(BENCHMARK)
    fewer = plan(corpora={"sms_spam": {"enabled": False}}).kind(Reviews).result_files(BENCHMARK)
    assert fewer == [path for path in whole if "sms_spam" not in path] != whole
    with pytest.raises(InputError, match="Did you mean 'sms_spam'"):
        plan(reviews={"count": {"corpora": ["sms_spamm"]}}).check(BENCHMARK)


def test_simulations_that_lack_the_extra_are_not_left_out_in_silence(monkeypatch):
    assert "transductive-bayes[embed]" not in plan().absent_from(BENCHMARK)
    monkeypatch.setattr("tnb.study.workflow.kinds.reviews.can_embed", lambda: False)
    assert "transductive-bayes[embed]" in plan().absent_from(BENCHMARK)
    assert "transductive-bayes[embed]" not in plan().absent_from(FULL)
