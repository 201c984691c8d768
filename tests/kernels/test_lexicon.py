from hypothesis import given
from hypothesis import strategies as st

from tnb.kernels.lexicon import Lexicon


@given(st.lists(st.lists(st.text("ab ", max_size=60).map(str.encode), max_size=4), max_size=6))
def test_the_lexicon_numbers_words_as_a_dictionary_would(batches):
    lexicon, plain = Lexicon(), {}
    for documents in batches:
        known, words = len(plain), [document.split() for document in documents]
        expected = [plain.setdefault(word, len(plain)) for some in words for word in some]
        numbers, lengths, new = lexicon.number_words(documents)
        assert (numbers.tolist(), lengths.tolist()) == (expected, list(map(len, words)))
        assert new == list(plain)[known:]
