"""Naive Bayes and its transductive loops, for several trials at once.

A *trial* is one choice of labelled documents, and all trials share one *pool* of unlabelled ones.
A *code* is the number of a class. Scores are log-odds against class 0, so they have the shape
(trials, classes - 1, documents) and never saturate. "The paper" is the one that the study
replicates.
"""
