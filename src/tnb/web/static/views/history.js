// Looking back: the decisions, the labels that the model doubts, and the duplicates.

import { state } from "../api.js";
import { button, field, fill, h, heading, hint, linksTo, own, select } from "../dom.js";
import { summary } from "../entry.js";
import { listing, wordsBox } from "../listing.js";
import { say } from "../messages.js";
import { act } from "../outbox.js";
import { nameOf } from "../words.js";

function top(current) {
  const parts = [
    ["history", "Your decisions"],
    ["doubted", "Doubted labels"],
    ["duplicates", "Duplicates"],
  ];
  return [
    heading("History"),
    h("nav", { class: "parts", "aria-label": "History" }, linksTo(parts, current)),
  ];
}

export function history(host, context) {
  const { query } = context;
  const list = listing(context, { show: summary, empty: "There is no such decision." });
  const filters = [
    ["all", "All decisions"],
    ["only=skipped", "Skipped"],
    ["only=noted", "With a note"],
    ...state.review.classes.map((name) => [`label=${name}`, `Labelled ${name}`]),
  ];
  function onchange({ target }) {
    const [, key, value] = /^(\w+)=?(.*)$/s.exec(target.value);
    list.reload({ only: key === "only" && value, label: key === "label" && value, start: 0 });
  }
  const key = ["only", "label"].find((name) => query.has(name));
  const which = select(filters, key && `${key}=${query.get(key)}`, { onchange });
  const controls = h(
    "div",
    { class: "row" },
    field("Show", which),
    field("With the words", wordsBox(query, list)),
  );
  fill(
    host,
    top("history"),
    hint("The latest come first. Open a row to change its label."),
    controls,
    list.element,
  );
}

export function doubted(host, context) {
  const show = (entry) => summary(entry, ["the model says “", own(entry.guess), "”"]);
  const list = listing(context, { show, empty: "The model doubts none of your labels." });
  const meaning = hint(
    "Each of these is at odds with your other labels, the most doubtful first. ",
    "A review shows you hard rows, so most of them will be right. Check the first ten or twenty.",
  );
  fill(host, top("doubted"), meaning, list.element);
}

export function duplicates(host, context) {
  async function separate(entry) {
    try {
      await act("separate", { row: entry.row });
      say(`Saved: ${nameOf(entry)} is no duplicate. It waits among the skipped rows.`, "saved");
      await list.reload();
      host.querySelector("h1").focus();
    } catch (failure) {
      say(failure.message, "problem");
    }
  }
  const show = (entry) => [
    summary(entry),
    h(
      "div",
      { class: "twin" },
      hint(`Has ${entry.reason.replace(/^same/, "the same")} as:`),
      summary(entry.twin),
    ),
    button("Not a duplicate", () => separate(entry)),
  ];
  const list = listing(context, { show, empty: "No duplicates were found." });
  const meaning = hint("You are not shown these. Each shares the label of the row under it.");
  fill(host, top("duplicates"), meaning, list.element);
}
