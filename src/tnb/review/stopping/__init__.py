"""Stopping rules, which say when enough of a review has been read and what may then be claimed."""
