// A set of dice: a style file, and what the form has said since its text was last touched.
//
// Users keep these for good: add fields with defaults, and never change what one means.

import { freshKey } from "../lib/keys.js";
import { checkedPart, recordOf } from "./conform.js";
import { KEPT } from "./files.js";

/** @import { Uses } from "../types.js" */
/** @import { KeptFile } from "./files.js" */

export const blankSet = () => ({
  id: freshKey(),
  /** Its place on the shelf, once it has been worked on. */
  shelved: "",
  name: "style.toml",
  text: "format = 1\n",
  /** By section, where the top of the file is `""`. */
  changes: /** @type {Record<string, Uses>} */ ({}),
  /** Each is named by its path in the style. */
  files: /** @type {KeptFile[]} */ ([]),
});

/** @typedef {ReturnType<typeof blankSet>} DiceSet */

export const USES = recordOf([""]);

/**
 * Some of a set's fields, from outside the page.
 * @param {unknown} fields
 * @returns {Partial<DiceSet>}
 * @throws If they are damaged.
 */
export const checkedSetFields = (fields) =>
  checkedPart(fields, blankSet(), { "changes?": recordOf(USES), "files?": [KEPT] });

/** @param {unknown} fields */
export const checkedSet = (fields) => ({ ...blankSet(), ...checkedSetFields(fields) });
