"""LDA, QDA and Gaussian naive Bayes, on one table or on many splits of it."""
