// Takes the manual's picture of the studio.

import { launch, press, settled } from "./studio.js";

const { browser, address, close } = await launch();
const page = await browser.newPage({ viewport: { width: 1360, height: 760 } });
await page.goto(address);
await press(page, "Try to fix the shop d20");
await settled(page);
await page.locator("#sums .chip").last().hover();
await page.locator("#command", { hasText: "check" }).waitFor();
await page.screenshot({ path: "docs/images/studio.png" });
await close();
