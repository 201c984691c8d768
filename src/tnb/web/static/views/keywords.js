// The view "Keywords": the words that a search's model starts from.

import { sendChange } from "../data/outbox.js";
import { state } from "../data/state.js";
import { setContent } from "../lib/dom.js";
import { field, form, heading, submitButton, textArea } from "../lib/widgets.js";

export const KEYWORDS_LABEL = "Keywords, or a sentence about what you seek";
export const KEYWORDS_ADVICE = "The model starts from them, and they are highlighted in each row.";

/**
 * Shows the form that replaces a search's keywords.
 * @param {HTMLElement} container
 */
export function showKeywords(container) {
  const [soughtClass] = state.review.classes;
  const currentKeywords = new Map(state.review.descriptions).get(soughtClass);
  const textBox = textArea(currentKeywords, { rows: 4 });

  /** Saves the keywords, and goes on to reading. */
  async function saveAndRead() {
    await sendChange("describe", { name: soughtClass, words: textBox.value });
    location.assign("#read");
  }

  const keywordsField = field(KEYWORDS_LABEL, textBox, KEYWORDS_ADVICE);
  const keywordsForm = form(saveAndRead, {}, keywordsField, submitButton("Save and read"));
  setContent(container, heading("Keywords"), keywordsForm);
  textBox.focus();
}
