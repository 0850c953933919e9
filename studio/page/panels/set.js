// The whole set in one style, and the style file.

import { shown } from "../current.js";
import { call, follower, post } from "../lib/api.js";
import { button, find, input, offer, onPress, part, set } from "../lib/dom.js";
import { complain, dismiss, showFault } from "../lib/notice.js";
import { listed } from "../lib/words.js";
import { contentOf, textOf } from "../opening.js";
import { keep } from "../state/files.js";
import { commit } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import { MOST_MEGABYTES } from "./font.js";
import { withBytes } from "./order.js";
import { styleOf } from "./style.js";

const fold = find("set", HTMLDetailsElement);
const editor = find("style-text", HTMLTextAreaElement);
const canvas = find("lineup", HTMLCanvasElement);

/** @param {File} file */
export const isStyle = (file) => /\.toml$/i.test(file.name);

/**
 * Opens a style, which comes with the files that it names.
 * @param {File[]} chosen
 */
export async function openStyle(chosen) {
  const [{ id }, sheet] = [state.die, chosen.find(isStyle)];
  if (!sheet) throw new Error("none of these is a style; choose a .toml file");
  const style = { name: sheet.name, text: await textOf(sheet, 0.1) };
  /** @type {{paths: string[]}} */
  const { paths } = await call("style", style);
  const named = (/** @type {string} */ path) =>
    chosen.find(({ name }) => name === path.split(/[\\/]/).at(-1));
  const files = [];
  for (const path of paths) {
    const file = named(path);
    if (!file) throw new Error(`${sheet.name} needs ${listed(paths)}; choose them all together`);
    files.push({ path, file: await keep(file.name, await contentOf(file, MOST_MEGABYTES)) });
  }
  dismiss();
  if (state.die.id === id) commit({ style: { ...style, files } });
}

const lineUp = follower(
  async (/** @type {unknown} */ _, overtaken) => {
    set(canvas, { "aria-busy": "true" });
    const response = await post("lineup", await withBytes({ style: styleOf(state.die) }));
    const picture = await createImageBitmap(await response.blob());
    if (overtaken.aborted) return;
    set(canvas, {
      width: picture.width,
      height: picture.height,
      hidden: false,
      "aria-busy": false,
    });
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    showFault(part("set-fault"), part("set-fields"), null);
  },
  (error) => {
    canvas.hidden = true;
    showFault(part("set-fault"), part("set-fields"), error);
  },
);

onChange(() => {
  const { id, style, make, font, art, labels } = state.die;
  if (state.tab !== "make" || !shown()) return;
  for (const name of ["look", "set-choices"]) part(name).hidden = style !== null;
  part("styled").hidden = !style;
  part("style-name").textContent = style?.name ?? "";
  if (style && editor.value !== style.text) editor.value = style.text;
  if (fold.open) lineUp([id, style, { ...make, format: "" }, font, art, labels]);
});

/**
 * @param {string} id
 * @param {() => Promise<void>} act
 */
function onAction(id, act) {
  onPress(button(id), async () => {
    if (button(id).ariaBusy === "true") return;
    dismiss();
    button(id).ariaBusy = "true";
    await act().catch((error) => complain(error, { beside: button(id).parentElement }));
    button(id).ariaBusy = "false";
  });
}

onAction("save-set", async () => {
  const response = await post("set", await withBytes({ style: styleOf(state.die) }));
  offer(await response.blob(), "dice.zip");
});
onAction("save-style", async () => {
  const { name, text } = styleOf(state.die);
  offer(new Blob([text]), name);
});
fold.addEventListener("toggle", refresh);
editor.addEventListener("input", () => {
  const { style } = state.die;
  if (style) commit({ style: { ...style, text: editor.value } }, "styling");
});
button("close-style").addEventListener("click", () => {
  commit({ style: null });
  input("size").focus();
});
button("choose-style").addEventListener("click", () => input("style-files").click());
input("style-files").addEventListener("change", () => {
  const chosen = [...(input("style-files").files ?? [])];
  input("style-files").value = "";
  const beside = button("choose-style").parentElement;
  if (chosen.length) openStyle(chosen).catch((error) => complain(error, { beside }));
});
