// What surrounds every view: the places to go, how far the review is, and notes about its files.

import { state } from "./api.js";
import { button, byId, fill, h, linksTo, own } from "./dom.js";
import { showKeys } from "./keys.js";
import { number } from "./words.js";

const SECTIONS = new Map([
  ["doubted", "history"],
  ["duplicates", "history"],
]);
const notesSeen = { shown: 0, dismissed: 0 };
let standing = "";

export function showPlaces(current) {
  const isSearch = state.review.find !== null;
  const places = [
    ["read", "Read"],
    ["progress", "Progress"],
    ["search", "Search"],
    ["history", "History"],
    isSearch ? ["keywords", "Keywords"] : ["classes", "Classes"],
    ["finish", "Results"],
  ];
  const here = SECTIONS.get(current) ?? current;
  const help = button("Keys", () => showKeys(isSearch), { key: "?", class: "quiet keys" });
  fill(byId("places"), linksTo(places, here), help).hidden = false;
}

function showStanding() {
  const { rows, read, found, skipped, sampled, sample_left, message, can_stop, find } =
    state.review;
  const counts = [
    `${number(read)} of ${number(rows)} read`,
    find !== null && `${number(found)} found`,
    skipped > 0 && `${number(skipped)} skipped`,
  ];
  const tally = counts.filter(Boolean).join(" · ");
  const audit = `Random audit: ${number(sampled - sample_left)} of ${number(sampled)} rows done.`;
  const sentence = sample_left ? audit : message;
  if (standing === tally + sentence) return;
  standing = tally + sentence;
  const words = h("p", { class: can_stop && "done" }, sentence);
  const bar = h("progress", { value: read, max: rows, "aria-label": "Rows read" });
  fill(byId("standing"), h("strong", {}, tally), bar, words).hidden = false;
}

function showNotes() {
  if (notesSeen.shown === state.notes.length) return;
  notesSeen.shown = state.notes.length;
  const dismiss = () => {
    notesSeen.dismissed = notesSeen.shown;
    byId("notes").hidden = true;
    document.querySelector("h1")?.focus();
  };
  const notes = state.notes.slice(notesSeen.dismissed).map((note) => h("li", {}, own(note)));
  const list = h("ul", { role: "list" }, notes);
  fill(byId("notes"), list, button("Dismiss", dismiss, { class: "quiet" })).hidden = false;
}

export function showFrame() {
  if (byId("name").textContent !== state.name) fill(byId("name"), state.name);
  if (state.review) showStanding();
  showNotes();
}
