"""The stopping rule of a sorting, which claims nothing until every row is read."""

from tnb.core.errors import InputError
from tnb.core.wording import plural
from tnb.review.stopping.base import Outlook, StoppingRule, Verdict
from tnb.review.storage.store import Store


class EveryRowRule(StoppingRule):
    """Lets a review stop once every distinct row has a label."""

    def verdict(self, store: Store) -> Verdict:
        """Return whether every row is labelled, with a sentence that says how many are."""
        n_read = len(store.state.labels)
        n_rows = len(store.distinct_rows)
        progress = f"You have labelled {n_read:,} of {plural(n_rows, 'row')}"
        if n_read == n_rows:
            return Verdict(can_stop=True, message=f"{progress}.")
        message = f"{progress}, and the classes of the others are only guesses."
        return Verdict(can_stop=False, message=message)

    def required_rows(self, store: Store) -> dict[int, str]:
        """Return no rows, since this rule does not mind in which order they are read."""
        return {}

    def outlook(self, store: Store) -> Outlook:
        """Refuse to forecast a stop, since there is no test to pass."""
        raise InputError("Only a search has a curve and a stop.")

    def methods_lines(self, store: Store) -> list[str]:
        """Return no lines for the methods record, whose counts say how much was read."""
        return []
