"""Texts to what a model can learn from: counts of words or terms, and embeddings."""
