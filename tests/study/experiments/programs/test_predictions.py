"""What a program may write, and how a bad file is refused."""

import csv
import re

import numpy as np
import pytest

from tnb.study.experiments.programs import ProgramError
from tnb.study.experiments.programs.predictions import read_predictions

TOPIC = ()
ABC = ["a", "b", "c"]
AWKWARD = ["01", "1", "=x", "NA", "a, b", 'say "x"', "two\nlines", "é", "id", "label", "score"]


@pytest.fixture
def read(tmp_path):
    def read_text(text, classes, n_rows=3):
        path = tmp_path / "predictions.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_predictions(path, n_rows, classes)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "c\na\nb",
        "label\nc\na\nb\n\n",
        "\ufeffID,Predicted\r\n3,b\r\n1,c\r\n2,a\r\n",
        "id, prediction\n1, c\n2.0, a\n3e+00, b\n",
        "id\tlabel\n1\tc\n2\ta\n3\tb\n",
        '"id";"label"\n1;"c"\n2;"a"\n3;"b"\n',
        '"","x"\n"1","c"\n"2","a"\n"3","b"\n',
        '"x"\n"c"\n"a"\n"b"\n',
        ",label\n1,a\n2,b\n0,c\n",
        '"","id","label"\n"1",2,"a"\n"2",1,"c"\n"3",3,"b"\n',
        "2,a\n1,c\n3,b\n",
        "id,label,score\n1,c,NA\n2,a,NA\n3,b,NA\n",
        pytest.param(f'id,text,label\n1,"x\ny",c\n2,{"long " * 50_000},a\n3,,b\n', id="texts"),
        "c,a,b\n3,2,1\n-1,0,-Inf\n0,0,1e-9\n",
        "id,score:a,score:b,score:c\n2,1,0,0\n1,0,0,1\n3,0,1,0\n",
    ],
)
def test_classes_are_read_as_programs_write_them(read, text):
    assert read(text, ABC).codes.tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("text", "codes", "scores"),
    [
        ("1\n0\n1\n", [1, 0, 1], [1, 0, 1]),
        ("TRUE\nFALSE\nTRUE\n", [1, 0, 1], [1, 0, 1]),
        ("label\n1.0\n0.0\n1.0\n", [1, 0, 1], [1, 0, 1]),
        ("1,0\n3,1\n2,0\n", [0, 0, 1], [0, 0, 1]),
        ("0.9\n0.2\n0.5\n", [1, 0, 0], [0.9, 0.2, 0.5]),
        ("id,score\n2,-Inf\n1,0.2\n3,0\n", [1, 0, 0], [0.2, -np.inf, 0]),
        ("label,score\n0,7\n1,9\n0,8\n", [0, 1, 0], [7, 9, 8]),
        ("0,1\n-3,-1\n2,1\n-inf,-inf\n", [1, 0, 0], [2, -1, 0]),
        ("X1,X0\n1e-30,1\n1e-40,1\n1,0\n", [0, 0, 1], [np.log(1e-30), np.log(1e-40), np.inf]),
    ],
)
def test_a_topics_classes_and_scores_follow_from_each_other(read, text, codes, scores):
    predictions = read(text, TOPIC)
    assert predictions.codes.tolist() == codes
    assert predictions.scores.tolist() == pytest.approx(scores)


@pytest.mark.parametrize("seed", range(40))
def test_any_class_survives_in_any_order_of_rows(tmp_path, seed):
    random = np.random.default_rng(seed)
    classes = sorted(random.choice(AWKWARD, random.integers(2, 6), replace=False).tolist())
    codes = random.integers(len(classes), size=7)
    order = random.permutation(7)
    scores = np.eye(len(classes))[codes]
    path = tmp_path / "predictions.csv"
    for rows in (
        [["id", "predicted"], *([row + 1, classes[codes[row]]] for row in order)],
        [["id", *classes], *([row + 1, *scores[row]] for row in order)],
        [classes, *scores],
        [["label"], *([classes[code]] for code in codes)],
        [[classes[code]] for code in codes],
    ):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, quoting=[csv.QUOTE_ALL, csv.QUOTE_MINIMAL][seed % 2]).writerows(rows)
        assert read_predictions(path, 7, classes).codes.tolist() == codes.tolist()


def test_a_class_is_known_without_quotes_or_after_it_was_read_as_a_number(read):
    assert read("a, b\nc\na, b\n", ["a, b", "c"]).codes.tolist() == [0, 1, 0]
    assert read("label\n2\n1\n1\n", ["01", "02"]).codes.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("text", "classes", "message"),
    [
        ("\n", ABC, "is empty"),
        ("label\n", ABC, "0 rows for 3 test rows"),
        ("label\na\nb\n", ABC, "2 rows for 3 test rows, so row 3 is missing"),
        ("0\n1\n0\n1\n", TOPIC, "4 rows for 3 test rows, so row 4 is one too many"),
        ("id,label\n1,a\n3,b\n", ABC, "without one has the id 2"),
        ("id,label\n1,a\n0,b\n2,c\n", ABC, "Row 2 … the id '0', which no test row has"),
        ("id,label\n1,a\nnan,b\n2,c\n", ABC, "Row 2 … the id 'nan'"),
        ("id,label\n1,a\n2,b\n1,c\n", ABC, "Row 3 … repeats the id 1 of row 1"),
        ("id,label\n3,z\n2,b\n1,c\n", ABC, "Row 1 … the class 'z'"),
        ("z\na\nb\n", ABC, "Row 1 … the class 'z'"),
        ("id,label\n1,a\n2,\n3,c\n", ABC, "Row 2 … the class ''"),
        ("label\n1\n1.0\n1\n", ["01", "1"], "Row 2 … the class '1.0'"),
        ("label\n1\n0\n-1\n", TOPIC, "Row 3 … the class '-1'"),
        ("score\n1\nNaN\n0\n", TOPIC, "Row 2 … the score 'NaN'"),
        ("0.1\n0.2\nNA\n", TOPIC, "Row 3 … the score 'NA'"),
        ("a,b,c\n1,2,3\n1,high,3\n1,2,3\n", ABC, "Row 2 … the score 'high'"),
        ("score\n0,1\n0,2\n0,3\n", TOPIC, "Row 1 … has 2 fields, and not 1"),
        ("score\n1\n2\n3\n", ["a", "b"], "need a column `label`, or"),
        ("a,b\n1,2\n1,2\n1,2\n", ABC, "a column of scores for each class"),
        ('label\na\n"b\nc\n', ABC, "not valid CSV"),
        (b"label\na\n\xe9\nc\n", ABC, "Line 3 … not UTF-8"),
        ("label,score\n1,0.6\n0,0.9\n1,0.8\n", TOPIC, "Row 2 … not that of the predicted class"),
    ],
)
def test_a_bad_file_is_refused_with_its_row(read, text, classes, message):
    with pytest.raises(ProgramError, match=".*".join(map(re.escape, message.split(" … ")))):
        read(text, classes)
