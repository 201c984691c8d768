"""The stopping rule of a search: the hypergeometric test, applied to a stored review."""

from decimal import ROUND_DOWN, Context
from functools import cache

import numpy as np

from tnb.core.wording import plural
from tnb.review.stopping.base import LEVEL, Outlook, StoppingRule, Verdict, as_percentage
from tnb.review.stopping.hypergeometric import ReadingOrder, fewest_more_rows, weigh_evidence
from tnb.review.storage.store import Store
from tnb.toolkit.label_origins import MODEL, RANDOM, SAMPLE, SPREAD

_CHOSEN_BY_THE_REVIEW = (MODEL, SPREAD, RANDOM, SAMPLE)
_NEVER_OFFERED = (-1, 0)  # in place of an offer's number and a rank in it
_P_VALUE_DIGITS = 2


class HypergeometricRule(StoppingRule):
    """Lets a search stop once a test shows that it has found `recall` of the relevant rows."""

    def __init__(self, relevant_class: str, recall: float) -> None:
        self._relevant_class = relevant_class
        self._recall = recall

    def verdict(self, store: Store) -> Verdict:
        """Return whether the test passes and no skipped row is waiting, with the p-value."""
        p_value, passes = self._run_test(store)
        return Verdict(
            can_stop=passes and not store.state.skipped,
            message=self._advice(store, passes),
            p_value=p_value,
        )

    def required_rows(self, store: Store) -> dict[int, str]:
        """Return a dict from each skipped row to how it was chosen if the test passes, else {}."""
        if not store.state.skipped:
            return {}
        _, passes = self._run_test(store)
        return store.state.skipped_rows() if passes else {}

    def outlook(self, store: Store) -> Outlook:
        """Return when each relevant row was found, and how soon the test could pass."""
        labels = store.state.labels.values()
        found_at = [
            n_read for n_read, label in enumerate(labels, 1) if label.value == self._relevant_class
        ]
        fewest_more = fewest_more_rows(self._reading_order(store), self._recall)
        return Outlook(found_at=found_at, fewest_more=fewest_more)

    def methods_lines(self, store: Store) -> list[str]:
        """Return two lines for the methods record: the test with its source, and its outcome."""
        rule = (
            "Stopping rule: the hypergeometric test of Callaghan and Müller-Hansen (2020, "
            f"Systematic Reviews 9:273), for a recall of {as_percentage(self._recall)} at "
            f"{as_percentage(1 - LEVEL)} confidence, with a further condition until the model "
            "ranks better than chance."
        )
        decisions = store.log.decisions
        n_imports = sum(entry.action == "add rows" and entry.value > 0 for entry in decisions)
        n_additions = n_imports - 1  # the first import began the review
        if n_additions:
            rule += f" The test began anew after {plural(n_additions, 'addition')} of records."
        return [rule, self._outcome_sentence(store)]

    def _outcome_sentence(self, store: Store) -> str:
        """Return the sentence of the methods record that says whether the rule was met."""
        if len(store.state.labels) == len(store.distinct_rows):
            return "It was not needed, since every record was screened."
        verdict = self.verdict(store)
        # Rounded down, so that a probability that passes does not look like the level itself.
        rounded = Context(_P_VALUE_DIGITS, ROUND_DOWN).create_decimal(str(verdict.p_value))
        outcome = "met" if verdict.can_stop else "not met"
        return f"The rule was {outcome} (p = {float(rounded):g})."

    def _advice(self, store: Store, passes: bool) -> str:
        """Return the sentence that tells the reader whether to go on, and what they may claim."""
        state = store.state
        target = "all" if self._recall == 1 else f"at least {as_percentage(self._recall)}"
        goal = f"{target} of the relevant rows"
        n_found = len(state.rows_labelled_as(self._relevant_class))
        if len(state.labels) == len(store.distinct_rows):
            return f"You have read every row, and found {plural(n_found, 'relevant row')}."
        if not passes:
            return f"Keep reading: you cannot yet claim to have found {goal}."
        if state.skipped:
            skipped = plural(len(state.skipped), "row")
            return f"Decide the {skipped} that you skipped before you stop."
        claim = f"you have found {goal}" if n_found else "no row is relevant"
        return f"You may stop: by a test at {as_percentage(1 - LEVEL)} confidence, {claim}."

    def _run_test(self, store: Store) -> tuple[float, bool]:
        """Return the test's p-value and whether it passes, without regard to skipped rows."""
        order = self._reading_order(store)
        evidence = weigh_evidence(order, self._recall, np.array([len(order.is_relevant)]))
        return float(evidence.p_value[0]), bool(evidence.can_stop[0])

    def _reading_order(self, store: Store) -> ReadingOrder:
        """Return which labelled rows are relevant and which are draws, in the order for the test.

        A draw is a row that the review chose, with no undecided row before it in its latest offer.
        Draws are ordered as they were offered. Any other row counts from when it was first
        labelled.
        """
        state = store.state
        offers = store.offer_log.offers
        latest_offer_of = store.offer_log.latest_offer_of

        @cache
        def first_undecided_rank(offer_number: int) -> int:
            """Return how many of an offer's rows come before the first without a label or skip."""
            rows = offers[offer_number].rows
            for rank, row in enumerate(rows):
                if row not in state.labels and row not in state.skipped:
                    return rank
            return len(rows)

        # Each entry starts with its key for sorting: a time in decisions, an offer and a rank.
        entries: list[tuple[int, float, int, bool, bool]] = []
        for row, label in state.labels.items():
            offer_number, rank = latest_offer_of.get(row, _NEVER_OFFERED)
            is_relevant = label.value == self._relevant_class
            was_chosen = label.chosen_by in _CHOSEN_BY_THE_REVIEW
            is_drawn = was_chosen and (rank == 0 or rank < first_undecided_rank(offer_number))
            if is_drawn:
                offered_at = offers[offer_number].decisions_before
                entries.append((offered_at, offer_number, rank, is_relevant, is_drawn))
            else:
                entries.append((state.first_labelled_at[row], np.inf, rank, is_relevant, is_drawn))
        times, _, _, relevant, drawn = np.array(sorted(entries), float).reshape(-1, 5).T
        return ReadingOrder(
            is_relevant=relevant > 0,
            is_drawn=drawn > 0,
            n_rows=len(store.distinct_rows),
            n_before_addition=int(np.count_nonzero(times <= state.rows_added_at)),
        )
