"""A review's file: SQLite, the log of decisions, and migrations from older formats."""
