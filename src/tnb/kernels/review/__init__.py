"""Models and tests that stay sound when a model chose which rows were labelled."""
