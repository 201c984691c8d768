// Two tabs would show the same row, so the newer one takes over and the older one says so.

import { state } from "./api.js";
import { button, dialog, h } from "./dom.js";

/** `onLoss` is called when another tab takes over. */
export function takeOver(onLoss) {
  const channel = new BroadcastChannel(`review ${state.review.id}`);
  let newest = null;
  channel.addEventListener("message", ({ data: path }) => {
    const isFirst = newest === null;
    newest = path; // after a restart, the other tab has the address that works
    if (!isFirst) return;
    onLoss();
    const resume = () =>
      newest === location.pathname ? location.reload() : location.replace(newest);
    const box = dialog(
      "This review is open in another tab",
      h("p", {}, "Go on there, and close this one. Nothing is lost either way."),
      button("Use this tab instead", resume, { class: "main" }),
    );
    box.addEventListener("close", resume);
  });
  channel.postMessage(location.pathname);
}
