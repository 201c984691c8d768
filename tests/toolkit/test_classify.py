import inspect
import io
import json
import pickle
import zipfile
from itertools import groupby

import numpy as np
import pandas as pd
import pytest
import typer
from cli_support import MAIL, TICKETS, write_csv
from cli_support import tnb as command
from hypothesis import given
from hypothesis import strategies as st
from paths import EXAMPLES, FIXTURES

import tnb
from tnb.cli import app
from tnb.toolkit.model_file import FORMAT

PATH = EXAMPLES / "tickets.csv"
COLUMNS = {"text": "message", "label": "topic", "method": "nb"}


@pytest.fixture
def tickets():
    return pd.read_csv(PATH, dtype={"id": str})


@pytest.mark.parametrize("name", ["classify", "evaluate"])
def test_every_flag_is_a_keyword(name):
    flags = {option.name for option in typer.main.get_command(app).commands[name].params}
    keywords = set(inspect.signature(getattr(tnb, name)).parameters)
    assert keywords == flags | {"progress", "on_message"}


def test_a_path_a_frame_and_the_command_agree_and_only_the_command_prints(tickets, capfd):
    results = [tnb.classify(data, **COLUMNS) for data in (PATH, str(PATH), tickets)]
    assert capfd.readouterr() == ("", "")
    outcome = command("classify", *TICKETS, "--method", "nb")
    for result in results:
        assert result.table["predicted"].tolist() == outcome.column("predicted")
        assert result.table["score"].tolist() == list(map(float, outcome.column("score")))
        assert (result.summary in outcome.err, result.notes) == (True, [])
        result.write(written := io.StringIO())
        assert written.getvalue() == outcome.out


def test_a_frame_comes_back_with_its_index_names_and_types_and_is_not_changed(tickets):
    frame = (
        tickets.astype({"id": int})
        .astype({"id": "Int16", "topic": "category"})
        .set_axis(np.arange(90)[::-1] // 2)
    )
    frame[7] = pd.date_range("2020-01-01", periods=90, tz="UTC").where(frame["id"] > 3)
    before = frame.copy()
    result = tnb.classify(frame, **COLUMNS)
    pd.testing.assert_frame_equal(frame, before)
    frame.iloc[0, 0] = 99
    pd.testing.assert_frame_equal(result.table.iloc[:, :-2], before)


@pytest.mark.parametrize(
    "labels",
    [
        [1, 0, None],
        pd.array([1, 0, pd.NA]),
        [np.int64(1), np.int64(0), ""],
        [True, False, None],
        pd.Categorical(["yes", "no", None]),
    ],
    ids=["floats", "nullable", "numpy", "booleans", "categories"],
)
def test_labels_of_any_type_keep_it_and_missing_ones_are_unlabelled(labels):
    frame = pd.DataFrame({"text": ["cash prize", "lunch", "prize"], "label": labels})
    table = tnb.classify(frame, text="text", method="nb", positive=labels[0]).table
    assert table["predicted"].tolist() == [labels[0], labels[1], labels[0]]
    assert table["score"][2] > 0


@given(st.permutations(range(1, len(MAIL))))
def test_a_rows_prediction_does_not_depend_on_its_place(order):
    def classified(rows):
        frame = pd.DataFrame([MAIL[row] for row in rows], index=rows, columns=MAIL[0])
        return tnb.classify(frame, text="text", method="tnb").table.sort_index()

    pd.testing.assert_frame_equal(classified(order), classified(sorted(order)))


def test_a_short_list_of_a_frame_can_be_labelled_and_handed_back(tickets):
    listed = tnb.classify(tickets, **COLUMNS, uncertain=4).table
    assert listed["input_row"].tolist() == listed.index.tolist()
    listed["topic"] = listed["answer"]
    result = tnb.classify(tickets, **COLUMNS, add_labels=listed)
    tickets.loc[listed.index, "topic"] = listed["answer"]
    assert result.table["topic"].count() == 9 + 4
    assert result.table["score"].equals(tnb.classify(tickets, **COLUMNS).table["score"])


def test_an_empty_short_list_is_an_empty_table(tickets):
    result = tnb.classify(tickets, text="message", label="answer", method="nb", uncertain=3)
    assert result.table.shape == (0, 7)
    assert "Every row is labelled" in result.notes[0]


def test_a_model_gives_the_same_result_saved_or_not(tickets, tmp_path):
    trained = tnb.classify(tickets, **COLUMNS)
    trained.model.save(tmp_path / "m.tnb")
    for model in (trained.model, tnb.load_model(tmp_path / "m.tnb")):
        assert model.classify(tickets, label="topic").table.equals(trained.table)
    new = tnb.classify(EXAMPLES / "new_tickets.csv", model=str(tmp_path / "m.tnb"))
    assert new.table["predicted"].tolist() == ["delivery", "billing", "login"]


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("models/format[12]*.tnb")), ids=lambda p: p.stem
)
def test_an_older_model_is_saved_in_the_newest_format_and_predicts_the_same(path, tmp_path):
    old = tnb.load_model(path)
    old.save(again := tmp_path / "again.tnb")
    assert json.loads(zipfile.Path(again, "model.json").read_text())["format"] == FORMAT
    rows = path.with_suffix(".csv")
    assert tnb.load_model(again).classify(rows).table.equals(old.classify(rows).table)


