"""The target `own` on files from a local server, and on a table with no corpus beside it."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml
from paths import EXAMPLES
from workflow_runs import Project

from tnb.study.analysis.results import read_csv

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("fetched")]
OWN = ["own", "--configfile", "mine.yaml"]


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "clone")
    project.set_published_config()
    project.environment["no_proxy"] = "127.0.0.1"
    return project


@pytest.fixture
def address(tmp_path):
    """A function that serves some content, and gives the config's words for it."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def serve(name, content):
            (tmp_path / name).write_text(content)
            url = f"http://127.0.0.1:{server.server_port}/{name.replace(' ', '%20')}?raw=1"
            return {"url": url, "sha256": hashlib.sha256(content.encode()).hexdigest()}

        yield serve
        server.shutdown()


def write_config(project, **config):
    (project.root / "mine.yaml").write_text(yaml.safe_dump(config))


def test_a_split_in_two_files_is_fetched_once_and_an_edited_file_is_refused(project, address):
    header, *rows = (EXAMPLES / "tickets.csv").read_text().splitlines(keepends=True)
    corpus = {
        "path": address("my train.csv", "".join([header, *rows[:60]])),
        "test_path": address("test.csv", "".join([header, *rows[60:]])),
        "text": "message",
        "label": "answer",
        "experiments": ["all_classes"],
    }
    grid = {"all_classes": {"methods": ["nb"], "labels_per_class": [3, 50], "max_trials": 2}}
    write_config(project, corpora={"tickets": corpus}, experiments=grid)
    assert "Warning: 2 cases skipped (tickets, all_classes, needs 50" in project.run(*OWN)
    sizes = read_csv(project.root / "data/build-own/tables/corpora.csv")
    assert sizes[["train_documents", "test_documents"]].to_numpy().tolist() == [[60, 30]] * 3
    page = (project.root / "data/build-own/report.html").read_text()
    assert all(words in page for words in ("own split", "to train on", corpus["path"]["sha256"]))
    assert len(project.files("data/raw")) == 2

    (project.root.parent / "test.csv").write_text("edited")
    project.run("data/processed/tickets.stems.npz", *OWN[1:], "--forceall")
    corpus["test_path"]["sha256"] = "f" * 64
    write_config(project, corpora={"tickets": corpus}, experiments=grid, download={"retries": 0})
    output = project.run(*OWN, succeeds=False)
    assert "test.csv?raw=1 is refused: it is truncated or edited" in output
    assert "Traceback" not in output
    assert len(project.files("data/raw")) == 2


def test_a_table_alone_gets_its_report(project, address):
    beans = address("beans.csv", (EXAMPLES / "beans.csv").read_text())
    table = {"path": beans, "label": "variety", "ignore": "sample", "positive": "kidney"}
    write_config(project, tables={"beans": table}, splits={"count": 5, "models": ["gnb"]})
    project.run(*OWN)
    assert {"report.pdf", "tables/beans.csv", "tables/corpora.csv"} < set(
        project.files("data/build-own")
    )
