import hashlib
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from paths import ROOT
from stand_ins import Encoder, topical_texts, write_model

from tnb import InputError
from tnb.features.embeddings import embed, open_embedder
from tnb.features.encoders import model_files, pretrained
from tnb.features.encoders.pretrained import PretrainedModel
from tnb.learning.text.neighbours import unit_rows

TEXTS = topical_texts([150, 150])[0]
EXPECTED = unit_rows(Encoder().encode(TEXTS))
REVISION = "a" * 40


@pytest.fixture
def embedded(monkeypatch):
    """The texts that go through the network."""
    seen, vector = [], pretrained._Network.vector

    def spy(network, text):
        seen.extend([text] * (text != "a trial"))
        return vector(network, text)

    monkeypatch.setattr(pretrained._Network, "vector", spy)
    return seen


def python(code, **environment):
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")} | environment
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_vector_is_the_mean_of_its_tokens_at_length_one(model_folder, threads):
    found = PretrainedModel(str(model_folder), threads=threads).encode(TEXTS)
    assert found == pytest.approx(EXPECTED, abs=1e-6)


def test_markup_is_not_read_and_odd_texts_are(model_folder):
    texts = ["<b>bird1</b>", "bird1 " * 256 + "fish1 " * 10**5, "bird1", "", "\ud800"]
    vectors = PretrainedModel(str(model_folder)).encode(texts)
    assert vectors[:2] == pytest.approx(vectors[[2, 2]], abs=1e-5)
    assert np.isfinite(vectors).all()


def test_a_second_run_embeds_only_new_texts(model_folder, embedded):
    PretrainedModel(str(model_folder)).encode(TEXTS[:200] * 2)
    assert sorted(embedded) == sorted(TEXTS[:200])
    embedded.clear()
    assert PretrainedModel(str(model_folder)).encode(TEXTS) == pytest.approx(EXPECTED, abs=1e-6)
    assert sorted(embedded) == sorted(TEXTS[200:])


def test_changed_model_files_do_not_get_the_old_vectors(tmp_path):
    folder = str(write_model(tmp_path / "model"))
    before = PretrainedModel(folder).encode(TEXTS)
    write_model(tmp_path / "model", scale=-1)
    assert PretrainedModel(folder).encode(TEXTS) == pytest.approx(-before)


def test_a_killed_run_resumes(model_folder, tmp_path, embedded):
    killed = python(
        "import os, pathlib; from tnb.features.encoders.pretrained import PretrainedModel\n"
        f"model = PretrainedModel({str(model_folder)!r}, pathlib.Path({str(tmp_path)!r}))\n"
        f"model.encode({TEXTS!r}, lambda done: os.kill(os.getpid(), 9))"
    )
    assert killed.returncode == -9
    found = PretrainedModel(str(model_folder), tmp_path).encode(TEXTS)
    assert found == pytest.approx(EXPECTED, abs=1e-6)
    assert sorted(embedded) == sorted(TEXTS[128:])


def test_nothing_but_the_vectors_is_left_in_the_users_cache(model_folder, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    code = (
        "from tnb.features.encoders.pretrained import PretrainedModel\n"
        f"PretrainedModel({str(model_folder)!r}).encode('a')"
    )
    assert python(code, XDG_CACHE_HOME=str(tmp_path)).returncode == 0
    assert {path.name for path in tmp_path.iterdir()} - {"tnb-kernels"} == {"tnb-embeddings"}


def change_vectors(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE vectors SET vector = zeroblob(96) WHERE rowid % 2")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\7")),
        change_vectors,
    ],
    ids=["foreign", "cut short", "overwritten", "other numbers"],
)
@pytest.mark.filterwarnings("error")
def test_a_damaged_cache_is_rebuilt(model_folder, tmp_path, embedded, damage):
    model = PretrainedModel(str(model_folder), tmp_path)
    model.encode(TEXTS)
    damage(next(tmp_path.glob("*.sqlite")))
    for is_rebuilt in (False, True):
        embedded.clear()
        assert model.encode(TEXTS) == pytest.approx(EXPECTED, abs=1e-6)
        assert is_rebuilt == (not embedded)


