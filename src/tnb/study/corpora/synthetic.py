"""Made-up data in the formats of Reuters-21578 and Spambase, for the demo and the tests."""

import gzip
import io
import tarfile
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from tnb.core.atomic import atomic_path

_STORIES = 900
_TOPIC_WORDS = 25
_ROWS, _DENSE_COLUMNS, _SPARSE_COLUMNS = 600, 4, 8


def write_sources(
    folder: Path, sources: Mapping[str, Any], topics: Sequence[str], seed: int
) -> dict[str, Any]:
    """Write a file for each of the real ones, and return `sources` with their checksums."""
    random = np.random.default_rng(seed)
    names = list(sources["reuters21578"]["files"])
    stories = _stories(random, topics)
    head = '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n'
    sgml = {
        name: (head + "".join(stories[index :: len(names)])).encode("latin-1")
        for index, name in enumerate(names)
    }
    tarball, spambase = {"reuters21578.tar.gz": _tarball(sgml)}, _spambase(random)
    for name, content in (tarball | spambase).items():
        with atomic_path(folder / name) as scratch:
            scratch.write_bytes(content)
    return {
        "reuters21578": {"files": _sums(sgml), "archives": _sums(tarball), "urls": []},
        "spambase": {"files": _sums(spambase), "urls": []},
    }


def _stories(random: np.random.Generator, topics: Sequence[str]) -> list[str]:
    syllables = ["".join(pair) for pair in product("bdfgklmnprtvz", "aiou")]
    roots = ["".join(pair) + "k" for pair in product(syllables, repeat=2)]
    words = np.array([root + ending for root in roots[::3] for ending in ("", "s")] + ["the"])
    background = random.permutation(1 / np.arange(10, len(words) + 10))
    background[-1] = background.max() * 3
    own_words = random.choice(len(words), (len(topics), _TOPIC_WORDS))
    shares = np.maximum(0.35 / np.arange(1, len(topics) + 1), 0.1)
    stories = []
    for number in range(1, _STORIES + 1):
        present = np.flatnonzero(random.random(len(topics)) < shares)
        rates = background / background.sum()
        rates[own_words[present].ravel()] += 0.2 / _TOPIC_WORDS
        length = int(random.lognormal(3.8, 0.8)) + 8
        text = random.choice(words, length, p=rates / rates.sum()).tolist()
        stories.append(_story(number, [topics[index] for index in present.tolist()], text))
    return stories


def _story(number: int, topics: Sequence[str], words: list[str]) -> str:
    split = "NOT-USED" if number % 50 == 0 else "TEST" if number % 3 == 0 else "TRAIN"
    title, body = f"<TITLE>{' '.join(words[:5]).upper()}</TITLE>", " ".join(words[5:])
    if number % 19 == 0:
        text = f'<TEXT TYPE="BRIEF">&#2;{title}&#3;</TEXT>'
    elif number % 23 == 0:
        text = f'<TEXT TYPE="UNPROC">&#2;{body}&#3;</TEXT>'
    else:
        text = f"<TEXT>&#2;{title}\n<DATELINE>NOWHERE - </DATELINE><BODY>{body}&#3;</BODY></TEXT>"
    tags = "".join(f"<D>{topic}</D>" for topic in topics)
    return (
        f'<REUTERS TOPICS="YES" LEWISSPLIT="{split}" NEWID="{number}">\n'
        f"<TOPICS>{tags}</TOPICS>\n{text}\n</REUTERS>\n"
    )


def _tarball(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), mtime=0)


def _spambase(random: np.random.Generator) -> dict[str, bytes]:
    spam = random.random((_ROWS, 1)) < 0.4
    dense = random.lognormal(0.4 * spam, 0.8, (_ROWS, _DENSE_COLUMNS))
    telling = spam == (np.arange(_SPARSE_COLUMNS) % 2 == 0)
    sparse = (random.random(telling.shape) < np.where(telling, 0.25, 0.03)) * random.choice(
        np.arange(1, 30) / 10, telling.shape
    )
    data = io.BytesIO()
    np.savetxt(data, np.hstack([sparse, dense, spam]), fmt="%.4g", delimiter=",")
    columns = range(1, _DENSE_COLUMNS + _SPARSE_COLUMNS + 1)
    listing = "".join(f"made_up_{column}: continuous.\n" for column in columns)
    return {"spambase.data": data.getvalue(), "spambase.names": f"1, 0.\n\n{listing}".encode()}


def _sums(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(content).hexdigest() for name, content in files.items()}
