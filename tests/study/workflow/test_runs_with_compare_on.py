"""A user's method goes through the workflow on made-up Reuters, with no corpus of the user's."""

import pytest
import yaml
from pypdf import PdfReader
from workflow_runs import Project

from tnb.study.analysis.results import read_csv, select

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("compare on")]
TITLE = "<b> #x {0}"
STUDYS_JOB = "reuters/topics/corn.csv"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("compare") / "clone")
    project.set_published_config(synthetic=True, trials=5, topics=["earn", "corn"])
    config = {
        "compare_on": ["reuters"],
        "methods": {"mine": {"estimator": "sklearn.naive_bayes.BernoulliNB", "title": TITLE}},
        "experiments": {"topics": {"methods": ["mine", "nb", "tnb"]}},
    }
    (project.root / "mine.yaml").write_text(yaml.safe_dump(config))
    targets = ["own", "draws", f"data/results/{STUDYS_JOB}"]
    project.output = project.run(*targets, "--configfile", "mine.yaml", cores=1)
    return project


def test_only_reuters_is_fetched_and_only_the_chosen_methods_run(project):
    assert [path.name for path in (project.root / "data/verified").iterdir()] == ["reuters21578"]
    means = read_csv(project.root / "data/build-own/tables/reuters.csv")
    assert set(means["experiment"]) == {"topics"}
    assert set(means["method"]) == {"mine", "nb", "tnb"}


def test_the_draws_that_are_run_and_exported_are_the_studys(project):
    studys = read_csv(project.root / "data/draws" / STUDYS_JOB)
    assert len(studys) == 5
    for path in ("draws/reuters/topics/every-topic.mine.csv", "build-own/draws/reuters.draws.csv"):
        draws = select(read_csv(project.root / "data" / path), topic="corn")
        assert draws[list(studys)].to_numpy().tolist() == studys.to_numpy().tolist()


def test_the_report_and_the_console_give_the_same_standing_and_no_verdict(project):
    build = project.root / "data/build-own"
    standing = read_csv(build / "tables/standings.csv").iloc[0]
    score = f"{standing['score'] + 1e-9:.3f}"
    line = project.output.partition("\nThe report is ")[0].splitlines()[-1]
    assert line.startswith(f"mine on reuters (topics): Breakeven {score}, strongest rival ")
    assert line.endswith(f": {standing['outcome']}.")
    assert "made-up data in place of Reuters" in project.output

    pdf = PdfReader(build / "report.pdf")
    assert pdf.metadata.title.startswith(TITLE)
    summary = pdf.pages[0].extract_text().partition("Protocol")[0]
    row = next(line for line in summary.splitlines() if line.startswith("Breakeven"))
    assert all(words in row for words in (score, standing["rival"].upper(), standing["outcome"]))
    page = (build / "report.html").read_text()
    assert not [
        words for words in ("not run", "erdict", "claim", "Spambase", "<b>") if words in page
    ]
