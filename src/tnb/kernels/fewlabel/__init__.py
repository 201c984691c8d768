"""The compiled loops of the few-label classifier.

Most work in single precision, where another order of a sum can change a clustering. A *line* is a
cache line of numbers that is handled as one value (see `tnb.kernels.lines`), and a *lane* is one
place in it. Callers pass in all scratch arrays, since a kernel that allocates none compiles faster.
"""
