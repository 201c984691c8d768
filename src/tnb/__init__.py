"""Classifiers for a few labelled documents and many unlabelled ones.

The names in __init__.pyi load on first use, so that a job or a help page imports little.
"""

from lazy_loader import attach_stub

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
