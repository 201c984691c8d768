// Numbers and rows in words.

export const number = (count) => count.toLocaleString("en");

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.round(100 * share)}%`;

export const when = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** For plain strings, as `bdi` is for elements. */
export const quoted = (text) => `“\u2068${text}\u2069”`;

export function nameOf(entry) {
  const words = entry.title.join("") || entry.texts[0]?.[1].join("");
  return words
    ? quoted(shorten(words.slice(0, 200).replace(/\s+/g, " "), 60))
    : `row ${entry.number}`;
}
