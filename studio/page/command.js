// The command line that asks the same as the page, and the files that it names. The server writes it.

import { call, follower } from "./lib/api.js";
import { copyText, offer } from "./lib/bytes.js";
import { button, html, part } from "./lib/dom.js";
import { complain, onAction } from "./lib/notice.js";
import { contentOf, pathOf, withSources } from "./lib/sources.js";

/** @import { Source } from "./lib/sources.js" */

const [line, copy] = [part("command"), button("copy")];

/** @typedef {{command: object | null, tail?: string, input?: object, files?: Source[]}} Wanted */

/** @param {Source} source */
function fileButton(source) {
  const name = `${(source.made ?? source.kept)?.name}`;
  const control = html("button", { class: "link", "aria-label": `Download ${name}` }, `↓ ${name}`);
  onAction(control, async () => offer((await contentOf(source)).bytes, name, true));
  return control;
}

/**
 * @param {string} text
 * @param {Source[]} [files]
 */
function write(text, files = []) {
  line.textContent = text;
  copy.textContent = "Copy";
  copy.disabled = !text;
  const needed = files.filter(({ made }) => !made?.isTheirs && made?.name !== "-");
  const named = new Map(needed.map((source) => [(source.made ?? source.kept)?.name, source]));
  part("command-files").replaceChildren(...[...named.values()].map(fileButton));
}

const ask = follower(
  async (/** @type {Wanted} */ { command, tail = "", input, files = [] }, overtaken) => {
    const all = [...files];
    /** @param {Source} source A font's content would only slow the call. */
    const noted = (source) => {
      all.push(source);
      return source.kept ? { name: pathOf(source.kept.name) } : source;
    };
    const written = async (/** @type {object} */ request) =>
      (await call("command", withSources(request, noted))).command;
    const head = input ? `${await written(input)} --json | ` : "";
    const text = command ? head + (await written(command)) + tail : "";
    if (!overtaken.aborted) write(text, all);
  },
  // A request that is refused has no command, and its panel says why.
  () => write(""),
);

/**
 * @param {object | null} command A request under the name of its command.
 * @param {Omit<Wanted, "command">} [more] Flags that only the command line has, a command whose
 *   document this one reads, and any files that it needs besides those in the request.
 */
export const showCommand = (command, more) => ask({ command, ...more });

copy.addEventListener("click", () =>
  copyText(line.textContent ?? "").then(() => (copy.textContent = "Copied"), complain),
);