def test_a_cache_that_cannot_be_written_is_done_without(model_folder, tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(UserWarning, match="cannot be kept") as caught:
        found = PretrainedModel(str(model_folder), tmp_path / "file/cache").encode(TEXTS)
    assert len(caught) == 1
    assert found == pytest.approx(EXPECTED, abs=1e-6)


@pytest.fixture
def hub(model_folder):
    """The address of a server that has the stand-in as owner/model, and the requests it got."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            file = model_folder.joinpath(*self.path.split("/")[5:])
            is_known = self.path.startswith("/owner/model/resolve/") and file.is_file()
            self.body = file.read_bytes() if is_known else b""
            self.send_response(200 if is_known else 404)
            self.send_header("ETag", hashlib.sha256(self.body).hexdigest())
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("Content-Length", str(len(self.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

        def log_message(self, *details):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def test_a_hub_model_is_downloaded_once_and_offline_the_message_says_what_to_do(hub, tmp_path):
    address, requests = hub

    def find(name, **more):
        code = (
            "from tnb.features.encoders.model_files import find_files\n"
            f"print(find_files({name!r}).name)"
        )
        return python(code, HF_ENDPOINT=address, HF_HUB_CACHE=str(tmp_path), **more)

    assert "To work offline" in find("owner/model", HF_HUB_OFFLINE="1").stderr
    assert not requests
    assert find("owner/model", HF_HUB_OFFLINE="0").stdout == f"owner/model@{REVISION}\n"
    requests.clear()
    for name in ("owner/model", f"owner/model@{REVISION}"):
        assert find(name, HF_HUB_OFFLINE="0").stdout == f"owner/model@{REVISION}\n"
    assert not requests


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setattr(model_files, "LIBRARIES", ["no_such_library"])
    with pytest.raises(InputError, match=r"transductive-bayes\[embed\]"):
        PretrainedModel()


@pytest.mark.parametrize("file", ["tokenizer.json", "onnx/model.onnx"])
def test_a_missing_or_damaged_model_file_is_named_as_the_cause(tmp_path, file):
    (write_model(tmp_path) / file).write_text("{")
    with pytest.raises(InputError, match="are damaged"):
        PretrainedModel(str(tmp_path)).encode(TEXTS)
    (tmp_path / file).unlink()
    with pytest.raises(InputError, match=r"needs tokenizer\.json, and model\.onnx"):
        PretrainedModel(str(tmp_path))


@pytest.mark.parametrize(
    ("named", "message"),
    [
        (np.ones((3, 4)), r"shape \(3, 4\), and not a row for each of 2 texts"),
        (np.array([[1.0], [np.nan]]), "NaN or infinity, in its row 1"),
        ([["a"], ["b"]], "not a dense array of numbers"),
        (7, "not an object of the class int"),
        ("no such folder", "no folder, and no hub name"),
    ],
)
def test_what_is_no_embedder_is_refused(named, message):
    with pytest.raises(InputError, match=message):
        embed(["a", "b"], open_embedder(named, ["a", "b"]))


def test_the_real_model_agrees_with_sentence_transformers(real_model, tmp_path):
    texts = ["My parcel has not arrived.", "Where is the package?", "I forgot my password."]
    vectors = real_model.encode(texts)
    # The full-precision model's cosines, by sentence-transformers 6.3.
    cosines = [0.432, 0.242, 0.082]
    assert (vectors @ vectors.T)[np.triu_indices(3, 1)] == pytest.approx(cosines, abs=0.03)
    alone = PretrainedModel(cache=tmp_path / "other", threads=1).encode(texts[1:2])
    assert np.array_equal(alone[0], vectors[1])
    assert real_model.name == model_files.DEFAULT_MODEL
