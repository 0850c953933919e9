// Puzzles that load with one click. The manual's worked puzzles give their sources.

import { html, onPress, part } from "../lib/dom.js";
import { complain } from "../lib/notice.js";
import { newDie, openDie } from "../opening.js";

/** @type {[string, string, Partial<import("../state/die.js").Die["problem"]>][]} */
const CLASSICS = [
  ["A magic cube, on its edges", "d6", { on: "edges", rules: ["face=26"] }],
  ["A magic cube, on its corners", "d6", { on: "vertices", rules: ["face:equal"] }],
  ["A prime on every edge", "d6", { on: "vertices", labels: "0..7", rules: ["edge:prime"] }],
  ["No number touches the next", "d8", { rules: ["apart:cyclic"], goals: [] }],
  ["The least magic sum", "cuboctahedron", { rules: ["vertex:equal"], goals: ["vertex:highest"] }],
  [
    "Five numbers round every corner",
    "d20",
    { labels: "1..5x4", rules: ["vertex:unlike"], goals: [] },
  ],
  ["Swords, shields and a skull", "d6", { labels: "sword:3,shield:2,skull" }],
];

const choices = CLASSICS.map(([title, shape, problem]) => {
  const choice = html("button", { type: "button", class: "link" }, title);
  const load = async () => {
    const die = await newDie(shape, null, problem.on);
    return { ...die, problem: { ...die.problem, ...problem } };
  };
  onPress(choice, () => openDie(load, "solve").then(() => part("title").focus(), complain));
  return html("li", {}, choice);
});
part("classic-list").replaceChildren(...choices);
