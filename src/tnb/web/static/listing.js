// Lists of rows, a page at a time. Their filters live in the address, so Back returns to them.

import { get } from "./api.js";
import { button, h } from "./dom.js";
import { loadInto } from "./stage.js";
import { number, plural } from "./words.js";

let opened = null; // the list from which a row was last opened, and the row's place in it

/** `show` makes an item's content. The list's own `reload` takes changes to its query. */
export function listing({ name, query, signal }, { show, empty, skipsBlank = false }) {
  const host = h("div");
  const count = h("p", { class: "hint", role: "status", tabindex: -1 });
  let latest = new AbortController();
  signal.addEventListener("abort", () => latest.abort());

  function pager({ total, size }, start) {
    const turn = async (to) => {
      await reload({ start: to });
      count.focus();
    };
    const back = start > 0 && button("Previous", () => turn(Math.max(start - size, 0)));
    return h(
      "div",
      { class: "row" },
      back,
      start + size < total && button("Next", () => turn(start + size)),
    );
  }

  async function load(own) {
    const start = Number(query.get("start"));
    if (skipsBlank && !query.get("words")?.trim()) {
      count.textContent = "";
      return [];
    }
    const page = await get(name, query, own);
    const { entries, total, size } = page;
    const part =
      total > size && entries.length
        ? `${number(start + 1)} to ${number(start + entries.length)} of `
        : "";
    count.textContent = total ? `${part}${plural(total, "row")}` : empty;
    const items = entries.map((entry) => h("li", { class: "item" }, show(entry)));
    return [items.length > 0 && h("ol", { class: "list" }, items), pager(page, start)];
  }

  async function reload(changes = {}) {
    for (const [key, value] of Object.entries(changes)) {
      if (value) query.set(key, value);
      else query.delete(key);
    }
    history.replaceState(null, "", `#${name}${query.size ? `?${query}` : ""}`);
    latest.abort();
    latest = new AbortController();
    const own = latest.signal;
    await loadInto(host, () => load(own), own);
  }

  const links = () => [...host.querySelectorAll("a.title")];
  host.addEventListener("click", (event) => {
    opened = { address: location.hash, place: links().indexOf(event.target.closest("a")) };
  });
  const place = opened?.address === location.hash ? opened.place : -1;
  opened = null;
  reload().then(() => links()[Math.min(place, links().length - 1)]?.focus());
  return { element: [count, host], reload };
}

/** A box that filters as one types. */
export function wordsBox(query, list) {
  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => box.isConnected && list.reload({ words: box.value, start: 0 }), 200);
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" || event.key === "ArrowDown")
      document.querySelector("a.title")?.focus();
  };
  const usual = { type: "search", dir: "auto", maxlength: 500, value: query.get("words") };
  const box = h("input", { ...usual, oninput, onkeydown });
  return box;
}
