"""The parts of the few-label classifier. `ensemble` puts them together."""
