"""The peer of `tnb classify`: python plain_script.py INPUT OUTPUT."""

import sys

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

data = pd.read_csv(sys.argv[1])
features, known = TfidfVectorizer().fit_transform(data["text"]), data["label"].notna().to_numpy()
data["predicted"] = LinearSVC().fit(features[known], data["label"][known]).predict(features)
data.to_csv(sys.argv[2], index=False)
