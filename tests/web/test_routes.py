import io
import json
import socket
from urllib.parse import urlsplit

import pandas as pd
import pytest
from reviewing import collection
from serving import FIND_BIRDS, Served

import tnb
from tnb.web import deciding, downloads, looking
from tnb.web.app import STATIC
from tnb.web.gate import MOST_BYTES
from tnb.web.presenting import short_entry

pytestmark = pytest.mark.xdist_group("routes")
FORMULA = '=HYPERLINK("x")\nER  - \nTY  - JOUR'
ROUTES = [
    (method, "api" + route.path.format(row=0))
    for part in (looking, deciding, downloads)
    for route in part.router.routes
    for method in route.methods
]
FILES = [("GET", str(path.relative_to(STATIC))) for path in STATIC.rglob("*.*")]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("routes"), collection()
    data.loc[0, "text"] = FORMULA
    data.to_csv(folder / "birds.csv", index=False)
    with Served(folder, "birds.csv", *FIND_BIRDS) as served:
        served.settled()
        yield served


def stored(served):
    return tnb.Review.open(served.folder / "birds.tnbreview")


def test_every_route_and_file_needs_the_whole_token(served):
    root, token, _ = served.address.rsplit("/", 2)
    before = stored(served).revision
    assert len(token) >= 32 and len(ROUTES) > 15 and len(FILES) > 15
    for method, path in [*ROUTES, *FILES, ("GET", "")]:
        for start in ("", f"{token[:-1]}/", f"{token}x/", "é/"):
            answer = served.http.request(method, f"{root}/{start}{path}", json={"row": 0})
            assert (answer.status_code, token in answer.text) == (403, False)
    assert all(served.http.get(served.address + path).ok for _, path in FILES)
    assert stored(served).revision == before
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
def test_a_foreign_host_or_origin_is_refused(served, headers):
    headers = {name: value.format(port=served.port) for name, value in headers.items()}
    assert served.http.get(served.address, headers=headers).status_code == 403
    skip = served.http.post(f"{served.address}api/skip", json={"row": 9}, headers=headers)
    assert skip.status_code == 403
    assert not stored(served).entry(9).skipped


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


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("label", {"row": 10**30, "label": "bird"}, 400, "A row is a position"),
        ("label", {"row": True, "label": "bird"}, 422, "row"),
        ("label", {"row": 3, "label": "birt"}, 400, "Did you mean 'bird'"),
        ("label", {"row": 3}, 422, "label"),
        ("add-class", {"name": "fish"}, 400, "two fixed classes"),
        ("separate", {"row": 3}, 400, "not listed as a duplicate"),
        ("sample", {"size": 2}, 422, "10"),
        ("start", {"text": ["text"], "find": "x"}, 400, "started already"),
    ],
)
def test_a_bad_request_gets_its_cause_and_changes_nothing(served, route, body, status, words):
    before, answer = stored(served).revision, served.post(route, **body)
    assert answer.status_code == status
    assert words in answer.json()["problem"]
    assert stored(served).revision == before


def test_a_huge_request_is_refused_by_its_stated_length(served):
    path, host = urlsplit(served.address).path, f"127.0.0.1:{served.port}"
    head = (
        f"POST {path}api/note HTTP/1.1\r\nHost: {host}\r\nContent-Length: {MOST_BYTES + 1}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", served.port)) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_decision_may_be_sent_twice_but_never_overwrites_one_it_has_not_seen(served):
    revisions = [
        served.post("label", row=20, label="bird").json()["state"]["review"]["revision"]
        for _ in range(2)
    ]
    assert revisions == [stored(served).revision] * 2
    assert served.post("label", row=20, label="not bird").status_code == 409
    assert served.post("skip", row=20).status_code == 409
    assert served.post("undo", decision=revisions[0] - 2).status_code == 409
    assert stored(served).entry(20).label == "bird"
    assert served.post("label", row=20, label="not bird", was="bird").ok
    assert served.post("undo", decision=revisions[0]).json()["entry"]["label"] == "bird"


def test_two_windows_notes_on_one_row_are_both_kept(served):
    for text in ("first", "second", "second"):
        assert served.post("note", row=21, text=text, was="").ok
    assert stored(served).entry(21).note == "first\nsecond"
    assert served.post("note", row=21, text="", was="first\nsecond").ok
    assert stored(served).entry(21).note == ""


def test_half_a_character_and_a_pattern_are_only_text(served):
    stored(served).note(22, "half \ud83d")
    assert served.get("rows/22").json()["entry"]["note"] == "half \ud83d"
    assert served.get("search", words=".*").json()["total"] == 0
    assert served.get("search", words="link(").json()["entries"][0]["texts"][0][1][1] == "LINK("
    stored(served).undo()


def test_no_other_column_reaches_the_page(served):
    answers = [served.get("rows/5"), served.post("next", count=2, holding=[]), served.get("search")]
    assert all(answer.ok and "truth" not in answer.text for answer in answers)


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "ris", "jsonl", "json", "parquet"])
def test_a_download_holds_the_decisions_and_its_text_stays_text(served, ending):
    served.post("label", row=0, label="bird")
    served.post("note", row=0, text="@SUM(A1)", was=stored(served).entry(0).note)
    content = served.get("download", ending=ending, only="bird").content
    if ending == "ris":
        lines = content.decode().splitlines()
        assert lines.count("TY  - JOUR") == lines.count("ER  - ") == stored(served).status().found
        return
    readers = {
        "csv": pd.read_csv,
        "tsv": pd.read_table,
        "xlsx": pd.read_excel,  # which reads a formula as blank
        "parquet": pd.read_parquet,
        "json": lambda file: pd.DataFrame(json.load(file)),
        "jsonl": lambda file: pd.DataFrame(map(json.loads, file)),
    }
    table, guard = readers[ending](io.BytesIO(content)), "'" * (ending in ("csv", "tsv"))
    assert table.loc[0, ["text", "note"]].tolist() == [guard + FORMULA, guard + "@SUM(A1)"]
    assert set(table["label"]) == {"bird"}


def test_a_hit_deep_in_a_text_is_shown_with_what_stands_around_it(tmp_path):
    data = pd.DataFrame({"text": ["before " * 90 + "Needle " + "after " * 90, "other"]})
    review = tnb.Review.create(tmp_path / "r.tnbreview", data, "text", find="x")
    lead, hit, rest = short_entry(review, 0, ["needle"])["texts"][0][1]
    assert (set(lead.split()), hit, set(rest.split())) == (
        {"…", "before"},
        "Needle",
        {"after", "…"},
    )
