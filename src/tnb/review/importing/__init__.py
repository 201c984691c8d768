"""Bringing a collection into a review: its rows, earlier labels and duplicates."""
