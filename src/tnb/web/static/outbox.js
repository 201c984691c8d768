// Decisions on their way to the disk. They go in order, and outlast a failure or a closed tab.

import { pause, post, state } from "./api.js";
import { clearTrouble, say, showTrouble } from "./messages.js";

const RETRY_MILLISECONDS = 1000;
const waiting = [];
let last = Promise.resolve();

/** By number, the decisions that are no other window's: those from before this tab, and its own. */
export const familiar = { before: 0, since: new Set() };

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

/** Runs `work` after all that came before it. */
export function inTurn(work) {
  const outcome = last.then(work);
  last = outcome.catch(() => null);
  return outcome;
}

async function send(path, body) {
  const answer = await post(path, body);
  familiar.since.add(answer.state.review.undoable);
  return answer;
}

/** A change that is tried once. */
export const act = (path, body) => inTurn(() => send(path, body));

async function deliver({ path, body, summary }) {
  for (;;) {
    try {
      await send(path, body);
      clearTrouble();
      say(`Saved: ${summary}.`, "saved");
      return true;
    } catch (failure) {
      if (failure.kind === "refused") {
        clearTrouble();
        say(`Not saved: ${summary}. ${failure.message}`, "problem");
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
  return inTurn(async () => {
    const isStored = await deliver(waiting[0]);
    waiting.shift();
    remember();
    return isStored;
  });
}

/** Sends what an earlier tab could not. */
export function recover() {
  familiar.before = state.review.revision;
  const left = withStorage((storage, key) => JSON.parse(storage.getItem(key))) ?? [];
  for (const { path, body, summary } of left) save(path, body, summary);
}
