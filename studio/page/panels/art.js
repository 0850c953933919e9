// What is written on one face: its text or logo, and its own font, mark, size and place.

import { post } from "../lib/api.js";
import { bind, button, find, input, onFile, part } from "../lib/dom.js";
import { ascending } from "../lib/labels.js";
import { complain, dismiss } from "../lib/notice.js";
import { contentOf } from "../opening.js";
import { fileSource } from "../requests.js";
import { onPick } from "../stage/stage.js";
import { blankArt } from "../state/die.js";
import { keep } from "../state/files.js";
import { commit } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import { MOST_MEGABYTES } from "./font.js";

/** @import { Art } from "../state/die.js" */
/** @import { Label } from "../types.js" */

const fold = find("art", HTMLDetailsElement);
const chooser = find("art-label", HTMLSelectElement);

const chosen = () => state.die.labels.find((label) => `${label}` === chooser.value) ?? 0;
const artOf = (label = chosen()) =>
  state.die.art.find((one) => one.label === label) ?? { ...blankArt(), label };
const others = (label = chosen()) => state.die.art.filter((one) => one.label !== label);

/**
 * @param {Partial<Art>} fields
 * @param {Label} label
 * @param {string} [run]
 */
function change(fields, label, run) {
  dismiss();
  commit({ art: [...others(label), { ...artOf(label), ...fields }] }, run);
}

/**
 * Takes a file only once the server has used it. A font of symbols may have no digits.
 * @param {"logo" | "font"} kind
 * @param {File} file
 */
async function take(kind, file) {
  const [{ id }, label, bytes] = [state.die, chosen(), await contentOf(file, MOST_MEGABYTES)];
  const given = [["1", fileSource(file.name, bytes)]];
  const lettering = kind === "logo" ? { logos: given } : { label_fonts: given, texts: ["1="] };
  await post("draw", { die: { source: { name: "balanced-d6" } }, format: "svg", lettering });
  const kept = await keep(file.name, bytes);
  if (state.die.id === id) change({ [kind]: kept, isBare: false }, label);
}

const showFields = bind(part("art-fields"), (fields) =>
  change({ ...fields, ...("text" in fields && { logo: null }) }, chosen(), `art ${chosen()}`),
);

onChange(() => {
  if (state.tab !== "make") return;
  const labels = [...new Set(ascending(state.die.labels))].reverse().map(String);
  if (`${labels}` !== `${[...chooser.options].map(({ value }) => value)}`) {
    chooser.replaceChildren(...labels.map((label) => new Option(label)));
  }
  const art = artOf();
  showFields(art);
  const names = [art.logo, art.font].flatMap((file) => (file ? [file.name] : []));
  part("art-files").textContent = names.join(", ");
  button("plain-face").hidden = others().length === state.die.art.length;
});

onPick((face) => {
  if (state.tab !== "make" || state.die.style) return;
  chooser.value = `${state.die.labels[face]}`;
  fold.open = true;
  refresh();
  input("art-text").focus();
});
chooser.addEventListener("change", refresh);
button("plain-face").addEventListener("click", () => {
  commit({ art: others() });
  input("art-text").focus();
});
for (const kind of /** @type {const} */ (["logo", "font"])) {
  onFile(`choose-art-${kind}`, `art-${kind}-file`, (file) =>
    take(kind, file).catch((error) => complain(error, { beside: part("art-files") })),
  );
}
