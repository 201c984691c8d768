"""The loop that counts how often each column's values occur among a split's training rows."""

from tnb.core.arrays import Bools, Floats, Ints
from tnb.kernels.jit import kernel


@kernel
def summarise_training_values(
    indptr: Ints,
    value_ids: Ints,
    column_starts: Ints,
    is_test: Bools,
    counts: Ints,
    ratios: Floats,
    n_distinct: Floats,
) -> None:
    """Set each column's frequency ratio and number of distinct values, over the training rows.

    The ratio is the frequency of the commonest value over that of the next. Each distinct non-zero
    value of a column has an id, and column j's ids start at `column_starts[j]`. `indptr` and
    `value_ids` list the ids in each row. `counts` holds each id's frequency in the whole table,
    and the test rows are taken out of it in place.
    """
    n_training = len(is_test)
    for row in range(len(is_test)):
        if is_test[row]:
            n_training -= 1
            for entry in range(indptr[row], indptr[row + 1]):
                counts[value_ids[entry]] -= 1
    for column in range(len(ratios)):
        n_zeros = n_training
        for value_id in range(column_starts[column], column_starts[column + 1]):
            n_zeros -= counts[value_id]
        top_count = n_zeros
        second_count = 0
        n_values = int(n_zeros > 0)
        for value_id in range(column_starts[column], column_starts[column + 1]):
            count = counts[value_id]
            n_values += count > 0
            if count > top_count:
                second_count = top_count
                top_count = count
            elif count > second_count:
                second_count = count
        ratios[column] = top_count / second_count
        n_distinct[column] = n_values
