"""The models that rank a review's rows: one for a search, and one for a sorting."""
