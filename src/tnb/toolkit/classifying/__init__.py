"""The steps of `tnb.classify`: its options, then reading, training, predicting, choosing rows."""
