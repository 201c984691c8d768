"""The waits on the review page in Chromium, beside one step of ASReview's u4 in scikit-learn.

    python benchmarks/page.py --sizes 5000 100000

The documents are those of made_up.py. The browser measures from a key press to the frame after the
next row's, and to the word "Saved". The start is from the command to its first row.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from made_up import write_corpus
from playwright.sync_api import Page, sync_playwright
from review import SORTED_CLASSES, peer_wait

from tnb.study.experiments.reviews.u4 import u4_features

STEPS, LABELS, READING_MILLISECONDS = 60, 500, 500
READY = "body:has(article) .choices button:not([aria-disabled])"
STOPWATCH = """() => {
    const row = () => document.querySelector("article .about")?.textContent;
    const isSaved = () => document.getElementById("said").textContent.startsWith("Saved");
    const frame = () => new Promise(requestAnimationFrame);
    window.waits = [];
    addEventListener("keydown", ({ timeStamp }) => {
        const before = row();
        async function until(holds) {
            do await frame(); while (!holds());
            await frame();
            return performance.now() - timeStamp;
        }
        waits.push(Promise.all([until(() => row() && row() !== before), until(isSaved)]));
    }, true);
}"""


def our_waits(
    page: Page, corpus: Path, job: list[str], keys: list[str]
) -> tuple[float, list[list[float]]]:
    """The start in seconds, and each key's two waits in milliseconds."""
    corpus.with_suffix(".tnbreview").unlink(missing_ok=True)
    command = [sys.executable, "-m", "tnb", "review", str(corpus), "--text", "text", *job]
    begun = time.perf_counter()
    with subprocess.Popen(
        [*command, "--port", "0", "--no-browser"],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout
            page.goto(address := server.stdout.readline().strip())
            page.wait_for_selector("article", timeout=300_000)
            start = time.perf_counter() - begun
            while page.request.get(f"{address}api/state").json()["state"]["is_busy"]:
                page.wait_for_timeout(READING_MILLISECONDS)
            page.reload()  # so that the first rows have the model's guesses too
            page.evaluate(STOPWATCH)
            for step in range(STEPS):
                page.wait_for_selector(READY)
                page.keyboard.press(keys[step % len(keys)])
                page.wait_for_timeout(READING_MILLISECONDS)
            return start, page.evaluate("Promise.all(waits)")
        finally:
            server.terminate()


def compare(page: Page, corpus: Path, size: int) -> None:
    write_corpus(corpus, size, vectors=True)
    data, vectors = pd.read_csv(corpus), np.load(corpus.with_suffix(".npy"))
    is_wanted = data["truth"] == "wanted"
    peer = 1000 * peer_wait(u4_features(data["text"].tolist()), is_wanted[:LABELS].to_numpy())
    data["find"] = np.where(is_wanted, "wanted", "not wanted")
    data["sort"] = vectors[:, :SORTED_CLASSES].argmax(axis=1).astype(str)
    data.loc[LABELS:, ["find", "sort"]] = ""
    data.to_csv(corpus, index=False)
    jobs = {
        "find": (["--find", "wanted"], ["y", "n"]),
        "sort": (["--classes", ",".join(map(str, range(SORTED_CLASSES)))], ["1"]),
    }
    for job, (options, keys) in jobs.items():
        start, waits = our_waits(page, corpus, [*options, "--label", job], keys)
        shown, saved = np.array(waits).T
        times = (f"{ms:,.0f}" for ms in (np.median(shown), shown.max(), np.median(saved)))
        rival = [f"{peer:,.0f}", f"{np.median(shown) / peer:.2f}"] if job == "find" else ["", ""]
        print("|", " | ".join([f"{size:,}", job, f"{start:.0f}", *times, *rival]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 100_000])
    sizes, program = (
        parser.parse_args().sizes,
        os.environ.get("CHROMIUM") or shutil.which("chromium"),
    )
    print(
        "| Rows | Job | Start (s) | Next (ms) | Longest (ms) | Saved (ms) | u4 (ms) | Next / u4 |"
    )
    print("|--:|---|--:|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=program, args=quiet).new_page()
        for size in sizes:
            compare(page, Path(folder, "corpus.csv"), size)


if __name__ == "__main__":
    main()
