// The view "Search": finds words in all rows, read or not.

import { entrySummary } from "../components/entry.js";
import { PagedList } from "../components/paged-list.js";
import { setContent } from "../lib/dom.js";
import { field, heading } from "../lib/widgets.js";

/** @import { ViewContext } from "../types.js" */

/**
 * Shows a search box, and the rows that have its words.
 * @param {HTMLElement} container
 * @param {ViewContext} context
 */
export function showSearch(container, context) {
  const list = new PagedList(context, {
    itemContent: entrySummary,
    emptyMessage: "No row has all of these words.",
    needsWords: true,
  });
  const searchBox = list.createSearchBox();
  const advice =
    "From a title, text, author, DOI or note. Put a phrase in quotes. Open a row to label it.";
  setContent(container, heading("Search"), field("Words", searchBox, advice), list.content);
  searchBox.focus();
}
