// A die and its problem, in the fragment of the page's address.

import { call } from "./lib/api.js";
import { copyText } from "./lib/bytes.js";
import { button } from "./lib/dom.js";
import { complain } from "./lib/notice.js";
import { newDie, openDie } from "./opening.js";
import { placesRequest } from "./requests.js";
import { conform } from "./state/conform.js";
import { checkedDie } from "./state/die.js";
import { onChange, state } from "./state/store.js";
import { withPinsInForce } from "./state/version-2.js";
import { withLabelsOnPlaces } from "./state/version-3.js";

/** @import { Design } from "./types.js" */

const PREFIX = "#die=";
const MOST_CHARACTERS = 200_000;

/**
 * A link has a problem of its own, and no verdict.
 * @param {Design} design
 */
function numberingOf({ format, shape, labels, on, groups, symbols, spare }) {
  return { format, shape, labels, on, groups, symbols, spare };
}

/** Links are kept as files are, so add fields and never change what one means. */
function link() {
  const { name, file, labels, pins, problem } = state.die;
  const design = file ? numberingOf(file.design) : undefined;
  const carried = JSON.stringify({ version: 4, name, design, labels, pins, problem });
  const fragment = PREFIX + encodeURIComponent(carried);
  if (fragment.length > MOST_CHARACTERS) {
    throw new Error("this die is too large for a link; send its design file");
  }
  return new URL(fragment, location.href).href;
}

/**
 * A stranger may have written it. So it carries no verdict and no time limit, starts no search,
 * and opens only once the server has accepted the die.
 * @param {string} fragment
 */
async function dieIn(fragment) {
  let given, fields;
  try {
    if (fragment.length > MOST_CHARACTERS) throw new RangeError();
    given = JSON.parse(decodeURIComponent(fragment.slice(PREFIX.length)));
    conform(given, { name: /^\P{Cc}{1,255}$/u, "design?": {} });
    if (!given.version) given = withPinsInForce(given);
    const problem = { ...given.problem, seconds: null };
    const carried = { labels: given.labels, pins: given.pins ?? [], problem };
    fields = checkedDie(given.version >= 4 ? carried : withLabelsOnPlaces(carried));
  } catch {
    throw new Error("the link is damaged or cut short; ask for it again");
  }
  const { pins, problem, aside } = fields;
  const file = given.design ? { design: numberingOf(given.design), faces: null } : null;
  const opened = await newDie(given.name, file, problem.on);
  const labels = fields.labels.length ? fields.labels : opened.labels;
  const isSame = `${labels}` === `${opened.labels}`;
  const die = {
    ...opened,
    labels,
    pins,
    problem,
    aside,
    ...(!isSame && { own: false, standIn: false }),
  };
  await call("check", placesRequest(die));
  return die;
}

export function openLink() {
  const fragment = location.hash;
  if (!fragment.startsWith(PREFIX)) return;
  // A reload must show the work that has been done since, and not the link again.
  history.replaceState({ tab: state.tab }, "", location.href.split("#")[0]);
  openDie(() => dieIn(fragment), "solve").catch(complain);
}

async function share() {
  await copyText(link());
  button("share").textContent = "Copied";
  shared = state.die;
}

let shared = state.die;
onChange(() => {
  if (state.die !== shared) button("share").textContent = "Copy link";
});
button("share").addEventListener("click", () => share().catch(complain));
addEventListener("hashchange", openLink);
