"""The parts of the few-label classifier. `ensemble` puts them together.

These words recur, here and in `tnb.learning.text`:

pool
    The unlabelled rows.
code
    The number of a class, from 0.
view
    One simple model, which gives each row a score for each class.
held-out score
    A labelled row's score by a model that was fitted without that row.
blend
    The weighted sum of the views' scores, with the estimated share of each class in the pool.
"""
