// The part of the starting form that asks for the job: what to find, or which classes to sort into.

import { choice, field, h, select } from "../dom.js";
import { KEYWORDS_ADVICE } from "./keywords.js";

const TARGETS = [0.8, 0.9, 0.95, 0.98, 0.99];
const USUAL_TARGET = 0.95;

/** `labels` are those of the chosen column of earlier labels. */
function meanings(labels, given) {
  const options = [["", "None of them"], ...labels.map((label) => [label, label])];
  const usual = (words) =>
    labels.find((label) => words.includes(label.toLowerCase().replace(/\.0$/, "")));
  const yes = select(options, usual(["1", "yes", "true", "relevant", "include", "included"]));
  const no = select(
    options,
    usual(["0", "no", "false", "not relevant", "irrelevant", "exclude", "excluded"]),
  );
  const isAsked = labels.length > 0 && !("positive" in given);
  const fields = [
    field("The label for a row that you seek", yes),
    field("The label for a rejected row", no),
  ];
  function answers() {
    if (!isAsked) return {};
    if (yes.value === no.value) throw new Error("Say which earlier label means which.");
    const unlabeled = labels.filter((label) => label !== yes.value && label !== no.value);
    return { positive: yes.value || null, unlabeled };
  }
  const rest = h("small", {}, "Rows with any other label count as unread.");
  return { element: h("div", {}, isAsked && [h("div", { class: "row" }, fields), rest]), answers };
}

function searchFields(given) {
  const box = { dir: "auto", maxlength: 20000 };
  const find = h("input", { ...box, value: given.find ?? "relevant", disabled: "find" in given });
  const keywords = h(
    "textarea",
    { ...box, rows: 2, disabled: "keywords" in given },
    given.keywords,
  );
  const target = given.recall ?? USUAL_TARGET;
  const targets = [...new Set([...TARGETS, target])].map((share) => [
    share,
    `${+(100 * share).toFixed(6)}%`,
  ]);
  const recall = select(targets, target, { disabled: "recall" in given });
  let earlier = meanings([], given);
  const element = h(
    "div",
    {},
    earlier.element,
    field("Keywords, or a sentence about what you seek", keywords, `Optional. ${KEYWORDS_ADVICE}`),
    h(
      "div",
      { class: "row" },
      field("What to call the rows that you seek", find),
      field("Share to find before stopping", recall),
    ),
  );
  function useLabels(labels) {
    const old = earlier.element;
    earlier = meanings(labels, given);
    old.replaceWith(earlier.element);
  }
  const own = () => ({ find: find.value, keywords: keywords.value, recall: Number(recall.value) });
  return { element, useLabels, answers: () => ({ ...own(), ...earlier.answers() }) };
}

function sortFields(given) {
  const named = given.classes?.split(",") ?? Object.keys(given.describe ?? {});
  const box = h(
    "textarea",
    { rows: 4, dir: "auto", disabled: "classes" in given },
    named.join("\n"),
  );
  const typed = () =>
    box.value
      .split(box.value.trim().includes("\n") ? "\n" : ",")
      .map((name) => name.trim())
      .filter(Boolean);
  let added = [];
  function useLabels(labels) {
    const own = typed().filter((name) => !added.includes(name));
    added = labels.filter((name) => !own.includes(name));
    if (!box.disabled) box.value = [...own, ...added].join("\n");
  }
  function answers() {
    const classes = [...new Map(typed().map((name) => [name.toLowerCase(), name])).values()];
    if (classes.length < 2)
      throw new Error("Name two different classes or more, one on each line.");
    return { classes };
  }
  const advice = "One on each line. You can add, rename and merge them later.";
  return { element: field("Classes", box, advice), useLabels, answers };
}

export function jobChoice({ given, names, keys, labels, label }) {
  const finds = ["find", "keywords", "positive"].some((option) => option in given);
  const isFixed = finds || "classes" in given;
  const sorts =
    "classes" in given || (!finds && ("describe" in given || labels[label]?.length > 3));
  const jobs = [searchFields(given), sortFields(given)];
  const radio = (checked) =>
    h("input", { type: "radio", name: "job", checked, disabled: isFixed, onchange: showJob });
  const radios = [!sorts, sorts].map(radio);
  const columns = [...names.entries()].filter(([at]) => labels[at].length > 0 || at === label);
  const column = select([["", "There are none"], ...columns], label, {
    disabled: label !== null,
    onchange: useLabels,
  });

  function showJob() {
    for (const [at, job] of jobs.entries()) job.element.hidden = !radios[at].checked;
  }
  function useLabels() {
    for (const job of jobs) job.useLabels(labels[column.value] ?? []);
  }
  showJob();
  useLabels();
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
    columns.length > 0 && field("Column of labels that you made earlier", column),
    jobs.map((job) => job.element),
  );
  return {
    element,
    answers: () => ({ label: keys[column.value], ...jobs[radios[0].checked ? 0 : 1].answers() }),
  };
}
