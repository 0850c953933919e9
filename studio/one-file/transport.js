// Stands in for `fetch`, and answers the studio's routes from workers as the server would.

import { Lane } from "./lane.js";

/** @import { Call, Ending } from "./lane.js" */

const CRASH =
  "the work failed, perhaps for want of memory; try something smaller. Your work is saved";

/** One for each kind of work, so that no kind can hold up another. */
const lanes = { Quick: new Lane(), File: new Lane(), Route: new Lane(), Search: new Lane() };

const empty = { body: new Uint8Array(), name: "", faces: "" };

/** @type {Promise<Record<string, keyof typeof lanes>>} */
const loads = lanes.Quick.run({ ...empty, route: "loads" }, undefined).then(async (ending) => ({
  ...(await respond(ending).json()),
  read: "File",
}));

/** The latest search's number, and what stops it while it runs. */
const latest = { search: 0, stop: /** @type {AbortController | null} */ (null) };

/** @param {Ending} ending */
function respond(ending) {
  if (ending.kind === "crash") {
    return Response.json({ error: CRASH, message: CRASH, settings: [] }, { status: 500 });
  }
  return new Response(ending.body, { status: ending.kind === "reply" ? 200 : 400 });
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function fetch(address, { body, signal } = {}) {
  const [path, query] = address.split(/\?(.*)/s);
  const route = path.slice(path.lastIndexOf("/") + 1);
  if (route === "stop") return stop((await new Response(body).json()).search);
  const given = new URLSearchParams(query);
  const call = {
    route,
    body: new Uint8Array(await new Response(body).arrayBuffer()),
    name: given.get("name") ?? "",
    faces: given.get("faces") ?? "",
  };
  const load = (await loads)[route] ?? "Quick";
  // A quick call ends sooner than its worker could be replaced.
  const leaving = load === "Quick" ? undefined : (signal ?? undefined);
  const response = await (load === "Search"
    ? search(call, leaving)
    : lanes[load].run(call, leaving).then(respond));
  signal?.throwIfAborted();
  return response;
}

/**
 * A busy worker hears no messages, and shared memory needs headers that a file cannot have. So a
 * stop ends the worker, and the page keeps the last progress that it heard.
 * @param {number} search
 */
function stop(search) {
  const running = search === latest.search ? latest.stop : null;
  running?.abort();
  return Response.json({ stopped: running !== null });
}

/**
 * A refusal, or lines: the search's number, its progress, and last its report or `stopped`.
 * @param {Call} call
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Response>}
 */
function search(call, signal) {
  const [left, stop] = [new AbortController(), new AbortController()];
  const leaving = AbortSignal.any(signal ? [signal, left.signal] : [left.signal]);
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  let lines;
  /** @param {string} line */
  const write = (line) => leaving.aborted || lines?.enqueue(new TextEncoder().encode(line));
  return new Promise((resolve) => {
    const ending = lanes.Search.run(call, AbortSignal.any([leaving, stop.signal]), (message) => {
      if (message.kind === "progress") return void write(message.line);
      const cancel = () => left.abort();
      resolve(new Response(new ReadableStream({ start: (own) => (lines = own), cancel })));
      Object.assign(latest, { search: latest.search + 1, stop });
      write(`${JSON.stringify({ search: latest.search })}\n`);
    });
    ending.then(respond).then(async (response) => {
      if (latest.stop === stop) latest.stop = null;
      if (!lines) return resolve(response);
      const last = stop.signal.aborted ? '{"stopped":true}' : await response.text();
      write(`${last.trimEnd()}\n`);
      if (leaving.aborted) lines.error(leaving.reason);
      else lines.close();
    });
  });
}
