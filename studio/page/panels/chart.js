// How often each number came up, with its interval, beside what a fair die would give.

import { svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, FOOT] = [320, 110, 16];
const MOST_NAMED = 20;

/** @param {import("../types.js").Tested} tested */
export function chart({ report: { numbers, symbols }, colours }) {
  const word = (/** @type {number} */ number) => symbols?.[number] ?? number;
  const top = Math.max(...numbers.map(({ interval, fair }) => Math.max(interval[1], fair)));
  const level = (/** @type {number} */ chance) => HEIGHT * (1 - chance / top);
  const [pitch, stride] = [WIDTH / numbers.length, Math.ceil(numbers.length / MOST_NAMED)];
  const bars = numbers.map(({ number, count, chance, interval, fair }, index) => {
    const [left, x] = [index * pitch, (index + 0.5) * pitch];
    const box = { x: left + 0.1 * pitch, width: 0.8 * pitch, y: level(chance) };
    return svg(
      "g",
      {},
      svg("title", {}, `${word(number)}: ${count}`),
      svg("rect", { ...box, height: HEIGHT - box.y, fill: colours[index].fill }),
      svg("path", { d: `M${x} ${level(interval[0])}V${level(interval[1])}` }),
      svg("path", { class: "fair", d: `M${left} ${level(fair)}h${pitch}` }),
      svg("text", { x, y: HEIGHT + FOOT - 4 }, index % stride ? "" : `${word(number)}`),
    );
  });
  const counts = numbers.map(({ number, count }) => `${word(number)}: ${count}`).join(", ");
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT + FOOT}`, role: "img" };
  return svg("svg", { ...frame, "aria-label": `Rolls of each number. ${counts}` }, ...bars);
}
