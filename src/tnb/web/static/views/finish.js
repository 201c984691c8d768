// The results in each format, and the record for a methods section.

import { get, state } from "../api.js";
import { button, field, fill, h, heading, hint, own, select } from "../dom.js";
import { say } from "../messages.js";
import { settled } from "../outbox.js";
import { loadInto } from "../stage.js";
import { number } from "../words.js";

const FORMATS = [
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["ris", "RIS"],
  ["tsv", "TSV"],
  ["jsonl", "JSON Lines"],
  ["json", "JSON"],
  ["parquet", "Parquet"],
];

function offer(file, name) {
  const address = URL.createObjectURL(file);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  say(["Your browser is saving ", own(name), "."], "saved");
}

function downloads(signal) {
  const { labelled, rows, duplicates } = state.review;
  const parts = labelled.map(([name, count], at) => [
    `${at}`,
    `Only those labelled ${name} (${number(count)})`,
  ]);
  const which = select([["all", `All rows (${number(rows + duplicates)})`], ...parts]);
  const waiting = h("div");
  async function download(ending) {
    const only = labelled[which.value]?.[0];
    await settled();
    const { file } = await get(
      "download",
      only === undefined ? { ending } : { ending, only },
      signal,
    );
    offer(file, `${state.name}-${only ?? "reviewed"}.${ending}`);
  }
  const ways = FORMATS.map(([ending, name]) =>
    button(name, () => loadInto(waiting, () => download(ending), signal)),
  );
  return [
    field("Rows", which),
    h("fieldset", { class: "row" }, h("legend", {}, "Download as"), ways),
    waiting,
    hint(
      "The column “label” holds your decisions. For the other rows, “predicted” holds the model’s guesses, ",
      "which nobody has checked. RIS is for reference managers.",
    ),
  ];
}

async function record(signal) {
  await settled();
  const { text } = await get("record", {}, signal);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => say("Copied the record.", "saved"),
      () => say("The browser did not allow copying. Download the record instead.", "problem"),
    );
  const download = () =>
    offer(new Blob([text], { type: "text/plain" }), `${state.name}-methods.txt`);
  return [
    h("pre", {}, text),
    h("div", { class: "row" }, button("Download the record", download), button("Copy it", copy)),
  ];
}

export function finish(host, { signal }) {
  const { message, can_stop, file } = state.review;
  const methods = h("div");
  fill(
    host,
    heading("Results"),
    h("p", { class: can_stop ? "claim done" : "claim" }, message),
    downloads(signal),
    h("h2", {}, "For your methods section"),
    methods,
    hint(
      "Your decisions stay in ",
      own(file),
      ". To leave, close this tab and press Ctrl+C in the terminal.",
    ),
  );
  loadInto(methods, () => record(signal), signal);
}
