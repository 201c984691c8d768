// The recall curve, in rows found, since the share of all relevant rows is not known.

import { svg } from "../dom.js";
import { number, plural } from "../words.js";

/** Round numbers from 0 to `most` or just beyond. */
function ticks(most, wanted) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / wanted, 1)));
  const step = [1, 2, 5, 10].map((size) => size * power).find((size) => size * wanted >= most);
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, at) => at * step);
}

export function curve(foundAt, read, width) {
  const [height, left, right, top, bottom] = [260, 44, 26, 28, 46];
  const [across, up] = [ticks(read, width < 500 ? 4 : 8), ticks(foundAt.length, 5)];
  const x = (rows) => left + ((width - left - right) * rows) / across.at(-1);
  const y = (found) => height - bottom - ((height - top - bottom) * found) / up.at(-1);
  const steps = foundAt.map((rows, before) => `H${x(rows)}V${y(before + 1)}`).join("");
  const text = (at, level, anchor, words) =>
    svg("text", { x: at, y: level, "text-anchor": anchor }, words);
  const half = foundAt.filter((rows) => rows <= read / 2).length;
  const told = `Recall curve: ${foundAt.length} found in ${plural(read, "row")}, ${half} of them in the first half.`;
  return svg(
    "svg",
    { class: "curve", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": told },
    up.map((found) => [
      svg("path", { class: "grid", d: `M${left} ${y(found)}H${width - right}` }),
      text(left - 8, y(found) + 4, "end", number(found)),
    ]),
    across.map((rows) => text(x(rows), height - bottom + 18, "middle", number(rows))),
    text(0, 12, "start", "Found"),
    text((left + width - right) / 2, height - 6, "middle", "Rows read"),
    svg("path", { class: "line", d: `M${x(0)} ${y(0)}${steps}H${x(read)}` }),
    svg("circle", { cx: x(read), cy: y(foundAt.length), r: 4 }),
  );
}