def test_progress_starts_at_zero_and_ends_at_its_total():
    calls, messages = [], []
    frame = pd.DataFrame(MAIL[1:] * 700, columns=MAIL[0]).assign(score=1)
    listeners = {
        "progress": lambda *c: calls.append(c),
        "on_message": lambda *m: messages.append(m),
    }
    result = tnb.classify(frame, text="text", method="nb", **listeners)
    stages = {work: [call[1:] for call in run] for work, run in groupby(calls, lambda c: c[0])}
    assert list(stages) == ["Reading the data frame", "Counting words", "Training nb", "Scoring"]
    assert stages["Counting words"] == [(0, 4200), (2000, 4200), (4000, 4200), (4200, 4200)]
    assert stages["Training nb"] == [(0, None), (1, 1)]
    assert [kind for kind, _ in messages] == ["status", "note"]
    assert result.notes == [messages[1][1]]


@pytest.mark.filterwarnings("error")
def test_an_estimators_warning_is_a_note_with_the_datas_names():
    frame = pd.DataFrame({"label": [*"aabb", None], "x": [1, 2, 5, 7, 1], "column 0": 5})
    assert tnb.classify(frame).notes == ["Dropped column 'column 0': constant."]
    frame = pd.DataFrame({"text": ["cash", "lunch", "cash"], "label": ["class 0", "1", None]})
    assert "given to class '1'," in tnb.classify(frame, text="text", method="tnb").notes[0]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"top": 3}, ["top", "positive"]),
        ({"top": 0, "positive": "login"}, ["top"]),
        ({"uncertain": 2.5}, ["uncertain"]),
        ({"model": "m.tnb"}, ["method", "model"]),
        ({"label": None}, ["label"]),
        ({"text": None}, ["ignore", "text", "categorical"]),
        ({"text": None, "language": "french"}, ["language", "text"]),
    ],
)
def test_an_error_names_keywords_and_no_flag(tickets, options, named):
    with pytest.raises(tnb.InputError) as refusal:
        tnb.classify(tickets, **COLUMNS | options)
    assert refusal.value.options == named
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (["a text"], "not list"),
        (None, "not NoneType"),
        (pd.DataFrame(), "is empty"),
        ("no.csv", "exist"),
    ],
)
def test_other_data_is_refused(data, message):
    with pytest.raises(tnb.InputError, match=message):
        tnb.classify(data, **COLUMNS)


def test_a_result_never_overwrites_its_input(tmp_path):
    path = write_csv(tmp_path / "mail.csv", MAIL)
    before, result = path.read_bytes(), tnb.classify(path, text="text", method="nb")
    with pytest.raises(tnb.InputError, match="would replace"):
        result.write(path)
    with pytest.raises(tnb.InputError, match="would replace"):
        result.model.save(path)
    assert path.read_bytes() == before


def test_a_models_column_that_is_found_by_number_and_not_by_name_gets_a_note():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 4)))
    model = tnb.classify(frame.assign(label=["a", "b"] * 6)).model
    assert not any("number" in note for note in model.classify(frame).notes)
    notes = model.classify(frame.rename(columns={3: "depth"})).notes
    assert "No column is called '3', so column number 3 is used: '2'." in notes


def test_a_model_keeps_no_copy_of_the_frame_that_it_learnt_from(tickets):
    model = tnb.classify(tickets.assign(private="for our eyes only"), **COLUMNS).model
    assert b"for our eyes only" not in pickle.dumps(model)


def test_arrays_in_a_frames_cells_are_written_as_lists(tickets, tmp_path):
    tickets["vector"] = list(np.ones((len(tickets), 2)))
    tnb.classify(tickets, **COLUMNS, output=tmp_path / "out.jsonl")
    assert pd.read_json(tmp_path / "out.jsonl", lines=True)["vector"][0] == [1, 1]
