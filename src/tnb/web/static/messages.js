// The line that says what just happened, and the banner for trouble that lasts.

import { byId, fill, h } from "./dom.js";

const ADVICE = {
  stopped: "If it was stopped, run the same command again. Everything that was saved is safe.",
  restarted: "The review was started again. Open the new address that its command printed.",
  disk: "Make room on the disk, or mend the cause. This page keeps trying.",
};

let shown = "";

export function say(words, kind = "") {
  fill(byId("said"), words).className = kind;
}

export const isInTrouble = () => shown !== "";

/** `unsaved` describes the decisions that wait. */
export function showTrouble(failure, unsaved = []) {
  const cause =
    failure.kind === "disk" ? `The review cannot be saved. ${failure.message}` : failure.message;
  const waiting = unsaved.length
    ? `Not saved yet, and kept in this browser: ${unsaved.join("; ")}.`
    : "";
  if (shown === cause + waiting) return;
  shown = cause + waiting;
  const advice = h("p", {}, h("strong", {}, cause), " ", ADVICE[failure.kind]);
  fill(byId("trouble"), advice, waiting && h("p", {}, waiting));
}

export function clearTrouble() {
  shown = "";
  fill(byId("trouble"));
}
