// Any one row, opened from a list, to read it and to give or change its label.

import { get } from "../api.js";
import { showCard } from "../card.js";
import { fill, h, heading } from "../dom.js";
import { settled } from "../outbox.js";

export async function row(host, { detail, from, signal }) {
  const place = h("div");
  const goBack = () => (from ? history.back() : location.assign("#read"));
  const onclick = (event) => {
    event.preventDefault();
    goBack();
  };
  const onEscape = (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog"))
      goBack();
  };
  addEventListener("keydown", onEscape, { signal });
  fill(
    host,
    h("p", { class: "hint" }, h("a", { href: from ?? "#read", onclick }, "← Back"), " (Esc)"),
    place,
  );

  async function load() {
    try {
      await settled();
      const { entry } = await get(`rows/${Number(detail)}`, {}, signal);
      const onDecided = async (stored) => ((await stored) ? signal.aborted || goBack() : load());
      showCard(place, entry, { onDecided, signal });
    } catch (failure) {
      fill(
        place,
        heading("This row cannot be shown"),
        h("p", { class: "problem" }, failure.message),
      );
    }
  }
  await load();
}
