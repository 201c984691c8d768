"""A reader, and often a writer, for each kind of file."""
