// A frame, but for its map, as HTML.

import { recall, scrubber } from "./bars.js";
import { byId, fill, make } from "./dom.js";
import { icon, line, list } from "./text.js";

/** @import { Frame, Hint, Layer, Picture, Place, World } from "./frame.js" */

/** What a thumb needs most: each control's name, and what its button says. */
export const TOOLS = Object.entries({
  explore: "Explore", fight: "Fight", wait: "Wait", rest: "Rest", interact: "Use", ability: "Ability",
  quaff: "Drink", drink: "Drink", throw: "Throw", pack: "Pack", rewind: "Rewind", recall: "Recall", descend: "Down", ascend: "Up",
  map: "Map", menu: "More",
});

/** @type {Record<string, string>} */
const ARROWS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** What help begins with, for those who have no keys. */
const GESTURES = [
  "Tap a square to go there, or a foe beside you to strike it.",
  "Hold a square to examine it, and pinch to zoom.",
  "To aim, tap once to see the shot, and again to let fly.",
  "The buttons below do the rest, and More has every command.",
];

/** The JSON that each part of the page was last made from. @type {Map<string, string>} */
const shown = new Map();

/** Has every part made again, as when glyphs give way to pictures. */
export function forget() {
  shown.clear();
}

/**
 * @template T @param {string} id @param {T} data @param {(data: T) => (Element | false | null)[]} build
 * @returns {boolean} whether it changed
 */
function show(id, data, build) {
  const json = JSON.stringify(data);
  if (shown.get(id) === json) return false;
  shown.set(id, json);
  fill(byId(id), build(data));
  return true;
}

