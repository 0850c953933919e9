// Playwright needs a Firefox of its own, so Puppeteer drives the flows that run in both browsers.

import puppeteer from "puppeteer-core";
import { FLAGS, onPath } from "./studio.js";

/** Firefox looks up no name, so it reaches nothing but the studio. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "ui.prefersReducedMotion": 1,
};

/** @param {"firefox" | "chrome"} browser */
export const launchPuppet = (browser, preferences = {}) =>
  puppeteer.launch({
    browser,
    executablePath: onPath(browser === "firefox" ? "firefox-esr" : "chromium"),
    extraPrefsFirefox: { ...PREFERENCES, ...preferences },
    args: browser === "chrome" ? [...FLAGS, "--no-sandbox"] : [],
    defaultViewport: { width: 1280, height: 900 },
    timeout: 120_000,
  });
