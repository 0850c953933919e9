// Make's form, as the settings of a body and of its lettering. One that is as usual is left out.

/** @import { Die } from "../state/die.js" */

/**
 * @param {string} text A decimal comma will do.
 * @param {string} name
 * @param {string} setting
 * @throws If it is no number.
 */
function required(text, name, setting = name) {
  const typed = text
    .trim()
    .replace(",", ".")
    .replace(/ *(mm|°)$/i, "");
  if (/^-?(\d+\.?\d*|\.\d+)$/.test(typed)) return Number(typed);
  const fault = typed ? `'${text}' is not a number` : `the ${name} is empty`;
  throw Object.assign(new Error(`${fault}; give the ${name} in digits`), { settings: [setting] });
}

/** @type {(...given: Parameters<typeof required>) => number | null} */
export const optional = (text, ...names) => (text.trim() ? required(text, ...names) : null);

/**
 * @param {string} usual
 * @param {string} value
 */
export const unless = (usual, value) => (value === usual ? null : value);

/** @param {Die["make"]} make */
export function bodyOf(make) {
  const { edges, blank, inlay } = make;
  return {
    size: optional(make.size, "size"),
    depth: optional(make.depth, "depth"),
    chamfer: edges === "chamfer" ? required(make.chamfer, "chamfer") : null,
    round: edges === "round" ? required(make.round, "radius", "round") : null,
    bumpers: edges === "bumpers",
    blank,
    margin: blank ? optional(make.margin, "margin") : null,
    counterweight: make.counterweight,
    inlay,
    slicer: inlay ? make.slicer : null,
    pose: unless("face", make.pose),
  };
}

/**
 * Each of the user's files stands as `{kept}`.
 * @param {Die} die
 */
export function letteringOf({ make, font, art, labels }) {
  const own = art.filter(({ label }) => labels.includes(label));
  /** @param {(given: Record<"scale" | "turn" | "right" | "up", string>) => unknown} read */
  const adjusted = (read) =>
    [{ ...make, label: null }, ...own].flatMap((given) => {
      const value = read(given);
      return value === null ? [] : [given.label === null ? `${value}` : `${given.label}=${value}`];
    });
  /** @param {"logo" | "font"} kind */
  const files = (kind) =>
    own.flatMap((one) => (one[kind] ? [[`${one.label}`, { kept: one[kind] }]] : []));
  const written = own.filter(({ text, logo, isBare }) => isBare || (text && !logo));
  return {
    font: font && { kept: font },
    weight: optional(make.weight, "weight"),
    thicken: optional(make.thicken, "thickening", "thicken"),
    label_fonts: files("font"),
    scales: adjusted(({ scale }) => optional(scale, "scale")),
    turns: adjusted(({ turn }) => optional(turn, "turn")),
    shifts: adjusted(({ right, up }) => {
      const shift = [right, up].map((text) => optional(text, "shift"));
      return shift.some((x) => x !== null) ? shift.map((x) => x ?? 0) : null;
    }),
    pips: make.pips,
    d4_numbers: unless("corner", make.d4Numbers),
    mark: unless("dot", make.mark),
    label_marks: own.filter(({ mark }) => mark).map(({ label, mark }) => `${label}=${mark}`),
    numerals: unless("labels", make.numerals),
    texts: written.map(({ label, text, isBare }) => `${label}=${isBare ? "" : text}`),
    logos: files("logo").filter(([label]) => !written.some((one) => `${one.label}` === label)),
    logo_ink: unless("auto", make.logoInk),
    logo_page: make.logoPage,
    mirror: make.mirror,
    title: make.title.trim() || null,
  };
}
