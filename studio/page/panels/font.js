// Choosing the die's font.

import { post } from "../lib/api.js";
import { button, onFile, part } from "../lib/dom.js";
import { complain, dismiss } from "../lib/notice.js";
import { contentOf } from "../opening.js";
import { fileSource, pathOf } from "../requests.js";
import { keep } from "../state/files.js";
import { commit } from "../state/history.js";
import { onChange, state } from "../state/store.js";

/** As JSON, each byte takes up to four, and the whole must fit in one request. */
export const MOST_MEGABYTES = 4;

/** @param {File} file */
export const isFont = (file) => /\.(ttf|otf|ttc|woff2?)$/i.test(file.name);

/**
 * Takes a font only once it has drawn all ten digits.
 * @param {File} file
 */
export async function chooseFont(file) {
  const [{ id }, bytes] = [state.die, await contentOf(file, MOST_MEGABYTES)];
  const lettering = { font: fileSource(pathOf(file.name), bytes) };
  await post("draw", { die: { source: { name: "chessex-d10" } }, format: "svg", lettering });
  const font = await keep(file.name, bytes);
  dismiss();
  if (state.die.id === id) commit({ font });
}

onChange(() => {
  part("font-name").textContent = state.die.font?.name ?? "Noto Sans Bold";
  button("usual-font").hidden = !state.die.font;
});
button("usual-font").addEventListener("click", () => {
  commit({ font: null });
  button("choose-font").focus();
});
onFile("choose-font", "font-file", (file) =>
  chooseFont(file).catch((error) => complain(error, { beside: part("font-name").parentElement })),
);
