// Single keys. A held key acts once, and none acts while someone is typing.

import { button, choice, dialog, h, table } from "./dom.js";
import { say } from "./messages.js";

// A key this soon after one that means nothing is part of a word, which is no command.
const WORD_MILLISECONDS = 400;
const everywhere = new Map();
let here = new Map();
let areOn = true;
let strayAt = Number.NEGATIVE_INFINITY;

export const bindEverywhere = (key, action) => everywhere.set(key, action);

export function bindHere(actions) {
  here = new Map(Object.entries(actions));
}

/** On a layout that is not Latin, or has digits under Shift, a key counts by its place. */
function keyOf(event) {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  return (/^[a-z0-9/?]$/i.test(event.key) ? event.key : (place ?? "")).toUpperCase();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches(
    "textarea, select, input:not([type=checkbox], [type=radio])",
  );
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (isTyping && event.key === "Escape") {
    event.preventDefault();
    document.querySelector("h1")?.focus({ preventScroll: true });
  }
  if (isTyping || !areOn || !keyOf(event)) return;
  const action = here.get(keyOf(event)) ?? everywhere.get(keyOf(event));
  const isInWord = event.timeStamp - strayAt < WORD_MILLISECONDS;
  if (!action || isInWord) {
    strayAt = event.timeStamp;
    if (isInWord && here.has("C")) say("To type the name of a class, press C first.", "problem");
    return;
  }
  event.preventDefault();
  if (!event.repeat) action(event);
});

export function showKeys(isSearch) {
  const deciding = isSearch
    ? [
        ["Y", "Yes, this is one that I seek"],
        ["N", "No, it is not"],
      ]
    : [
        ["1 to 9", "The class that has this number"],
        ["C", "Type part of a class’s name, or a new name"],
      ];
  const rows = [
    ...deciding,
    ["S", "Skip the row for now"],
    ["U", "Undo the latest decision"],
    ["M", "Make a note"],
    ["W", "Why the model thinks what it does"],
    ["/", "Search all rows"],
    ["R", "Go back to reading"],
    ["?", "Show these keys"],
  ].map(([key, meaning]) => [h("kbd", {}, key), meaning]);
  const onchange = (event) => {
    areOn = event.target.checked;
  };
  const box = dialog(
    "Keys",
    table("The keys", ["Key", "What it does"], rows),
    choice(
      h("input", { type: "checkbox", checked: areOn, onchange }),
      "Use single keys in this tab",
    ),
    button("Close", () => box.close(), { class: "main", autofocus: true }),
  );
}
