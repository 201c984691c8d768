import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from toy_study import CODES, CORPUS, rows_of, run


def test_lsa_is_the_pipeline_that_scikit_learn_would_make():

    X = CORPUS.counts.to_csr()
    steps = TfidfTransformer(sublinear_tf=True), TruncatedSVD(X.shape[1]), Normalizer()
    vectors = make_pipeline(*steps).fit(X[CORPUS.is_test]).transform(X)
    for result, draw in zip(*run(["lsa_logistic"], labels_per_class=4), strict=True):
        train, test = rows_of(draw)
        model = LogisticRegression(C=10).fit(vectors[train], CODES[train])
        assert result["accuracy"] == pytest.approx(model.score(vectors[test], CODES[test]))
