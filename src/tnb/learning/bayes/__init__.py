"""The transductive loops of naive Bayes, for several trials at once."""
