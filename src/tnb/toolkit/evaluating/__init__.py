"""The parts of `tnb.evaluate`: hiding labels, the findings in words, and their figure."""
