// How far the review is, and what may be claimed.

import { get, state } from "../api.js";
import { fill, h, heading, hint } from "../dom.js";
import { settled } from "../outbox.js";
import { loadInto } from "../stage.js";
import { number, plural } from "../words.js";
import { audit } from "./audit.js";
import { curve } from "./curve.js";

function figures() {
  const { read, found, unread, skipped, duplicates } = state.review;
  const all = [
    ["Read", read],
    ["Found", found],
    ["Unread", unread],
    ["Skipped", skipped],
    ["Duplicates", duplicates],
  ];
  const figure = ([name, count]) =>
    count !== null && h("div", {}, h("dt", {}, name), h("dd", {}, number(count)));
  return h("dl", { class: "figures" }, all.map(figure));
}

function theTest(fewestMore) {
  const { p_value, unread, level } = state.review;
  if (!unread) return [];
  const soonest =
    fewestMore < unread
      ? `If you find nothing more, you may stop after ${plural(fewestMore, "further row")}. Each find can put that off.`
      : "So far the test would need every row. It asks for less as you find more.";
  const probability = p_value < 0.001 ? "below 0.001" : Math.floor(1000 * p_value) / 1000;
  return [
    h("h2", {}, "When you may stop"),
    fewestMore > 0 && h("p", {}, soonest),
    h(
      "p",
      {},
      "The test asks how likely your latest run of rows would be if you were still short of your target. ",
      `That probability is now ${probability}, and it must be below ${level}.`,
    ),
    hint(
      "It takes your labels to be right. If hundreds of rows are relevant and the model is weak, ",
      "or blind to some of them, it can stop too early more often than one time in twenty.",
    ),
  ];
}

async function searchOutlook(host, signal) {
  const { found_at, fewest_more } = await get("outlook", {}, signal);
  const { read } = state.review;
  const drawn = read > 0 && [h("h2", {}, "Recall curve"), curve(found_at, read, host.clientWidth)];
  const since =
    read > found_at.at(-1) &&
    hint(`${plural(read - found_at.at(-1), "row")} read since the last find.`);
  return [drawn, since, theTest(fewest_more)];
}

export async function progress(host, { signal }) {
  const rest = h("div");
  fill(host, heading("Progress"), rest);
  host.querySelector("h1").focus({ preventScroll: true });
  await settled();
  const { message, can_stop, find, sampled } = state.review;
  const outlook = h("div");
  const claim = h("p", { class: can_stop ? "claim done" : "claim" }, message);
  fill(
    rest,
    claim,
    figures(),
    outlook,
    (find === null || sampled > 0) && audit(signal, () => progress(host, { signal })),
  );
  if (find !== null) loadInto(outlook, () => searchOutlook(host, signal), signal);
}
