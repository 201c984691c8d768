"""Replaying a search through labelled rows, to see how much reading it would have saved."""
