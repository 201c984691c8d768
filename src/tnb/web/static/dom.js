// Builds elements. A string only ever becomes a text node, and never markup.

export const byId = (id) => document.getElementById(id);

const isShown = (child) => child !== null && child !== undefined && child !== false && child !== "";

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter(isShown));
  return element;
}

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export const h = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The user's own words, whose direction must not spill into ours. They may wrap at a _. */
export function own(text) {
  const parts = text.split(/(?<=_)/).map((part, at) => [at > 0 && h("wbr"), part]);
  return h("bdi", {}, parts);
}

export const marked = (parts) => parts.map((part, at) => (at % 2 ? h("mark", {}, part) : part));

export const heading = (...words) => h("h1", { tabindex: -1 }, words);

export const hint = (...words) => h("p", { class: "hint" }, words);

export function button(words, onclick, { key, ...attributes } = {}) {
  const shortcut = key && h("kbd", { "aria-hidden": "true" }, key);
  const all = { type: "button", onclick, "aria-keyshortcuts": key, ...attributes };
  return h("button", all, h("span", {}, words), shortcut);
}

/** `places` are pairs of a view's name and its words. */
export const linksTo = (places, current) =>
  places.map(([name, words]) =>
    h("a", { href: `#${name}`, "aria-current": name === current && "page" }, words),
  );

export const submit = (words) => h("button", { type: "submit", class: "main" }, words);

export function field(name, control, advice) {
  const words = h("span", {}, name, advice && h("small", {}, " ", advice));
  return h("label", { class: "field" }, words, control);
}

export const choice = (input, ...words) =>
  h("label", { class: "choice" }, input, h("span", {}, words));

export function select(options, chosen, attributes = {}) {
  const option = ([value, words]) => h("option", { value, selected: value === chosen }, words);
  return h("select", attributes, options.map(option));
}

/** A form that is sent once at a time, and shows in itself why it was refused. */
export function form(send, attributes, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  let isSending = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    fill(problem);
    try {
      await send();
    } catch (error) {
      fill(problem, error.message);
    } finally {
      isSending = false;
    }
  }
  return h("form", { ...attributes, onsubmit }, children, problem);
}

/** The first cell of each row heads it. */
export function table(name, columns, rows) {
  const cell = (words, at) => (at ? h("td", {}, words) : h("th", { scope: "row" }, words));
  const head = h(
    "tr",
    {},
    columns.map((words) => h("th", { scope: "col" }, words)),
  );
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  const whole = h("table", {}, h("thead", {}, head), h("tbody", {}, body));
  return h("section", { class: "scrolls", tabindex: 0, "aria-label": name }, whole);
}

export function dialog(title, ...children) {
  const box = h("dialog", { "aria-label": title }, h("h2", {}, title), children);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}
