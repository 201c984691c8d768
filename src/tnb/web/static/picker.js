// Choose among many classes by typing a few letters.

import { fill, h, own } from "./dom.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) =>
  plain(text)
    .split(/[\s_/.,:-]+/)
    .filter(Boolean);

/** 0 for the same name, 1 if each typed word starts one of its words, 2 if it is anywhere. */
function distance(name, typed) {
  const [words, wanted] = [wordsOf(name), wordsOf(typed)];
  if (plain(name) === plain(typed)) return 0;
  if (wanted.every((start) => words.some((word) => word.startsWith(start)))) return 1;
  return wanted.every((part) => plain(name).includes(part)) ? 2 : 3;
}

/** Equal matches keep the order of `names`. A new name is never the default, since it may be a slip. */
export function picker(names, onPick, onClose) {
  const list = h("ul", { id: "options", role: "listbox", "aria-label": "Classes" });
  const input = h("input", {
    role: "combobox",
    "aria-label": "Class",
    "aria-controls": "options",
    "aria-expanded": "true",
    "aria-autocomplete": "list",
    autocomplete: "off",
    dir: "auto",
    maxlength: 200,
    placeholder: "Type part of a name, then Enter. Esc closes.",
    oninput: filter,
    onkeydown,
    onblur: () => document.hasFocus() && onClose(false),
  });
  let options = [];
  let active = -1;

  function filter() {
    const typed = input.value.trim();
    const ranked = names.map((name) => ({ name, far: distance(name, typed) }));
    const limit = ranked.some(({ far }) => far < 2) ? 2 : 3;
    options = ranked.filter(({ far }) => far < limit).sort((one, other) => one.far - other.far);
    const hasMatch = options.length > 0;
    if (typed && options[0]?.far !== 0) options.push({ name: typed, isNew: true });
    const item = (option, at) => {
      const words = option.isNew ? ["Add the class “", own(option.name), "”"] : own(option.name);
      const advice = option.isNew && !hasMatch && h("small", {}, " Press ↓ and Enter");
      const onclick = (event) => onPick(option, event);
      return h("li", { id: `option-${at}`, role: "option", onclick }, words, advice);
    };
    fill(list, options.map(item));
    activate(hasMatch && typed ? 0 : -1);
  }

  function activate(at) {
    active = at;
    for (const [place, item] of [...list.children].entries()) {
      item.setAttribute("aria-selected", place === at);
    }
    input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    if (event.key === "Escape") onClose(true);
    else if (event.key === "ArrowDown") activate(Math.min(active + 1, options.length - 1));
    else if (event.key === "ArrowUp") activate(Math.max(active - 1, 0));
    else if (event.key !== "Enter") return;
    else if (active >= 0 && !event.repeat) onPick(options[active], event);
    event.preventDefault();
  }

  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the input's focus
  filter();
  return h("div", { class: "picker" }, list, input);
}
