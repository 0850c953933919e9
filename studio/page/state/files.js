// The user's fonts and other files. They are too large for local storage, so a database keeps them.

import { digest } from "../lib/bytes.js";

/** @typedef {{name: string, key: string}} KeptFile */

/** The pattern of one. */
export const KEPT = { name: "", key: "" };

/** As JSON, each byte takes up to four, and several files must fit in one request. */
export const MOST_MEGABYTES = 4;

const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function database() {
  const opening = indexedDB.open("dicewright.files");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return outcome(opening);
}

/**
 * Keeps a file under its content's digest, so that two of one name do not clash.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<KeptFile>}
 */
export async function keep(name, bytes) {
  const key = digest(bytes);
  const writing = (await database()).transaction(STORE, "readwrite");
  writing.objectStore(STORE).put(bytes, key);
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(new RangeError(`the browser has no room to keep ${name}`));
  });
  return { name, key };
}

/**
 * @param {KeptFile} file
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function bytesOf({ name, key }) {
  const bytes = key
    ? await outcome((await database()).transaction(STORE).objectStore(STORE).get(key))
    : await cachedFont(name);
  if (!bytes) throw new Error(`the browser no longer has ${name}; choose it again`);
  return bytes;
}

/**
 * A list with one more file, and the name that it has there, which no other file has.
 * @param {KeptFile[]} files
 * @param {KeptFile} file
 */
export function withFile(files, { name: wanted, key }) {
  let name = wanted;
  for (let copy = 2; files.some((old) => old.name === name && old.key !== key); copy++) {
    name = wanted.replace(/(\.\w+)?$/, `-${copy}$1`);
  }
  return { name, files: [...files.filter((old) => old.name !== name), { name, key }] };
}

/**
 * Stored state 1 kept its font in the browser's cache, by name.
 * @param {string} name
 */
async function cachedFont(name) {
  const address = `/fonts?${new URLSearchParams({ name })}`;
  const kept = await caches.match(address, { cacheName: "dicewright.fonts" });
  return kept && new Uint8Array(await kept.arrayBuffer());
}
