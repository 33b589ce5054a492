import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, press, sees, settle } from "./browser.js";
import { folder, replay } from "./native.js";

const site = await launch();
after(site.close);

const LESSONS = [
  ["n l*9", "Lesson 2, examining"],
  ["x Tab*3", "iron glints"],
  ["Enter e g n*2", "Lesson 3, doors"],
  ["l*7", "Lesson 4, fighting"],
  ["l .*10 Tab*12 o o", "Lesson 5, levers and spikes"],
  ["j h e*3 b h*11", "Lesson 6, recall"],
  ["h*4 j Y j e Enter Y", "Lesson 6, going back"],
  ["R h*2 Enter o", "Lesson 7, brewing"],
  ["h b h*2 k e Enter h*8", "Lesson 8, fire"],
  ["h t ArrowUp Enter b j*3 Enter .*30 j*4 h*2 j", "Lesson 9, the echo"],
  ["j l*2 .*5 T h*4 Enter h*4 k*3", "Lesson 10, the race"],
  ["k g k", "passed the guild's test"],
];

async function tap(page, name) {
  await page.locator("footer").getByRole("button", { name, exact: true }).tap();
  await settle(page);
}

/** Taps the square that is so far from the middle of the map, where the hero is kept. */
async function tapSquare(page, dx, dy) {
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  await page.touchscreen.tap(x + width / 2 + 28 * dx, y + height / 2 + 28 * dy);
  await settle(page);
}

async function download(page) {
  await page.locator("#open-logs").click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("[data-does=Download]").first().click()]);
  const path = `${folder()}/game.log`;
  await file.saveAs(path);
  return path;
}

test("the tutorial is won with the terminal's keys, and the native command verifies its log", async () => {
  const page = await open(await site.visitor("desktop"), `${site.address}#tutorial`);
  for (const [keys, text] of LESSONS) {
    await press(page, keys);
    await sees(page, text);
  }
  assert.equal(replay("verify", await download(page)).outcome, "won");
});

for (const size of ["phone", "sideways"]) {
  test(`a ${size} is played by touch, and every button is on the screen`, async () => {
    const page = await open(await site.visitor(size), `${site.address}#seed=42`);
    const { width, height } = page.viewportSize();
    const fits = async () => {
      for (const button of await page.locator("footer button:visible").all()) {
        const box = await button.boundingBox();
        assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, await button.innerText());
      }
    };
    await fits();
    await tapSquare(page, 1, 0);
    await sees(page, "turn 1");
    await tap(page, "Wait");
    await tap(page, "Wait");
    await tap(page, "Recall");
    await fits();
    // A confirming tap that comes at once is taken for a slip.
    await page.waitForTimeout(400);
    await tap(page, "go back to this");
    await sees(page, "turn 2");
    await sees(page, "Time runs back");
    await tap(page, "Pack");
    await sees(page, "a spear");
  });
}

test("a hold examines, and its card keeps clear of the square", async () => {
  const context = await site.visitor("phone");
  const page = await open(context, `${site.address}#seed=42`);
  const [touch, map] = [await context.newCDPSession(page), await page.locator("#map").boundingBox()];
  const point = { x: map.x + map.width / 2, y: map.y + map.height / 2 - 3 * 28 };
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
  await page.locator("#card").waitFor();
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settle(page);
  assert.ok((await page.locator("#card").boundingBox()).y > point.y + 14);
});

test("a throw by touch is always shown before it flies", async () => {
  const page = await open(await site.visitor("phone"), `${site.address}#seed=42`);
  for (const ending of ["Escape", undefined]) {
    await press(page, "t Enter");
    await tapSquare(page, 2, 0);
    await sees(page, "where?");
    if (ending) await press(page, ending);
  }
  await tapSquare(page, 2, 0);
  await sees(page, "turn 1");
});

test("a slip of the thumb does not jump into the chasm", async () => {
  const page = await open(await site.visitor("phone"), `${site.address}#tutorial`);
  for (const [keys] of LESSONS.slice(0, 6)) await press(page, keys);
  await press(page, "h*4");
  await tapSquare(page, 0, 1);
  await sees(page, "Jump into the chasm");
  await tapSquare(page, 0, 1);
  await tapSquare(page, 0, 1);
  assert.doesNotMatch(await page.locator("#lesson").innerText(), /analysing/);
});

test("a reload goes on from the last action, even offline", async () => {
  const context = await site.visitor("desktop");
  const page = await open(context, `${site.address}#seed=42`);
  await press(page, ".*3");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await page.reload();
  await sees(page, "turn 3");
  await press(page, ".");
  assert.equal(replay("verify", await download(page)).actions, 4);
});

test("two tabs cannot write one game", async () => {
  const context = await site.visitor("desktop");
  const first = await open(context, `${site.address}#seed=42`);
  await press(first, ".");
  const second = await open(context, first.url());
  await press(second, ".*2");
  await first.bringToFront();
  await press(first, "l");
  await sees(first, /another tab/i);
  await second.bringToFront();
  assert.equal(replay("verify", await download(second)).actions, 3);
});

test("when storage is full, the player is told and can download all that was played", async () => {
  const page = await open(await site.visitor("desktop"), `${site.address}#seed=42`);
  await press(page, ".");
  await page.evaluate(() => {
    for (let [size, n] = [1 << 20, 0]; size >= 1; n++) {
      try {
        localStorage.setItem(`${n}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await press(page, ".*5");
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#rescue").click()]);
  assert.equal(replay("verify", await file.path()).actions, 6);
});
