// The keywords of a search.

import { state } from "../api.js";
import { field, fill, form, h, heading, submit } from "../dom.js";
import { act } from "../outbox.js";

export const KEYWORDS_ADVICE = "The model starts from them, and they are highlighted in each row.";

export function keywords(host) {
  const { classes, descriptions } = state.review;
  const box = h(
    "textarea",
    { rows: 4, dir: "auto", maxlength: 20000 },
    new Map(descriptions).get(classes[0]),
  );
  async function send() {
    await act("describe", { name: classes[0], words: box.value });
    location.assign("#read");
  }
  const name = "Keywords, or a sentence about what you seek";
  fill(
    host,
    heading("Keywords"),
    form(send, {}, field(name, box, KEYWORDS_ADVICE), submit("Save and read")),
  );
  box.focus();
}
