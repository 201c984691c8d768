import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tnb.errors import InputError
from tnb.study.corpora.fetch import fetch_all
from tnb.study.corpora.synthetic import write_sources

TARBALL = "reuters21578.tar.gz"


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    """The sources' entries, and the content of each file."""
    folder = tmp_path_factory.mktemp("generated")
    shape = {"reuters21578": {"files": {"reut2-000.sgm": "", "reut2-001.sgm": ""}}}
    sources = write_sources(folder, shape, ["earn"], seed=0)
    return sources, {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def server(monkeypatch):
    """A local server. `replies[name]` lists its answers in turn, and the last one repeats."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            queue = local.replies.get(self.path[1:], [404])
            reply = queue.pop(0) if len(queue) > 1 else queue[0]
            if reply == "hang":
                finished.wait(10)
            elif isinstance(reply, int):
                self.send_error(reply)
            else:
                self.send_response(200)
                self.send_header("Content-Length", str(len(reply)))
                self.end_headers()
                self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as local:
        local.replies = {}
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
    assert fetch("reuters21578", TARBALL) == ["reut2-000.sgm", "reut2-001.sgm"]
    assert fetch("reuters21578", TARBALL) == ["reut2-000.sgm", "reut2-001.sgm"]


@pytest.mark.parametrize("failure", [404, "hang", b"not the archive"])
def test_a_failing_address_gives_way_to_the_next(made_up, server, fetch, failure):
    server.replies |= {TARBALL: [failure], "all.zip": [zipped(made_up[1])]}
    assert len(fetch("reuters21578", TARBALL, "all.zip")) == 2


def test_a_passing_failure_is_retried(made_up, server, fetch):
    names = ["spambase.data", "spambase.names"]
    server.replies |= {name: [made_up[1][name]] for name in names}
    server.replies[names[0]].insert(0, 503)
    assert fetch("spambase", *names, retries=1) == names


def test_a_truncated_download_is_refused_and_leaves_nothing(made_up, server, fetch, tmp_path):
    server.replies[TARBALL] = [made_up[1][TARBALL][:-9]]
    with pytest.raises(InputError, match=f"{TARBALL} is refused: it is truncated or edited"):
        fetch("reuters21578", TARBALL)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("place", ["raw", "raw/spambase", "mirror/spambase"])
def test_local_files_need_no_address(made_up, fetch, tmp_path, place):
    put(tmp_path / place, made_up[1])
    assert fetch("spambase") == ["spambase.data", "spambase.names"]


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


def test_with_no_source_one_message_says_what_to_do(fetch):
    with pytest.raises(InputError) as refusal:
        fetch("reuters21578", TARBALL)
    (what,) = str(refusal.value).splitlines()
    assert all(part in what for part in (f"get {TARBALL}", "http://127.0.0.1", "raw/"))
