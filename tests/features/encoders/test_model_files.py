import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from paths import ROOT

from tnb import InputError
from tnb.features.encoders import model_files
from tnb.features.encoders.pretrained import PretrainedModel

REVISION = "a" * 40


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
            "from tnb.features.encoders.model_files import find_model_files\n"
            f"print(find_model_files({name!r}).name)"
        )
        hub_settings = {"HF_ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path), **more}
        environment = os.environ | {"PYTHONPATH": str(ROOT / "src")} | hub_settings
        command = [sys.executable, "-c", code]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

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
