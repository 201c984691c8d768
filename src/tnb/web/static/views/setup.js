// Starting: a few rows, and the questions that the command left open.

import { changes, post, state } from "../api.js";
import { choice, field, fill, form, h, heading, hint, own, select, submit } from "../dom.js";
import { stageMeter } from "../stage.js";
import { plural } from "../words.js";
import { KEYWORDS_ADVICE } from "./keywords.js";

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

function searchFields(given) {
  const find = h("input", {
    value: given.find ?? "relevant",
    disabled: "find" in given,
    dir: "auto",
    maxlength: 200,
  });
  const keywords = h(
    "textarea",
    { rows: 2, dir: "auto", maxlength: 20000, disabled: "keywords" in given },
    given.keywords,
  );
  const targets = [...new Set([0.8, 0.9, 0.95, 0.98, 0.99, given.recall ?? 0.95])].map((share) => [
    share,
    `${+(100 * share).toFixed(6)}%`,
  ]);
  const recall = select(targets, given.recall ?? 0.95, { disabled: "recall" in given });
  const element = h(
    "div",
    {},
    field("Keywords, or a sentence about what you seek", keywords, `Optional. ${KEYWORDS_ADVICE}`),
    h(
      "div",
      { class: "row fields" },
      field("Label for a row that you seek", find),
      field("Share to find before stopping", recall),
    ),
  );
  return {
    element,
    answers: () => ({ find: find.value, keywords: keywords.value, recall: Number(recall.value) }),
  };
}

function sortFields(given, known) {
  const lines = (given.classes?.split(",") ?? known).join("\n");
  const box = h("textarea", { rows: 4, dir: "auto", disabled: "classes" in given }, lines);
  function answers() {
    const classes = box.value
      .split(box.value.trim().includes("\n") ? "\n" : ",")
      .map((name) => name.trim())
      .filter(Boolean);
    if (classes.length < 2) throw new Error("Name two classes or more, one on each line.");
    return { classes };
  }
  return {
    element: field("Classes", box, "One on each line. You can add, rename and merge them later."),
    answers,
  };
}

function jobChoice({ given, classes }) {
  const isFixed = "find" in given || "classes" in given;
  const sorts = "classes" in given || (!isFixed && classes.length > 2);
  const jobs = [searchFields(given), sortFields(given, classes)];
  const radios = [!sorts, sorts].map((checked) =>
    h("input", { type: "radio", name: "job", checked, disabled: isFixed, onchange }),
  );
  function onchange() {
    for (const [at, job] of jobs.entries()) job.element.hidden = !radios[at].checked;
  }
  onchange();
  const element = h(
    "fieldset",
    {},
    h("legend", {}, "What do you want to do?"),
    choice(
      radios[0],
      h("strong", {}, "Find"),
      " nearly every row of one kind, as in screening for a literature review",
    ),
    choice(
      radios[1],
      h("strong", {}, "Sort"),
      " all rows into classes, by labelling a few of them",
    ),
    jobs.map((job) => job.element),
  );
  return { element, answers: () => jobs[radios[0].checked ? 0 : 1].answers() };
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
