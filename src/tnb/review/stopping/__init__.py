"""Stopping rules, which say when enough of a review has been read and what may then be claimed."""

from tnb.review.stopping.base import LEVEL, USUAL_RECALL

__all__ = ["LEVEL", "USUAL_RECALL"]
