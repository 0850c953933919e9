// Reading the user's files, and handing files back.

import { html } from "./dom.js";

/**
 * @param {File} file
 * @param {number} megabytes The most that it may have.
 */
export async function bytesIn(file, megabytes) {
  if (file.size > megabytes * 1e6) {
    throw new Error(`${file.name} is past the studio's limit of ${megabytes} MB for such a file`);
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read; if it is a folder, drop its files`);
  });
  return new Uint8Array(content);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {"readAsText" | "readAsDataURL"} how
 * @returns {Promise<string>}
 */
function read(bytes, how) {
  const reader = new FileReader();
  reader[how](new Blob([bytes]));
  return new Promise((resolve) => (reader.onload = () => resolve(`${reader.result}`)));
}

/**
 * In UTF-8, or in the encoding that a byte-order mark gives.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export const textOf = (bytes) => read(bytes, "readAsText");

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const toBase64 = async (bytes) => (await read(bytes, "readAsDataURL")).split(",")[1] ?? "";

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/**
 * A file's name without its extension.
 * @param {string} name
 */
export const stemOf = (name) => name.replace(/\.\w+$/, "");

/**
 * The length and the FNV-1a hash.
 * @param {Uint8Array} bytes
 */
export const digest = (bytes) =>
  `${bytes.length} ${bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5)}`;

/** @type {Map<string, string[]>} The digest of each different file that has had a name. */
const offered = new Map();

/**
 * Hands the user a file to download. One that differs from an earlier one of its name is numbered.
 * @param {BlobPart} content
 * @param {string} wanted
 * @param {boolean} [isExact] Whether a command needs it under just that name.
 */
export async function offer(content, wanted, isExact = false) {
  const own = digest(new Uint8Array(await new Blob([content]).arrayBuffer()));
  const versions = [...new Set([...(offered.get(wanted) ?? []), own])];
  offered.set(wanted, versions);
  const version = isExact ? 1 : versions.indexOf(own) + 1;
  const name = version > 1 ? wanted.replace(/(\.\w+)?$/, `-v${version}$1`) : wanted;
  // With no type, a browser may add an extension of its own.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name.replace(/^.*[\\/]/, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A page on plain HTTP has no clipboard API.
 * @param {string} text
 */
export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const [focused, field] = [document.activeElement, html("textarea", { class: "unseen" }, text)];
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!isCopied) throw new Error("the browser would not copy it");
}
