// Calls to the server. A refusal becomes an Error whose message is for the user, and whose
// `settings` are those that it asks to change.

import { withBytes } from "./sources.js";

const BUSY = 429;
const RETRY_MILLISECONDS = 1000;

/** A failure that says nothing about the request, so that it is worth asking again. */
class Passing extends Error {}

/** @param {unknown} error */
export const isPassing = (error) => error instanceof Passing;

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
export async function send(route, options) {
  const response = await fetch(`/api/${route}`, options).catch((error) => {
    if (options?.signal?.aborted) throw error;
    throw new Passing(
      "the studio is not answering; run dicewright serve again. Your work is saved",
    );
  });
  if (response.ok) return response;
  const { message, settings } = await response.json();
  throw Object.assign(new (response.status === BUSY ? Passing : Error)(message), { settings });
}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function post(route, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(await withBytes(request));
  return send(route, { method: "POST", headers, body, signal });
}

/**
 * @param {string} route
 * @param {object} request
 */
export const fileFrom = async (route, request) => (await post(route, request)).blob();

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function call(route, request, signal) {
  return (await post(route, request, signal)).json();
}

/**
 * The documents of an answer that comes a line at a time.
 * @param {Response} response
 */
export async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const whole = (rest + read.value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole.map((line) => JSON.parse(line));
  }
}

/**
 * Keeps something in step with a question that changes. One is asked at a time, a repeat is not
 * asked again, and any that is overtaken while it waits is skipped. After a passing failure it
 * keeps asking.
 * @template Question
 * @param {(question: Question, overtaken: AbortSignal) => Promise<void>} ask
 * @param {(error: unknown) => void} onError
 * @returns {(question: Question) => void}
 */
export function follower(ask, onError) {
  let latest = { key: "", turn: new AbortController() };
  let queue = Promise.resolve();
  /**
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  function enqueue(question, signal) {
    queue = queue
      .then(() => (signal.aborted ? undefined : ask(question, signal)))
      .catch((error) => {
        if (signal.aborted) return;
        if (isPassing(error)) setTimeout(() => enqueue(question, signal), RETRY_MILLISECONDS);
        onError(error);
      });
  }
  return (question) => {
    const key = JSON.stringify(question);
    if (key === latest.key) return;
    latest.turn.abort();
    latest = { key, turn: new AbortController() };
    enqueue(question, latest.turn.signal);
  };
}
