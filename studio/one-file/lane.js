// A worker that takes calls in turn, and is replaced when it crashes or its caller leaves.

/**
 * @typedef {object} Call
 * @property {string} route
 * @property {Uint8Array} body
 * @property {string} name For `read`, the file's name.
 * @property {string} faces For `read`, the number of faces, or nothing.
 */

/**
 * @typedef {{ kind: "reply" | "refusal", body: BlobPart } | { kind: "crash" }} Ending
 * @typedef {Ending | { kind: "begin" } | { kind: "progress", line: string }} Message
 */

const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const text = atob(document.getElementById("commands")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiled = compile();

export class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Runs a call once those before it have ended. Aborting `signal` ends it as a crash does.
   * @param {Call} call
   * @param {AbortSignal | undefined} signal
   * @param {(message: Message) => void} [listener] It hears what comes before the end.
   * @returns {Promise<Ending>}
   */
  run(call, signal, listener) {
    const ending = this.#queue
      .then(async () => this.#start(await compiled, call, signal, listener))
      .catch(() => /** @type {Ending} */ ({ kind: "crash" }));
    this.#queue = ending;
    return ending;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Call} call
   * @param {AbortSignal | undefined} signal
   * @param {(message: Message) => void} [listener]
   * @returns {Promise<Ending>}
   */
  #start(module, call, signal, listener) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(source));
    return new Promise((resolve) => {
      /** @param {Ending} ending */
      const end = (ending) => {
        signal?.removeEventListener("abort", crash);
        if (ending.kind === "crash") {
          worker.terminate();
          this.#worker = undefined;
        }
        resolve(ending);
      };
      const crash = () => end({ kind: "crash" });
      signal?.addEventListener("abort", crash);
      worker.onerror = (event) => (event.preventDefault(), crash());
      worker.onmessageerror = crash;
      worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) =>
        data.kind === "begin" || data.kind === "progress" ? listener?.(data) : end(data);
      worker.postMessage({ ...call, module });
    });
  }
}
