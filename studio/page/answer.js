// The open die as a design file, with all that is known of the numbering on screen.

import { call, isPassing } from "./lib/api.js";
import { labelsOf, listOf } from "./lib/labels.js";
import { designWith, question, signature } from "./requests.js";
import { isOnDie } from "./state/history.js";
import { state } from "./state/store.js";

/** @import { Shown } from "./current.js" */

/**
 * @param {Shown} view
 * @returns {Promise<string>}
 */
export async function designText({ report, scene }) {
  const { die } = state;
  const { solved, file, labels, problem, pins } = die;
  const isAnswer = solved?.asked === signature(die, scene) && isOnDie(labelsOf(solved.report));
  const isPosed = problem.rules || problem.goals || problem.groups || pins.length;
  const plain = () =>
    file && isOnDie(labelsOf(file.design)) ? file.design : designWith(report, labels);
  const posed = () =>
    call("menu", { search: question(die, scene), numbers: listOf(labels) }).then(
      ({ design }) => design,
      (error) => (isPassing(error) ? Promise.reject(error) : plain()),
    );
  const answer = solved?.isFromFile ? file?.design : solved?.report;
  return `${JSON.stringify(isAnswer ? answer : isPosed ? await posed() : plain())}\n`;
}
