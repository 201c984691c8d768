"""What an archive is planned to hold, for configs that name files in awkward ways."""

import copy
import json
import lzma
import shutil
import sys
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from paths import EXAMPLES, ROOT
from plans import DEFAULT, TICKETS, corpus, plan
from snakemake.utils import update_config

from tnb.core.errors import InputError
from tnb.study import FULL, OWN
from tnb.study.workflow.archive import user_files, writing
from tnb.study.workflow.archive.crate import crate_metadata
from tnb.study.workflow.archive.files import checksum
from tnb.study.workflow.archive.pins import installed_pins
from tnb.study.workflow.archive.planning import archive_contents
from tnb.study.workflow.archive.portable_config import portable_config
from tnb.study.workflow.details import run_details
from tnb.study.workflow.own_code import imported_code
from tnb.study.workflow.plan import Plan

DATA = {"mine": [TICKETS["path"]]}


def archived_config(contents):
    return yaml.safe_load(contents["texts"][contents["config_file"]])


def users_names(contents):
    return {name for name in contents["copies"] if name.startswith("study/")}


@pytest.fixture
def with_files(monkeypatch, tmp_path):
    """Return a function that plans an archive whose config names these files."""

    def contents(*written, data=DATA):
        files = [(path, tmp_path / "work" / path) for path in written]
        monkeypatch.setattr(user_files, "named_files", lambda plan: files)
        return archive_contents(plan(**corpus()), OWN, data)

    for name in ("work/fit.R", "work/lib/a.R", "work/lib/.env", "work/config.yaml", "words.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    return contents


def test_named_files_keep_their_positions_to_the_config(with_files):
    contents = with_files("fit.R", "lib", "../words.txt")
    assert contents["config_file"] == "study/config/config.yaml"
    assert users_names(contents) == {
        "study/config/fit.R",
        "study/config/lib/a.R",
        "study/words.txt",
    }


def test_an_edit_to_a_file_changes_the_jobs_parameters(with_files, tmp_path):
    before = with_files("fit.R")
    assert with_files("fit.R") == before
    (tmp_path / "work/fit.R").write_text("edited")
    assert with_files("fit.R") != before


def test_a_data_set_in_a_named_folder_is_left_out(with_files, tmp_path):
    data = shutil.copy(EXAMPLES / "tickets.csv", tmp_path / "work/lib")
    assert users_names(with_files("lib", data={"mine": [data]})) == {"study/lib/a.R"}


def test_a_file_with_the_configs_name_is_refused(with_files):
    with pytest.raises(InputError, match=r"Rename .*config\.yaml"):
        with_files("config.yaml")


@pytest.mark.parametrize(
    ("written", "is_archived"),
    [("../a.R", True), (".Rprofile", True), ("lib/.git/HEAD", False), ("/usr/bin/perl", False)],
)
def test_programs_and_unnamed_hidden_files_stay_out(written, is_archived):
    config = {"files": ["../a.R", ".Rprofile", "lib"]}
    assert user_files.is_for_the_archive(written, config) == is_archived


def test_a_data_set_with_an_absolute_path_gets_a_place_and_an_unused_one_is_disabled():
    corpora = {"mine": TICKETS, "unused": TICKETS | {"benchmark": True}}
    contents = archive_contents(plan(corpora=corpora, output="/any/where"), OWN, DATA)
    config = archived_config(contents)
    assert contents["data"][0]["place"] == f"study/{config['corpora']['mine']['path']}"
    assert config["corpora"]["unused"]["enabled"] is False
    assert not any(path in str(config) for path in (str(EXAMPLES), "/any/where"))


def test_the_archived_config_plans_the_same_jobs_and_article():
    before = plan()
    config = copy.deepcopy(DEFAULT)
    update_config(config, archived_config(archive_contents(before, FULL, {})))
    after = Plan(config, ROOT)
    assert after.grids.jobs == before.grids.jobs
    assert after.fingerprint == before.fingerprint


def test_absolute_paths_in_a_command_become_relative(tmp_path):
    script = tmp_path / "my code/fit.R"
    words = tmp_path / "lists/words.txt"
    for file in (script, words):
        file.parent.mkdir()
        file.touch()
    moved = user_files.relative_paths([str(script), str(words)])
    command = f"{sys.executable} '{script}' --words={words} {{train}} s/a/b/ /no/such/file"
    config = DEFAULT | {"methods": {"m": {"command": command, "files": [str(script.parent)]}}}
    assert portable_config(config, [], moved)["methods"]["m"] == {
        "command": f"{Path(sys.executable).name} 'files/my code/fit.R' "
        "--words=files/lists/words.txt {train} s/a/b/ /no/such/file",
        "files": ["files/my code"],
    }


def test_any_other_path_of_this_machine_is_refused(tmp_path):
    config = DEFAULT | {"methods": {"m": {"parameters": {"cache": str(tmp_path)}}}}
    with pytest.raises(InputError, match=r"methods\.m\.parameters\.cache: .* of this machine"):
        portable_config(config, [], {str(tmp_path): "files"})


def test_the_report_is_told_no_folder_of_this_machine(tmp_path):
    entry = {"estimator": "sklearn.naive_bayes.MultinomialNB", "title": f"From {tmp_path}"}
    details = run_details(plan(methods={"m": entry}, **corpus()), OWN)
    assert details["own_methods"]["m"]["title"] == f"From .../{tmp_path.name}"


def test_the_shipped_config_is_archived_as_it_is():
    assert "software/config/config.yaml" in archive_contents(plan(), FULL, {})["copies"]


def test_a_clones_edited_config_leaks_no_path():
    edited = plan(**corpus())
    edited.shipped_config["mirrors"] = ["/home/someone/data"]
    contents = archive_contents(edited, OWN, DATA)
    assert "software/config/config.yaml" not in contents["copies"]
    assert yaml.safe_load(contents["texts"]["software/config/config.yaml"])["mirrors"] == []


def test_latex_every_format_of_a_figure_and_large_draws_are_packed(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_MOST_PLAIN_DRAW_BYTES", 20)
    build = tmp_path / "build"
    plain = ["report.pdf", "latex/a.tex", "figures/g/a.svg", "figures/g/a.pdf", "draws/s.draws.csv"]
    for name in [*plain, "draws/large.draws.csv", "draws/s.documents.csv", "../draws/table.csv"]:
        (build / name).parent.mkdir(parents=True, exist_ok=True)
        (build / name).write_text(name)
    draws = [build / "draws", tmp_path / "draws/table.csv"]
    results = writing.result_files(build, [build / "figures/g/a.svg"], draws)
    writing.write_archive(tmp_path / "a.zip", archive_contents(plan(), FULL, {}), results, [])
    with ZipFile(tmp_path / "a.zip") as zipped:
        packed = {name[8:] for name in zipped.namelist() if name.startswith("results/")}
        large = zipped.read("results/draws/large.draws.csv.xz")
    assert packed == {*plain, "draws/large.draws.csv.xz", "draws/table.csv"}
    assert lzma.decompress(large) == b"draws/large.draws.csv"


def crate_entities(planned, build):
    description = archive_contents(planned, build, {})["description"]
    text = crate_metadata(["README.md"], description, "9", date(2000, 1, 1))
    return {entity["@id"]: entity for entity in json.loads(text)["@graph"]}


def test_the_crate_has_the_authors_licence_and_doi_that_the_config_names():
    authors = [{"given_names": "First", "family_names": "Last"}, {"name": "A group"}]
    citation = {"authors": authors, "license": "MIT", "doi": "10.0000/example"}
    entities = crate_entities(plan(citation=citation, **corpus()), OWN)
    root = entities["./"]
    named = [entities[author["@id"]] for author in root["author"]]
    assert [(author["@type"], author["name"]) for author in named] == [
        ("Person", "First Last"),
        ("Organization", "A group"),
    ]
    assert (root["license"], root["identifier"]) == ("MIT", "https://doi.org/10.0000/example")


def test_only_the_published_study_has_our_licence():
    assert crate_entities(plan(), FULL)["./"]["license"] == "BSD-3-Clause"
    assert crate_entities(plan(trials=5), FULL)["./"]["license"] == "notspecified"


def install(folder, name, requires=(), from_folder=False):
    record = folder / f"{name}-1.0.dist-info"
    record.mkdir(parents=True)
    needs = "".join(f"Requires-Dist: {line}\n" for line in requires)
    (record / "METADATA").write_text(f"Name: {name}\nVersion: 1.0+local\n{needs}")
    if from_folder:
        (record / "direct_url.json").write_text('{"url": "file:///home/someone", "dir_info": {}}')


def test_pins_follow_extras_and_markers_and_name_no_private_package_to_pip(tmp_path, monkeypatch):
    needs = ["made_b; extra == 'x'", "made_c; extra == 'y'", "made_d", "made_absent"]
    install(tmp_path, "made_a", needs)
    install(tmp_path, "made_b", ["made_a", "made_c; python_version < '3'"])
    install(tmp_path, "made_c")
    install(tmp_path, "made_d", from_folder=True)
    monkeypatch.syspath_prepend(tmp_path)
    *pinned, private = installed_pins(["made_a[x]"]).values()
    assert pinned == ["made-a==1.0", "made-b==1.0"]
    assert private.startswith("# made-d==1.0") and "someone" not in private


def test_imports_are_followed_through_packages_and_functions(tmp_path, monkeypatch):
    (tmp_path / "made_up").mkdir()
    (tmp_path / "made_up/__init__.py").write_text("import json, tnb")
    (tmp_path / "made_up/model.py").write_text("def f():\n    from . import late")
    (tmp_path / "made_up/late.py").write_text("import yaml")
    (tmp_path / "made_up/unused.py").write_text("import numpy")
    monkeypatch.syspath_prepend(tmp_path)
    code = imported_code(["made_up.model"])
    assert list(code.files) == ["made_up/__init__.py", "made_up/late.py", "made_up/model.py"]
    assert code.packages == ["PyYAML"]


def test_a_folders_checksum_covers_names_and_contents_but_no_hidden_file(tmp_path):
    (tmp_path / "a.txt").write_text("one")
    first = checksum(tmp_path)
    (tmp_path / ".DS_Store").write_text("")
    assert checksum(tmp_path) == first
    (tmp_path / "a.txt").rename(tmp_path / "b.txt")
    renamed = checksum(tmp_path)
    (tmp_path / "b.txt").write_text("two")
    assert len({first, renamed, checksum(tmp_path)}) == 3
