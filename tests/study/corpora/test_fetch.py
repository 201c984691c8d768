import gzip
import io
import socket
import struct
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from tnb.core.errors import InputError
from tnb.study.corpora import download
from tnb.study.corpora.fetch import fetch_all
from tnb.study.corpora.synthetic import write_sources

TARBALL = "reuters21578.tar.gz"
STORIES = ["reut2-000.sgm", "reut2-001.sgm"]
SPAMBASE = ["spambase.data", "spambase.names"]


class Reply(NamedTuple):
    body: bytes
    headers: dict


def gzip_encoded(body):
    return Reply(body, {"Content-Encoding": "gzip", "Content-Length": len(body)})


FAILURES = [
    (503, "failed: the server answered 503 Service Unavailable."),
    (429, "failed: the server answered 429 Too Many Requests."),
    ("hang", "failed: the server did not answer in time."),
    ("stall", "failed: the server did not answer in time."),
    ("reset", "failed: the connection was lost."),
    (Reply(b"half", {"Content-Length": 8}), "failed: the download was cut short."),
    (Reply(b"9\r\nhalf", {"Transfer-Encoding": "chunked"}), "failed: the download was cut short."),
    (gzip_encoded(gzip.compress(b"whole")[:-5]), "failed: the download was damaged."),
    (Reply(b"half, with no length", {}), "is refused: it is truncated or edited"),
]


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    """The sources' entries, and the content of each file."""
    folder = tmp_path_factory.mktemp("generated")
    shape = {"reuters21578": {"files": dict.fromkeys(STORIES, "")}}
    sources = write_sources(folder, shape, ["earn"], seed=0)
    return sources, {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def server(monkeypatch):
    """A local server. `replies[name]` lists its answers in turn, and the last one repeats."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "sleep", lambda seconds: None)
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            local.asked.append(self.path[1:])
            queue = local.replies.get(self.path[1:], [404])
            reply = queue.pop(0) if len(queue) > 1 else queue[0]
            if reply == "stall":
                self.answer(b"half", {"Content-Length": 8})
            if reply in ("hang", "stall"):
                finished.wait(10)
            elif reply == "reset":
                self.request.setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                )
                self.request.close()
            elif isinstance(reply, int):
                self.send_error(reply)
            elif isinstance(reply, Reply):
                self.answer(*reply)
            else:
                self.answer(reply, {"Content-Length": len(reply)})

        def answer(self, body, headers):
            self.send_response(200)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as local:
        local.replies, local.asked = {}, []
        threading.Thread(target=local.serve_forever, args=[0.01], daemon=True).start()
        yield local
        finished.set()
        local.shutdown()


@pytest.fixture
def fetch(made_up, server, tmp_path):
    def run(name, *paths, retries=0):
        urls = [f"http://127.0.0.1:{server.server_port}/{path}" for path in paths]
        folders = [tmp_path / "raw", tmp_path / "mirror"]
        fetch_all(
            {name: made_up[0][name] | {"urls": urls}},
            folders,
            tmp_path / "out",
            timeout_seconds=1,
            retries=retries,
        )
        return sorted(path.name for path in (tmp_path / "out" / name).iterdir())

    return run


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def put(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def test_a_tarball_is_downloaded_unpacked_and_kept(made_up, server, fetch):
    server.replies[TARBALL] = [made_up[1][TARBALL], 500]
    assert fetch("reuters21578", TARBALL) == STORIES
    assert fetch("reuters21578", TARBALL) == STORIES


@pytest.mark.parametrize("failure", [404, "hang", b"not the archive"])
def test_a_failing_address_gives_way_to_the_next(made_up, server, fetch, failure):
    server.replies |= {TARBALL: [failure], "all.zip": [zipped(made_up[1])]}
    assert len(fetch("reuters21578", TARBALL, "all.zip")) == 2


@pytest.mark.parametrize(("failure", "reason"), FAILURES)
def test_a_failure_is_explained_and_retried(made_up, server, fetch, failure, reason):
    server.replies[TARBALL] = [failure, failure, made_up[1][TARBALL]]
    with pytest.raises(InputError, match=f"/{TARBALL} {reason}"):
        fetch("reuters21578", TARBALL)
    assert fetch("reuters21578", TARBALL, retries=1) == STORIES


@pytest.mark.parametrize(("status", "requests"), [(500, 3), (404, 1)])
def test_retries_end_and_a_missing_file_gets_none(server, fetch, status, requests):
    server.replies[TARBALL] = [status]
    with pytest.raises(InputError, match=f"answered {status}"):
        fetch("reuters21578", TARBALL, retries=2)
    assert len(server.asked) == requests


def test_a_closed_port_is_explained(server, fetch):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="failed: the connection was refused"):
        fetch("reuters21578", TARBALL)


@pytest.mark.parametrize("on_the_wire", [bytes, gzip.compress], ids=["in name only", "really"])
def test_a_gzip_encoded_tarball_is_kept_as_published(made_up, server, fetch, tmp_path, on_the_wire):
    server.replies[TARBALL] = [gzip_encoded(on_the_wire(made_up[1][TARBALL]))]
    assert fetch("reuters21578", TARBALL) == STORIES
    assert (tmp_path / "raw" / TARBALL).read_bytes() == made_up[1][TARBALL]


@pytest.mark.parametrize("names", [SPAMBASE, ["all.zip"]])
def test_files_compressed_on_the_wire_are_decoded(made_up, server, fetch, names):
    files = made_up[1] | {"all.zip": zipped(made_up[1])}
    server.replies |= {name: [gzip_encoded(gzip.compress(files[name]))] for name in names}
    assert fetch("spambase", *names) == SPAMBASE


@pytest.fixture
def folder(made_up, server):
    """The address of a folder with the unpacked tarball."""
    with tarfile.open(fileobj=io.BytesIO(made_up[1][TARBALL])) as archive:
        server.replies |= {f"copy/{n}": [archive.extractfile(n).read()] for n in STORIES}
    return "copy/"


def test_a_folder_is_the_last_resort_and_its_files_are_kept(server, fetch, folder):
    for _ in range(2):
        assert fetch("reuters21578", TARBALL, folder) == STORIES
        assert server.asked == [TARBALL, *(folder + name for name in STORIES)]


@pytest.mark.parametrize("failure", [404, b"edited"])
def test_a_folder_is_given_up_at_its_first_failure(server, fetch, folder, tmp_path, failure):
    server.replies[folder + STORIES[0]] = [failure]
    with pytest.raises(InputError, match=folder + STORIES[0]):
        fetch("reuters21578", folder)
    assert server.asked == [folder + STORIES[0]]
    assert list(tmp_path.iterdir()) == []


def test_a_truncated_download_is_refused_and_leaves_nothing(made_up, server, fetch, tmp_path):
    server.replies[TARBALL] = [made_up[1][TARBALL][:-9]]
    with pytest.raises(InputError, match=f"{TARBALL} is refused: it is truncated or edited"):
        fetch("reuters21578", TARBALL)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("place", ["raw", "raw/spambase", "mirror/spambase"])
def test_local_files_need_no_address(made_up, fetch, tmp_path, place):
    put(tmp_path / place, made_up[1])
    assert fetch("spambase") == SPAMBASE


def test_an_edited_local_file_is_refused_by_name_and_left_alone(made_up, fetch, tmp_path):
    edited = b"a,header\n" + made_up[1]["spambase.data"]
    put(tmp_path / "raw", made_up[1] | {"spambase.data": edited})
    put(tmp_path / "mirror", made_up[1])
    with pytest.raises(InputError, match=r"raw/spambase\.data is refused"):
        fetch("spambase")
    assert (tmp_path / "raw/spambase.data").read_bytes() == edited
    assert not (tmp_path / "out").exists()


def test_a_damaged_zip_is_refused_by_name(made_up, fetch, tmp_path):
    put(tmp_path / "raw", {"spambase.zip": zipped(made_up[1])[:-30]})
    with pytest.raises(InputError, match=r"spambase\.zip is refused: it is not a whole archive"):
        fetch("spambase", "spambase.zip")


def test_paths_inside_an_archive_are_never_followed(made_up, fetch, tmp_path):
    escaping = {f"../../{name}": content for name, content in made_up[1].items()}
    put(tmp_path / "raw", {"spambase.zip": zipped(escaping | {"../../evil": b""})})
    fetch("spambase", "spambase.zip")
    written = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {
        "raw/spambase.zip",
        "out/spambase/spambase.data",
        "out/spambase/spambase.names",
    }


def test_with_no_source_each_address_has_its_reason_and_one_line_says_what_to_do(server, fetch):
    server.replies["all.zip"] = [500]
    with pytest.raises(InputError) as refusal:
        fetch("reuters21578", TARBALL, "all.zip")
    first, second, what = str(refusal.value).splitlines()
    assert first.endswith(f"/{TARBALL} failed: the server answered 404 Not Found.")
    assert second.endswith("/all.zip failed: the server answered 500 Internal Server Error.")
    assert all(part in what for part in (f"get {TARBALL}", "http://127.0.0.1", "raw/"))
