"""The kinds of experiment: their interface in `base`, a module for each, and their `registry`."""
