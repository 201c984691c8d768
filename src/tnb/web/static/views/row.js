// The view of any one row, opened from a list, to read it and to give or change its label.

import { showCard } from "../components/card.js";
import { get } from "../data/api.js";
import { whenAllSent } from "../data/outbox.js";
import { setContent, tag } from "../lib/dom.js";
import { errorText, heading, hint } from "../lib/widgets.js";

/** @import { ViewContext } from "../types.js" */

/**
 * Shows the row that the address names. A decision or Escape returns to the view before.
 * @param {HTMLElement} container
 * @param {ViewContext} context
 */
export async function showRow(container, context) {
  const backLink = tag("a", { href: context.previousHash ?? "#read" }, "← Back");
  backLink.addEventListener("click", (event) => {
    event.preventDefault();
    goBack(context);
  });
  addEventListener("keydown", (event) => goBackOnEscape(event, context), {
    signal: context.signal,
  });

  const cardContainer = tag("div");
  setContent(container, hint(backLink, " (Esc)"), cardContainer);
  await loadCard(cardContainer, context);
}

/**
 * Fetches the row as it stands after all pending decisions, and shows its card or why it cannot.
 * @param {HTMLElement} container
 * @param {ViewContext} context
 */
async function loadCard(container, context) {
  const { argument, signal } = context;

  /**
   * Goes back once the decision is stored, or shows the row afresh if the server refused it.
   * @param {Promise<boolean>} isStored
   */
  async function onDecided(isStored) {
    if (!(await isStored)) await loadCard(container, context);
    else if (!signal.aborted) goBack(context);
  }

  try {
    await whenAllSent();
    const { entry } = await get(`rows/${Number(argument)}`, {}, signal);
    showCard(container, entry, { onDecided, signal });
  } catch (error) {
    setContent(container, heading("This row cannot be shown"), errorText(error.message));
  }
}

/**
 * Returns to the view that led here, or to reading if the page was loaded at this row.
 * @param {ViewContext} context
 */
function goBack({ previousHash }) {
  if (previousHash) history.back();
  else location.assign("#read");
}

/**
 * Goes back if the key is Escape, and neither a text box nor a dialog has a use for it.
 * @param {KeyboardEvent} event
 * @param {ViewContext} context
 */
function goBackOnEscape(event, context) {
  if (event.key !== "Escape" || event.defaultPrevented) return;
  if (!document.querySelector("dialog")) goBack(context);
}
