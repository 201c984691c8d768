// A row on the screen: whole, for reading, or short, for a list.

import { state } from "./api.js";
import { h, hint, marked, own } from "./dom.js";
import { number, shorten, when } from "./words.js";

const SECTION =
  /(?<=^|[.\n]\s{0,3})((?:[A-Z][A-Z ,/&-]{3,50}|Background|Objectives?|Methods?|Results?|Conclusions?):)/;
const CHOSEN = new Map([
  ["model", "picked by the model"],
  ["random", "drawn at random"],
  ["spread", "picked to cover the collection"],
  ["sample", "drawn at random"],
  ["person", "picked by you"],
]);

const dotted = (parts) =>
  parts.filter(Boolean).flatMap((part, at) => (at ? [" · ", part] : [part]));
const hasTitle = (entry) => entry.title.join("") !== "";
const place = (entry) => [`Row ${number(entry.number)} of `, own(entry.file)];

function byline(entry, most) {
  const parts = [shorten(entry.authors, most), entry.year, shorten(entry.journal, most)];
  return parts.map((part) => part && own(part));
}

function link(entry) {
  if (!entry.link) return entry.doi && own(entry.doi);
  const words = entry.doi ? `doi:${entry.doi}` : shorten(entry.link, 80);
  return h("a", { href: entry.link, target: "_blank", rel: "noreferrer" }, own(words));
}

export function badge(entry) {
  if (entry.label === null) return entry.skipped && h("span", { class: "badge" }, "Skipped");
  const kind = entry.label === state.review.find ? "badge found" : "badge";
  return h("span", { class: kind }, own(entry.label));
}

/** The sections of an abstract are found faster if their names stand out. */
function withSections(parts) {
  const stressed = (text) =>
    text.split(SECTION).map((piece, at) => (at % 2 ? h("b", {}, piece) : piece));
  return marked(parts).map((part) => (typeof part === "string" ? stressed(part) : part));
}

function body(entry) {
  const isNamed = entry.texts.length > 1;
  const isBrief = !hasTitle(entry) && !isNamed && entry.texts[0]?.[1].join("").length < 300;
  const texts = entry.texts.map(([name, parts]) => [
    isNamed && h("h2", {}, own(name)),
    h("p", { class: isBrief ? "prose brief" : "prose", dir: "auto" }, withSections(parts)),
  ]);
  const lack = hasTitle(entry) ? "This row has only a title." : "This row has no text.";
  const cut = entry.is_cut && hint("The text goes on. The model and the downloads have all of it.");
  return h("div", { id: "text" }, texts.length ? texts : hint(lack), cut);
}

export function article(entry) {
  const twin = h("a", { href: `#row/${entry.duplicate_of}` }, "another row");
  const about = dotted([
    place(entry),
    entry.awaits_audit ? "in the random audit" : CHOSEN.get(entry.chosen_by),
    entry.duplicate_of !== null && ["a duplicate of ", twin, ", whose label it shares"],
    badge(entry),
  ]);
  const details = dotted([...byline(entry, 300), link(entry)]);
  const top = hasTitle(entry)
    ? [
        h("p", { class: "about" }, about),
        h("h1", { tabindex: -1, dir: "auto" }, marked(entry.title)),
      ]
    : h("h1", { tabindex: -1, class: "about", "aria-describedby": "text" }, about);
  return h(
    "article",
    {},
    top,
    details.length > 0 && h("p", { class: "byline" }, details),
    body(entry),
  );
}

export function summary(entry, ...more) {
  const excerpt = entry.texts[0][1];
  const hasText = excerpt.join("") !== "";
  const words = hasTitle(entry) ? marked(entry.title) : hasText ? marked(excerpt) : "No text";
  const decided = entry.decided_at && when(entry.decided_at);
  return [
    h("a", { href: `#row/${entry.row}`, class: "title", dir: "auto" }, words),
    hasTitle(entry) && hasText && h("p", { class: "excerpt", dir: "auto" }, marked(excerpt)),
    entry.note && h("p", { class: "excerpt" }, "Your note: ", own(shorten(entry.note, 300))),
    h(
      "p",
      { class: "about" },
      dotted([badge(entry), ...more, ...byline(entry, 40), place(entry), decided]),
    ),
  ];
}
