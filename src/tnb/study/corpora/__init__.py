"""The corpora and tables of the study: fetched, generated, or named by the config.

A job is run again when a module that it imports changes. So each step of preparing the data has a
module to itself, however short: an edit to the embedding code must not count the words again.
"""
