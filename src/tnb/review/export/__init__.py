"""A review's results: its tables, its methods record, and writing them to files."""
