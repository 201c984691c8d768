"""Real programs as methods: what they are given, and that they score as the same in Python."""

import csv
import json
import os
import sys

import numpy as np
import pytest
import yaml
from programs import example, require
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from toy_study import CODES, CORPUS, rows_of, run, sorted_documents

from tnb.core.errors import InputError
from tnb.study.corpora.counting import count_corpus

ALL_CLASSES = {"labels_per_class": 4, "class_mix": "equal"}
ONE_TOPIC = {"topics": ["green"]}
# The manual's naive Bayes again. It writes ids in reverse, with classes and a topic's scores.
IN_PERL = r"""
use strict;
my ($train, $test, $predictions, $alpha) = @ARGV;
sub rows { open my $file, '<', shift or die; <$file>; map { chomp; [split /,/] } <$file> }
my (%texts, %tokens, %counts, %known);
for (rows $train) {
    my (undef, $text, $label) = @$_;
    $texts{$label}++;
    for (split ' ', $text) { $counts{$label}{$_}++; $tokens{$label}++; $known{$_} = 1 }
}
open my $out, '>', $predictions or die;
print $out "id,label,score\n";
for (reverse rows $test) {
    my ($id, $text) = @$_;
    my %score = map { $_ => log $texts{$_} } keys %texts;
    for my $word (grep $known{$_}, split ' ', $text) {
        $score{$_} += log(($counts{$_}{$word} + $alpha) / ($tokens{$_} + $alpha * keys %known))
            for keys %texts;
    }
    my ($best) = sort { $score{$b} <=> $score{$a} or $a cmp $b } keys %texts;
    print $out join(',', $id, $best, $score{1} - $score{0}), "\n";
}
"""
SPY = """
import json, shutil, sys
train, test, predictions, seed = sys.argv[1:5]
shutil.copy(train, f"train{seed}.csv")
shutil.copy(test, f"test{seed}.csv")
json.dump([sys.argv[5:], sys.stdin.read()], open("given.json", "w"))
open(predictions, "w").write("green\\n" * 100)
print("Error: only a remark", file=sys.stderr)
"""


def in_python():
    return make_pipeline(CountVectorizer(token_pattern="[a-z]+"), MultinomialNB(alpha=0.5))


def results_of(entry, folder, **options):
    return run({"mine": entry | {"folder": str(folder)}}, **options)[0]


def assert_same_as_python(entry, folder, **options):
    estimator = {"estimator": f"{__name__}.in_python", "input": "text"}
    expected = results_of(estimator, folder, **options)
    assert all(0.5 < row["accuracy"] < 1 for row in expected)
    assert results_of(entry, folder, **options) == expected


@pytest.mark.parametrize("task", [ALL_CLASSES, ONE_TOPIC, ONE_TOPIC | {"test_size": 40}])
def test_perl_gets_the_numbers_of_scikit_learn(tmp_path, task):
    require("perl")
    (tmp_path / "fit it.pl").write_text(IN_PERL)
    entry = {"command": ["perl", "fit it.pl", "{train}", "{test}", "{predictions}", 0.5]}
    assert_same_as_python(entry, tmp_path, threads=2, **task)


@pytest.mark.parametrize("task", [ALL_CLASSES, ONE_TOPIC])
@pytest.mark.parametrize("names", [("NA", "01", "=x"), ('a, "b"', "two\nlines", "é $(x)")])
def test_the_manuals_r_gets_the_numbers_of_scikit_learn_with_awkward_classes(tmp_path, task, names):
    require("Rscript")
    (tmp_path / "fit.R").write_text(example("r"))
    renamed = dict(zip(CORPUS.topics, names, strict=True))
    documents = [
        document._replace(
            text=document.text.replace(" ", ', "\n', 1).replace(" ", "\r", 2),
            topics=frozenset(map(renamed.get, document.topics)),
        )
        for document in sorted_documents()
    ]
    if task is ONE_TOPIC:
        task = {"topics": [renamed["green"]]}
    entry = yaml.safe_load(example("yaml"))["methods"]["in_r"]
    corpus = count_corpus(documents, "stems")
    assert_same_as_python(entry, tmp_path, corpus=corpus, trials=range(1), **task)


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_a_program_is_given_its_draw_and_nothing_that_betrays_a_test_label(tmp_path, capsys):
    (tmp_path / "spy.py").write_text(SPY)
    value = "a 'b' $(touch made); {test}"
    entry = {
        "command": [
            sys.executable,
            "spy.py",
            *["{train}", "{test}", "{predictions}", "{seed}", "{x}"],
        ],
        "parameters": {"x": value},
        "folder": str(tmp_path),
    }
    _, draws = run({"spy": entry}, trials=range(3, 5), **ALL_CLASSES)
    assert json.loads((tmp_path / "given.json").read_text()) == [[value], ""]
    assert capsys.readouterr().out.count("\n  | Error: only a remark\n") == 2

    train_rows, test_rows = rows_of(draws[1])
    train = read_rows(tmp_path / "train4.csv")
    assert [(row["text"], row["label"]) for row in train] == [
        (CORPUS.texts[row], CORPUS.topics[CODES[row]]) for row in train_rows
    ]
    test = read_rows(tmp_path / "test4.csv")
    assert list(test[0]) == ["id", "text"]
    assert [int(row["id"]) for row in test + train] == list(range(1, 113))
    given = [CORPUS.texts.index(row["text"]) for row in test]
    assert sorted(given) == test_rows.tolist()
    assert abs(np.corrcoef(CODES[given], range(100))[0, 1]) < 0.25


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ('print STDERR "line $_\n" for 1..99; exit 3', r"perl ended with status 3(.|\n)*line 99$"),
        ("kill 9, $$", "perl was ended by signal 9"),
        ('print "to the console"', r"It wrote no file at \{predictions\}.*\n.*to the console"),
        ('open F, ">", shift; print F $_ == 7 ? "nan\n" : "0.1\n" for 1..100', "Row 7 of its"),
    ],
)
def test_a_failure_names_the_method_the_topic_and_the_trial(tmp_path, code, reason):
    require("perl")
    place = "The method mine failed on the topic 'green' of toy, in trial 5 of the experiment x. "
    with pytest.raises(InputError, match=place + reason) as refusal:
        entry = {"command": ["perl", "-e", code, "{predictions}"]}
        results_of(entry, tmp_path, trials=range(5, 6), **ONE_TOPIC)
    assert len(str(refusal.value).splitlines()) <= 11


def test_a_programs_cpu_time_counts_as_a_childs(tmp_path):
    require("perl")
    code = '1 until (times)[0] > 0.05; open F, ">", shift; print F "0\n" x 100'
    before = os.times().children_user
    results_of({"command": ["perl", "-e", code, "{predictions}"]}, tmp_path, **ONE_TOPIC)
    assert os.times().children_user > before
