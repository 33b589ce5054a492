import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, press, root, sees } from "./browser.js";
import { start } from "./native.js";

const site = await launch();
after(site.close);

for (const size of ["desktop", "phone"]) {
  test(`a link opens a released log at a moment, on a ${size}`, async () => {
    const page = await open(await site.visitor(size), `${site.address}#watch=/logs/died.log&at=100`);
    await sees(page, "100 of 628");
    await press(page, "End");
    await sees(page, "628 of 628");
    assert.equal(await page.locator("#scrubber .branch").count(), 1);
  });
}

test("a log from the terminal is opened, and played on from a moment", async () => {
  const page = await open(await site.visitor("desktop"), site.address);
  await page.locator("#chooser").setInputFiles(root("tests/corpus/logs/1/died.log"));
  await sees(page, "of 628");
  await press(page, "Home ArrowRight*3 T");
  await page.waitForURL(/#play=/);
  await sees(page, "turn 3");
});

test("the page asks for nothing but its own files, whatever a link says", async () => {
  const context = await site.visitor("desktop");
  const asked = [];
  context.on("request", (request) => asked.push(request.url()));
  // The same test server under another name is another site.
  const elsewhere = site.address.replace("127.0.0.1", "localhost").replace("games/", "logs/died.log");
  await sees(await open(context, `${site.address}#watch=${elsewhere}`), "another site");
  assert.deepEqual(asked.filter((it) => !it.startsWith(site.address)), []);
});

test("a browser and a terminal play in one party, and what one says stays text", async (t) => {
  const server = start(t, "undelve-server", ["--log", "party.log", "--listen", "127.0.0.1:0", "--site", root("target/web")]);
  const [link, address] = await server.says(/http:\/\/(127\.0\.0\.1:\d+)\S*/);
  const terminal = start(t, "undelve", ["join", address, "--name", "Ann", "--plain"]);
  await terminal.says(/Health/);

  const page = await open(await site.visitor("desktop"), link);
  await page.getByLabel("Your name").fill("Bea");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await sees(page, "Ann");
  await terminal.says(/Bea/);
  terminal.type("say <b>bold</b>");
  await sees(page, "<b>bold</b>");
  terminal.type("wait");
  await press(page, ".");
  await sees(page, "turn 1");
  terminal.type("look");
  await terminal.says(/Turn 1\./);
});
