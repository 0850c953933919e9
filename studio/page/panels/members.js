// Moving dice into the set and out of it, and going from one set to another.

import { shown } from "../current.js";
import { declarations, parts } from "../forms/declared.js";
import { call } from "../lib/api.js";
import { button, html, part, refill } from "../lib/dom.js";
import { listOf } from "../lib/labels.js";
import { onAction, tell } from "../lib/notice.js";
import { dieStem, dieTitle, when } from "../lib/words.js";
import { newDie, openDie } from "../opening.js";
import { designWith, isPuzzle } from "../requests.js";
import { sectionOf, sheetOf } from "../sheet.js";
import { filesIn } from "../state/die.js";
import { keep, withFile } from "../state/files.js";
import { commit } from "../state/history.js";
import { blankSet } from "../state/set.js";
import { shelf } from "../state/shelf.js";
import { onChange, state } from "../state/store.js";
import { lookInForce } from "./make.js";
import { choose, chosen, chosenPiece, currentStyle, usesOf } from "./set.js";

/** @import { DiceSet } from "../state/set.js" */
/** @import { Uses } from "../types.js" */

const FINISHES = ["round", "chamfer", "bumpers", "bumper-size"];

/** A section of one of these names would change the set's own die, or could not name a file. */
const TAKEN = /^(d\d+|fate|coin|set|set-blank|standard|extended|\d+x.*|)$/;

/** @param {[string, number][]} dice */
const listOfDice = (dice) =>
  dice.map(([name, copies]) => (copies > 1 ? `${copies}x` : "") + name).join(",");

/** The set's sheet, if its dice can be listed. */
async function soundSheet() {
  const sheet = await sheetOf(state.set);
  if (!sheet.dice) throw new Error("the set has a fault; mend it on the Set tab first");
  return { ...sheet, dice: sheet.dice };
}

/**
 * The open die's numbering and any look, as a section, and the set's files with those that it names.
 * @param {Uses} look
 */
async function asSection(look) {
  const [{ die }, view] = [state, shown()];
  let { files } = state.set;
  const path = (/** @type {import("../state/files.js").KeptFile} */ file) => {
    const added = withFile(files, file);
    files = added.files;
    return added.name;
  };
  const renamed = (/** @type {string} */ entry) => {
    const file = die.files.find(({ name }) => entry === name || entry.endsWith(`=${name}`));
    return file ? entry.slice(0, -file.name.length) + path(file) : entry;
  };
  const said = Object.entries(look).filter(([, all]) => all.length);
  /** @type {Uses} */
  const uses = Object.fromEntries(said.map(([flag, all]) => [flag, all.map(renamed)]));
  const design = die.file && view && JSON.stringify(designWith(view.report, die.labels));
  const source = design
    ? path(await keep(`${dieStem(die)}.json`, new TextEncoder().encode(design)))
    : die.name;
  const numbers = design || die.own ? [] : [listOf(die.labels)];
  return { uses: { die: [source], numbers, labels: [], ...uses }, files };
}

onAction(button("add-to-set"), async () => {
  const [sheet, { changes }] = [await soundSheet(), state.set];
  const stem = dieStem(state.die)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  const used = [
    ...Object.keys({ ...sheet.uses, ...changes }),
    ...Object.values(await declarations)
      .flat()
      .map(({ name }) => name),
    "format",
  ];
  const wanted = TAKEN.test(stem) ? `my-${stem || "die"}` : stem;
  let name = wanted;
  for (let copy = 2; used.includes(name); copy++) name = `${wanted}-${copy}`;
  const { uses, files } = await asSection(lookInForce(await declarations));
  const top = { ...sectionOf(changes, ""), dice: [listOfDice([...sheet.dice, [name, 1]])] };
  const set = { changes: { ...changes, "": top, [name]: uses }, files };
  commit({ set }, `adding ${name} to the set`, { tab: "set" });
  choose(name);
  tell(`the set now has ${name}, beside its other dice`);
});

