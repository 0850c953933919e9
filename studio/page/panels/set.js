// The set: its dice, what they share, and each one's exceptions, as a form and as a style file.

import { showCommand } from "../command.js";
import { declarations } from "../forms/declared.js";
import { lookForm, plainForm } from "../forms/form.js";
import { call, fileFrom, follower } from "../lib/api.js";
import { fromBase64, offer, stemOf } from "../lib/bytes.js";
import { button, find, html, part, refill, runOf, set } from "../lib/dom.js";
import { ascending, labelsOf } from "../lib/labels.js";
import { onAction, remarkItems, showFault } from "../lib/notice.js";
import { made } from "../lib/sources.js";
import { isInStep, sectionOf, sheet, sheetOf, styleOf, unreadable } from "../sheet.js";
import { Turntable } from "../stage/turntable.js";
import { commit } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import { Showcase } from "./preview.js";

/** @import { Editor } from "../forms/editor.js" */
/** @import { Design, Preview } from "../types.js" */

const form = find("set-form", HTMLFormElement);
const editor = find("style-text", HTMLTextAreaElement);
const lineup = find("lineup", HTMLCanvasElement);
const showcase = new Showcase(part("piece"), part("piece-model"));
const turntable = new Turntable(part("piece"), () => showcase.draw(turntable.matrix));

const EXTREMES = ["max", "min"];

/** @type {string[]} Those of all the dice, when they were last shown together. */
let everyLabel = [];
let lastChanges = state.set.changes;

let picked = "";
let fault = /** @type {unknown} */ (null);
let drawnDice = "";

/** The design of the die that was last shown. */
let piece = /** @type {{of: string, design: Design} | null} */ (null);

/** The die that is chosen, or `""` for them all. */
export const chosen = () => (sheet()?.dice?.some(([name]) => name === picked) ? picked : "");

const scope = () => `${state.set.id} ${chosen()}`;
export const chosenPiece = () => (piece?.of === scope() ? piece : null);

/** @param {string} name */
export function choose(name) {
  picked = name;
  refresh();
}

/** @param {string} name */
export const usesOf = (name) => ({
  ...sectionOf(sheet()?.uses, name),
  ...sectionOf(state.set.changes, name),
});

/** @type {Editor} */
export const setEditor = {
  scope,
  uses: () => usesOf(chosen()),
  inherited: () => (chosen() ? usesOf("") : {}),
  files: () => state.set.files,
  change(uses, what, { run, files = state.set.files }) {
    const [name, { changes }] = [chosen(), state.set];
    const changed = { ...changes, [name]: { ...sectionOf(changes, name), ...uses } };
    commit({ set: { changes: changed, files } }, `${what} of the set${name && `'s ${name}`}`, {
      run,
    });
  },
};

/** The words that name the labels of what is chosen, with the likeliest first. */
export function setLabels() {
  const design = chosenPiece()?.design;
  const own = [...new Set(ascending(labelsOf(design) ?? []))].reverse().map(String);
  return design
    ? [...own, ...(design.symbols ? [] : EXTREMES)]
    : [...new Set([...EXTREMES, ...everyLabel])];
}

/** @type {ReturnType<typeof lookForm> | undefined} */
export let setLook;
/** @type {ReturnType<typeof plainForm>[]} */
let forms = [];

declarations.then((all) => {
  setLook = lookForm("set", all, setEditor, setLabels);
  const ofWhole = { ...setEditor, uses: () => usesOf(""), inherited: () => ({}) };
  forms = [
    plainForm("set", [...all.contents, ...all.set], ofWhole),
    plainForm("set", all.piece, setEditor),
    setLook,
  ];
  for (const [index, id] of ["whole-set", "one-piece", "set-look"].entries()) {
    part(id).append(forms[index].element);
  }
});

/** @param {unknown} error */
function blame(error) {
  fault = error;
  showcase.showStatus("failed");
  set(lineup, { hidden: true });
  refresh();
}

