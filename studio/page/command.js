// The command line that asks the same as the page. The server writes it.

import { call, follower } from "./lib/api.js";
import { button, part } from "./lib/dom.js";
import { complain } from "./lib/notice.js";

const [line, copy] = [part("command"), button("copy")];

/** @typedef {{command: object | null, tail?: string, input?: object}} Wanted */

/** @param {string} text */
function write(text) {
  line.textContent = text;
  copy.textContent = "Copy";
  copy.disabled = !text;
}

/** @param {object} command */
const written = async (command) => (await call("command", command)).command;

const ask = follower(
  async (/** @type {Wanted} */ { command, tail = "", input }, overtaken) => {
    const head = input ? `${await written(input)} --json | ` : "";
    const text = command ? head + (await written(command)) + tail : "";
    if (!overtaken.aborted) write(text);
  },
  // A request that is refused has no command, and its panel says why.
  () => write(""),
);

/**
 * @param {object | null} command A request under the name of its command.
 * @param {Omit<Wanted, "command">} [more] Flags that only the command line has, and a command whose
 *   document this one reads.
 */
export const showCommand = (command, more) => ask({ command, ...more });

copy.addEventListener("click", () =>
  navigator.clipboard
    .writeText(line.textContent ?? "")
    .then(() => (copy.textContent = "Copied"), complain),
);
