"""The compiled loops of LDA, QDA and Gaussian naive Bayes. A *code* is the number of a class."""
