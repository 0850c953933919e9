// The problem, the pins and the verdict of a design, in the page's form.

import { ascending, listOf, worded } from "./lib/labels.js";
import { placeName, signature } from "./requests.js";

/** @import { Answer, Die, Upload } from "./state/die.js" */
/** @import { Design, Scene } from "./types.js" */

/**
 * @param {Die} die
 * @param {Design} design
 * @param {Scene} scene
 * @returns {Die}
 */
function posed(die, { groups = [], labels, symbols, spare, problem }, scene) {
  const name = (/** @type {number} */ place) => placeName(die, scene, place);
  const lines = groups.flatMap(({ family, places }) =>
    places.map((group) => `${family}: ${group.map(name).join(" ")}`),
  );
  const stock = worded(problem?.labels ?? [...(labels ?? []), ...(spare ?? [])], symbols);
  const isOnDie = die.own && `${ascending(stock)}` === `${ascending(die.labels)}`;
  const pins = (problem?.pins ?? []).map(({ face, label }) => {
    const [word] = worded([label], symbols);
    return { face, text: `${name(face)}=${word}`, isHeld: die.own && die.labels[face] === word };
  });
  const form = {
    ...die.problem,
    rules: problem?.rules ?? null,
    goals: problem?.goals ?? null,
    labels: isOnDie ? "" : listOf(stock),
    spare: !!spare,
    groups: lines.join("\n"),
    pins: pins.flatMap(({ text, isHeld }) => (isHeld ? [] : [text])).join(", "),
  };
  return {
    ...die,
    problem: form,
    pins: pins.flatMap(({ face, isHeld }) => (isHeld ? [face] : [])),
  };
}

/**
 * The server has dropped any verdict that does not suit the design's problem and numbering.
 * @param {Design} design
 * @returns {Pick<Answer, "report" | "verdict"> | null}
 */
function answerIn({ problem, status, goals, stats, labels, on, symbols }) {
  if (!(problem && status && goals && stats)) return null;
  const verdict = "This is what the file says. Search again to check it.";
  return { report: { labels, on, symbols, status, goals, stats }, verdict };
}

/**
 * A die that has just been opened from a file, with all else that its design holds.
 * @param {Die} die
 * @param {Upload} file
 * @param {Scene} scene
 * @returns {Die}
 */
export function withSavedProblem(die, file, scene) {
  const design = file.has_problem ? file.design : { ...file.design, problem: undefined };
  const [opened, answer] = [posed(die, design, scene), answerIn(design)];
  const solved = answer && { ...answer, asked: signature(opened, scene), isFromFile: true };
  return { ...opened, solved };
}
