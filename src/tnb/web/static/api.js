// Talks to the server, and keeps the state that it last reported.

/** `kind` is "stopped", "restarted" or "disk" if the cause may pass, and otherwise "refused". */
class Failure extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export const state = { review: null, setup: null, stage: null, notes: [] };
export const PATIENCE_MILLISECONDS = 30_000; // with a request that can be sent again
export const changes = new EventTarget();
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

function accept(next) {
  const isLate = state.review && (next.review?.revision ?? -1) < state.review.revision;
  if (isLate) return;
  Object.assign(state, next);
  changes.dispatchEvent(new Event("state"));
}

async function ask(path, options) {
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, options);
    const isJson = response.headers.get("content-type") === "application/json";
    answer = isJson ? await response.json() : { file: await response.blob() };
  } catch {
    throw new Failure("stopped", "The review’s program is not answering.");
  }
  if (response.status === 403) throw new Failure("restarted", "This address has expired.");
  if (!response.ok) {
    const cause = answer.problem ?? `The program failed (${response.status}). See its terminal.`;
    throw new Failure(response.status === 507 ? "disk" : "refused", cause);
  }
  if (answer.state) accept(answer.state);
  return response.status === 202 ? null : answer;
}

/** If the answer needs the model, this waits for it, for as long as `signal` lets it. */
export async function get(path, query = {}, signal = undefined) {
  for (;;) {
    const answer = await ask(`${path}?${new URLSearchParams(query)}`, { signal });
    if (answer) return answer;
    await pause(300);
  }
}

export function post(path, body, signal = undefined) {
  const headers = { "content-type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}
