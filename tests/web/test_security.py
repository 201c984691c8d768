import socket
from urllib.parse import urlsplit

import pytest

from tnb.web.app import ROUTERS, STATIC_FOLDER
from tnb.web.security import MAX_REQUEST_BYTES

pytestmark = pytest.mark.xdist_group("routes")
ROUTES = [
    (method, "api" + route.path.format(row=0))
    for router in ROUTERS
    for route in router.routes
    for method in route.methods
]
FILES = [("GET", str(path.relative_to(STATIC_FOLDER))) for path in STATIC_FOLDER.rglob("*.*")]


def test_every_route_and_file_needs_the_whole_token(served, stored):
    root, token, _ = served.address.rsplit("/", 2)
    before = stored.revision
    assert len(token) >= 32 and len(ROUTES) > 15 and len(FILES) > 15
    for method, path in [*ROUTES, *FILES, ("GET", "")]:
        for start in ("", f"{token[:-1]}/", f"{token}x/", "é/"):
            answer = served.http.request(method, f"{root}/{start}{path}", json={"row": 0})
            assert (answer.status_code, token in answer.text) == (403, False)
    assert all(served.http.get(served.address + path).ok for _, path in FILES)
    assert stored.revision == before
    assert token not in served.messages


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "127.0.0.1.example.org:{port}"},
        {"Origin": "http://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org:{port}", "Origin": "http://example.org:{port}"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(served, stored, headers):
    headers = {name: value.format(port=served.port) for name, value in headers.items()}
    assert served.http.get(served.address, headers=headers).status_code == 403
    skip = served.http.post(f"{served.address}api/skip", json={"row": 9}, headers=headers)
    assert skip.status_code == 403
    assert not stored.entry(9).skipped


def test_it_is_at_home_on_loopback_by_either_name(served):
    assert urlsplit(served.address).hostname == "127.0.0.1"
    own = {"Host": f"localhost:{served.port}", "Origin": f"http://localhost:{served.port}"}
    assert served.http.get(served.address, headers=own).ok
    assert served.http.get(served.address.rstrip("/")).url == served.address
    with socket.socket() as beside:  # which a listener on every address would not allow
        beside.bind(("127.0.0.2", served.port))


@pytest.mark.parametrize("path", ["", "main.js", "api/state", "api/nothing", "../wrong/"])
def test_every_answer_carries_the_strict_policy(served, path):
    headers = served.http.get(served.address + path).headers
    policy = headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';") and "unsafe" not in policy
    assert "frame-ancestors 'none'" in policy
    assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "same-origin")


def test_no_route_takes_a_path(served):
    assert served.http.get(f"{served.address}%2e%2e/app.py").status_code == 404
    assert served.get("download", ending="csv/../../out.csv").status_code == 422
    assert served.get("download", ending="csv", only="../out").status_code == 400
    assert served.post("start", text=["text"], find="x", embed="vectors.npy").status_code == 422
    assert {path.name for path in served.folder.iterdir()} == {
        "birds.csv",
        "birds.tnbreview",
        "messages.log",
    }


def test_a_huge_request_is_refused_by_its_stated_length(served):
    path, host = urlsplit(served.address).path, f"127.0.0.1:{served.port}"
    length = MAX_REQUEST_BYTES + 1
    head = f"POST {path}api/note HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", served.port)) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == b"HTTP/1.1 413"
