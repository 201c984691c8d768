"""What `TextClassifier` adds to the few-label classifier. `ensemble` puts it together.

`tnb.learning.fewlabel` explains the words pool, code, view, held-out score and blend.
"""
