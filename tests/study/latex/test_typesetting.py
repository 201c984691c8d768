import random
import re
import string

from pdflatex import compiled_text

from tnb.study.latex.escaping import escape
from tnb.study.latex.typesetting import Cell, Table, typeset


def test_every_character_up_to_cyrillic_compiles_and_fits_at_the_start_of_a_row(tmp_path):
    characters = [*map(chr, [*range(0x460), *range(0x1E00, 0x1F00), *range(0x2000, 0x2080)])]
    rows = [
        [Cell(f"{sign}x", bold=True), Cell("".join(characters[start : start + 4]))]
        for start, sign in zip(range(0, len(characters), 4), string.printable * 9, strict=False)
    ]
    table = Table("all", string.punctuation + " 中 é", ["[1]", "*"], rows)
    (tmp_path / "all.tex").write_text(typeset(table), encoding="utf-8")
    text = compiled_text(tmp_path)
    assert "[U+4E2D]" in text
    assert "[U+0416]" in text


def test_a_name_is_never_run_as_a_command_or_joined_into_another_sign():
    assert escape(r"\input{x} --") == r"\textbackslash{}input\{x\} -{}-"
    assert escape("e\u0301 λΩ 中") == r"\'{e} $\lambda$$\Omega$ \tnbchar{4E2D}{中}"


def test_tables_of_any_size_fit_their_pages_and_keep_every_cell(tmp_path):
    chance = random.Random(0)

    def name():
        letters = chance.choice([string.ascii_letters + " _", "WM@%", "abc de", "中文"])
        return "".join(chance.choices(letters, k=chance.choice([1, 5, 12, 40, 300])))

    numbers = iter(range(10_000, 99_999))
    for index, (n_rows, n_columns) in enumerate([(1, 1), (70, 2), (3, 14), (12, 5), (9, 3)]):
        rows = [
            [Cell(name())]
            + [Cell(f"0.{next(numbers)}", "[−0.100, 0.900]", bold=True) for _ in range(n_columns)]
            for _ in range(n_rows)
        ]
        table = Table(f"t{index}", "Words. " * 60, [name() for _ in rows[0]], rows)
        (tmp_path / f"{table.name}.tex").write_text(typeset(table), encoding="utf-8")
    printed = re.findall(r"0\.(\d{5})", compiled_text(tmp_path))
    assert sorted(map(int, printed)) == list(range(10_000, next(numbers)))
