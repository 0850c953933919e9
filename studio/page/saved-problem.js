// The problem, the pins and the verdict that a design file holds.

import { isPuzzle, signature } from "./requests.js";
import { conform } from "./state/conform.js";
import { checkedDie } from "./state/die.js";

/** @import { Die } from "./state/die.js" */
/** @import { Scene } from "./types.js" */

/**
 * The part of a design file that says what was asked.
 * @typedef {object} Asked
 * @property {string} [on]
 * @property {{family: string, places: number[][]}[]} [groups]
 * @property {Record<string, string>} [symbols]
 * @property {number[]} [spare]
 * @property {{rules: string[], goals: string[], labels: number[], pins: {face: number, label: number}[]}} problem
 */

const ASKED = {
  "groups?": [{ family: "", places: [[0]] }],
  problem: { rules: [""], goals: [""], labels: [0], pins: [{ face: 0, label: 0 }] },
};

/**
 * @param {Die} die
 * @param {Asked} asked
 * @param {Scene} scene
 */
function posed(die, { on = "faces", groups = [], symbols, spare, problem }, scene) {
  const word = (/** @type {number} */ label) => symbols?.[label] ?? label;
  const name = (/** @type {number} */ place) => (on === "faces" ? scene.faces[place].name : place);
  const lines = groups.flatMap(({ family, places }) =>
    places.map((group) => `${family}: ${group.map(name).join(" ")}`),
  );
  const isOnDie = die.own && !spare;
  const form = {
    ...die.problem,
    rules: problem.rules,
    goals: problem.goals,
    labels: isOnDie ? "" : problem.labels.map(word).join(","),
    on,
    spare: !!spare,
    groups: lines.join("\n"),
  };
  // A die's pin is the number on a face, so a file with no numbering has nowhere to put one.
  if (!isPuzzle({ problem: form })) {
    if (!die.own && problem.pins.length) throw new Error("the pinned numbers are not on the die");
    return checkedDie({ ...die, problem: form, pins: problem.pins.map(({ face }) => face) });
  }
  const pins = problem.pins.map(({ face, label }) => `${name(face)}=${word(label)}`).join(", ");
  return checkedDie({ ...die, problem: { ...form, pins } });
}

/**
 * The die with what its design file holds, or else as it is if the file does not have that whole.
 * @param {Die} die
 * @param {Scene} scene
 */
export function withSavedProblem(die, scene) {
  if (!die.file?.original) return die;
  try {
    const saved = JSON.parse(die.file.original);
    conform(saved, ASKED);
    const opened = posed(die, saved, scene);
    const { status, goals, stats, labels, on, symbols } = saved;
    const solved = {
      report: { status, goals, stats, labels, on, symbols },
      verdict: "This is what the design file says. Search again to check it.",
      asked: signature(opened, scene),
      isFromFile: true,
    };
    // The server's last warning is that it has left the puzzle out.
    const warnings = die.file.plain?.warnings?.slice(0, isPuzzle(opened) ? -1 : undefined);
    const file = { ...die.file, plain: { ...die.file.plain, warnings: warnings ?? [] } };
    return checkedDie({ ...opened, file, solved });
  } catch {
    return die;
  }
}
