// A row on the screen: as a whole article for reading, or as a short summary for a list.

import { state } from "../data/state.js";
import { tag } from "../lib/dom.js";
import { formatNumber, formatTime, shorten } from "../lib/format.js";
import { hint, userText } from "../lib/widgets.js";

/** @import { Content, Entry, HighlightedText } from "../types.js" */

// A heading within an abstract, such as "METHODS:", at the start of a sentence or line.
const SECTION_HEADING =
  /(?<=^|[.\n]\s{0,3})((?:[A-Z][A-Z ,/&-]{3,50}|Background|Objectives?|Methods?|Results?|Conclusions?):)/;
/** Why a row is shown, by its entry's `chosen_by`. */
const HOW_CHOSEN = new Map([
  ["model", "picked by the model"],
  ["random", "drawn at random"],
  ["spread", "picked to cover the collection"],
  ["sample", "drawn at random"],
  ["person", "picked by you"],
]);
// All in characters.
const BRIEF_TEXT_LENGTH = 300; // a row's only text is set larger if it is shorter than this
const ARTICLE_BYLINE_LENGTH = 300;
const SUMMARY_BYLINE_LENGTH = 40;
const SUMMARY_NOTE_LENGTH = 300;
const LINK_TEXT_LENGTH = 80;

/**
 * Creates the article that shows a whole row: its origin, title, byline and texts.
 * @param {Entry} entry A full entry.
 */
export function entryArticle(entry) {
  const details = joinWithDots([...bylineParts(entry, ARTICLE_BYLINE_LENGTH), sourceLink(entry)]);
  const byline = details.length > 0 && tag("p", { class: "byline" }, details);
  return tag("article", {}, articleHeading(entry), byline, articleBody(entry));
}

/**
 * Creates the content of a row's list item: a link to it, an excerpt, its note and its details.
 * @param {Entry} entry A short entry.
 * @param {Content} [remark] Is shown among the details, after the label.
 * @returns {Content}
 */
export function entrySummary(entry, remark) {
  const [, excerpt] = entry.texts[0];
  const hasExcerpt = excerpt.join("") !== "";

  /** @type {Content} */
  let linkText = "No text";
  if (hasTitle(entry)) linkText = highlighted(entry.title);
  else if (hasExcerpt) linkText = highlighted(excerpt);

  const showsExcerpt = hasTitle(entry) && hasExcerpt;
  const note = entry.note && userText(shorten(entry.note, SUMMARY_NOTE_LENGTH));
  const details = joinWithDots([
    decisionBadge(entry),
    remark,
    ...bylineParts(entry, SUMMARY_BYLINE_LENGTH),
    origin(entry),
    entry.decided_at && formatTime(entry.decided_at),
  ]);
  return [
    tag("a", { href: `#row/${entry.row}`, class: "title", dir: "auto" }, linkText),
    showsExcerpt && tag("p", { class: "excerpt", dir: "auto" }, highlighted(excerpt)),
    note && tag("p", { class: "excerpt" }, "Your note: ", note),
    tag("p", { class: "about" }, details),
  ];
}

/**
 * Creates the top of an article: a line on the row's origin and why it is shown, and its title.
 * Without a title, that line is the heading.
 * @param {Entry} entry
 * @returns {Content}
 */
function articleHeading(entry) {
  const context = joinWithDots([
    origin(entry),
    entry.awaits_audit ? "in the random audit" : HOW_CHOSEN.get(entry.chosen_by),
    duplicateNotice(entry),
    decisionBadge(entry),
  ]);
  if (!hasTitle(entry)) {
    return tag("h1", { tabindex: -1, class: "about", "aria-describedby": "text" }, context);
  }
  return [
    tag("p", { class: "about" }, context),
    tag("h1", { tabindex: -1, dir: "auto" }, highlighted(entry.title)),
  ];
}

/**
 * Creates the block with a row's texts, under their columns' names if there are several.
 * @param {Entry} entry
 */
