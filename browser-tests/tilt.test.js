import assert from "node:assert/strict";
import { eventually, flows, labels, open, pick, press, reads, runCommand } from "./studio.js";

const flow = flows();

flow("a route is played over edges and scored beside the best", async (page) => {
  await open(page, "chessex-d20", "Tilt");
  await reads(page, ".scores", /Best\s+32\s+69/);
  await reads(page, "#best-proof", /Proven best.*1,024 routes/);
  await press(page, "Start on 1");
  await press(page, "Tip onto 13");
  await pick(page, 5, 18, 2);
  await reads(page, ".scores", /You\s+2\s+4/);
  await reads(page, "#hint", /Next you need 3/);
  await pick(page, 19);
  await reads(page, "#hint", /tips over an edge/);
  await press(page, "Back");
  await reads(page, ".scores", /You\s+1\s+3/);
  assert.deepEqual((await runCommand(page, /--score 1,13,5,18$/)).route, [1, 13, 5, 18]);
});

flow("the best route can be watched, and then matched", async (page) => {
  await open(page, "chessex-d8", "Tilt");
  await page.getByLabel("Order to visit").fill("3..1");
  const { route } = await runCommand(page, /--visit 3..1/);
  await reads(page, "#best-tilts", new RegExp(`^${route.length - 1}$`));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Play the best route");
  for (const label of route) {
    assert.deepEqual(await labels(page, "#solid .top:not([display])"), [label]);
    await page.clock.runFor(520);
  }
  await page.clock.resume();
  await eventually(async () => assert.deepEqual(await labels(page, "#net .top"), []));
  await pick(page, ...route);
  await reads(page, "#hint", /Complete, and none is better/);
});
