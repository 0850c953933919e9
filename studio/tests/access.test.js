// Each tab is checked by axe, in both themes and on a phone.

import assert from "node:assert/strict";
import axe from "axe-core";
import { flows, open, PHONE, pick, press, reads } from "./studio.js";

const flow = flows();

async function audit(page, tab) {
  await page.locator("details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
  const { violations } = await page.evaluate(() => window.axe.run());
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  assert.deepEqual(faults, [], tab);
}

for (const [name, options] of Object.entries({
  light: {},
  dark: { ...PHONE, colorScheme: "dark" },
})) {
  flow(
    `every tab passes the accessibility check, in the ${name} theme`,
    async (page) => {
      await page.evaluate(axe.source);
      await open(page, "chessex-d20");
      await pick(page, 1, 2, 20);
      await audit(page, "Edit");
      await press(page, "Solve");
      await press(page, "Find the best");
      await reads(page, "#headline", /Proven best/);
      await press(page, "Count the best");
      await reads(page, "#count-verdict", /Exactly/);
      await audit(page, "Solve");
      await press(page, "Test");
      await press(page, "Rolled 7");
      await reads(page, "#finding-headline", /Too few/);
      await audit(page, "Test");
      await press(page, "Tilt");
      await press(page, "Start on 1");
      await audit(page, "Tilt");
      await press(page, "Make");
      await reads(page, "#model", /mm/);
      await audit(page, "Make");
      await press(page, "Odds");
      await reads(page, "#odds-tables", /on average/);
      await audit(page, "Odds");
      await press(page, "Set");
      await press(page, "d6");
      await reads(page, "#piece-model", /mm/);
      await audit(page, "Set");
      await press(page, "Start");
      await page.locator("#gallery-dice .card:last-child svg").waitFor();
      await audit(page, "Start");
    },
    options,
  );
}
