// Starting: a few rows, and the questions that the command left open.

import { changes, post, state } from "../api.js";
import { choice, field, fill, form, h, heading, hint, own, select, submit } from "../dom.js";
import { stageMeter } from "../stage.js";
import { plural } from "../words.js";
import { jobChoice } from "./job.js";

export function waiting(host, { signal }) {
  fill(host, heading("Getting ready"), stageMeter(signal));
}

function columnChoice({ names, keys, rows, text, given }) {
  const boxes = names.map((_, at) =>
    h("input", { type: "checkbox", checked: text.includes(at), disabled: "text" in given }),
  );
  const head = names.map((name, at) =>
    h("th", { scope: "col" }, choice(boxes[at], own(name || `Column ${at + 1}`))),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", { dir: "auto", class: cell.length > 30 && "long" }, cell)),
    ),
  );
  const table = h(
    "table",
    { class: "preview" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
  const element = h(
    "fieldset",
    {},
    h("legend", {}, "Which columns do you want to read?"),
    h("section", { class: "scrolls", tabindex: 0, "aria-label": "The first rows" }, table),
  );
  function answers() {
    const ticked = keys.filter((_, at) => boxes[at].checked);
    if (!ticked.length) throw new Error("Tick the column or columns that hold the text.");
    return { text: ticked };
  }
  return { element, answers };
}

function modelChoice({ given, languages, can_embed }) {
  const named = languages.map((name) => [
    name,
    name === "none" ? "Another, or several" : name[0].toUpperCase() + name.slice(1),
  ]);
  const language = select(named, given.language?.toLowerCase() ?? "english", {
    disabled: "language" in given,
  });
  const isGiven = "embed" in given || "embedder" in given;
  const embed = h("input", { type: "checkbox", checked: isGiven, disabled: isGiven });
  const element = h(
    "details",
    {},
    h("summary", {}, "Language and model"),
    field("Language of the rows", language),
    can_embed &&
      choice(
        embed,
        "Use sentence embeddings too. They help in sorting English texts. A small model is downloaded once, and starting takes longer.",
      ),
  );
  return { element, answers: () => ({ language: language.value, embed: embed.checked }) };
}

export function setup(host, { signal }) {
  const parts = [columnChoice, jobChoice, modelChoice].map((part) => part(state.setup));
  const working = h("div");
  async function send() {
    await post("start", Object.assign({}, ...parts.map((part) => part.answers())));
    while (state.is_busy && !signal.aborted) {
      await new Promise((changed) => changes.addEventListener("state", changed, { once: true }));
    }
    if (state.problem) throw new Error(state.problem);
  }
  function showWork() {
    if (state.is_busy === working.hasChildNodes()) return;
    fill(working, state.is_busy && stageMeter(signal)).scrollIntoView({ block: "nearest" });
  }
  changes.addEventListener("state", showWork, { signal });
  const size = hint(`${plural(state.setup.n_rows, "row")}. They stay on this computer.`);
  fill(
    host,
    heading("Start a review"),
    size,
    form(
      send,
      {},
      parts.map((part) => part.element),
      submit("Start"),
    ),
    working,
  );
}
