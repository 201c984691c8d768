"""The corpora and tables of the study: fetched, generated, or named by the config."""
