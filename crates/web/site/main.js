// Loads the game, and then passes it inputs and the time, and paints its frames.

import { byId, make } from "./dom.js";
import { Files } from "./files.js";
import load, { Page, gameName } from "./game.js";
import { host } from "./host.js";
import { listen } from "./input.js";
import { follow } from "./links.js";
import { importLog, offerLogs, showLogs } from "./logs.js";
import { MapCanvas } from "./map.js";
import { pictures } from "./pictures.js";
import { TOOLS, forget, paint } from "./screens.js";
import { spoken } from "./text.js";

/** @import { Frame, MapState, Square } from "./frame.js" */

/** The milliseconds of long work that are done before a frame. */
const SLICE = 8;
/** Whatever changes more often than this is painted on every frame. */
const SMOOTH = 115;

addEventListener("error", ({ message }) => {
  byId("failure").textContent = `The game has stopped: ${message}. Reload the page to go on from the last action.`;
});
await load();

const now = () => performance.now();
const files = new Files(gameName() ?? "game");
const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
const created = Page.create(
  host(files, {
    opened: () => (page.opened(now()), pump()),
    received: (frame) => (page.received(frame), pump()),
    closed: () => (page.closed(now()), pump()),
  }),
  still,
);
if (!created) throw new Error("the program did not call undelve_web::start");
const page = created;
const map = new MapCanvas(/** @type {HTMLCanvasElement} */ (byId("map")), page);
const toolKeys = JSON.parse(page.keys(TOOLS.map(([name]) => name)));
const chat = /** @type {HTMLInputElement} */ (byId("chat"));

/** @type {Frame | undefined} */
let frame;
/** @type {MapState | null} */
let state = null;
let [json, said, request, timer, isLate] = ["", "", 0, 0, false];

function wake() {
  clearTimeout(timer);
  request ||= requestAnimationFrame(advance);
}

/** A hidden tab gets no frames, and its server still needs answers. */
function pump() {
  page.tick(now());
  wake();
}

function advance() {
  request = 0;
  const start = now();
  let wait = page.tick(start);
  while (wait === 0 && now() - start < SLICE) wait = page.tick(now());
  // A frame that a long slice has made late leaves the painting to the next, though never twice.
  isLate = !isLate && now() - start > 2 * SLICE;
  if (isLate) return wake();
  const fresh = page.frame();
  if (fresh !== json) show((json = fresh));
  state = /** @type {MapState | null} */ (JSON.parse(page.map()));
  document.body.classList.toggle("looking-north", !!state?.cursor && state.cursor.y < state.centre.y);
  document.body.classList.toggle("past", (state?.age ?? null) !== null);
  const moving = map.paint(state, now());
  narrate();
  if (moving || (wait !== undefined && wait < SMOOTH)) wake();
  else if (wait !== undefined) timer = setTimeout(wake, wait);
}

/** @param {string} text */
function show(text) {
  frame = /** @type {Frame} */ (JSON.parse(text));
  paint(frame, toolKeys, () => page.dots());
  if (chat.hidden !== (frame.typing === null)) {
    [chat.hidden, chat.value] = [frame.typing === null, ""];
    (chat.hidden ? byId("board") : chat).focus();
  }
}

function narrate() {
  const latest = frame?.picture?.messages.slice(-1).map(spoken).join("") ?? "";
  const news = [latest === said ? "" : latest, ...page.narrate()].filter(Boolean);
  said = latest;
  const narration = byId("narration");
  if (news.length > 0) narration.append(make("p", {}, news.join(" ")));
  if (narration.childElementCount > 3) narration.firstElementChild?.remove();
}

/** @param {{ pictures?: boolean, zoom?: number }} change */
function prefer(change) {
  files.write("looks.json", JSON.stringify({ pictures: pictures.shown, zoom: map.zoom, ...change }));
  takePreferences();
}

function takePreferences() {
  const { pictures: shown = true, zoom = map.zoom } = JSON.parse(files.read("looks.json") ?? "{}");
  [pictures.shown, map.zoom, json] = [shown, zoom, ""];
  byId("pictures").ariaPressed = String(shown);
  map.forget();
  forget();
  wake();
}

const game = {
  key: (/** @type {string} */ name) => (wake(), page.key(name, now())),
  /** @param {string} how @param {string} what @param {Square} at */
  point: (how, what, { x, y, z }) => (wake(), page.point(how, what, x, y, z, now())),
  magnify: (/** @type {number} */ factor) => (map.magnify(factor), wake()),
  /** @param {Square} at */
  previews({ x, y }) {
    const isAiming = frame?.idle === false && frame.hints.some((it) => it.keys.includes("Enter"));
    return isAiming && (state?.cursor?.x !== x || state.cursor.y !== y);
  },
  watch: (/** @type {string} */ path) => (page.open("watch", path), wake()),
  warn: (/** @type {string} */ trouble) => (page.warn(trouble), wake()),
  /** @param {string} name @param {Uint8Array} bytes */
  async take(name, bytes) {
    const path = await importLog(page, name, bytes);
    if (path) game.watch(path);
    wake();
  },
};

// The address names the game in play, so that a reload goes on with it and does not start it again.
files.onchange = () => {
  const isOurs = files.playing !== undefined || location.hash.startsWith("#play=");
  const link = files.playing === undefined ? location.pathname : `#play=${encodeURIComponent(files.playing)}`;
  if (isOurs && link !== location.hash) history.replaceState(null, "", link);
  showLogs(files);
};
chat.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
  if (key === "Enter") [...chat.value, "Enter"].forEach((it) => game.key(it === " " ? "Space" : it));
  else if (key === "Escape") game.key("Esc");
};
byId("pictures").onclick = () => prefer({ pictures: !pictures.shown });
byId("nearer").onclick = () => (map.magnify(1.2), prefer({}));
byId("further").onclick = () => (map.magnify(1 / 1.2), prefer({}));
byId("more").onclick = () => (byId("more").ariaExpanded = String(document.body.classList.toggle("whole-panel")));
for (const button of byId("chrome").children) {
  button.addEventListener("pointerup", () => setTimeout(() => document.querySelector("dialog[open]") || byId("board").focus()));
}
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", () => setTimeout(wake));
addEventListener("hashchange", () => follow(page, files).then(wake));
new ResizeObserver(wake).observe(byId("board"));
new ResizeObserver(() => (byId("messages").scrollTop = 1e6)).observe(byId("messages"));

map.still = still;
takePreferences();
listen(game, map);
offerLogs(files, game);
await follow(page, files);
byId("loading").remove();
wake();
// The first screen does not wait for them, and glyphs stand in until they come.
requestAnimationFrame(() => pictures.load().then(takePreferences, () => {}));
navigator.serviceWorker?.register("worker.js").catch(() => {
  // The game runs all the same where it cannot be kept for offline play.
});
