"""Make up data in the formats of Reuters-21578 and Spambase, for the demo and the tests."""

import gzip
import io
import tarfile
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import product
from pathlib import Path

import numpy as np

from tnb.core.atomic import atomic_path
from tnb.study.corpora.entries import SourceEntry

_N_STORIES = 900
_WORDS_PER_TOPIC = 25
# How much a topic adds to the rates of its words in all, where the ordinary rates add up to 1.
_TOPIC_WEIGHT = 0.2
# The nth topic is in 1/n times as many stories as the first, down to the least share.
_FIRST_TOPIC_SHARE = 0.35
_LEAST_TOPIC_SHARE = 0.1
_SHORTEST_STORY = 8
_TITLE_WORDS = 5
# The stories whose numbers are multiples of these have the special forms of the real collection.
_UNUSED_EVERY = 50
_TEST_EVERY = 3
_TITLE_ONLY_EVERY = 19
_UNTAGGED_BODY_EVERY = 23

_N_EMAILS = 600
_SPAM_SHARE = 0.4
_N_DENSE_COLUMNS = 4
_N_SPARSE_COLUMNS = 8
# The chance that a sparse column is not 0, in the class that it is typical of and in the other.
_TYPICAL_RATE = 0.25
_UNTYPICAL_RATE = 0.03


def write_sources(
    folder: Path, sources: Mapping[str, SourceEntry], topics: Sequence[str], seed: int
) -> dict[str, SourceEntry]:
    """Write made-up versions of Reuters-21578 and Spambase, and return config entries for them.

    The given `sources` supply the names of the Reuters files. The result replaces that section of
    the config: under "reuters21578" and "spambase" it has the checksums of what was written into
    the folder, and no address.
    """
    random = np.random.default_rng(seed)
    stories = _make_stories(random, topics)
    sgml_files = _deal_into_files(stories, list(sources["reuters21578"]["files"]))
    archives = {"reuters21578.tar.gz": _pack_tarball(sgml_files)}
    spambase_files = _make_spambase(random)
    for name, content in (archives | spambase_files).items():
        with atomic_path(folder / name) as scratch:
            scratch.write_bytes(content)
    return {
        "reuters21578": SourceEntry(
            files=_checksums(sgml_files), archives=_checksums(archives), urls=[]
        ),
        "spambase": SourceEntry(files=_checksums(spambase_files), urls=[]),
    }


def _make_vocabulary() -> list[str]:
    """Return a fixed list of nonsense words, each followed by its plural, and lastly "the".

    The plurals exercise the stemmer, and "the" the removal of stop words.
    """
    syllables = ["".join(letters) for letters in product("bdfgklmnprtvz", "aiou")]
    roots = [first + second + "k" for first, second in product(syllables, repeat=2)]
    words = [root + ending for root in roots[::3] for ending in ("", "s")]
    return [*words, "the"]


def _make_stories(random: np.random.Generator, topics: Sequence[str]) -> list[str]:
    """Return random news stories of nonsense words, each as a <REUTERS> element of SGML.

    A story has any number of the topics, the earlier ones more often. Each of its topics makes that
    topic's own words likelier in it.
    """
    words = np.array(_make_vocabulary())
    # The words' frequencies follow Zipf's law, and the stop word is by far the commonest.
    frequencies = random.permutation(1 / np.arange(10, len(words) + 10))
    frequencies[-1] = frequencies.max() * 3
    words_of_topic = random.choice(len(words), (len(topics), _WORDS_PER_TOPIC))
    topic_ranks = np.arange(1, len(topics) + 1)
    topic_shares = np.maximum(_FIRST_TOPIC_SHARE / topic_ranks, _LEAST_TOPIC_SHARE)

    stories = []
    for number in range(1, _N_STORIES + 1):
        topic_indices = np.flatnonzero(random.random(len(topics)) < topic_shares)
        rates = frequencies / frequencies.sum()
        rates[words_of_topic[topic_indices].ravel()] += _TOPIC_WEIGHT / _WORDS_PER_TOPIC
        length = int(random.lognormal(mean=3.8, sigma=0.8)) + _SHORTEST_STORY
        story_words = random.choice(words, length, p=rates / rates.sum()).tolist()
        story_topics = [topics[index] for index in topic_indices.tolist()]
        stories.append(_format_story(number, story_topics, story_words))
    return stories


