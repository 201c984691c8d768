"""The work of the commands, as a library: results are objects, and nothing is printed."""
