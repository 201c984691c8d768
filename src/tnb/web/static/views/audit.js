// A random audit: how good the guesses are, and how large each class is.

import { get, state } from "../api.js";
import { field, form, h, hint, own, submit, table } from "../dom.js";
import { act } from "../outbox.js";
import { loadInto } from "../stage.js";
import { number, percent, plural } from "../words.js";

const USUAL_SIZE = 100;
const PURPOSE =
  "The rows that you were shown are the hard ones. To learn how good the guesses are and how large " +
  "each class is, label some rows that are drawn at random. A hundred give the accuracy to within about 10 points.";

function accuracyInWords(accuracy) {
  if (!accuracy) {
    return hint(
      "This audit gives no accuracy: the model had no guesses before it, or got new keywords since.",
    );
  }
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
  const { unread, sampled, least_sample: min } = state.review;
  const value = Math.max(Math.min(USUAL_SIZE, Math.round(unread / 3)), min);
  const size = h("input", {
    type: "number",
    min,
    max: Math.max(unread, min),
    value,
    required: true,
  });
  async function send() {
    await act("sample", { size: size.valueAsNumber });
    location.assign("#read");
  }
  return form(
    send,
    { class: "row" },
    field("Rows to draw", size),
    submit(sampled ? "Audit more rows" : "Start an audit"),
  );
}

function unfinished(onEnded) {
  const words = `The figures come when you have labelled the remaining ${plural(state.review.sample_left, "row")}. `;
  const end = form(
    () => act("end-sample", {}).then(onEnded),
    {},
    h("button", {}, "End the audit now"),
  );
  return [
    h(
      "p",
      {},
      words,
      h("a", { href: "#read" }, "Go on with the audit"),
      ", or settle for wider intervals.",
    ),
    end,
  ];
}

export function audit(signal, onEnded) {
  const { sampled, sample_left, unread, least_sample } = state.review;
  const title = h("h2", {}, "Random audit");
  if (!unread) return [];
  if (sample_left) return [title, unfinished(onEnded)];
  const results = h(
    "div",
    {},
    h("p", {}, PURPOSE),
    sampled > 0 && hint(`An audit needs ${least_sample} rows or more.`),
  );
  if (sampled >= least_sample) loadInto(results, () => findings(signal), signal);
  return [title, results, drawing()];
}
