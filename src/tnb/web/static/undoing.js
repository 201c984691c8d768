// Undo, which takes back another window's decision only when asked twice.

import { get, post } from "./api.js";
import { isInTrouble, say } from "./messages.js";
import { familiar, inTurn } from "./outbox.js";
import { nameOf, quoted } from "./words.js";

const WHAT = {
  label: ({ name, entry }) => `${quoted(name)} for ${nameOf(entry)}`,
  skip: ({ entry }) => `skipping ${nameOf(entry)}`,
  note: ({ name, entry }) => `the note ${quoted(name)} on ${nameOf(entry)}`,
  separate: ({ entry }) => `setting ${nameOf(entry)} apart from its twin`,
  describe: ({ name }) => `the new keywords for ${quoted(name)}`,
  "add class": ({ name }) => `adding the class ${quoted(name)}`,
  "rename class": ({ name }) => `the change to the class ${quoted(name)}`,
  "draw sample": () => "the start of the audit",
  "end sample": () => "the end of the audit",
};
let pending = 0;

export const isUndoing = () => pending > 0;

async function takeBack() {
  const decision = (await get("state")).state.review.undoable;
  if (decision === null) throw new Error("There is nothing to undo.");
  if (decision >= familiar.before && !familiar.since.has(decision)) {
    familiar.since.add(decision);
    throw new Error("The latest decision was made in another window. Undo again to take it back.");
  }
  return post("undo", { decision });
}

/** Says how it went, and resolves to what was undone, or else to null. */
export async function undo() {
  pending += 1;
  try {
    if (isInTrouble()) throw new Error("Nothing can be undone until saving works again.");
    const undone = await inTurn(takeBack);
    say(`Undid ${WHAT[undone.action](undone)}.`, "saved");
    return undone;
  } catch (failure) {
    say(failure.message, "problem");
    return null;
  } finally {
    pending -= 1;
  }
}
