// A random audit: how good the guesses are, and how large each class is.

import { get, state } from "../api.js";
import { field, form, h, hint, own, submit, table } from "../dom.js";
import { act } from "../outbox.js";
import { loadInto } from "../stage.js";
import { number, percent, plural } from "../words.js";

const LEAST = 10;

function accuracyInWords(accuracy) {
  if (!accuracy)
    return hint(
      "This audit gives no accuracy: the model had no guesses before it, or got new keywords since.",
    );
  const { right, sampled, ci_low, ci_high } = accuracy;
  const share = h("strong", {}, `Accuracy: ${percent(right / sampled)}`);
  const interval = ` (95% interval: ${percent(ci_low)} to ${percent(ci_high)}). `;
  const basis = `As the model stood before the audit, it guessed ${number(right)} of ${plural(sampled, "random row")} right.`;
  return h("p", {}, share, interval, basis);
}

async function findings(signal) {
  const { counts, accuracy } = await get("audit", {}, signal);
  const rows = counts
    .toSorted((one, other) => other.count - one.count)
    .map((row) => [
      own(row.class),
      number(row.count),
      `${number(row.ci_low)} to ${number(row.ci_high)}`,
    ]);
  const { rows: distinct, duplicates, sampled } = state.review;
  const scope = `Among all ${plural(distinct + duplicates, "row")}${duplicates ? ", duplicates included" : ""}.`;
  return [
    accuracyInWords(accuracy),
    sampled < 2 * counts.length &&
      hint("With so few rows for so many classes, the counts are very rough."),
    table("The counts", ["Class", "Estimated rows", "95% interval"], rows),
    hint(scope, " Each interval holds for its own class, and not for all at once."),
  ];
}

function drawing() {
  const { unread, sampled } = state.review;
  const size = h("input", {
    type: "number",
    min: LEAST,
    value: Math.max(Math.min(100, unread), LEAST),
    required: true,
  });
  async function send() {
    await act("sample", { size: size.valueAsNumber });
    location.assign("#read");
  }
  const verb = sampled ? "Audit more rows" : "Start an audit";
  return form(send, { class: "row fields" }, field("Rows to draw", size), submit(verb));
}

export function audit(signal) {
  const { sampled, sample_left, unread } = state.review;
  const title = h("h2", {}, "Random audit");
  if (!unread) return [];
  if (sample_left) {
    const words = `The figures come when you have labelled the remaining ${plural(sample_left, "row")}. `;
    return [title, h("p", {}, words, h("a", { href: "#read" }, "Go on with the audit"), ".")];
  }
  const results = h("div");
  if (sampled) loadInto(results, () => findings(signal), signal);
  const purpose =
    "The rows that you were shown are the hard ones. To learn how good the guesses are and how large each class is, " +
    "label some rows that are drawn at random. A hundred give the accuracy to within about 10 points.";
  return [title, sampled ? results : h("p", {}, purpose), drawing()];
}
