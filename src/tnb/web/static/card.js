// One row with the keys and buttons that decide it.

import { noteBox, reasonsBox } from "./annotations.js";
import { get, state } from "./api.js";
import { button, byId, fill, h, own } from "./dom.js";
import { article } from "./entry.js";
import { bindHere } from "./keys.js";
import { isInTrouble, say } from "./messages.js";
import { act, save } from "./outbox.js";
import { picker } from "./picker.js";
import { isUndoing } from "./undoing.js";
import { nameOf, quoted } from "./words.js";

// Nobody reads a row faster. A press within this time is a bounce, and starts the time again.
const LEAST_MILLISECONDS = 250;
const NUMBERED = 9;
const SUGGESTED = 5;
let latest = new AbortController();

/** Returns a test of whether an event came after the person could have seen the row. */
function watchSight(bar, deciders) {
  let seenFrom = Number.POSITIVE_INFINITY;
  for (const decider of deciders) decider.ariaDisabled = "true";
  requestAnimationFrame(() => {
    seenFrom = performance.now() + LEAST_MILLISECONDS;
    setTimeout(() => {
      for (const decider of bar.querySelectorAll("button")) decider.ariaDisabled = null;
    }, LEAST_MILLISECONDS + 5);
  });
  return (event) => {
    if (event.timeStamp >= seenFrom) return true;
    seenFrom = Math.max(seenFrom, event.timeStamp + LEAST_MILLISECONDS);
    say("That came too soon after the row appeared, so it was not counted.", "problem");
    return false;
  };
}

/** Each is a key and a class. Few classes keep their numbers; of many, the likeliest get them. */
function choicesFor(entry) {
  const { find, classes } = state.review;
  if (find !== null) {
    return [
      ["Y", classes[0]],
      ["N", classes[1]],
    ];
  }
  const names = classes.length <= NUMBERED ? classes : entry.guesses.slice(0, SUGGESTED);
  return names.map((name, at) => [`${at + 1}`, name]);
}

/** Shows the row in `host`. `onDecided` gets the promise that the decision is stored. */
export function showCard(host, entry, { onDecided, onUndo, signal }) {
  latest.abort();
  latest = new AbortController();
  const lifetime = AbortSignal.any([signal, latest.signal]);
  const { find, classes } = state.review;
  const page = article(entry);
  const focus = () => page.querySelector("h1").focus({ preventScroll: true });
  const [note, reasons] = [noteBox(entry, focus), reasonsBox(entry, lifetime)];
  const slot = h("div");
  let isDecided = false;

  function mayDecide(event) {
    if (isInTrouble()) say("Nothing is counted until saving works again.", "problem");
    return !isDecided && !isInTrouble() && !isUndoing() && wasSeen(event);
  }
  function decide(path, body, words) {
    isDecided = true;
    note.keep();
    onDecided(save(path, { row: entry.row, ...body }, `${words} ${nameOf(entry)}`));
  }
  const label = (name) => decide("label", { label: name, was: entry.label }, `${quoted(name)} for`);

  async function onPick({ name, isNew }, event) {
    if (!mayDecide(event)) return;
    try {
      if (isNew) await act("add-class", { name });
      if (page.isConnected) label(name);
    } catch (failure) {
      say(failure.message, "problem");
    }
  }
  function openPicker() {
    const names = [...new Set([...entry.guesses, ...classes])];
    const close = (isByKey) => {
      slot.hidden = true;
      if (isByKey) focus();
    };
    fill(slot, picker(names, onPick, close)).hidden = false;
    slot.querySelector("input").focus();
  }

  const keys = {};
  function control(key, words, action, attributes) {
    keys[key] = action;
    return button(words, action, { key, ...attributes });
  }
  const decider = (key, words, action, attributes) =>
    control(key, words, (event) => mayDecide(event) && action(), attributes);
  const stressed = entry.label ?? find;
  const numbered = () =>
    choicesFor(entry).map(([key, name]) =>
      decider(key, own(name), () => label(name), {
        class: name === stressed && "main",
        title: name,
      }),
    );
  const more = classes.length > NUMBERED ? "Choose a class…" : "New class…";
  const choices = h(
    "div",
    { class: "choices" },
    numbered(),
    find === null && control("C", more, openPicker),
  );
  const skip = entry.label === null && decider("S", "Skip", () => decide("skip", {}, "skipped"));
  // With the focus still in an open note, Undo takes back what came before the note.
  const keepsFocus = { onmousedown: (event) => event.preventDefault() };
  const back = onUndo && control("U", "Undo", onUndo, keepsFocus);
  const others = [skip, back, control("M", "Note", note.open), control("W", "Why", reasons.toggle)];
  const kind = find === null ? "bar sorting" : "bar";
  const bar = h("div", { class: kind }, choices, h("div", { class: "others" }, others));
  const wasSeen = watchSight(bar, [...choices.children, skip].filter(Boolean));

  /** A row that came before the model was ready gets its numbered classes late. */
  async function addGuesses() {
    const answer = await get(`rows/${entry.row}/guesses`, {}, lifetime).catch(() => null);
    if (!answer || isDecided || !page.isConnected) return;
    entry.guesses = answer.guesses;
    const { ariaDisabled } = choices.lastChild;
    choices.prepend(...numbered().map((choice) => Object.assign(choice, { ariaDisabled })));
    bindHere(keys);
  }
  if (classes.length > NUMBERED && !entry.guesses.length && !entry.awaits_audit) addGuesses();
  fill(host, page, note.element, reasons.element);
  fill(byId("actions"), slot, bar);
  bindHere(keys);
  scrollTo(0, 0);
  focus();
}