onAction(button("use-open-die"), async () => {
  const [name, { uses, files }, { changes }] = [chosen(), await asSection({}), state.set];
  const changed = { ...changes, [name]: { ...sectionOf(changes, name), ...uses } };
  commit({ set: { changes: changed, files } }, `the numbering of the set's ${name}`);
});

onAction(button("remove-piece"), async () => {
  const [name, { dice }] = [chosen(), await soundSheet()];
  const others = dice.filter(([other]) => other !== name);
  if (others.length === 0) throw new Error("a set needs a die; add another first");
  const top = { ...sectionOf(state.set.changes, ""), dice: [listOfDice(others)] };
  const { text } = await sheetOf(
    { ...state.set, changes: { ...state.set.changes, "": top } },
    { [name]: null },
  );
  commit({ set: { text, changes: {} } }, `removing ${name} from the set`);
});

/**
 * One of the set's dice with its look. It is asked for afresh, as the die on show may lag behind.
 * @param {string} name
 */
async function copyOf(name) {
  const [shared, own, { files }] = [usesOf(""), usesOf(name), state.set];
  const { model, lettering } = await declarations;
  /** @type {import("../types.js").Preview} */
  const { design, report } = await call("piece", { set: { style: await currentStyle() }, name });
  // A die's own finish for its edges takes the place of the set's.
  const isOutdone = (/** @type {string} */ flag) =>
    FINISHES.includes(flag) && FINISHES.some((any) => own[any]?.length);
  const entries = [...model, ...lettering].map((flag) => {
    const mine = own[flag.name] ?? [];
    const isOpen = (/** @type {string} */ entry) =>
      mine.every((other) => parts(flag, other)[0] !== parts(flag, entry)[0]);
    return [
      flag.name,
      [...(isOutdone(flag.name) ? [] : (shared[flag.name] ?? []).filter(isOpen)), ...mine],
    ];
  });
  const look = { ...Object.fromEntries(entries), size: [`${report.size}`] };
  const die = await newDie(`${name}.json`, { design, faces: null });
  return { ...die, look, files: filesIn(files, look) };
}

onAction(button("open-piece"), () => openDie(() => copyOf(chosen()), "edit"));

onAction(button("new-set"), () => commit({ set: blankSet() }, "starting a set"));

/** The sets that have been worked on, but for the open one. */
export function otherSets() {
  const dice = [...shelf("die"), { time: 0, thing: state.die }];
  const kept = dice.flatMap(({ time, thing }) =>
    thing.keptSet ? [{ time, thing: thing.keptSet }] : [],
  );
  const all = [...shelf("set"), ...kept].filter(
    ({ thing }) => !thing.shelved || thing.shelved !== state.set.shelved,
  );
  return [...new Map(all.map((entry) => [entry.thing.shelved || entry.thing.id, entry])).values()];
}

/** @param {{time: number, thing: DiceSet}} entry */
function row({ time, thing }) {
  const open = html(
    "button",
    { type: "button", class: "link" },
    `${thing.name}${time ? `, ${when(time)}` : ""}`,
  );
  onAction(open, () => commit({ set: thing }, `opening ${thing.name}`));
  const said = Object.entries(thing.changes).flatMap(([name, uses]) =>
    name ? name : Object.entries(uses).map(([flag, all]) => `${flag} ${all}`),
  );
  return html("li", {}, open, html("p", { class: "quiet" }, said.slice(0, 6).join(", ")));
}

let listedFor = "";

onChange(() => {
  const isAlike = chosenPiece()?.design.labels?.length === state.die.labels.length;
  const isDie = !!shown() && !isPuzzle(state.die) && isAlike;
  button("use-open-die").hidden = !isDie;
  if (isDie) button("use-open-die").textContent = `Number it as ${dieTitle(state.die)}`;
  if (listedFor === (listedFor = `${state.tab} ${state.set.id}`) || state.tab !== "set") return;
  refill(part("other-sets"), otherSets().map(row));
});
