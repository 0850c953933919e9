// Stored state 1 had one problem, verdict, route and style for the whole page. They go to its open die.

import { freshKey } from "../lib/keys.js";

/**
 * @param {any} old
 * @returns {object} Stored state 2, which has still to be checked.
 */
export function fromVersion1(old) {
  const { tab, family, turn, problem, solved, counted, puzzle, route, make } = old;
  const font = make?.font ? { name: make.font, key: "" } : null;
  const style = { font, make };
  if (!old.die) return { die: style };

  /** @param {any} step */
  const numbering = ({ labels, own, pins }) => ({ labels, own, pins });
  /** @param {any} step */
  const whole = (step) => ({
    id: freshKey(),
    font,
    make: { ...make, size: "", paperSize: "", numerals: "labels", title: "" },
    ...numbering(step),
    name: step.name,
    file: step.file === null ? null : old.files[step.file],
  });
  /** @param {any[]} steps The nearest to the open die is the last. */
  const changes = (steps = []) =>
    steps.map((step, index) => {
      const { name, file } = steps[index + 1] ?? old.die;
      return step.name === name && step.file === file ? numbering(step) : whole(step);
    });
  const work = Object.entries({ problem, solved, counted, puzzle, route });
  const die = { ...whole(old.die), ...style, ...Object.fromEntries(work.filter(([, x]) => x)) };
  return { tab, family, turn, die, past: changes(old.past), future: changes(old.future) };
}
