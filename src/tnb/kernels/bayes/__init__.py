"""The compiled loops of multinomial naive Bayes, for several trials at once.

A *trial* is one choice of labelled documents, and all trials share one *pool* of unlabelled ones.
A *code* is the number of a class. A *contrast* is the log-odds of a later class against class 0,
so scores have the shape (trials, classes - 1, documents). The arguments `indptr`, `indices` and
`data` are those of a `SparseRows` of word counts.
"""
