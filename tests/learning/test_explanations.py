import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

from tnb.learning.explanations import TextSimilarity, deciding_terms
from tnb.learning.text.collection import Documents


def test_the_deciding_terms_of_a_linear_model_are_its_largest_products():
    weights = np.array([[1, 0], [3, 0], [-2, 0], [0.1, 0], [9, -1]])
    counts = sparse.csr_matrix([[4.0, 1, 1, 1, 0], [0, 0, 0, 0, 0], [1, 0, 0, 0, 1]])
    before = counts.toarray()
    terms = deciding_terms(counts, np.array([0, 0, 1]), lambda rows: rows @ weights)
    assert [row.supporting.tolist() for row in terms] == [[0, 1], [], []]
    assert [row.opposing.tolist() for row in terms] == [[2], [], [4]]
    assert np.array_equal(counts.toarray(), before)


@pytest.mark.parametrize("n_dimensions", [0, 5])
def test_the_nearest_row_is_the_one_by_scikit_learns_cosines(n_dimensions):
    random = np.random.default_rng(0)
    counts = sparse.csr_matrix(random.poisson(1.0, (450, 30)).astype(float))
    vectors = random.normal(size=(450, n_dimensions)).astype(np.float32)
    labelled = random.permutation(450)[:25]
    cosines = cosine_similarity(TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, 4:]))
    if n_dimensions:
        cosines += cosine_similarity(vectors)
    np.fill_diagonal(cosines, 0)
    similarity = TextSimilarity(Documents(counts, vectors, n_function_words=4))
    expected = labelled[cosines[:, labelled].argmax(axis=1)]
    assert similarity.nearest_labelled(np.arange(450), labelled) == expected.tolist()


def test_a_row_that_shares_nothing_has_no_nearest_row():
    similarity = TextSimilarity(Documents.of_words(sparse.csr_matrix([[1.0, 0], [2, 0], [0, 1]])))
    assert similarity.nearest_labelled(np.arange(3), np.array([0])) == [None, 0, None]
    assert similarity.nearest_labelled(np.arange(2), np.arange(0)) == [None, None]