/** @param {Frame} frame @param {(string | null)[]} toolKeys @param {() => Uint32Array} dots of a world map */
export function paint(frame, toolKeys, dots) {
  const { picture, layers, idle } = frame;
  document.body.classList.toggle("playing", picture !== null);
  document.body.classList.toggle("idle", idle);
  show("lesson", frame.lesson, (lines) => lines.map(line));
  show("panel", picture && { ...picture, card: [], messages: [], prompt: [] }, (it) => (it ? panel(it) : []));
  show("card", picture?.card ?? [], (lines) => lines.map(line));
  if (show("messages", picture?.messages ?? [], (lines) => lines.map(line))) byId("messages").scrollTop = 1e6;
  show("prompt", picture?.prompt ?? [], (lines) => lines.map(line));
  show("scrubber", frame.scrubber, (it) => (it ? scrubber(it) : []));
  show("strip", layers.filter(isStrip), (all) => all.map(layer));
  show("hints", { hints: frame.hints, toolKeys }, (it) => it.hints.map((one) => hint(one, toolKeys)));
  show("tools", toolKeys, (keys) => TOOLS.map(([, label], n) => !!keys[n] && make("button", { "data-key": keys[n] }, label)));
  if (show("layers", layers.filter((it) => !isStrip(it)), (all) => all.map(layer))) {
    const top = byId("layers").lastElementChild;
    // Nodes are kept from one sheet to the next, and their scrolling would be too.
    const sheet = JSON.stringify([top?.ariaLabel, top?.querySelector("[role=tab][aria-selected=true]")?.textContent]);
    if (shown.get("sheet") !== sheet) top?.querySelectorAll(".body > *").forEach((it) => it.scrollTo(0, 0));
    shown.set("sheet", sheet);
    const focus = top?.querySelector("[role=listbox], .text") ?? byId("board");
    if (focus instanceof HTMLElement && !document.querySelector("dialog[open]")) focus.focus({ preventScroll: true });
    top?.querySelector("[role=option][aria-selected=true]")?.scrollIntoView({ block: "nearest" });
    top?.querySelector("[role=tab][aria-selected=true]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
    const canvas = top?.querySelector("canvas");
    const pixels = canvas && new Uint8ClampedArray(/** @type {ArrayBuffer} */ (dots().buffer));
    if (pixels?.length) canvas?.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  }
}

/** Whether it goes below the map, which must stay in sight. @param {Layer} it @returns {boolean} */
function isStrip(it) {
  return it.is === "recall" || it.is === "offer";
}

/** @param {Picture} it @returns {(Element | false | null)[]} */
function panel({ hero, conditions: [start, end], party, creatures, unlisted, things, footer }) {
  const sheets = creatures.map((it) =>
    make("div", { class: "creature" }, line(it.title), line(it.stats), it.details.map(line)),
  );
  const rest = unlisted > 0 && make("div", { class: "creature" }, `and ${unlisted} more`);
  const rows = hero.map(line);
  rows.slice(start, end).forEach((it) => it.classList.add("condition"));
  return [
    make("section", { class: "hero", "aria-label": "You" }, rows, party.map(line)),
    make("section", { class: "sights", "aria-label": "In sight" }, sheets, rest, make("div", { class: "things" }, things.map(line))),
    footer && make("section", { class: "footer" }, make("h2", {}, footer.title), footer.rows.map(line)),
  ];
}

/** @param {Hint} it @param {(string | null)[]} toolKeys @returns {Element} */
function hint({ label, does, keys }, toolKeys) {
  const [only] = keys;
  if (only && keys.length === 1) {
    const attributes = { "data-key": only, "data-tool": toolKeys.includes(only), "data-grave": only === "Y" };
    return make("button", attributes, make("kbd", {}, label), make("span", {}, does.replace(/ \(a capital\)|^or its key: /, "")));
  }
  const buttons = keys.map((key) => make("button", { "data-key": key, "aria-label": `${does}: ${key}` }, ARROWS[key] ?? key));
  const kind = keys.length > 0 && does !== "select" ? "group" : "group keys-only";
  return make("span", { class: kind }, keys.length > 0 ? buttons : make("kbd", {}, label), make("span", {}, does));
}

/** @param {Layer} it @returns {Element} */
function layer(it) {
  if (it.is === "recall") return recall(it);
  if (it.is === "title") {
    const heading = make("div", { class: "logo", role: "heading", "aria-level": 1, "aria-label": document.title }, it.heading.map(line));
    return make("section", { class: "title" }, heading, list(it.list, "Title"));
  }
  const tabs = it.is === "help" && it.tabs?.map((title, place) =>
    make("button", { role: "tab", "data-tab": place, "aria-selected": String(place === it.open), tabindex: -1 }, title),
  );
  const gestures = it.is === "help" && it.open === 0 && make("ul", { class: "touch-only" }, GESTURES.map((how) => make("li", {}, how)));
  const text = it.is !== "world" && it.text && make("div", { class: "text", tabindex: 0 }, gestures, it.text.map(line));
  return make(
    "section",
    { class: `sheet ${it.is}`, role: "dialog", "aria-label": it.title || "Notice" },
    it.title && make("h2", {}, it.title),
    tabs && make("div", { role: "tablist" }, tabs),
    make("div", { class: "body" }, it.is === "world" && chart(it), text, it.list && list(it.list, it.title)),
  );
}

/** @param {World} it @returns {Element} */
function chart({ bounds: [first, last], places, you, list: { selected } }) {
  const [width, height] = [last.x - first.x + 1, last.y - first.y + 1];
  const pin = (/** @type {Place} */ { at, icon: look }, /** @type {string} */ kind) => {
    const [left, top] = [(at.x - first.x + 0.5) / width, (at.y - first.y + 0.5) / height];
    return make("span", { class: `pin ${kind}`, style: `left:${100 * left}%;top:${100 * top}%` }, icon(look));
  };
  const pins = [...places.map((it, place) => pin(it, place === selected ? "chosen" : "")), you && pin(you, "you")];
  const canvas = make("canvas", { width, height, "data-x": first.x, "data-y": first.y, "data-z": first.z });
  return make("div", { class: "chart", style: `--ratio:${width / height}`, "aria-hidden": "true" }, canvas, pins);
}
