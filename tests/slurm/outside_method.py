from sklearn.linear_model import RidgeClassifier


class Ridge(RidgeClassifier):
    """A class that a node can find only through the config file's folder."""
