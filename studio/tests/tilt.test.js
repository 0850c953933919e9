import assert from "node:assert/strict";
import {
  eventually,
  flows,
  labels,
  open,
  PHONE,
  pick,
  press,
  reads,
  runCommand,
} from "./studio.js";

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

flow("Undo takes back a move or a restart, and never the die", async (page) => {
  await open(page, "chessex-d8");
  await open(page, "chessex-d20", "Tilt");
  await reads(page, "#hint", /Start on 1/);
  await page.getByRole("button", { name: "Start on 1" }).dblclick();
  await pick(page, 13, 5);
  await page.keyboard.press("Control+z");
  await reads(page, "#route", /^1\s+13$/);
  await press(page, "Restart");
  await press(page, "Undo");
  await reads(page, "#route", /^1\s+13$/);
  await press(page, "Redo");
  await reads(page, "#hint", /Start on 1/);
  await page.getByLabel("Aim for fewest").selectOption("ascents");
  await reads(page, "#aim", /higher number is an ascent/);
  await reads(page, "#title", /chessex-d20/);
});

flow(
  "the best route can be paused and stepped through, in view on a phone",
  async (page) => {
    await open(page, "chessex-d20", "Tilt");
    await press(page, "Start on 1");
    await press(page, "Tip onto 13");
    await press(page, "Play the best route");
    await press(page, "Pause");
    const [, tilt] = (await page.innerText("#hint")).match(/tilt (\d+)/);
    for (const step of ["Forward", "Forward", "Back"]) await press(page, step);
    await reads(page, "#hint", new RegExp(`tilt ${+tilt + 1} of 69`));
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    assert((await page.locator("#solid").boundingBox()).y >= 56);
    await press(page, "Your route");
    await reads(page, "#route", /^1\s+13$/);
  },
  PHONE,
);
