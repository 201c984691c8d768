"""The learning algorithms, in NumPy and SciPy. They take arrays, and know of no files."""