function articleBody(entry) {
  const hasSeveralTexts = entry.texts.length > 1;
  const paragraphs = entry.texts.map(([column, text]) => {
    const standsAlone = !hasTitle(entry) && !hasSeveralTexts;
    const isBrief = standsAlone && text.join("").length < BRIEF_TEXT_LENGTH;
    const attributes = { class: isBrief ? "prose brief" : "prose", dir: "auto" };
    return [
      hasSeveralTexts && tag("h2", {}, userText(column)),
      tag("p", attributes, highlightedWithBoldHeadings(text)),
    ];
  });
  const emptyNotice = hasTitle(entry) ? "This row has only a title." : "This row has no text.";
  return tag(
    "div",
    { id: "text" },
    paragraphs.length > 0 ? paragraphs : hint(emptyNotice),
    entry.is_cut && hint("The text goes on. The model and the downloads have all of it."),
  );
}

/**
 * Returns whether the row has a title.
 * @param {Entry} entry
 */
function hasTitle(entry) {
  return entry.title.join("") !== "";
}

/**
 * Returns where the row is from, such as "Row 12 of papers.csv".
 * @param {Entry} entry
 * @returns {Content}
 */
function origin(entry) {
  return [`Row ${formatNumber(entry.number)} of `, userText(entry.file)];
}

/**
 * Returns a phrase that links a duplicate to the row that stands for it, or null for any other row.
 * @param {Entry} entry
 * @returns {Content}
 */
function duplicateNotice(entry) {
  if (entry.duplicate_of === null) return null;
  const twinLink = tag("a", { href: `#row/${entry.duplicate_of}` }, "another row");
  return ["a duplicate of ", twinLink, ", whose label it shares"];
}

/**
 * Creates a badge with the row's label or "Skipped", or returns null if it is undecided.
 * @param {Entry} entry
 */
function decisionBadge(entry) {
  if (entry.label !== null) {
    const isFound = entry.label === state.review.find;
    return tag("span", { class: isFound ? "badge found" : "badge" }, userText(entry.label));
  }
  return entry.skipped ? tag("span", { class: "badge" }, "Skipped") : null;
}

/**
 * Returns those of the row's authors, year and journal that it has, each as an element.
 * @param {Entry} entry
 * @param {number} maxLength The most characters of the authors, and of the journal.
 */
function bylineParts(entry, maxLength) {
  const parts = [shorten(entry.authors, maxLength), entry.year, shorten(entry.journal, maxLength)];
  return parts.filter(Boolean).map(userText);
}

/**
 * Returns a link to the row's DOI or web address, a DOI that cannot be linked as text, or nothing.
 * @param {Entry} entry
 * @returns {Content}
 */
function sourceLink(entry) {
  if (!entry.link) return entry.doi && userText(entry.doi);
  const text = entry.doi ? `doi:${entry.doi}` : shorten(entry.link, LINK_TEXT_LENGTH);
  return tag("a", { href: entry.link, target: "_blank", rel: "noreferrer" }, userText(text));
}

/**
 * Returns the parts that are not empty, with a dot between each two.
 * @param {Content[]} parts
 */
function joinWithDots(parts) {
  return parts.filter(Boolean).flatMap((part, index) => (index > 0 ? [" · ", part] : [part]));
}

/**
 * Returns a text's parts, with the highlighted ones as mark elements.
 * @param {HighlightedText} text
 */
function highlighted(text) {
  return wrapEverySecond(text, "mark");
}

/**
 * Returns a text's parts with highlights, and with an abstract's section headings in bold.
 * The reader then finds a section faster.
 * @param {HighlightedText} text
 */
function highlightedWithBoldHeadings(text) {
  return highlighted(text).map((part) => {
    if (typeof part !== "string") return part;
    return wrapEverySecond(part.split(SECTION_HEADING), "b");
  });
}

/**
 * Returns the strings with the second, the fourth and so on each wrapped in an element.
 * @param {string[]} strings
 * @param {"mark" | "b"} tagName
 */
function wrapEverySecond(strings, tagName) {
  return strings.map((string, index) => (index % 2 === 1 ? tag(tagName, {}, string) : string));
}
