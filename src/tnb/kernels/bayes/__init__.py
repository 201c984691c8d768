"""Naive Bayes and its transductive loops, for several trials at once."""
