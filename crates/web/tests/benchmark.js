// Prints the figures in docs/web.md.

import { launch, open, press, sees } from "./browser.js";

const site = await launch();
const percentile = (all, share) => all.toSorted((a, b) => a - b)[Math.floor((all.length - 1) * share)].toFixed(1);

async function visit(link) {
  const context = await site.visitor("desktop", { reducedMotion: "no-preference", serviceWorkers: "block" });
  await context.addInitScript(() => {
    window.longTasks = [];
    new PerformanceObserver((it) => window.longTasks.push(...it.getEntries().map((task) => task.duration))).observe({
      type: "longtask",
    });
    // The time that the page's own code takes for each key, and for each frame.
    [window.keyWork, window.frameWork] = [[], []];
    const request = requestAnimationFrame;
    let pending;
    addEventListener("keydown", () => (pending = -performance.now()), { capture: true });
    addEventListener("keydown", () => (pending += performance.now()));
    window.requestAnimationFrame = (work) =>
      request((time) => {
        const began = performance.now();
        work(time);
        if (work.name !== "advance") return;
        // Layout would come next, and counts too.
        void document.body.offsetHeight;
        window.frameWork.push(performance.now() - began);
        if (pending !== undefined) window.keyWork.push(pending + performance.now() - began);
        pending = undefined;
      });
  });
  return open(context, site.address + link);
}

const title = await visit("");
await title.waitForFunction(() => performance.getEntriesByType("resource").some((it) => it.name.endsWith("pictures.json")));
const files = await title.evaluate(() => performance.getEntries().map((it) => [it.name, it.encodedBodySize ?? 0]));
const megabytes = (all) => (all.reduce((sum, [, bytes]) => sum + bytes, 0) / 1e6).toFixed(2);
const first = files.filter(([name]) => !name.endsWith("pictures.json"));
console.log(`gzipped: ${megabytes(first)} MB to the first screen, and ${megabytes(files)} MB with the pictures`);
await title.close();

const game = await visit("#seed=42");
for (let n = 0; n < 50; n++) await press(game, "l h");
const keys = await game.evaluate(() => window.keyWork);
console.log(`a key to its frame: median ${percentile(keys, 0.5)} ms, 95th percentile ${percentile(keys, 0.95)} ms`);
await game.close();

const watch = await visit("");
await watch.evaluate(() => {
  window.longTasks = [];
  location.hash = "#watch=/logs/won.log&at=4457";
});
await sees(watch, "4457 of 4457");
const tasks = await watch.evaluate(() => window.longTasks);
console.log(`opening a log of 4,457 actions: ${tasks.length} tasks over 50 ms, the longest ${Math.max(0, ...tasks)} ms`);

await press(watch, "Home V");
for (let n = 0; n < 4; n++) await watch.locator("#further").click();
await watch.locator("#board").focus();
await watch.keyboard.press("Space");
await watch.evaluate(() => (window.frameWork = []));
await watch.waitForTimeout(5000);
const frames = await watch.evaluate(() => window.frameWork);
console.log(`the whole surface in a replay: ${frames.length / 5} frames a second, median ${percentile(frames, 0.5)} ms each`);
await site.close();
