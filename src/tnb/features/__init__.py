"""Text to what a model can learn from."""
