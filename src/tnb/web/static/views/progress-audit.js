// The section of the view "Progress" about the random audit, which tells how good the model's
// guesses are and how large each class is.

import { loadInto } from "../components/loading.js";
import { get } from "../data/api.js";
import { sendChange } from "../data/outbox.js";
import { state } from "../data/state.js";
import { tag } from "../lib/dom.js";
import { formatCount, formatNumber, formatPercent } from "../lib/format.js";
import { field, form, hint, submitButton, table, userText } from "../lib/widgets.js";

/** @import { Content } from "../types.js" */

/**
 * How often the model's guesses from before the audit were right in it, with a 95% interval.
 * @typedef {{right: number, sampled: number, ci_low: number, ci_high: number}} Accuracy
 */

/**
 * A class's estimated number of rows, with a 95% interval.
 * @typedef {{class: string, count: number, ci_low: number, ci_high: number}} ClassCount
 */

const DEFAULT_SAMPLE_SIZE = 100;
const ROUGH_BELOW_ROWS_PER_CLASS = 2;
const PURPOSE =
  "The rows that you were shown are the hard ones. To learn how good the guesses are and how " +
  "large each class is, label some rows that are drawn at random. A hundred give the accuracy to " +
  "within about 10 points.";

/**
 * Creates the audit's section: its results and a form to draw rows, or what is left of one under
 * way. If every row is read, there is no section.
 * @param {AbortSignal} signal Ends the wait for the results.
 * @param {() => unknown} onEndedEarly Is called once the person has cut an audit short.
 * @returns {Content}
 */
export function auditSection(signal, onEndedEarly) {
  const { sampled, sample_left, unread, least_sample } = state.review;
  if (unread === 0) return [];
  const title = tag("h2", {}, "Random audit");
  if (sample_left > 0) return [title, unfinishedAuditContent(onEndedEarly)];

  const resultsContainer = tag(
    "div",
    {},
    tag("p", {}, PURPOSE),
    sampled > 0 && hint(`An audit needs ${least_sample} rows or more.`),
  );
  if (sampled >= least_sample) loadInto(resultsContainer, () => loadResults(signal), signal);
  return [title, resultsContainer, drawSampleForm()];
}

/**
 * Creates a paragraph on how many rows the audit still needs, and a button that ends it early.
 * @param {() => unknown} onEndedEarly
 * @returns {Content}
 */
function unfinishedAuditContent(onEndedEarly) {
  const rowsLeft = formatCount(state.review.sample_left, "row");
  const explanation = tag(
    "p",
    {},
    `The figures come when you have labelled the remaining ${rowsLeft}. `,
    tag("a", { href: "#read" }, "Go on with the audit"),
    ", or settle for wider intervals.",
  );
  const endButton = tag("button", {}, "End the audit now");
  const endForm = form(() => sendChange("end-sample", {}).then(onEndedEarly), {}, endButton);
  return [explanation, endForm];
}

/** Creates the form that draws rows for an audit. It suggests up to a third of the unread. */
function drawSampleForm() {
  const { unread, sampled, least_sample } = state.review;
  const suggestedSize = Math.min(DEFAULT_SAMPLE_SIZE, Math.round(unread / 3));
  const sizeInput = tag("input", {
    type: "number",
    min: least_sample,
    max: Math.max(unread, least_sample),
    value: Math.max(suggestedSize, least_sample),
    required: true,
  });

  /** Draws the rows, and goes on to reading them. */
  async function drawAndRead() {
    await sendChange("sample", { size: sizeInput.valueAsNumber });
    location.assign("#read");
  }

  const startButton = submitButton(sampled > 0 ? "Audit more rows" : "Start an audit");
  return form(drawAndRead, { class: "row" }, field("Rows to draw", sizeInput), startButton);
}

/**
 * Fetches a finished audit's figures, and resolves to the accuracy and the table of counts.
 * @param {AbortSignal} signal
 * @returns {Promise<Content>}
 */
async function loadResults(signal) {
  const { counts, accuracy } = await get("audit", {}, signal);
  const { rows, duplicates, sampled } = state.review;
  const isRough = sampled < ROUGH_BELOW_ROWS_PER_CLASS * counts.length;
  const duplicatesRemark = duplicates > 0 ? ", duplicates included" : "";
  const scope = `Among all ${formatCount(rows + duplicates, "row")}${duplicatesRemark}.`;
  return [
    accuracyParagraph(accuracy),
    isRough && hint("With so few rows for so many classes, the counts are very rough."),
    countsTable(counts),
    hint(scope, " Each interval holds for its own class, and not for all at once."),
  ];
}

/**
 * Creates the paragraph that gives the model's accuracy, or says why the audit has none.
 * @param {Accuracy | null} accuracy
 */
function accuracyParagraph(accuracy) {
  if (!accuracy) {
    return hint(
      "This audit gives no accuracy: the model had no guesses before it, or got new keywords since.",
    );
  }
  const { right, sampled, ci_low, ci_high } = accuracy;
  const score = `${formatNumber(right)} of ${formatCount(sampled, "random row")}`;
  return tag(
    "p",
    {},
    tag("strong", {}, `Accuracy: ${formatPercent(right / sampled)}`),
    ` (95% interval: ${formatPercent(ci_low)} to ${formatPercent(ci_high)}). `,
    `As the model stood before the audit, it guessed ${score} right.`,
  );
}

/**
 * Creates the table of the classes' estimated sizes, the largest first.
 * @param {ClassCount[]} counts
 */
function countsTable(counts) {
  const largestFirst = counts.toSorted((first, second) => second.count - first.count);
  const rows = largestFirst.map((estimate) => [
    userText(estimate.class),
    formatNumber(estimate.count),
    `${formatNumber(estimate.ci_low)} to ${formatNumber(estimate.ci_high)}`,
  ]);
  return table("The counts", ["Class", "Estimated rows", "95% interval"], rows);
}
