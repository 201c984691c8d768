// The classes of a sorting: add, rename, describe and merge them.

import { state } from "../api.js";
import {
  button,
  dialog,
  field,
  fill,
  form,
  h,
  heading,
  own,
  select,
  submit,
  table,
} from "../dom.js";
import { say } from "../messages.js";
import { act } from "../outbox.js";
import { undo } from "../undoing.js";
import { number, quoted, shorten } from "../words.js";
import { KEYWORDS_ADVICE } from "./keywords.js";

const nameBox = (value) => h("input", { value, required: true, dir: "auto", maxlength: 200 });

/** `change` does the work, and returns what to say. */
function ask(title, fields, verb, change, onDone) {
  async function send() {
    const words = await change();
    box.close();
    onDone(words);
  }
  const ways = h(
    "div",
    { class: "row" },
    submit(verb),
    button("Cancel", () => box.close()),
  );
  const box = dialog(title, form(send, {}, fields, ways));
}

function edit(old, onDone) {
  const name = nameBox(old);
  const before = new Map(state.review.descriptions).get(old);
  const words = h("textarea", { rows: 3, dir: "auto", maxlength: 20000 }, before);
  const fields = [field("Name", name), field("Keywords or a description", words, KEYWORDS_ADVICE)];
  async function change() {
    await act("describe", { name: old, words: words.value });
    if (name.value.trim() !== old) await act("rename-class", { old, name: name.value });
    return `the class ${quoted(name.value.trim())}`;
  }
  ask(`Edit ${quoted(old)}`, fields, "Save", change, onDone);
}

function merge(old, onDone) {
  const into = select(
    state.review.classes.filter((name) => name !== old).map((name) => [name, name]),
  );
  async function change() {
    await act("rename-class", { old, name: into.value, merges: true });
    return `${quoted(old)} is merged into ${quoted(into.value)}`;
  }
  ask(`Merge ${quoted(old)}`, field("Give its rows to", into), "Merge", change, onDone);
}

/** A class without rows goes by being merged into any other. */
function remove(old, onDone) {
  async function change() {
    await act("describe", { name: old, words: "" });
    const name = state.review.classes.find((other) => other !== old);
    await act("rename-class", { old, name, merges: true });
    return `${quoted(old)} is removed`;
  }
  ask(`Remove ${quoted(old)}`, h("p", {}, "No row has this label."), "Remove", change, onDone);
}

export function classes(host) {
  const list = h("div");
  const name = nameBox("");
  let { revision } = state.review;

  /** The last change was made of so many decisions. */
  function render(steps) {
    ({ revision } = state.review);
    const descriptions = new Map(state.review.descriptions);
    const rows = state.review.labelled.map(([old, count]) => {
      const way = (words, open) =>
        button(words, () => open(old, saved), { class: "quiet", "aria-label": `${words} ${old}` });
      const words =
        descriptions.has(old) && h("small", {}, own(shorten(descriptions.get(old), 120)));
      return [
        [own(old), words],
        number(count),
        [way("Edit", edit), count ? way("Merge", merge) : way("Remove", remove)],
      ];
    });
    const back =
      steps > 0 &&
      h(
        "p",
        {},
        button("Undo the last change", () => takeBack(steps)),
      );
    fill(list, back, table("The classes", ["Class", "Labelled", "Change"], rows));
  }
  function saved(words) {
    say(`Saved: ${words}.`, "saved");
    render(state.review.revision - revision);
    if (!host.contains(document.activeElement)) host.querySelector("h1").focus();
  }
  async function takeBack(steps) {
    let left = steps;
    render(0);
    while (left > 0 && (await undo())) left -= 1;
    render(left);
    host.querySelector("h1").focus();
  }
  async function add() {
    await act("add-class", { name: name.value });
    saved(`the new class ${quoted(name.value.trim())}`);
    name.value = "";
  }
  render(0);
  fill(
    host,
    heading("Classes"),
    form(add, { class: "row" }, field("New class", name), submit("Add")),
    list,
  );
}
