// Reading: the review's next row, or the reason why there is none.

import { changes, state } from "../api.js";
import { showCard } from "../card.js";
import { button, byId, fill, h, heading, hint } from "../dom.js";
import { bindHere } from "../keys.js";
import { isInTrouble, say } from "../messages.js";
import { undo } from "../outbox.js";
import { Queue } from "../queue.js";
import { stageMeter } from "../stage.js";
import { nameOf, plural, quoted } from "../words.js";

let readsPastStop = false;

const go = (address, words) => h("a", { href: address, class: "button main" }, words);

function firstSteps() {
  const { find, found, descriptions } = state.review;
  if (find === null || found > 0 || descriptions.length > 0) return null;
  const [keywords, search] = [
    h("a", { href: "#keywords" }, "Give keywords"),
    h("a", { href: "#search" }, "search for a row that you know"),
  ];
  return h(
    "p",
    { class: "panel" },
    "Rows come at random until you find one. ",
    keywords,
    " or ",
    search,
    " to start faster.",
  );
}

export function undoneInWords({ action, label, entry }) {
  if (!entry) return `Undid: ${action === "describe" ? "the change of keywords" : action}.`;
  return `Undid ${action === "label" ? `${quoted(label)} for` : `the ${action} of`} ${nameOf(entry)}.`;
}

export function read(host, { signal }) {
  const [above, below] = [h("div"), h("div")];
  const queue = new Queue(render, signal);
  let shown = null;
  let isAuditing = state.review.sample_left > 0;
  let steps = null;

  function onDecided(stored) {
    queue.take();
    render();
    stored.then((isStored) => (isStored ? queue.fill() : queue.restart(queue.entries.slice(0, 1))));
  }

  async function onUndo() {
    if (isInTrouble()) return say("Nothing can be undone until saving works again.", "problem");
    try {
      const undone = await undo();
      const { entry, action } = undone;
      say(undoneInWords(undone), "saved");
      const isToRead =
        entry?.label === null && (action !== "separate" || entry.duplicate_of === null);
      const rest = queue.entries.filter(({ row }) => row !== entry?.row).slice(0, 1);
      queue.restart(isToRead ? [entry, ...rest] : []);
    } catch (failure) {
      say(failure.message, "problem");
    }
  }

  /** No key decides anything here. */
  function showPause(title, ...content) {
    fill(below, h("section", { class: "pause" }, heading(title), content));
    const back = button("Undo", onUndo, { key: "U" });
    fill(
      byId("actions"),
      state.review.read > 0 && h("div", { class: "bar" }, h("div", { class: "others" }, back)),
    );
    bindHere({ U: onUndo });
    below.querySelector("h1").focus();
  }

  function readOn() {
    readsPastStop = state.review.can_stop;
    isAuditing = false;
    render();
  }

  const pauses = {
    loading: () => {
      fill(below, h("p", { class: "hint late" }, "Loading the next row…"));
      bindHere({ U: onUndo });
    },
    preparing: () =>
      showPause("Getting ready", stageMeter(signal), hint("You can search the rows meanwhile.")),
    ended: () =>
      showPause(
        "No rows are left",
        h("p", {}, state.review.message),
        go("#finish", "Get the results"),
      ),
    audited: () =>
      showPause(
        "The audit is done",
        h(
          "div",
          { class: "row" },
          go("#progress", "See what it says"),
          button("Go on reading", readOn),
        ),
      ),
    stop: () => {
      const { message, read: done, found, unread } = state.review;
      const tally = `You read ${plural(done, "row")} and found ${found}, which leaves ${plural(unread, "row")} unread.`;
      const ways = [
        go("#finish", "Get the results"),
        h("a", { href: "#progress", class: "button" }, "What this means"),
        button("Keep reading", readOn),
      ];
      showPause(
        "You may stop",
        h("p", {}, message),
        h("p", {}, tally),
        h("div", { class: "row" }, ways),
      );
    },
  };

  function wanted() {
    const { can_stop, unread, sample_left } = state.review;
    readsPastStop &&= can_stop;
    isAuditing ||= sample_left > 0;
    if (isAuditing && !sample_left) return "audited";
    if (!unread) return "ended";
    if (can_stop && !readsPastStop && !sample_left) return "stop";
    return queue.entries[0] ?? queue.cause;
  }

  function render() {
    if (signal.aborted) return;
    const [next, advice] = [wanted(), firstSteps()];
    if (Boolean(advice) !== Boolean(steps)) fill(above, advice);
    steps = advice;
    if (next === shown) return;
    shown = next;
    document.activeElement?.dispatchEvent(new Event("blur")); // which saves a note
    if (typeof next !== "string") showCard(below, next, { onDecided, onUndo, signal });
    else if (Object.hasOwn(pauses, next)) pauses[next]();
    else
      showPause(
        "The next row could not be chosen",
        h("p", { class: "problem" }, next),
        button("Try again", () => queue.restart()),
      );
  }

  fill(host, above, below);
  changes.addEventListener("state", render, { signal });
  queue.restart();
}
