"""LDA, QDA and Gaussian naive Bayes, on one table or on many splits of it.

A *code* is the number of a class, from 0 up.
"""
