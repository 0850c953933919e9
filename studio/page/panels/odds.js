// The odds of several of the open die, with any other dice.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { attempt, declarations, declared, fieldsOf, outcome } from "../forms/declared.js";
import { dieEditor } from "../forms/editor.js";
import { plainForm } from "../forms/form.js";
import { call, fileFrom, follower } from "../lib/api.js";
import { offer } from "../lib/bytes.js";
import { button, find, html, part } from "../lib/dom.js";
import { onAction, remarkItems, showFault } from "../lib/notice.js";
import { made } from "../lib/sources.js";
import { dieStem, number, percent } from "../lib/words.js";
import { designWith, isPuzzle, shapeRequest } from "../requests.js";
import { onChange, state } from "../state/store.js";

/** @import { Declared, Flag, Remarks } from "../types.js" */

/** @typedef {{mean: number, totals: {total: number, chance: number, at_least: number}[]}} Spread */
/** @typedef {Remarks & Spread & {name: string, symbols?: Record<string, Spread>}} Odds */

const PLAIN = { repeats: false, value: "", choices: [], range: [], default: null };

/** @type {Flag[]} What the command takes as its arguments. */
const POOLS = [
  {
    ...PLAIN,
    name: "how-many",
    field: "times",
    takes: "number",
    default: "1",
    help: "Of this die; 0 leaves it out",
  },
  {
    ...PLAIN,
    name: "other-dice",
    field: "others",
    takes: "text",
    help: "Such as 2d6+3 or 4d6kh3, with spaces between",
  },
];

/** Totals that are rarer than this are left out of a long table. */
const RARE = 5e-5;

const form = find("pool", HTMLFormElement);

/** @type {ReturnType<typeof plainForm> | undefined} */
let fields;
declarations.then((all) => {
  fields = plainForm("odds", [...POOLS, ...all.odds], dieEditor("odds"));
  form.prepend(fields.element);
});

/** @param {Declared} all */
function request(all) {
  const { die } = state;
  const { times = 1, others = "" } = fieldsOf(POOLS, die.odds);
  if (!Number.isInteger(times) || Number(times) < 0) throw new Error("give a whole number of dice");
  const more = (`${others}`.match(/[^\s,]+/g) ?? []).map((name) => ({ die: { source: { name } } }));
  // The command has no flag for one die's labels, so they go in a design file.
  const [report, isAsNamed] = [
    shown()?.report,
    (die.own && !die.file?.design.spare) || (die.standIn && !die.file),
  ];
  const design = () =>
    made(`${dieStem(die)}.json`, JSON.stringify(report && designWith(report, die.labels)));
  const one = isAsNamed ? shapeRequest(die) : { source: design() };
  const own = times ? [{ die: one, times: times === 1 ? null : times }] : [];
  return { pools: [...own, ...more], ...fieldsOf(all.odds, die.odds) };
}

/** @param {[string, Spread]} entry */
function table([title, { mean, totals }]) {
  const top = Math.max(...totals.map(({ chance }) => chance));
  const likely = totals.filter(({ chance }) => totals.length <= 60 || chance >= RARE * top);
  const rows = likely.map(({ total, chance, at_least }) => {
    const bar = html("progress", { value: chance / top, "aria-hidden": "true" });
    const cells = [bar, percent(chance, 2), percent(at_least, 2)].map((cell) =>
      html("td", {}, cell),
    );
    return html("tr", {}, html("th", { scope: "row" }, `${total}`), ...cells);
  });
  const heads = [title, "Spread", "Chance", "At least"].map((text) =>
    html("th", { scope: "col" }, text),
  );
  const caption = html("caption", {}, `${title}: ${number(mean, 3)} on average`);
  return html(
    "table",
    {},
    caption,
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows),
  );
}

const work = follower(
  async (/** @type {ReturnType<typeof attempt<object>>} */ asked, overtaken) => {
    /** @type {Odds} */
    const odds = await call("odds", outcome(asked));
    if (overtaken.aborted) return;
    const tables = Object.entries(odds.symbols ?? { Total: odds }).map(table);
    part("odds-tables").replaceChildren(
      html("ul", { class: "remarks" }, ...remarkItems(odds)),
      ...tables,
    );
    part("odds-result").hidden = false;
    showFault(part("odds-fault"), form, null);
  },
  (error) => {
    part("odds-result").hidden = true;
    showFault(part("odds-fault"), form, error);
  },
);

onChange(() => {
  const all = declared;
  if (state.tab !== "odds" || !shown() || !all) return;
  if (isPuzzle(state.die)) return showCommand(null);
  const asked = attempt(() => request(all));
  part("hint").textContent = "";
  fields?.show();
  work(asked);
  showCommand(asked.value ? { odds: asked.value } : null);
});

form.addEventListener("submit", (event) => event.preventDefault());
for (const [kind, format] of Object.entries({ chart: "svg", handout: "pdf" })) {
  onAction(button(`odds-${kind}`), async () => {
    const file = await fileFrom("chart", { odds: request(await declarations), format });
    offer(file, `${dieStem(state.die)}-odds.${format}`);
  });
}
