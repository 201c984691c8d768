"""Read a file as the commands and the config do, into plain values."""

from typing import NamedTuple

import numpy as np

from tnb.io.datasets import Source, read_dataset
from tnb.io.labels import read_labels


class Texts(NamedTuple):
    texts: list
    labels: list
    notes: list


class Numbers(NamedTuple):
    values: np.ndarray
    features: list
    labels: list
    notes: list


def read_labelled_texts(path, **options):
    data = read_dataset(Source(path, **options))
    return Texts(data.texts, _label_names(data), data.table.notes)


def read_labelled_numbers(path, **options):
    data = read_dataset(Source(path, **options))
    features = [data.table.names[column] for column in data.columns]
    return Numbers(data.X, features, _label_names(data), data.table.notes)


def _label_names(data):
    labels = read_labels(data.table, data.label_column)
    return [[*labels.classes, None][code] for code in labels.codes]
