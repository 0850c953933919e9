// How often each number came up, beside what a fair die would give and how far luck takes that.

import { svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, FOOT] = [320, 110, 16];
const MOST_NAMED = 20;

/** @param {import("../types.js").Tested} tested */
export function chart({ report: { numbers, rolls, symbols }, colours }) {
  const word = (/** @type {number} */ number) => symbols?.[number] ?? number;
  const luck = (/** @type {number} */ index) => colours[index].luck.map((end) => end / rolls);
  const top = Math.max(...numbers.map(({ chance }, at) => Math.max(chance, luck(at)[1])));
  const level = (/** @type {number} */ chance) => HEIGHT * (1 - chance / top);
  const [pitch, stride] = [WIDTH / numbers.length, Math.ceil(numbers.length / MOST_NAMED)];
  const bars = numbers.map(({ number, count, chance, fair }, index) => {
    const [left, x] = [index * pitch, (index + 0.5) * pitch];
    const box = { x: left + 0.1 * pitch, width: 0.8 * pitch, y: level(chance) };
    return svg(
      "g",
      {},
      svg("title", {}, `${word(number)}: ${count}`),
      svg("rect", { ...box, height: HEIGHT - box.y, fill: colours[index].fill }),
      svg("path", { d: `M${x} ${level(luck(index)[0])}V${level(luck(index)[1])}` }),
      svg("path", { class: "fair", d: `M${left} ${level(fair)}h${pitch}` }),
      svg("text", { x, y: HEIGHT + FOOT - 4 }, index % stride ? "" : `${word(number)}`),
    );
  });
  const counts = numbers.map(({ number, count }) => `${word(number)}: ${count}`).join(", ");
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT + FOOT}`, role: "img" };
  return svg("svg", { ...frame, "aria-label": `Rolls of each number. ${counts}` }, ...bars);
}
