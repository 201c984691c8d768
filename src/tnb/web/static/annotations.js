// What can be opened under a row: the person's note, and the model's reasons.

import { get } from "./api.js";
import { field, fill, h, hint, own } from "./dom.js";
import { summary } from "./entry.js";
import { save } from "./outbox.js";
import { nameOf } from "./words.js";

/** The note is saved whenever its box is left, so no way out loses it. */
export function noteBox(entry, onDone) {
  function keep() {
    const [text, was] = [box.value.trim(), entry.note];
    if (text === was.trim()) return;
    entry.note = text;
    save("note", { row: entry.row, text, was }, `the note on ${nameOf(entry)}`);
  }
  function onkeydown(event) {
    const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (!isDone || event.isComposing) return;
    event.preventDefault();
    element.hidden = box.value.trim() === "";
    onDone();
  }
  const box = h(
    "textarea",
    { rows: 2, dir: "auto", maxlength: 20000, onblur: keep, onkeydown },
    entry.note,
  );
  const element = field("Your note", box, "Enter saves it, and Shift+Enter starts a new line.");
  element.hidden = !entry.note;
  function open() {
    element.hidden = false;
    box.setSelectionRange(box.value.length, box.value.length);
    box.focus();
    element.scrollIntoView({ block: "nearest" });
  }
  return { element, open, keep };
}

function reasonsInWords(reasons) {
  if (!reasons) return hint("The model has nothing to learn from yet.");
  const chips = (words) => words.map((word) => [h("span", { class: "badge" }, own(word)), " "]);
  const line = (side, words) =>
    h("p", {}, `Words ${side} “`, own(reasons.about), "”: ", words.length ? chips(words) : "none");
  const nearest = reasons.nearest && [
    h("p", {}, "Of the rows that you labelled so, the most alike is:"),
    h("div", { class: "item" }, summary(reasons.nearest)),
  ];
  const limit = hint(
    "The model weighs more than single words, so these are a part of its reasons.",
  );
  return [line("for", reasons.words_for), line("against", reasons.words_against), nearest, limit];
}

export function reasonsBox(entry, signal) {
  const title = h("h2", { tabindex: -1 }, "The model’s reasons");
  const content = h("div", { "aria-live": "polite" });
  const element = h("section", { class: "panel", hidden: true }, title, content);
  async function toggle() {
    element.hidden = !element.hidden;
    if (element.hidden) return;
    fill(content, hint("Waiting for the model…"));
    element.scrollIntoView({ block: "nearest" });
    try {
      if (entry.awaits_audit) {
        fill(content, hint("In an audit they stay hidden, so that they cannot sway you."));
      } else {
        fill(content, reasonsInWords((await get(`rows/${entry.row}/reasons`, {}, signal)).reasons));
      }
    } catch (failure) {
      fill(content, h("p", { class: "problem" }, failure.message));
    }
    element.scrollIntoView({ block: "nearest" });
  }
  return { element, toggle };
}
