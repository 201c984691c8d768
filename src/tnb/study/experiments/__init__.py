"""What is drawn, which methods run on it, and what is measured.

An experiment on text is a grid of *settings* (design.py). Each *trial* of a setting draws some
labelled documents from the training set, and a *pool* of documents from the test set (sampling.py).
Every method learns from that draw and answers for the pool (adapters/). The answers are scored
(measures.py) and written down (records.py), and running.py does these steps in turn, through
setting_groups.py. That also times the methods (stopwatch.py) and may save their answers
(predictions.py).

splits.py holds the experiment on numeric tables, and reviews/ the simulated reviews.
"""
