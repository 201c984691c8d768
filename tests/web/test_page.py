import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from browsing import Reader
from conftest import lacking
from playwright.sync_api import expect, sync_playwright
from reviewing import collection
from serving import FIND_BIRDS, Served
from small_disk import on_a_small_disk

import tnb

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
QUIET = ["--disable-background-networking", "--disable-component-update"]
MARKUP = '<img src=x onerror="document.title=1"></p><script>document.title=1</script>'


@pytest.fixture(scope="module")
def browser():
    if not (program := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        lacking("needs Chromium: put `chromium` on the PATH, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a tab. No tab may throw, break the content policy or ask another host for anything."""
    contexts, readers = [], []

    def open_tab(served, in_another_browser=False):
        if in_another_browser or not contexts:
            contexts.append(browser.new_context())
        readers.append(Reader(contexts[-1], served.address))
        return readers[-1]

    yield open_tab
    for context in contexts:
        context.close()
    assert [fault for reader in readers for fault in reader.faults] == []


@pytest.fixture
def birds(tmp_path):
    collection().to_csv(tmp_path / "birds.csv", index=False)
    with Served(tmp_path, "birds.csv", *FIND_BIRDS) as served:
        yield served


def labels_in(path):
    return tnb.Review.open(path).table()["label"].dropna().to_dict()


def test_a_search_from_its_start_to_its_results_by_keyboard_with_a_restart(tmp_path, visit):
    data = collection((10, 70))
    data.insert(0, "title", [f"Paper {row}" for row in data.index])
    data.loc[80] = data.loc[0]
    data.to_csv(tmp_path / "birds.csv", index=False)
    is_bird, stored = data["truth"] == "bird", tmp_path / "birds.tnbreview"

    def truthfully(row):
        return "y" if is_bird[row] else "n"

    with Served(tmp_path, "birds.csv") as served:
        reader = visit(served)
        reader.sees(data["text"][1])
        reader.check_access()
        reader.tab_to("combobox", "Share to find")
        reader.type("80")
        reader.go("Start", "button")
        reader.row()
        reader.check_access()

        reader.go("search for a row")
        reader.tab_to("searchbox", "Words")
        reader.type(f'"Paper {(known := is_bird.idxmax())} {data["text"][known]}"')
        reader.sees("1 row")
        reader.check_access()
        reader.press("Enter", "Enter")
        assert reader.decide("y") == known
        expect(reader.page.locator("a.title")).to_be_focused()

        reader.go("Keywords")
        reader.sees("Save and read")
        reader.check_access()
        reader.type(", ".join(f"bird{number}" for number in range(12)))
        reader.go("Save and read", "button")
        expect(reader.page.locator("mark").first).to_have_text(re.compile(r"bird\d+"))
        slip = reader.decide("n")
        reader.row()
        reader.press("u")
        reader.sees("Undid", "#said")
        assert reader.decide("n") == slip and is_bird[slip]

        noted = reader.row()
        reader.press("m")
        reader.type("yes, see page 3")
        reader.press("Enter", "w")
        reader.sees("Words for “relevant”: bird")
        reader.check_access()
        assert reader.decide("s") == noted
        reader.press("?")
        reader.check_access()
        reader.press("Escape")
        for _ in range(14):
            reader.decide(truthfully)

        before, unsaved = labels_in(stored), reader.row()
        reader.page.route("**/api/state*", lambda route: None)  # so that it does not know yet
        served.kill()
        reader.press(truthfully(unsaved))
        reader.sees("Not saved yet", "#trouble")
        reader.row()
        reader.press("y")
        reader.sees("Nothing is counted", "#said")
        reader.check_access()
        assert labels_in(stored) == before
        served.start()
        reader.sees("This address has expired", "#trouble")
        old, reader = reader, visit(served)
        reader.sees("Saved", "#said")
        old.sees("open in another tab", "dialog")
        assert labels_in(stored) == before | {
            unsaved: "relevant" if is_bird[unsaved] else "not relevant"
        }

        reader.go("History")
        reader.sees("Your note: yes, see page 3")
        reader.check_access()
        reader.tab_to("combobox", "Show")
        reader.type("Sk")
        expect(reader.page.locator("a.title")).to_have_text([f"Paper {noted}"])
        reader.go("Duplicates")
        reader.sees("Has the same text as")
        reader.check_access()
        reader.go("Not a duplicate", "button")
        reader.sees("No duplicates")
        reader.go("Doubted labels")
        reader.sees("the model says")
        reader.check_access()
        reader.go(re.compile(f"^Paper {slip}$"))
        assert reader.decide("y") == slip

        reader.sees("at odds")
        reader.press("r")
        while (row := reader.row()) is not None:
            reader.decide(truthfully(row))
        reader.sees("You may stop: by a test at 95% confidence, you have found at least 80%")
        reader.check_access()
        done = labels_in(stored)
        reader.press("y", "n")
        reader.go("What this means")
        expect(reader.page.get_by_role("img")).to_have_accessible_name(
            re.compile(f"10 found in {len(done)} rows")
        )
        reader.check_access()
        reader.go("Results")
        results = pd.read_csv(reader.download("CSV"))
        assert f"by a person: {len(done)}\n" in Path(reader.download("the record")).read_text()
        reader.check_access()
    assert results["label"].dropna().to_dict() == done == labels_in(stored)
    assert len(done) < 70 and (results["label"] == "relevant").equals(is_bird)
    assert results["note"].dropna().to_dict() == {noted: "yes, see page 3"}


def test_a_sorting_among_77_classes_with_an_audit_and_a_restart(tmp_path, visit):
    data = collection((40, 40, 40))
    data.to_csv(tmp_path / "things.csv", index=False)
    classes = ["wild_bird", "fish", "trout", *(f"unused {number}" for number in range(74))]
    stored, truth = tmp_path / "things.tnbreview", data["truth"]
    with Served(tmp_path, "things.csv", "--text", "text") as served:
        reader = visit(served)
        reader.tab_to("radio", "Find")
        reader.press("ArrowDown")
        reader.tab_to("textbox", "Classes")
        reader.page.keyboard.insert_text("\n".join(classes))
        reader.go("Start", "button")
        reader.row()
        served.settled()
        reader.press("c")
        reader.type("tree")
        reader.press("Enter")  # which must not make a class of a slip
        reader.sees("Add the class", "#actions")
        reader.check_access()
        reader.press("Escape")
        assert len(tnb.Review.open(stored).classes) == 77
        first = reader.pick("tree", "ArrowDown")
        assert labels_in(stored) == {first: "tree"}
        reader.press("u")
        reader.sees("Undid", "#said")
        rows = [reader.pick(lambda row: truth[row][:3]) for _ in range(9)]
        reader.row()
        reader.check_access()
        suggested = reader.page.locator(".choices bdi").first.inner_text()
        assert labels_in(stored).get(rows[0]) and reader.decide("1") not in rows
        assert suggested in reader.said.inner_text()

        assert served.interrupt() == 0
        reader.sees("not answering", "#trouble")
        served.start()
        reader = visit(served)
        reader.go("Classes")
        reader.go("Edit wild_bird", "button")
        reader.check_access()
        reader.press("Control+a")
        reader.type("fish")
        reader.press("Enter")
        reader.sees("To join the two, merge them", "dialog")
        reader.press("Control+a")
        reader.type("bird")
        reader.press("Enter")
        reader.sees("Saved", "#said")
        reader.go("Remove unused 0", "button")
        reader.press("Enter")
        reader.sees("is removed", "#said")
        reader.go("Merge fish", "button")
        reader.type("trout")
        reader.press("Tab", "Enter")
        reader.sees("merged", "#said")
        assert "fish" not in tnb.Review.open(stored).classes
        reader.go("Undo the last change", "button")
        reader.sees("Undid", "#said")
        reader.tab_to("textbox", "New class")
        reader.type("stone")
        reader.press("Enter")
        reader.sees("stone", "table")
        reader.check_access()

        reader.go("Progress")
        reader.tab_to("spinbutton", "Rows to draw")
        reader.type("20")
        reader.press("Enter")
        reader.sees("in the random audit")
        reader.press("w")
        reader.sees("cannot sway you")
        expect(reader.page.locator(".choices button")).to_have_count(1)
        for _ in range(12):
            reader.pick(lambda row: truth[row])
        reader.go("Progress")
        reader.go("End the audit now", "button")
        review = tnb.Review.open(stored)
        reader.sees(f"it guessed {review.accuracy().right} of 12 random rows right")
        count, low, high = review.counts().set_index("class").loc["bird"]
        cells = reader.page.get_by_role("row", name="bird").get_by_role("cell")
        expect(cells).to_have_text([str(count), f"{low} to {high}"])
        reader.check_access()
        reader.go("Results")
        results = pd.read_excel(reader.download("Excel"))
    assert results["label"][rows].equals(truth[rows])
    assert (results["label"].count(), results["predicted"].count()) == (22, 98)


def test_a_held_or_fast_key_labels_only_the_row_that_was_seen(birds, visit):
    reader, stored = visit(birds), birds.folder / "birds.tnbreview"
    birds.settled()
    held = reader.row()
    reader.page.keyboard.down("n")
    for _ in range(3):
        reader.row()
        reader.page.keyboard.down("n")  # a repeat, long after the next row appeared
    reader.page.keyboard.up("n")
    fast = reader.row()
    # All are pressed at once, and arrive late, as on a machine that hangs for a moment.
    reader.page.evaluate("""async () => {
        const make = () => new KeyboardEvent("keydown", { key: "n", bubbles: true });
        for (const press of Array.from({ length: 6 }, make)) {
            document.body.dispatchEvent(press);
            await new Promise((done) => setTimeout(done, 100));
        }
    }""")
    reader.sees("too soon", "#said")
    reader.page.wait_for_timeout(300)
    last = reader.decide("n")
    assert labels_in(stored).keys() == {held, fast, last}


def test_the_next_row_is_there_at_once_and_saved_means_stored(birds, visit):
    reader, requests = visit(birds), []
    first = reader.row()
    reader.page.route("**/api/label", lambda route: requests.append(route))
    reader.press("y")
    assert reader.row() not in (first, None)
    expect(reader.said).to_have_text("Saving…")
    reader.sees("0 of 150 read", "header")
    requests[0].continue_()
    reader.sees("Saved", "#said")
    assert labels_in(birds.folder / "birds.tnbreview") == {first: "bird"}


def test_a_second_tab_takes_over_and_a_second_browser_overwrites_nothing(birds, visit):
    first = visit(birds)
    row = first.row()
    second = visit(birds)
    first.sees("open in another tab", "dialog")
    first.check_access()
    first.press("y")
    first.go("Use this tab instead", "button")
    second.sees("open in another tab", "dialog")
    other = visit(birds, in_another_browser=True)
    assert first.row() == other.row() == row
    other.decide("n")
    first.press("y")
    first.sees("in another window, which was kept", "#said")
    first.row()
    first.press("u")
    first.sees("made in another window", "#said")
    assert labels_in(birds.folder / "birds.tnbreview") == {row: "not bird"}


def test_a_full_disk_holds_the_decision_until_there_is_room(tmp_path, visit):
    collection().to_csv(tmp_path / "birds.csv", index=False)
    (disk := tmp_path / "disk").mkdir()
    arguments = "birds.csv", *FIND_BIRDS, "--review", disk / "r.tnbreview"
    with Served(tmp_path, *arguments, before=on_a_small_disk(disk)) as served:
        reader, filler = visit(served), Path(f"/proc/{served.process.pid}/root{disk}/filler")
        row = reader.row()
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(2**20))
        reader.press("y")
        reader.sees("No space left on device", "#trouble")
        assert served.get(f"rows/{row}").json()["entry"]["label"] is None
        filler.unlink()
        reader.sees("Saved", "#said")
        expect(reader.trouble).to_be_empty()
        assert served.get(f"rows/{row}").json()["entry"]["label"] == "bird"


def test_hostile_empty_and_right_to_left_rows_to_their_end(tmp_path, visit):
    arabic = "تدرس هذه الورقة أثر النوم"
    data = pd.DataFrame(
        {
            "id": [1, 2, 3],
            "title": [MARKUP, "", arabic],
            "text": [MARKUP + "x" * 200_000, "", f"{arabic} على الذاكرة"],
            "authors": [MARKUP, "", ""],
            "url": ["javascript:document.title=1", "", "https://example.org/a"],
        }
    )
    data.to_csv(tmp_path / "odd.csv", index=False)
    arguments = "odd.csv", "--text", "title", "--text", "text", "--classes", f"{MARKUP},__proto__"
    with Served(tmp_path, *arguments) as served:
        reader, seen = visit(served), {}
        reader.sees("The text is empty in 1 row", "#notes")
        while (row := reader.row()) is not None:
            links = reader.page.locator("article a").evaluate_all("all => all.map(a => a.href)")
            way = reader.page.locator("h1").evaluate("title => getComputedStyle(title).direction")
            seen[row] = reader.page.locator("article").inner_text(), links, way
            reader.check_access()
            reader.press("m")
            reader.page.keyboard.insert_text(MARKUP)
            reader.page.locator(".choices button").nth(row % 2).click()  # with the note still open
            reader.sees(f"{len(seen)} of 3 read", "header")
        reader.sees("No rows are left")
        reader.check_access()
        for place in ("History", "Classes", "Results"):
            reader.go(place)
            reader.sees(MARKUP)
            expect(reader.page.locator("img, body script")).to_have_count(0)
    assert seen[0][0].count(MARKUP) == 3 and "The text goes on" in seen[0][0]
    assert "This row has no text" in seen[1][0]
    assert (seen[0][1:], seen[2][1:]) == (([], "ltr"), (["https://example.org/a"], "rtl"))
    table = tnb.Review.open(tmp_path / "odd.tnbreview").table()
    assert (list(table["label"]), set(table["note"])) == ([MARKUP, "__proto__", MARKUP], {MARKUP})


def test_the_form_takes_earlier_labels_and_explains_its_own_mistakes(tmp_path, visit):
    data = collection().assign(included=[1, 0, 0, *[-1] * 147])
    data.to_csv(tmp_path / "half.csv", index=False)
    with Served(tmp_path, "half.csv") as served:
        reader = visit(served)
        reader.page.get_by_role("checkbox", name="text", exact=True).uncheck()
        reader.go("Start", "button")
        reader.sees("Tick the column")
        reader.page.get_by_role("checkbox", name="text", exact=True).check()
        reader.page.get_by_label("made earlier").select_option(label="included")
        reader.page.get_by_label("What to call").fill(" ")
        reader.go("Start", "button")
        reader.sees("A class needs a name")
        reader.check_access()
        reader.page.get_by_label("What to call").fill("bird")
        reader.go("Start", "button")
        reader.sees("3 of 150 read · 1 found", "header")


def test_undo_takes_back_what_was_meant_and_nothing_else(birds, visit):
    reader, stored = visit(birds), birds.folder / "birds.tnbreview"
    rows = [reader.decide("n") for _ in range(4)]
    reader.row()
    reader.press("u", "u", "n")
    reader.sees("2 of 150 read", "header")
    reader.sees(f"Row {rows[2] + 2} of")
    reader.press("m")
    reader.type("keep me")
    reader.page.get_by_role("button", name="Undo").click()
    reader.sees("Saved: the note", "#said")
    reader.row()
    reader.type("zulu")  # a word, and no command
    reader.go("History")
    reader.sees("keep me")
    assert labels_in(stored).keys() == {rows[0]}
