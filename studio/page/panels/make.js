// Settings for printing, the engraved preview, and the downloads.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { call, follower, post } from "../lib/api.js";
import { bind, find, input, offer, onPress, part, set } from "../lib/dom.js";
import { labelsOf } from "../lib/labels.js";
import { complain, dismiss, remarkItems, showFault } from "../lib/notice.js";
import { number } from "../lib/words.js";
import { asDie, designWith, dieRequest } from "../requests.js";
import { Engraving } from "../stage/engraving.js";
import { events, turntable } from "../stage/stage.js";
import { isOnDie } from "../state/history.js";
import { amend, onChange, state } from "../state/store.js";
import "./art.js";
import "./font.js";
import { order, usualPaperSize, withBytes, withNames } from "./order.js";
import "./set.js";

/** @import { Shown } from "../current.js" */
/** @import { Die } from "../state/die.js" */
/** @import { Preview } from "../types.js" */

const form = find("settings", HTMLFormElement);

/** @type {Engraving | undefined} */
let engraving;

/** @param {Partial<Die["make"]>} change */
function change(change) {
  dismiss();
  amend({ make: { ...state.die.make, ...change } });
}

/** @param {"ready" | "busy" | "failed"} status */
const showStatus = (status) => set(part("solid"), { "data-preview": status });

/** @param {Preview} mesh */
function showModel(mesh) {
  const { size, volume, centre_shift, reading } = mesh.report;
  part("model-size").textContent = `${number(size)} mm`;
  part("model-volume").textContent = `${number(volume / 1000)} cm³`;
  part("model-shift").textContent = `${number(centre_shift, 4)} mm`;
  part("model-reading").textContent = reading;
  const { warnings } = mesh.plain;
  part("model-remarks").replaceChildren(...remarkItems({ plain: { warnings } }));
  part("model").hidden = false;
  engraving ??= new Engraving(find("engraving", HTMLCanvasElement));
  engraving.load(mesh);
  engraving.draw(turntable.matrix);
  showFault(part("make-fault"), form, null);
  showStatus("ready");
}

const preview = follower(
  async (/** @type {{request?: object, fault?: object}} */ { request, fault }, overtaken) => {
    if (!request) throw Object.assign(new Error(), fault);
    showStatus("busy");
    const mesh = await call("preview", await withBytes(request));
    if (!overtaken.aborted) showModel(mesh);
  },
  (error) => {
    showFault(part("make-fault"), form, error);
    part("model").hidden = true;
    part("model-remarks").replaceChildren();
    showStatus("failed");
  },
);

/**
 * The order for a kind of file, or else what is wrong with it.
 * @param {Shown} view
 * @param {string} format
 * @returns {{route?: string, request?: object, fault?: object}}
 */
function attempt({ scene }, format) {
  try {
    return order(state.die, scene, format);
  } catch (error) {
    const { message, settings } = /** @type {Error & {settings: string[]}} */ (error);
    return { fault: { message, settings } };
  }
}

/**
 * A solved die is saved with its problem and its proof.
 * @param {Shown} view
 */
function designOf({ report }) {
  const { solved, file, labels } = state.die;
  const isOfDie = (solved?.report.on ?? "faces") === "faces" && isOnDie(labelsOf(solved?.report));
  if (solved && !solved.isFromFile && isOfDie) return solved.report;
  return file && isOnDie(labelsOf(asDie(file.design))) ? file.design : designWith(report, labels);
}

/**
 * @param {Shown} view
 * @param {string} format
 */
async function download(view, format) {
  const { die } = state;
  const stem = die.own ? die.name.replace(/\.\w+$/, "") : `my-${view.report.shape.name}`;
  if (format === "json") {
    return offer(new Blob([JSON.stringify(designOf(view)), "\n"]), `${stem}.json`);
  }
  const { route, request } = order(die, view.scene, format);
  offer(await (await post(route, await withBytes(request))).blob(), `${stem}.${format}`);
}

const showSettings = bind(form, change);

onChange(() => {
  const [view, { die }] = [shown(), state];
  if (state.tab !== "make") return;
  if (!view) return showStatus("busy");
  const { format, edges, view: picture } = die.make;
  const { size } = view.scene;
  showSettings(die.make);
  input("size").placeholder = size === null ? "" : `${number(size, 1)}, as usual`;
  input("paper-size").placeholder = `${usualPaperSize(view.scene)}, as usual`;
  part("chamfer-field").hidden = edges !== "chamfer";
  part("round-field").hidden = edges !== "round";
  part("margin-field").hidden = !die.make.blank;
  part("slicer-field").hidden = !die.make.inlay;
  part("paper-size-field").hidden = picture !== "paper";
  part("numerals-field").hidden = die.labels.length !== 10;
  part("hint").textContent = view.scene.vertices.length
    ? `Drag the die to turn it.${die.style ? "" : " Pick a face to put text or a logo on it."}`
    : "";
  preview({ ...attempt(view, "stl"), ...{ id: die.id } });
  engraving?.draw(turntable.matrix);
  const { route, request } = attempt(view, format);
  if (format === "json") showCommand({ check: { die: dieRequest(die) } }, { tail: " -o die.json" });
  else showCommand(route && request ? { [route]: withNames(request) } : null);
});

events.addEventListener("turn", () => state.tab === "make" && engraving?.draw(turntable.matrix));

for (const choice of form.querySelectorAll("button[data-format]")) {
  const format = `${choice.getAttribute("data-format")}`;
  onPress(choice, async () => {
    const view = shown();
    if (!view || choice.ariaBusy === "true") return;
    change({ format });
    choice.ariaBusy = "true";
    const beside = choice.parentElement;
    await download(view, format).catch((error) => complain(error, { beside }));
    choice.ariaBusy = "false";
  });
}
