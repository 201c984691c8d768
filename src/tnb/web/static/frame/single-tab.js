// Keeps a review in one tab of a browser. Two would show the same row, so the newer one takes over
// and the older one says so.

import { state } from "../data/state.js";
import { tag } from "../lib/dom.js";
import { button, openDialog } from "../lib/widgets.js";

/**
 * Takes the review over from any other tab, and gives it up in turn when a newer tab opens it.
 * @param {() => void} onReplaced Is called once, when another tab takes over.
 */
export function becomeActiveTab(onReplaced) {
  const channel = new BroadcastChannel(`review ${state.review.id}`);
  // The path of the newest tab's address. After a restart, only that has the token that works.
  let newestPath = null;

  channel.addEventListener("message", (message) => {
    const wasActive = newestPath === null;
    newestPath = message.data;
    if (!wasActive) return;
    onReplaced();
    openReplacedDialog(() => loadPageAt(newestPath));
  });
  channel.postMessage(location.pathname);
}

/**
 * Opens the dialog that says that another tab has taken over. Any way out of it calls `takeBack`.
 * @param {() => void} takeBack
 */
function openReplacedDialog(takeBack) {
  const dialog = openDialog(
    "This review is open in another tab",
    tag("p", {}, "Go on there, and close this one. Nothing is lost either way."),
    button("Use this tab instead", takeBack, { class: "main" }),
  );
  dialog.addEventListener("close", takeBack);
}

/**
 * Loads the page afresh from this path, keeping the current view if the path is the current one.
 * @param {string} path
 */
function loadPageAt(path) {
  if (path === location.pathname) location.reload();
  else location.replace(path);
}
