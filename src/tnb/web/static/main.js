// Follows the server's state and the address, and shows the view that fits them.

import { changes, get, PATIENCE_MILLISECONDS, pause, state } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { showFrame, showPlaces } from "./frame.js";
import { bindEverywhere, bindHere, showKeys } from "./keys.js";
import { clearTrouble, say, showTrouble } from "./messages.js";
import { recover, unsaved } from "./outbox.js";
import { takeOver } from "./tabs.js";
import { classes } from "./views/classes.js";
import { finish } from "./views/finish.js";
import { doubted, duplicates, history } from "./views/history.js";
import { keywords } from "./views/keywords.js";
import { progress } from "./views/progress.js";
import { read } from "./views/read.js";
import { row } from "./views/row.js";
import { search } from "./views/search.js";
import { setup, waiting } from "./views/setup.js";

const VIEWS = new Map(
  Object.entries({
    read,
    row,
    progress,
    search,
    history,
    doubted,
    duplicates,
    classes,
    keywords,
    finish,
  }),
);
let current = new AbortController();
let phase = null;

/** A view fills its host, and stops its work when its signal aborts. */
function show(view, about = {}) {
  document.activeElement?.blur(); // which saves a note
  current.abort();
  current = new AbortController();
  const host = h("div");
  fill(byId("view"), host);
  fill(byId("actions"));
  bindHere({});
  scrollTo(0, 0);
  view(host, { ...about, signal: current.signal });
  if (!host.contains(document.activeElement))
    host.querySelector("h1")?.focus({ preventScroll: true });
}

function follow(event) {
  const [, asked, detail, query] = /^#?(\w*)\/?([^?]*)\??(.*)$/.exec(location.hash);
  const name = VIEWS.has(asked) ? asked : "read";
  const from = event && (new URL(event.oldURL).hash || "#read");
  showPlaces(name);
  show(VIEWS.get(name), { name, detail, from, query: new URLSearchParams(query) });
  document.title = `${name[0].toUpperCase()}${name.slice(1)} – ${state.name}`;
  if (event && !from.startsWith("#row/") && !unsaved().length) say("");
}

function beginReview() {
  bindEverywhere("/", () => location.assign("#search"));
  bindEverywhere("R", () => location.assign("#read"));
  bindEverywhere("?", () => showKeys(state.review.find !== null));
  addEventListener("hashchange", follow);
  recover();
  takeOver(() => current.abort());
  follow();
}

changes.addEventListener("state", () => {
  showFrame();
  const next = state.review ? "review" : state.setup ? "setup" : "waiting";
  if (next === phase) return;
  phase = next;
  if (next === "review") beginReview();
  else show(next === "setup" ? setup : waiting);
});

addEventListener("pagehide", () => document.activeElement?.dispatchEvent(new Event("blur")));

async function keepInTouch() {
  for (;;) {
    try {
      await get("state", {}, AbortSignal.timeout(PATIENCE_MILLISECONDS));
      if (!unsaved().length) clearTrouble();
    } catch (failure) {
      showTrouble(failure, unsaved());
    }
    await pause(state.is_busy || !state.review ? 300 : 2000);
  }
}

keepInTouch();
