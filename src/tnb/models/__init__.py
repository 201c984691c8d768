"""The estimators, which give the algorithms scikit-learn's interface, and the registry of methods.

Pickles and saved models record an estimator's module, name, parameters and fitted attributes, so
none of those may change.
"""
