// The slow work that the server is doing, kept up to date.

import { changes, state } from "./api.js";
import { fill, h } from "./dom.js";
import { number } from "./words.js";

export function stageMeter(signal) {
  const words = h("span", { role: "status" });
  const detail = h("span", { class: "hint" });
  const bar = h("progress", { "aria-label": "Preparation" });
  const since = Date.now();
  function update() {
    const { work = "Working", done, total } = state.stage ?? {};
    const seconds = Math.round((Date.now() - since) / 1000);
    if (words.textContent !== `${work}…`) fill(words, `${work}…`);
    fill(detail, total > 0 && ` ${number(done)} of ${number(total)},`, ` ${seconds} s`);
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  }
  changes.addEventListener("state", update, { signal });
  update();
  return h("div", { class: "stage" }, h("p", {}, words, detail), bar);
}

/** Fills `host` with what `load` makes. A wait shows the server's work, and a failure its cause. */
export async function loadInto(host, load, signal) {
  const timer = setTimeout(() => signal.aborted || fill(host, stageMeter(signal)), 300);
  try {
    fill(host, await load());
  } catch (failure) {
    if (!signal.aborted) fill(host, h("p", { class: "problem", role: "alert" }, failure.message));
  } finally {
    clearTimeout(timer);
  }
}