/** @param {{picture: string, labels: string[]} & import("../types.js").Remarks} answer */
async function showAll(answer) {
  everyLabel = answer.labels;
  const picture = await createImageBitmap(new Blob([fromBase64(answer.picture)]));
  set(lineup, { width: picture.width, height: picture.height, hidden: false, "aria-busy": false });
  lineup.getContext("2d")?.drawImage(picture, 0, 0);
  part("set-remarks").replaceChildren(...remarkItems(answer));
}

const draw = follower(
  async (
    /** @type {{of: string, name: string, style: object}} */ { of, name, style },
    overtaken,
  ) => {
    set(lineup, { "aria-busy": "true" });
    showcase.showStatus(name ? "busy" : "none");
    const answer = await (name
      ? call("piece", { set: { style }, name })
      : call("showcase", { style }));
    if (overtaken.aborted) return;
    if (name) {
      if (piece?.of !== of) turntable.jumpTo(new DOMMatrix().rotate(20, -25, 0));
      piece = { of, design: /** @type {Preview} */ (answer).design };
      showcase.show(answer, turntable.matrix);
    } else await showAll(answer);
    fault = null;
    refresh();
  },
  blame,
);

/** @param {[string, number][]} dice */
function showDice(dice) {
  if (drawnDice === (drawnDice = JSON.stringify([dice, chosen()]))) return;
  const chips = [/** @type {[string, number]} */ (["", 1]), ...dice].map(([name, copies]) => {
    const text = `${copies > 1 ? `${copies} × ` : ""}${name || "All dice"}`;
    const chip = html("button", { "aria-pressed": `${name === chosen()}` }, text);
    chip.addEventListener("click", () => choose(name));
    return chip;
  });
  refill(part("set-dice-list"), chips);
}

/** Undo may change another die than the one on show. */
function followChanges() {
  const [old, now] = [lastChanges, (lastChanges = state.set.changes)];
  const names = Object.keys({ ...old, ...now });
  const changed = names.filter(
    (name) => JSON.stringify(sectionOf(old, name)) !== JSON.stringify(sectionOf(now, name)),
  );
  if (changed.length === 1) picked = changed[0];
}

onChange(() => {
  followChanges();
  if (state.tab !== "set") return;
  const [read, name, { text, changes }] = [sheet(), chosen(), state.set];
  set(part("set-fields"), { inert: !isInStep() });
  for (const one of forms) one.show();
  for (const id of ["whole-set", "lineup-holder", "set-remarks"]) part(id).hidden = name !== "";
  for (const id of ["one-piece", "piece", "piece-actions"]) part(id).hidden = name === "";
  part("set-heading").textContent = name ? `The ${name} alone` : "All the dice";
  const written = Object.keys(changes).length ? (read?.text ?? text) : text;
  if (editor.value !== written) editor.value = written;
  showDice(read?.dice ?? []);
  showFault(part("set-fault"), form, unreadable ?? fault);
  if (!read || unreadable || !isInStep()) return showCommand(null);
  const style = styleOf(state.set, read);
  draw({ of: scope(), name, style });
  showCommand({ set: { style } }, { files: [made(style.name, style.text)] });
});

/** The set's style as it is now, which the page may not yet show. */
export const currentStyle = async () => styleOf(state.set, await sheetOf(state.set));

onAction(button("save-set"), async () =>
  offer(
    await fileFrom("set", { style: await currentStyle() }),
    `${stemOf(state.set.name)}-set.zip`,
  ),
);
onAction(button("save-piece"), async () => {
  const name = chosen();
  const { inlay } = { ...usesOf(""), ...usesOf(name) };
  const format = inlay?.at(-1) === "true" ? "3mf" : "stl";
  const file = await fileFrom("piece", { set: { style: await currentStyle() }, name, format });
  offer(file, `${stemOf(state.set.name)}-${name}.${format}`);
});
editor.addEventListener("input", (event) =>
  commit({ set: { text: editor.value, changes: {} } }, "the style's text", { run: runOf(event) }),
);
form.addEventListener("submit", (event) => event.preventDefault());
