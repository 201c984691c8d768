// Reading: the review's next row, or the reason why there is none.

import { changes, state } from "../api.js";
import { showCard } from "../card.js";
import { button, byId, fill, h } from "../dom.js";
import { bindHere } from "../keys.js";
import { Queue } from "../queue.js";
import { undo } from "../undoing.js";
import { pause } from "./pauses.js";

let readsPastStop = false;

function firstSteps() {
  const keywords = h("a", { href: "#keywords" }, "Give keywords");
  const search = h("a", { href: "#search" }, "search for a row that you know");
  const start = "Rows come at random until you find one. ";
  return h("p", { class: "panel first" }, start, keywords, " or ", search, " to start faster.");
}

export function read(host, { signal }) {
  const [advice, place] = [firstSteps(), h("div")];
  const queue = new Queue(render, signal);
  let shown = null;
  let isAuditing = false;

  function onDecided(stored) {
    queue.take();
    render();
    stored.then(() => queue.fill());
  }

  async function onUndo() {
    const undone = await undo();
    if (!undone) return;
    const { entry } = undone;
    const isToRead = entry?.label === null && entry.duplicate_of === null;
    const rest = queue.entries.filter(({ row }) => row !== entry?.row).slice(0, 1);
    isAuditing = false;
    queue.restart(isToRead ? [entry, ...rest] : []);
  }

  function readOn() {
    readsPastStop = state.review.can_stop;
    isAuditing = false;
    render();
  }

  function showLoading() {
    fill(place, h("p", { class: "hint late" }, "Loading the next row…"));
    for (const part of byId("actions").children) part.inert = true;
    bindHere({});
  }

  function showPause(cause) {
    fill(place, pause(cause, { signal, readOn, retry: () => queue.restart() }));
    const back = h("div", { class: "others" }, button("Undo", onUndo, { key: "U" }));
    fill(byId("actions"), state.review.undoable !== null && h("div", { class: "bar" }, back));
    bindHere({ U: onUndo });
    place.querySelector("h1").focus();
  }

  /** A row, or the cause of a pause. */
  function wanted() {
    const { can_stop, unread, sampled, sample_left } = state.review;
    readsPastStop &&= can_stop;
    isAuditing = sample_left > 0 || (isAuditing && sampled > 0);
    if (!unread) return "ended";
    if (isAuditing && !sample_left) return "audited";
    if (can_stop && !readsPastStop && !sample_left) return "stop";
    return queue.entries[0] ?? queue.cause;
  }

  function render() {
    if (signal.aborted) return;
    const { found, descriptions, unread, can_stop } = state.review;
    advice.hidden = found !== 0 || descriptions.length > 0 || !unread || can_stop;
    const next = wanted();
    if (next === shown) return;
    shown = next;
    document.activeElement?.dispatchEvent(new Event("blur")); // which saves a note
    if (next === "loading") showLoading();
    else if (typeof next === "string") showPause(next);
    else showCard(place, next, { onDecided, onUndo, signal });
  }

  fill(host, advice, place);
  changes.addEventListener("state", render, { signal });
  queue.restart();
}
