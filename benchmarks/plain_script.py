"""The peer of `tnb classify`: python plain_script.py INPUT OUTPUT."""

import sys

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

input_path, output_path = sys.argv[1:]
data = pd.read_csv(input_path)
features = TfidfVectorizer().fit_transform(data["text"])
is_labelled = data["label"].notna().to_numpy()
model = LinearSVC().fit(features[is_labelled], data["label"][is_labelled])
data["predicted"] = model.predict(features)
data.to_csv(output_path, index=False)
