// What only the studio as one file has: workers that can crash.

import assert from "node:assert/strict";
import { flows, labels, oneFile, open, pick, press, reads } from "./studio.js";

const flow = flows(Boolean(oneFile));

flow("a worker's crash gives a message and loses nothing", async (page) => {
  await open(page, "chessex-d8", "Solve");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  await pick(page, 1, 2);
  const before = await labels(page);
  // The last worker to start is the search's. Its next call fails as it would with no memory left.
  await page
    .workers()
    .at(-1)
    .evaluate(() => {
      TextEncoder.prototype.encodeInto = Uint8Array.prototype.set = () => {
        throw new RangeError("out of memory");
      };
    });
  await press(page, "Find the best");
  await reads(page, "#notice", /want of memory/);
  assert.deepEqual(await labels(page), before);
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
});

flow("a count that is stopped gives its figure so far", async (page) => {
  await open(page, "triakis-icosahedron", "Solve");
  await page.getByLabel("Corners are balanced").check();
  for (const goal of [2, 1]) await press(page, `Remove Goal ${goal}`);
  await page.getByLabel("Give up after").selectOption("10 minutes");
  await press(page, "Count the best");
  await reads(page, "#count-verdict", /Counting: [\d,]{3,} so far/);
  await press(page, "Stop");
  await reads(page, "#count-verdict", /Stopped: at least [\d,]{3,}/);
});
