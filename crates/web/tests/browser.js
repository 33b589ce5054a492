// Chromium, and a built site in a folder of a host on loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const root = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};

/** The site is under /games/, with the released logs beside it. `CHROMIUM` names another browser. */
export async function launch(site = "target/web") {
  const folders = { "/games/": sirv(root(site), { dev: true, gzip: true }), "/logs/": sirv(root("tests/corpus/logs/1")) };
  const server = createServer((request, response) => {
    const folder = Object.keys(folders).find((it) => request.url.startsWith(it));
    request.url = request.url.replace(folder, "/");
    if (folder) folders[folder](request, response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const address = `http://127.0.0.1:${server.address().port}/games/`;
  return {
    address,
    /** A visitor who has never been before. */
    async visitor(size, options = {}) {
      const context = await browser.newContext({ ...SIZES[size], reducedMotion: "reduce", ...options });
      context.setDefaultTimeout(30_000);
      return context;
    },
    async close() {
      await browser.close();
      server.close().closeAllConnections();
    },
  };
}

/** Any error of the page fails the test. */
export async function open(context, address) {
  const page = await context.newPage();
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(address);
  await page.locator("#loading").waitFor({ state: "detached" });
  await settle(page);
  return page;
}

/** Waits until the page has not changed for some frames. */
export function settle(page) {
  return page.evaluate(async () => {
    for (let [calm, last] = [0, ""]; calm < 4; ) {
      await new Promise(requestAnimationFrame);
      const now = document.body.textContent;
      [calm, last] = [now === last ? calm + 1 : 0, now];
    }
  });
}

/** Presses keys that are separated by spaces. `h*3` is three of them. */
export async function press(page, keys) {
  for (const word of keys.split(" ")) {
    const [key, times = 1] = word.split(/\*(?=\d)/);
    for (let n = 0; n < times; n++) {
      await page.keyboard.press(key);
      await settle(page);
    }
  }
}

export const sees = (page, text) => page.locator("#screen").getByText(text).first().waitFor({ state: "attached" });
