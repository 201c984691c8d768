// Keeps a double press or a double click from deciding a row that the person has not seen.

// Nobody reads a row faster than this.
const MIN_READING_MS = 250;
const TIMER_MARGIN_MS = 5; // so that no button looks enabled before it is

/** Tells a press that came after the person could see the row from one that came too soon. */
export class BounceGuard {
  /** The time from which a press counts. None does until the row has been painted. */
  #acceptFrom = Number.POSITIVE_INFINITY;

  /**
   * Marks the deciding buttons as disabled until the row has been on the screen long enough.
   * @param {HTMLElement} buttonBar All its buttons are enabled then, including any added meanwhile.
   * @param {Element[]} decidingButtons
   */
  constructor(buttonBar, decidingButtons) {
    for (const button of decidingButtons) button.ariaDisabled = "true";
    requestAnimationFrame(() => {
      this.#acceptFrom = performance.now() + MIN_READING_MS;
      setTimeout(() => enableButtons(buttonBar), MIN_READING_MS + TIMER_MARGIN_MS);
    });
  }

  /**
   * Returns whether a press came late enough to count. One that did not starts the wait again.
   * @param {Event} event
   */
  accepts(event) {
    if (event.timeStamp >= this.#acceptFrom) return true;
    this.#acceptFrom = Math.max(this.#acceptFrom, event.timeStamp + MIN_READING_MS);
    return false;
  }
}

/**
 * Removes the mark of being disabled from all buttons within an element.
 * @param {HTMLElement} parent
 */
function enableButtons(parent) {
  for (const button of parent.querySelectorAll("button")) button.ariaDisabled = null;
}
