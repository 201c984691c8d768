// What takes a row's place when there is none to read. No key decides anything here.

import { state } from "../api.js";
import { button, h, heading, hint } from "../dom.js";
import { stageMeter } from "../stage.js";
import { number, plural } from "../words.js";

const go = (href, words, style = "") => h("a", { href, class: `button ${style}` }, words);
const ways = (...all) => h("div", { class: "row" }, all);
const results = () => go("#finish", "Get the results", "main");
const slips = () => go("#doubted", "Check for slips");

const PAUSES = {
  preparing: ({ signal }) => [
    heading("Getting ready"),
    stageMeter(signal),
    hint("You can search the rows meanwhile."),
  ],
  ended: () => [
    heading("No rows are left"),
    h("p", { class: "claim" }, state.review.message),
    ways(results(), slips()),
  ],
  audited: ({ readOn }) => [
    heading("The audit is done"),
    ways(go("#progress", "See what it says", "main"), button("Go on reading", readOn)),
  ],
  stop: ({ readOn }) => {
    const { message, read, found, unread } = state.review;
    return [
      heading("The search has reached its target"),
      h("p", { class: "claim done" }, message),
      h(
        "p",
        {},
        `You read ${plural(read, "row")} and found ${number(found)}, which leaves ${number(unread)} unread.`,
      ),
      ways(results(), slips(), go("#progress", "What this means"), button("Keep reading", readOn)),
    ];
  },
};

/** A `cause` that is none of the above is the server's reason for giving no row. */
export function pause(cause, { retry, ...more }) {
  const content = Object.hasOwn(PAUSES, cause)
    ? PAUSES[cause](more)
    : [
        heading("The next row could not be chosen"),
        h("p", { class: "problem" }, cause),
        button("Try again", retry),
      ];
  return h("section", { class: "pause" }, content);
}
