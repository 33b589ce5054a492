// Keys, the mouse and fingers, as the game's inputs.

import { byId } from "./dom.js";

/** @import { Square } from "./frame.js" */
/** @import { MapCanvas } from "./map.js" */

/**
 * @typedef {object} Game
 * @property {(name: string) => boolean} key
 * @property {(how: string, what: string, at: Square) => void} point
 * @property {(factor: number) => void} magnify
 * @property {(at: Square) => boolean} previews whether a tap there should only show what a second would do
 */

/** @type {Record<string, string>} */
const NAMES = {
  ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Up", ArrowDown: "Down", PageUp: "PgUp", PageDown: "PgDn",
  Escape: "Esc", " ": "Space", Clear: "Begin",
};
const SCROLLING = ["Up", "Down", "PgUp", "PgDn", "Home", "End"];
/** The milliseconds that make a touch a hold, and that a grave question waits before it takes yes. */
const [HOLD, SECOND_THOUGHT] = [420, 600];
/** The milliseconds within which a second tap on the buttons is a slip, if it would confirm what the first opened. */
const SLIP = 350;
/** The pixels that a finger may stray in a tap. */
const STRAY = 12;

/** @param {number} x @returns {Square} */
const numbered = (x) => ({ x, y: 0, z: 0 });

/** @param {Game} game @param {MapCanvas} map */
export function listen(game, map) {
  listenToKeys(game);
  listenToMap(game, map);
  listenToPage(game);
}

/** @param {Game} game */
function listenToKeys(game) {
  document.addEventListener("keydown", (event) => {
    const { target, key, shiftKey } = event;
    const name = NAMES[key] ?? key;
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
    const isThePages =
      !(target instanceof HTMLElement) ||
      target.closest("dialog, input") !== null ||
      (isOnControl && ["Enter", "Space", "Tab"].includes(name)) ||
      (target.matches(".text") && SCROLLING.includes(name)) ||
      // Shift-Tab always leads to the buttons, so the keyboard is never trapped.
      (name === "Tab" && (shiftKey || target.id !== "board"));
    if (isShortcut || isThePages || /^F\d/.test(key) || event.isComposing) return;
    if (game.key(shiftKey && key.length > 1 ? `Shift-${name}` : name)) event.preventDefault();
  });
}

/** @param {Game} game @param {MapCanvas} map */
function listenToMap(game, map) {
  const board = byId("board");
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** The touch that may yet be a tap. @type {{ start: PointerEvent, timer: number } | undefined} */
  let touch;
  let last = "";
  const cancel = () => {
    clearTimeout(touch?.timer);
    touch = undefined;
  };
  const spread = () => {
    const [a, b] = fingers.values();
    return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  };
  const hover = (/** @type {Square} */ at) => {
    const isNew = last !== JSON.stringify(at);
    last = JSON.stringify(at);
    if (isNew) game.point("hover", "square", at);
  };

  board.addEventListener("pointerdown", (event) => {
    const at = map.squareAt(event);
    if (event.pointerType !== "touch") return game.point(event.button === 2 ? "examine" : "click", "square", at);
    cancel();
    fingers.set(event.pointerId, event);
    const examine = () => (cancel(), game.point("examine", "square", at));
    if (fingers.size === 1) touch = { start: event, timer: setTimeout(examine, HOLD) };
  });
  board.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") return hover(map.squareAt(event));
    const before = spread();
    fingers.set(event.pointerId, event);
    if (before > 0) game.magnify(spread() / before);
    if (touch && Math.hypot(event.clientX - touch.start.clientX, event.clientY - touch.start.clientY) > STRAY) cancel();
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    board.addEventListener(ending, (event) => {
      const at = ending === "pointerup" && touch && map.squareAt(touch.start);
      cancel();
      fingers.delete(event.pointerId);
      if (at) game.point(game.previews(at) ? "hover" : "click", "square", at);
    });
  }
  board.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") game.point("hover", "elsewhere", numbered(0));
  });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  // A tap may open a menu under the finger, which its click must not then choose from.
  board.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  board.addEventListener("wheel", (event) => (event.preventDefault(), game.magnify(event.deltaY < 0 ? 1.1 : 1 / 1.1)));
}

/** @param {Game} game */
function listenToPage(game) {
  const screen = byId("screen");
  let [lastTouched, lastPressed, byFinger] = [0, 0, false];
  const scrub = (/** @type {HTMLElement} */ bar, /** @type {PointerEvent} */ event) => {
    const { left, width } = bar.getBoundingClientRect();
    const mark = event.type === "pointerdown" && event.target instanceof HTMLElement && event.target.dataset.at;
    const share = Math.min(Math.max((event.clientX - left) / width, 0), 1);
    const moment = mark ? Number(mark) : Math.round(share * Number(bar.dataset.last));
    game.point(event.buttons ? "click" : "hover", "moment", numbered(moment));
  };
  const point = (/** @type {PointerEvent} */ event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const it = under?.closest("[data-row], [data-moment], [data-last]");
    if (!(it instanceof HTMLElement)) return;
    if (it.dataset.last) scrub(it, event);
    else if (it.dataset.moment) game.point("hover", "moment", numbered(Number(it.dataset.moment)));
    else if (event.pointerType === "mouse" && it.ariaSelected !== "true") game.point("hover", "row", numbered(Number(it.dataset.row)));
  };
  screen.addEventListener("pointermove", point);
  screen.addEventListener("pointerdown", (event) => {
    byFinger = event.pointerType === "touch";
    if (event.target instanceof Element && event.target.closest("#board")) lastTouched = event.timeStamp;
    point(event);
  });
  screen.addEventListener("click", (event) => {
    const it = event.target instanceof Element && event.target.closest("[data-key], [data-row], [data-tab], [data-z], #layers");
    if (!(it instanceof HTMLElement)) return;
    const { key, row, tab, grave, explained, x, y, z } = it.dataset;
    if (key) {
      const slips = byFinger && key === "Enter" && event.timeStamp - lastPressed < SLIP;
      lastPressed = event.timeStamp;
      if (!slips && (!grave || event.timeStamp - lastTouched > SECOND_THOUGHT)) game.key(key);
      if (event.detail > 0 && !byId("layers").hasChildNodes()) byId("board").focus();
    } else if (row) {
      // With no pointer to hover, the first tap shows what a row is.
      const looks = byFinger && explained && it.ariaSelected !== "true" && !it.closest(".title");
      game.point(looks ? "hover" : "click", "row", numbered(Number(row)));
    } else if (tab) {
      game.point("click", "tab", numbered(Number(tab)));
    } else if (it instanceof HTMLCanvasElement) {
      const scale = it.width / it.clientWidth;
      const at = { x: Number(x) + Math.floor(event.offsetX * scale), y: Number(y) + Math.floor(event.offsetY * scale) };
      game.point("click", "square", { ...at, z: Number(z) });
    } else if (event.target === it) {
      game.key("Esc");
    }
  });
}
