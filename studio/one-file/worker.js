// Runs one call at a time in WebAssembly. `worker/src/lib.rs` is the other side.

import { call, initSync, loads } from "dicewright-worker";

/** @import { Call, Message } from "./lane.js" */

/** @param {Message} message */
const tell = (message) => postMessage(message);

const host = {
  begin: () => tell({ kind: "begin" }),
  progress: (/** @type {string} */ line) => tell({ kind: "progress", line }),
};
Object.assign(globalThis, { host });

addEventListener("message", (/** @type {MessageEvent<Call & { module: object }>} */ { data }) => {
  try {
    initSync({ module: data.module });
    const { route, body, name, faces } = data;
    tell({ kind: "reply", body: route === "loads" ? loads() : call(route, body, name, faces) });
  } catch (error) {
    // A refusal is thrown as its document. Anything else leaves the module's memory unusable.
    tell(typeof error === "string" ? { kind: "refusal", body: error } : { kind: "crash" });
  }
});