def _format_story(number: int, topics: Sequence[str], words: list[str]) -> str:
    """Return a story as a <REUTERS> element of SGML, with its first words as the title.

    Its number decides whether it is a training, a test or an unused story, and whether it has only
    a title, only untagged text, or a title and a body.
    """
    if number % _UNUSED_EVERY == 0:
        part = "NOT-USED"
    elif number % _TEST_EVERY == 0:
        part = "TEST"
    else:
        part = "TRAIN"

    title = f"<TITLE>{' '.join(words[:_TITLE_WORDS]).upper()}</TITLE>"
    body = " ".join(words[_TITLE_WORDS:])
    if number % _TITLE_ONLY_EVERY == 0:
        text = f'<TEXT TYPE="BRIEF">&#2;{title}&#3;</TEXT>'
    elif number % _UNTAGGED_BODY_EVERY == 0:
        text = f'<TEXT TYPE="UNPROC">&#2;{body}&#3;</TEXT>'
    else:
        text = f"<TEXT>&#2;{title}\n<DATELINE>NOWHERE - </DATELINE><BODY>{body}&#3;</BODY></TEXT>"

    topic_tags = "".join(f"<D>{topic}</D>" for topic in topics)
    return (
        f'<REUTERS TOPICS="YES" LEWISSPLIT="{part}" NEWID="{number}">\n'
        f"<TOPICS>{topic_tags}</TOPICS>\n{text}\n</REUTERS>\n"
    )


def _deal_into_files(stories: Sequence[str], file_names: Sequence[str]) -> dict[str, bytes]:
    """Share the stories in turn among SGML files, and return each file's bytes by its name."""
    doctype = '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n'
    files = {}
    for index, name in enumerate(file_names):
        its_stories = stories[index :: len(file_names)]
        files[name] = (doctype + "".join(its_stories)).encode("latin-1")
    return files


def _pack_tarball(files: Mapping[str, bytes]) -> bytes:
    """Return the bytes of a .tar.gz of the files, with no date so that its checksum is fixed."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), mtime=0)


def _make_spambase(random: np.random.Generator) -> dict[str, bytes]:
    """Return the bytes of a random spambase.data and its spambase.names, by file name.

    As in the real table, most columns are mostly 0, and a few are skewed and never 0.
    """
    is_spam = random.random((_N_EMAILS, 1)) < _SPAM_SHARE
    dense = random.lognormal(mean=0.4 * is_spam, sigma=0.8, size=(_N_EMAILS, _N_DENSE_COLUMNS))

    is_spam_column = np.arange(_N_SPARSE_COLUMNS) % 2 == 0
    rates = np.where(is_spam == is_spam_column, _TYPICAL_RATE, _UNTYPICAL_RATE)
    is_nonzero = random.random(rates.shape) < rates
    tenths = np.arange(1, 30) / 10
    sparse = is_nonzero * random.choice(tenths, rates.shape)

    table = io.BytesIO()
    np.savetxt(table, np.hstack([sparse, dense, is_spam]), fmt="%.4g", delimiter=",")
    column_numbers = range(1, _N_DENSE_COLUMNS + _N_SPARSE_COLUMNS + 1)
    listing = "".join(f"made_up_{number}: continuous.\n" for number in column_numbers)
    return {"spambase.data": table.getvalue(), "spambase.names": f"1, 0.\n\n{listing}".encode()}


def _checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    """Return the SHA-256 checksum of each file's content, by its name."""
    return {name: sha256(content).hexdigest() for name, content in files.items()}
