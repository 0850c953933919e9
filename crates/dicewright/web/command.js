// The command line that gives the same result as the page. The server writes it.

import { call, follower } from "./lib/api.js";
import { button, part } from "./lib/dom.js";
import { complain } from "./lib/notice.js";

const [line, copy] = [part("command"), button("copy")];

/** @param {string} text */
function write(text) {
  line.textContent = text;
  copy.textContent = "Copy";
  copy.disabled = !text;
}

const ask = follower(
  async (/** @type {{command: object, tail: string}} */ { command, tail }, overtaken) => {
    const answer = await call("command", command);
    if (!overtaken.aborted) write(answer.command + tail);
  },
  // A request that is refused has no command, and its panel says why.
  () => write(""),
);

/**
 * @param {object} command A request under the name of its command.
 * @param {string} [tail] Flags that only the command line has.
 */
export const showCommand = (command, tail = "") => ask({ command, tail });

copy.addEventListener("click", () =>
  navigator.clipboard
    .writeText(line.textContent ?? "")
    .then(() => (copy.textContent = "Copied"), complain),
);
