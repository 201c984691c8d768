// The row on the screen and the one after it, which is loaded before it is needed.

import { PATIENCE_MILLISECONDS, pause, post } from "./api.js";
import { rowsInFlight, settled } from "./outbox.js";

const DEPTH = 2;

export class Queue {
  entries = [];
  /** With no entries: "loading", "preparing", "ended", or the server's refusal. */
  cause = "loading";
  #generation = 0;
  #isFilling = false;
  #onChange;
  #signal;

  constructor(onChange, signal) {
    this.#onChange = onChange;
    this.#signal = signal;
  }

  take() {
    this.#generation += 1;
    this.entries.shift();
    this.cause = "loading";
  }

  /** Answers that are still on their way are dropped. */
  restart(entries = []) {
    this.#generation += 1;
    this.entries = entries;
    this.cause = "loading";
    this.#onChange();
    this.fill();
  }

  async fill() {
    this.#generation += 1;
    if (this.#isFilling) return;
    this.#isFilling = true;
    while (this.entries.length < DEPTH && !this.#signal.aborted) {
      await settled();
      if (await this.#load()) break;
    }
    this.#isFilling = false;
  }

  /** Returns whether it is useless to ask again. */
  async #load() {
    const generation = this.#generation;
    const holding = [...this.entries.map(({ row }) => row), ...rowsInFlight()];
    const count = DEPTH - this.entries.length;
    try {
      const patience = AbortSignal.timeout(PATIENCE_MILLISECONDS);
      const { entries, has_model } = await post("next", { count, holding }, patience);
      if (generation !== this.#generation || this.#signal.aborted) return false;
      this.entries.push(...entries);
      this.cause = has_model ? "ended" : "preparing";
      this.#onChange();
      if (entries.length === count || has_model) return true;
      await pause(200);
    } catch (failure) {
      if (failure.kind === "refused") {
        this.cause = failure.message;
        this.#onChange();
        return true;
      }
      await pause(1000);
    }
    return false;
  }
}
