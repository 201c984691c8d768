"""SetFit beside TextClassifier, on the same encoder and the benchmark's draws.

SetFit needs PyTorch, so run this once in an environment that has it, and once in ours:

    export OMP_NUM_THREADS=1
    python benchmarks/fine_tuning.py setfit >> benchmarks/fine_tuning.csv
    ./run python benchmarks/fine_tuning.py ours >> benchmarks/fine_tuning.csv

Both read what `snakemake data/build-benchmark/draws` exports. A time runs from the texts to the
predictions, with the model's loading and all embedding, and without imports or compiling.
"""

import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

DRAWS = Path("data/build-benchmark/draws")
# Labels a class, and draws. One draw of Banking77 takes SetFit some twenty minutes.
TASKS = {"benchmark_banking77": (5, 1), "benchmark_cr": (20, 5)}


def setfit(train: list[str], codes: list[int], test: list[str], scratch: str) -> Any:
    """One epoch over 20 pairs of each kind for each example. Its default is every pair."""
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    model = SetFitModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    how = TrainingArguments(scratch, num_iterations=20, save_strategy="no", report_to="none")
    Trainer(model, how, Dataset.from_dict({"text": train, "label": codes})).train()
    return model.predict(test, as_numpy=True)


def ours(train: list[str], codes: list[int], test: list[str], scratch: str) -> Any:
    from tnb import TextClassifier
    from tnb.features.encoders.pretrained import PretrainedModel

    model = TextClassifier(PretrainedModel(cache=Path(scratch)))
    return model.fit(train + test, codes + [-1] * len(test)).transduction_[len(train) :]


def measure(method: Any, rows: pd.DataFrame, train: pd.DataFrame) -> str:
    test = rows[rows["part"] == "test"]
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        start = time.process_time()
        given = train["text"].tolist(), train["code"].tolist(), test["text"].tolist()
        accuracy = np.mean(method(*given, scratch) == test["code"].to_numpy())
        return f"{accuracy:.4f},{time.process_time() - start:.1f}"


def main(name: str, *corpora: str) -> None:
    method = {"setfit": setfit, "ours": ours}[name]
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        method(["a cat", "cats", "a van", "vans"], [0, 0, 1, 1], ["a cat or a van"] * 60, scratch)
    for corpus in corpora or TASKS:
        size, trials = TASKS[corpus]
        rows = pd.read_csv(DRAWS / f"{corpus}.documents.csv", index_col="id", keep_default_na=False)
        rows["code"] = pd.factorize(rows["label"], sort=True)[0]
        draws = pd.read_csv(DRAWS / f"{corpus}.draws.csv").drop_duplicates(["setting", "trial"])
        draws = draws[draws["setting"] == f"class_mix=equal;labels_per_class={size}"]
        for draw in draws[draws["trial"] < trials].itertuples():
            train = rows.loc[list(map(int, draw.train_ids.split()))]
            print(f"{corpus},{size},{draw.trial},{name},{measure(method, rows, train)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
