// The view "Progress": how far the review is, and what the person may claim.

import { loadInto } from "../components/loading.js";
import { recallCurve } from "../components/recall-curve.js";
import { get } from "../data/api.js";
import { whenAllSent } from "../data/outbox.js";
import { isSearch, state } from "../data/state.js";
import { focusHeading, setContent, tag } from "../lib/dom.js";
import { formatCount, formatNumber } from "../lib/format.js";
import { claimText, heading, hint } from "../lib/widgets.js";
import { auditSection } from "./progress-audit.js";

/** @import { Content, ViewContext } from "../types.js" */

/**
 * Shows the review's counts, with a search's recall curve and stopping test, and any audit.
 * @param {HTMLElement} container
 * @param {ViewContext} context
 */
export async function showProgress(container, { signal }) {
  const body = tag("div");
  setContent(container, heading("Progress"), body);
  focusHeading(container, { preventScroll: true });
  await whenAllSent();

  const { message, can_stop, sampled } = state.review;
  const outlookContainer = tag("div");
  const showsAudit = !isSearch() || sampled > 0;
  setContent(
    body,
    claimText(message, can_stop),
    countsList(),
    outlookContainer,
    showsAudit && auditSection(signal, () => showProgress(container, { signal })),
  );
  if (isSearch()) loadInto(outlookContainer, () => loadSearchOutlook(container, signal), signal);
}

/** Creates the large figures for the rows read, found, unread, skipped and duplicated. */
function countsList() {
  const { read, found, unread, skipped, duplicates } = state.review;
  const counts = [
    ["Read", read],
    ["Found", found], // null in a sorting
    ["Unread", unread],
    ["Skipped", skipped],
    ["Duplicates", duplicates],
  ];
  const figures = counts
    .filter(([, count]) => count !== null)
    .map(([name, count]) =>
      tag("div", {}, tag("dt", {}, name), tag("dd", {}, formatNumber(count))),
    );
  return tag("dl", { class: "figures" }, figures);
}

/**
 * Fetches a search's finds, and resolves to its recall curve and the section on stopping.
 * @param {HTMLElement} container The curve takes its width.
 * @param {AbortSignal} signal
 * @returns {Promise<Content>}
 */
async function loadSearchOutlook(container, signal) {
  const { found_at: foundAt, fewest_more: fewestMore } = await get("outlook", {}, signal);
  const { read } = state.review;
  const readSinceLastFind = foundAt.length > 0 ? read - foundAt.at(-1) : 0;
  return [
    read > 0 && [tag("h2", {}, "Recall curve"), recallCurve(foundAt, read, container.clientWidth)],
    readSinceLastFind > 0 &&
      hint(`${formatCount(readSinceLastFind, "row")} read since the last find.`),
    stoppingSection(fewestMore),
  ];
}

/**
 * Creates the section that explains the stopping test, or nothing if every row is read.
 * @param {number} fewestMore The fewest further rows after which the test could pass.
 * @returns {Content}
 */
function stoppingSection(fewestMore) {
  const { p_value, unread, level } = state.review;
  if (unread === 0) return [];
  return [
    tag("h2", {}, "When you may stop"),
    fewestMore > 0 && tag("p", {}, earliestStopText(fewestMore, unread)),
    tag(
      "p",
      {},
      "The test asks how likely your latest run of rows would be if you were still short of your target. ",
      `That probability is now ${formatPValue(p_value)}, and it must be below ${level}.`,
    ),
    hint(
      "It takes your labels to be right. If hundreds of rows are relevant and the model is weak, ",
      "or blind to some of them, it can stop too early more often than one time in twenty.",
    ),
  ];
}

/**
 * Returns the sentences that say how many more rows must be read at the least.
 * @param {number} fewestMore
 * @param {number} unread
 */
function earliestStopText(fewestMore, unread) {
  if (fewestMore >= unread) {
    return "So far the test would need every row. It asks for less as you find more.";
  }
  const rows = formatCount(fewestMore, "further row");
  return `If you find nothing more, you may stop after ${rows}. Each find can put that off.`;
}

/**
 * Returns a p-value rounded down to three decimals, so that one below the level never looks equal.
 * @param {number} pValue
 */
function formatPValue(pValue) {
  if (pValue < 0.001) return "below 0.001";
  return String(Math.floor(1000 * pValue) / 1000);
}
