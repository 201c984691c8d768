// Decisions on their way to the disk. They go in order, and outlast a failure or a closed tab.

import { get, pause, post, state } from "./api.js";
import { clearTrouble, say, showTrouble } from "./messages.js";

const RETRY_MILLISECONDS = 1000;
const waiting = [];
let last = Promise.resolve();
let revision = null; // after this tab's latest decision

export const unsaved = () => waiting.map(({ summary }) => summary);
export const rowsInFlight = () => waiting.map(({ body }) => body.row);
export const settled = () => last;

/** Runs something on the browser's own storage, which its user may have turned off. */
function withStorage(use) {
  try {
    return use(localStorage, `unsaved ${state.review.id}`);
  } catch {
    return null;
  }
}

function remember() {
  withStorage((storage, key) =>
    waiting.length ? storage.setItem(key, JSON.stringify(waiting)) : storage.removeItem(key),
  );
}

/** A change that is tried once. */
export async function act(path, body) {
  await last;
  const answer = await post(path, body);
  revision = answer.state.review.revision;
  return answer;
}

/** Refused once if the latest decision is another window's. */
export async function undo() {
  await last;
  try {
    return await act("undo", { revision });
  } catch (failure) {
    if (failure.kind === "refused") revision = (await get("state")).state.review.revision;
    throw failure;
  }
}

async function deliver({ path, body, summary }) {
  for (;;) {
    try {
      revision = (await post(path, body)).state.review.revision;
      clearTrouble();
      say(`Saved: ${summary}.`, "saved");
      return true;
    } catch (failure) {
      if (failure.kind === "refused") {
        clearTrouble();
        say(`Not saved: ${failure.message}`, "problem");
        return false;
      }
      say("Not saved yet.", "problem");
      showTrouble(failure, unsaved());
      await pause(RETRY_MILLISECONDS);
    }
  }
}

/** Resolves to whether the server stored the decision. Sending one twice does no harm. */
export function save(path, body, summary) {
  waiting.push({ path, body, summary });
  remember();
  say("Saving…");
  last = last.then(async () => {
    const isStored = await deliver(waiting[0]);
    waiting.shift();
    remember();
    return isStored;
  });
  return last;
}

/** Sends what an earlier tab could not. */
export function recover() {
  revision = state.review.revision;
  const left = withStorage((storage, key) => JSON.parse(storage.getItem(key))) ?? [];
  for (const { path, body, summary } of left) save(path, body, summary);
}
