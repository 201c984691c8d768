// Search of all rows, read or not.

import { field, fill, heading } from "../dom.js";
import { summary } from "../entry.js";
import { listing, wordsBox } from "../listing.js";

export function search(host, context) {
  const list = listing(context, {
    show: summary,
    empty: "No row has all of these words.",
    skipsBlank: true,
  });
  const box = wordsBox(context.query, list);
  const advice =
    "From a title, text, author, DOI or note. Put a phrase in quotes. Open a row to label it.";
  fill(host, heading("Search"), field("Words", box, advice), list.element);
  box.focus();
}
