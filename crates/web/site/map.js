// The map, on a canvas. Colours change on every frame and shapes seldom do, so the shapes are drawn in
// white on a stencil, and each square's two colours are one pixel of two small images that are scaled up.

import { BOX, pictures } from "./pictures.js";

/** @import { MapState, Square } from "./frame.js" */
/** @import { Page } from "./game.js" */

/** The least and the most CSS pixels to a square. */
const [SMALLEST, LARGEST] = [10, 72];
/** The milliseconds that a step takes, and that the camera takes to close most of a gap. */
const [SLIDE, GLIDE] = [110, 70];
const FONT = '"DejaVu Sans Mono", Menlo, Consolas, monospace';
const SPACE = 32;
const MOST_SPRITES = 400;

/** @param {number} width @param {number} height @returns {CanvasRenderingContext2D} */
function surface(width, height) {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("this browser has no canvas");
  return context;
}

/** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
function resize({ canvas }, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

export class MapCanvas {
  /** CSS pixels to a square. */
  zoom = 28;
  still = false;
  /** @type {Page} */
  #page;
  /** @type {CanvasRenderingContext2D} */
  #screen;
  #stencil = surface(1, 1);
  #colours = surface(1, 1);
  /** Each glyph and picture in white, at the present size. @type {Map<number, HTMLCanvasElement>} */
  #shapes = new Map();
  /** Those that have slid lately, in their colours. @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  /** What each square of the stencil holds, and the square of the map that comes first. */
  #drawn = new Int32Array();
  #corner = { left: 0, top: 0 };
  #side = 0;
  /** The point of the map that is in the middle, in squares. */
  #camera = { x: 0, y: 0, z: NaN };
  #moment = "";
  #stepped = 0;
  #painted = 0;

  /** @param {HTMLCanvasElement} canvas @param {Page} page */
  constructor(canvas, page) {
    const screen = canvas.getContext("2d", { alpha: false });
    if (!screen) throw new Error("this browser has no canvas");
    [this.#screen, this.#page] = [screen, page];
  }

  /** @param {number} factor */
  magnify(factor) {
    this.zoom = Math.min(Math.max(this.zoom * factor, SMALLEST), LARGEST);
  }

  /** Has every shape drawn again, as when glyphs give way to pictures. */
  forget() {
    this.#side = 0;
  }

  /** @param {{ clientX: number, clientY: number }} pointer @returns {Square} */
  squareAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#screen.canvas.getBoundingClientRect();
    const side = this.#side / devicePixelRatio;
    const { x, y, z } = this.#camera;
    return { x: Math.floor(x + (clientX - left - width / 2) / side), y: Math.floor(y + (clientY - top - height / 2) / side), z };
  }

  /** @param {MapState | null} map @param {number} now @returns {boolean} whether it is still moving */
  paint(map, now) {
    const screen = this.#screen;
    const { clientWidth, clientHeight } = screen.canvas;
    const [width, height] = [Math.round(clientWidth * devicePixelRatio), Math.round(clientHeight * devicePixelRatio)];
    resize(screen, width, height);
    if (!map || width === 0 || height === 0) {
      screen.fillStyle = "#08080c";
      screen.fillRect(0, 0, width, height);
      return false;
    }
    // A whole number of device pixels keeps every edge sharp.
    const side = Math.round(this.zoom * devicePixelRatio);
    const glides = this.#aim(map, width / side, height / side, now);
    const [columns, rows] = [Math.ceil(width / side) + 1, Math.ceil(height / side) + 1];
    const [west, north] = [Math.round(this.#camera.x * side - width / 2), Math.round(this.#camera.y * side - height / 2)];
    const [left, top] = [Math.floor(west / side), Math.floor(north / side)];
    const [x, y] = [left * side - west, top * side - north];
    const tiles = this.#page.tiles(left, top, columns, rows);
    if (tiles.length !== 4 * columns * rows) return false;
    this.#prepare(side, columns, rows);
    this.#scroll(left, top, columns);

    if (this.#moment !== map.moment) [this.#moment, this.#stepped] = [map.moment, now];
    const done = this.still || map.age !== null ? 1 : (now - this.#stepped) / SLIDE;
    const isInSight = (/** @type {Square} */ at) =>
      at.z === map.centre.z && at.x >= left && at.x < left + columns && at.y >= top && at.y < top + rows;
    const steps = done < 1 ? map.steps.filter(([, to]) => isInSight(to)) : [];
    const sliding = new Map(steps.map((step) => [(step[1].y - top) * columns + step[1].x - left, step]));

    this.#spread(screen, tiles, 3, x, y);
    this.#stamp(tiles, columns, sliding);
    this.#stencil.globalCompositeOperation = "source-atop";
    this.#spread(this.#stencil, tiles, 2, 0, 0);
    screen.drawImage(this.#stencil.canvas, x, y);
    for (const [place, [from, to]] of sliding) {
      const rest = (1 - done) ** 2;
      const [atX, atY] = [to.x + (from.x - to.x) * rest, to.y + (from.y - to.y) * rest];
      this.#slide(tiles.subarray(4 * place), Math.round(atX * side - west), Math.round(atY * side - north));
    }
    return glides || sliding.size > 0;
  }

  /**
   * Moves the camera toward the centre, or as far from it as shows the square to follow.
   * @param {MapState} map @param {number} across @param {number} down @param {number} now @returns {boolean}
   */
  #aim({ centre, follow }, across, down, now) {
    const within = (/** @type {number} */ middle, /** @type {number} */ wanted, /** @type {number} */ span) =>
      Math.min(Math.max(middle, wanted - span / 2 + 2), wanted + span / 2 - 2) + 0.5;
    const goal = { x: within(centre.x, (follow ?? centre).x, across), y: within(centre.y, (follow ?? centre).y, down), z: centre.z };
    const camera = this.#camera;
    const gap = Math.hypot(goal.x - camera.x, goal.y - camera.y);
    const share = 1 - Math.exp(-Math.min(now - this.#painted, 17) / GLIDE);
    this.#painted = now;
    const jumps = this.still || goal.z !== camera.z || gap < 0.02 || gap > 20;
    this.#camera = jumps ? goal : { ...goal, x: camera.x + (goal.x - camera.x) * share, y: camera.y + (goal.y - camera.y) * share };
    return !jumps;
  }

  /** @param {number} side @param {number} columns @param {number} rows */
  #prepare(side, columns, rows) {
    const { width, height } = this.#colours.canvas;
    if (side === this.#side && columns === width && rows === height) return;
    if (side !== this.#side) [this.#shapes, this.#sprites].forEach((it) => it.clear());
    this.#side = side;
    this.#drawn = new Int32Array(columns * rows).fill(SPACE);
    Object.assign(this.#stencil.canvas, { width: columns * side, height: rows * side });
    resize(this.#colours, columns, rows);
  }

  /** Moves what the stencil holds along with the map, so that only the edge is drawn again. @param {number} left @param {number} top @param {number} columns */
  #scroll(left, top, columns) {
    const [dx, dy] = [left - this.#corner.left, top - this.#corner.top];
    if (dx === 0 && dy === 0) return;
    const [stencil, old] = [this.#stencil, this.#drawn];
    this.#corner = { left, top };
    this.#drawn = old.map((_, place) => {
      const column = (place % columns) + dx;
      return (column >= 0 && column < columns && old[place + dy * columns + dx]) || SPACE;
    });
    stencil.globalCompositeOperation = "copy";
    stencil.drawImage(stencil.canvas, -dx * this.#side, -dy * this.#side);
  }

  /**
   * Fills each square with one of its colours.
   * @param {CanvasRenderingContext2D} onto @param {Uint32Array} tiles @param {number} which @param {number} x @param {number} y
   */
  #spread(onto, tiles, which, x, y) {
    const { canvas } = this.#colours;
    const image = new ImageData(canvas.width, canvas.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let place = 0; place < pixels.length; place++) pixels[place] = tiles[4 * place + which] ?? 0;
    this.#colours.putImageData(image, 0, 0);
    onto.imageSmoothingEnabled = false;
    onto.drawImage(canvas, x, y, canvas.width * this.#side, canvas.height * this.#side);
  }

  /** Brings the stencil up to date. @param {Uint32Array} tiles @param {number} columns @param {Map<number, unknown>} sliding */
  #stamp(tiles, columns, sliding) {
    const [stencil, side] = [this.#stencil, this.#side];
    stencil.globalCompositeOperation = "source-over";
    this.#drawn.forEach((old, place) => {
      const code = sliding.has(place) ? SPACE : this.#code(tiles[4 * place], tiles[4 * place + 1]);
      if (code === old) return;
      const [x, y] = [(place % columns) * side, Math.floor(place / columns) * side];
      this.#drawn[place] = code;
      if (old !== SPACE) stencil.clearRect(x, y, side, side);
      if (code !== SPACE) stencil.drawImage(this.#shape(code), x, y);
    });
  }

  /** @param {Uint32Array} tile @param {number} x @param {number} y */
  #slide([glyph, picture, pixel = 0], x, y) {
    const code = this.#code(glyph, picture);
    let sprite = this.#sprites.get(`${code} ${pixel}`);
    if (!sprite) {
      const tinted = surface(this.#side, this.#side);
      tinted.drawImage(this.#shape(code), 0, 0);
      tinted.globalCompositeOperation = "source-in";
      tinted.fillStyle = `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255})`;
      tinted.fillRect(0, 0, this.#side, this.#side);
      if (this.#sprites.size >= MOST_SPRITES) this.#sprites.clear();
      this.#sprites.set(`${code} ${pixel}`, (sprite = tinted.canvas));
    }
    this.#screen.drawImage(sprite, x, y);
  }

  /** A glyph's code point, or below 0 for a picture. @returns {number} */
  #code(glyph = SPACE, picture = 0) {
    const has = picture > 0 && (this.#shapes.has(-picture) || pictures.outline(this.#page.picture(picture)));
    return has ? -picture : glyph;
  }

  /** @param {number} code @returns {HTMLCanvasElement} */
  #shape(code) {
    const known = this.#shapes.get(code);
    if (known) return known;
    const side = this.#side;
    const shape = surface(side, side);
    shape.fillStyle = "white";
    if (code < 0) {
      shape.setTransform((0.9 * side) / BOX, 0, 0, (0.9 * side) / BOX, 0.05 * side, 0.05 * side);
      shape.fill(new Path2D(pictures.outline(this.#page.picture(-code))));
    } else {
      Object.assign(shape, { font: `${0.76 * side}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
      shape.fillText(`${String.fromCodePoint(code)}\ufe0e`, side / 2, 0.54 * side);
    }
    this.#shapes.set(code, shape.canvas);
    return shape.canvas;
  }
}
