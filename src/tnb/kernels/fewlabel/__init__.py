"""The compiled loops of the few-label classifier."""
