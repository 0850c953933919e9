// Taking an answer away: its certificate, or a puzzle as a design file or a picture.

import { shown } from "../current.js";
import { post } from "../lib/api.js";
import { button, offer, onPress, part } from "../lib/dom.js";
import { complain, dismiss } from "../lib/notice.js";
import { fileSource, isPuzzle, signature } from "../requests.js";
import { onChange, state } from "../state/store.js";
import { running, search } from "./search.js";
import { solveRequest, vetted } from "./vetting.js";

/** @param {unknown} error */
const blame = (error) => complain(error, { beside: part("result") });

/** A certificate comes only from a search, so the search is run again. */
async function certify() {
  const [view, { die }] = [shown(), state];
  if (!view || running) return;
  dismiss();
  const answer = await search("certificate", solveRequest(die, view, die.solved?.start ?? null));
  if (answer) offer(new Blob([answer.certificate]), "certificate.json");
}

/** The answer's design file. One that was opened is given back as it came. */
function designText() {
  const { solved, file } = state.die;
  return `${JSON.stringify(solved?.isFromFile ? file?.design : solved?.report)}\n`;
}

async function draw() {
  const request = { die: { source: fileSource("puzzle.json", designText()) }, format: "svg" };
  offer(await (await post("draw", request)).blob(), "puzzle.svg");
}

onChange(() => {
  const [view, { die }] = [shown(), state];
  if (state.tab !== "solve" || !view) return;
  const isCurrent = !running && !die.interim && die.solved?.asked === signature(die, view.scene);
  const report = isCurrent ? die.solved?.report : null;
  const isProof = report?.status === "optimal" || report?.status === "infeasible";
  button("certify").hidden = !isProof || !vetted?.certifiable;
  for (const id of ["save-answer", "draw-answer"]) {
    button(id).hidden = !report?.labels || !isPuzzle(die);
  }
});

onPress(button("certify"), () => certify().catch(blame));
onPress(button("draw-answer"), () => draw().catch(blame));
onPress(button("save-answer"), () => offer(new Blob([designText()]), "puzzle.json"));
