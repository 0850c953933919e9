// The open die's body and lettering, its engraved preview, and its downloads.

import { designText } from "../answer.js";
import { showCommand } from "../command.js";
import { shown } from "../current.js";
import {
  attempt,
  declarations,
  declared,
  fieldsOf,
  isByLabel,
  outcome,
  parts,
} from "../forms/declared.js";
import { dieEditor } from "../forms/editor.js";
import { lookForm, plainForm } from "../forms/form.js";
import { call, fileFrom, follower } from "../lib/api.js";
import { offer } from "../lib/bytes.js";
import { find, part } from "../lib/dom.js";
import { areSymbols, ascending } from "../lib/labels.js";
import { onAction, showFault } from "../lib/notice.js";
import { dieStem, number } from "../lib/words.js";
import { dieRequest, groupsOf, isPuzzle, placesRequest } from "../requests.js";
import { events, onPick, turntable } from "../stage/stage.js";
import { amend, onChange, state } from "../state/store.js";
import { Showcase } from "./preview.js";

/** @import { Shown } from "../current.js" */
/** @import { Declared, Uses } from "../types.js" */

const form = find("settings", HTMLFormElement);
const showcase = new Showcase(part("solid"), part("model"));

/** The words that name the die's labels, from the highest. */
export function labelWords() {
  const { labels } = state.die;
  const words = [...new Set(ascending(labels))].reverse().map(String);
  return areSymbols(labels) ? words : [...words, "max", "min"];
}

export const lookEditor = {
  ...dieEditor("look"),
  /** @returns {Uses} */
  inherited() {
    const size = shown()?.scene.size;
    return size ? { size: [number(size, 1)] } : {};
  },
};

/** @type {ReturnType<typeof lookForm> | undefined} */
export let look;
/** @type {ReturnType<typeof plainForm> | undefined} */
let picture;

declarations.then((all) => {
  look = lookForm("look", all, lookEditor, labelWords);
  // The die has its own places and groups.
  const flags = all.draw.filter(({ name }) => name !== "on" && name !== "groups");
  picture = plainForm("picture", flags, dieEditor("picture"));
  part("look").append(look.element);
  part("picture").append(picture.element);
});

/**
 * The look without what it says of labels that the die lacks, which is kept for their return.
 * @param {Declared} all
 * @returns {Uses}
 */
export function lookInForce({ lettering }) {
  const [uses, words] = [state.die.look, labelWords()];
  const kept = lettering.filter(isByLabel).map((flag) => {
    const isOfDie = (/** @type {string} */ entry) =>
      words.includes(parts(flag, entry)[0] ?? words[0]);
    return [flag.name, uses[flag.name]?.filter(isOfDie) ?? []];
  });
  return { ...uses, ...Object.fromEntries(kept) };
}

/**
 * The request for a kind of file, and its name.
 * @param {Declared} all
 * @param {Shown} view
 * @param {string} format
 * @throws If a number is badly typed.
 */
function order(all, { scene }, format) {
  const [{ die }, uses] = [state, lookInForce(all)];
  const [lettering, body] = [all.lettering, all.model].map((flags) =>
    fieldsOf(flags, uses, die.files),
  );
  if (format !== "svg" && format !== "pdf") {
    const stem = dieStem(die) + (body.blank ? "-blank" : "");
    // Only 3MF has a second colour, and an OBJ file comes in an archive with its texture.
    const more = { inlay: !!body.inlay && format === "3mf", ...(format === "obj" && { stem }) };
    const request = { die: dieRequest(die), format, lettering, ...body, ...more };
    return { route: "model", request, name: `${stem}.${format === "obj" ? "zip" : format}` };
  }
  const fields = fieldsOf(all.draw, die.picture);
  const view = `${fields.view ?? "net"}`;
  // At a die's own size, the glue tabs of a paper model are too small to fold.
  const sizes = { paper: Math.max(40, Math.round(2.5 * (scene.size ?? 0))), faces: body.size };
  const size = fields.size ?? (view === "paper" || view === "faces" ? sizes[view] : null);
  const paper = fields.paper ?? (format === "pdf" ? "a4" : null);
  const groups = fields.sums ? groupsOf(die) : undefined;
  const request = {
    ...placesRequest(die),
    format,
    lettering,
    ...fields,
    groups,
    view,
    size,
    paper,
  };
  return { route: "draw", request, name: `${dieStem(die)}-${view}.${format}` };
}

const preview = follower(
  async (
    /** @type {{id: string} & ReturnType<typeof attempt<{request: object} | null>>} */ asked,
    overtaken,
  ) => {
    const wanted = outcome(asked);
    showcase.showStatus(wanted ? "busy" : "none");
    const mesh = wanted && (await call("preview", wanted.request));
    if (overtaken.aborted) return;
    if (mesh) showcase.show(mesh, turntable.matrix);
    showFault(part("make-fault"), form, null);
  },
  (error) => {
    showFault(part("make-fault"), form, error);
    showcase.showStatus("failed");
  },
);

onChange(() => {
  const [view, { die }, all] = [shown(), state, declared];
  if (state.tab !== "make" || !view || !all) return;
  look?.show();
  picture?.show();
  part("printing").hidden = isPuzzle(die);
  const canPick = view.scene.vertices.length && !isPuzzle(die);
  part("hint").textContent = canPick
    ? "Drag the die to turn it. Pick a face to put text or a logo on it."
    : "";
  preview({ id: die.id, ...attempt(() => (isPuzzle(die) ? null : order(all, view, "stl"))) });
  showcase.draw(turntable.matrix);
  const format = isPuzzle(die) && !["pdf", "json"].includes(die.format) ? "svg" : die.format;
  if (format === "json")
    return showCommand({ check: placesRequest(die) }, { tail: " -o die.json" });
  const { value } = attempt(() => order(all, view, format));
  showCommand(value ? { [value.route]: value.request } : null);
});

events.addEventListener("turn", () => state.tab === "make" && showcase.draw(turntable.matrix));
onPick(
  (place) =>
    state.tab === "make" && !isPuzzle(state.die) && look?.choose(`${state.die.labels[place]}`),
);
form.addEventListener("submit", (event) => event.preventDefault());

for (const choice of form.querySelectorAll("button")) {
  const { format } = choice.dataset;
  if (!format) continue;
  onAction(choice, async () => {
    const [all, view] = [await declarations, shown()];
    if (!view) return;
    amend({ format });
    if (format === "json") return offer(await designText(view), `${dieStem(state.die)}.json`);
    const { route, request, name } = order(all, view, format);
    offer(await fileFrom(route, request), name);
  });
}
