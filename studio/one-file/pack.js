// `node pack.js BOUND OUTPUT`: joins the page, its styles and the bound WebAssembly into one file.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @import { BuildOptions } from "esbuild" */

const MOST_BYTES = 8_000_000;

const [bound, output] = process.argv.slice(2).map((path) => resolve(path));
const here = import.meta.dirname;
const web = join(here, "../page");

/**
 * @param {string} entry
 * @param {BuildOptions} [options]
 */
function bundle(entry, options) {
  const settings = { entryPoints: [entry], bundle: true, minify: true, ...options };
  return buildSync({ ...settings, write: false }).outputFiles[0].text;
}

/** @param {string} text */
const allow = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** @param {Buffer} bytes */
const base64 = (bytes) => bytes.toString("base64");

const alias = { "dicewright-worker": join(bound, "commands.js") };
const worker = bundle(join(here, "worker.js"), { alias, format: "iife" });
// The page calls `fetch`, and in this file that is the transport's.
const script = bundle(join(web, "main.js"), {
  format: "esm",
  inject: [join(here, "transport.js")],
  define: { WORKER_SOURCE: JSON.stringify(worker) },
});

const LINK = /\s*<link rel="stylesheet" href="([^"]+)" \/>/g;
const page = readFileSync(join(web, "index.html"), "utf8");
const style = [...page.matchAll(LINK)].map(([, path]) => bundle(join(web, path))).join("");
const icon = `data:image/svg+xml;base64,${base64(readFileSync(join(web, "icon.svg")))}`;
const module = base64(gzipSync(readFileSync(join(bound, "commands_bg.wasm")), { level: 9 }));
const policy = [
  "default-src 'none'",
  `script-src ${allow(script)} 'wasm-unsafe-eval'`,
  `style-src ${allow(style)}`,
  "img-src data: blob:",
  "worker-src blob:",
  "connect-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" /><style>${style}</style>`;
const foot = `<script id="commands" type="text/plain">${module}</script><script type="module">${script}</script>`;
const file = page
  .replace(LINK, "")
  .replace(/"\/?icon\.svg"/g, `"${icon}"`)
  .replace(/<script type="module" src="[^"]+"><\/script>/, () => head)
  .replace("</body>", () => `${foot}</body>`);

const size = Buffer.byteLength(file);
if (size > MOST_BYTES) throw new Error(`the file has ${size} bytes, which is past ${MOST_BYTES}`);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, file);
console.log(`Wrote ${output}, ${(size / 1e6).toFixed(1)} MB`);
