// A game's files in localStorage, whose writes are done when they return: a tab may close at any moment.

/** A log is stored in pieces of about this length, so that an action rewrites only the last. */
const PIECE = 4000;

/** @typedef {{ pieces: number, tail: string, changed: number, owner?: string }} Head */

export class Files {
  /** What storage would not take, by path. @type {Map<string, string>} */
  unsaved = new Map();
  /** The log that this tab plays. @type {string | undefined} */
  playing;
  /** Called when either of those changes. */
  onchange = () => {};
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #prefix;

  /** @param {string} game */
  constructor(game) {
    this.#prefix = `undelve/${encodeURIComponent(game)}/`;
  }

  /** Last changed first. @returns {string[]} */
  paths() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const heads = keys.filter((key) => key.startsWith(this.#key("")));
    const all = new Set([...heads.map((key) => key.slice(this.#key("").length)), ...this.unsaved.keys()]);
    const dated = [...all].map((path) => ({ path, time: this.changed(path) ?? 0 }));
    return dated.sort((a, b) => b.time - a.time).map((it) => it.path);
  }

  /** @param {string} path @returns {number | undefined} */
  changed(path) {
    return this.unsaved.has(path) ? Date.now() : this.#head(path)?.changed;
  }

  /** @param {string} path @returns {string | undefined} */
  read(path) {
    const head = this.#head(path);
    if (this.unsaved.has(path) || !head) return this.unsaved.get(path);
    const pieces = Array.from({ length: head.pieces }, (_, n) => localStorage.getItem(this.#key(path, n)));
    return pieces.join("") + head.tail;
  }

  /** @param {string} path @param {string} text */
  write(path, text) {
    const old = this.#head(path);
    const owner = path === this.playing ? this.#tab : old?.owner;
    if (this.#store(path, { pieces: 0, tail: text, changed: Date.now(), owner })) {
      this.#removePieces(path, old);
      if (this.unsaved.delete(path)) this.onchange();
    } else {
      this.unsaved.set(path, text);
      this.onchange();
    }
  }

  /** @param {string} path */
  remove(path) {
    this.#removePieces(path, this.#head(path));
    attempt(() => localStorage.removeItem(this.#key(path)));
    this.unsaved.delete(path);
    for (const [waiting, text] of [...this.unsaved]) this.write(waiting, text);
    this.onchange();
  }

  /** The tab that claimed a log last is the only one that can add to it. @param {string} path */
  claim(path) {
    const head = this.#head(path);
    this.playing = path;
    if (head && !this.#store(path, { ...head, owner: this.#tab })) this.unsaved.set(path, this.read(path) ?? "");
    this.onchange();
  }

  /** @param {string} path */
  release(path) {
    if (this.playing === path) this.playing = undefined;
    this.onchange();
  }

  /** @param {string} path @param {string} lines @returns {boolean} false if another tab has the log */
  append(path, lines) {
    const head = this.#head(path);
    if (!this.unsaved.has(path) && head && head.owner !== this.#tab) return false;
    if (this.unsaved.has(path) || !head || !this.#extend(path, head, lines)) {
      this.write(path, (this.read(path) ?? "") + lines);
    }
    return true;
  }

  /** @param {string} path @param {Head} head @param {string} lines @returns {boolean} */
  #extend(path, head, lines) {
    const next = { ...head, tail: head.tail + lines, changed: Date.now() };
    if (next.tail.length < PIECE) return this.#store(path, next);
    const piece = this.#key(path, head.pieces);
    const stored = set(piece, next.tail) && this.#store(path, { ...next, pieces: head.pieces + 1, tail: "" });
    if (!stored) attempt(() => localStorage.removeItem(piece));
    return stored;
  }

  /** @param {string} path @param {number} [piece] @returns {string} */
  #key(path, piece) {
    return `${this.#prefix}${piece ?? "file"}/${path}`;
  }

  /** @param {string} path @returns {Head | undefined} */
  #head(path) {
    return attempt(() => JSON.parse(localStorage.getItem(this.#key(path)) ?? "null") ?? undefined);
  }

  /** @param {string} path @param {Head} head @returns {boolean} */
  #store(path, head) {
    return set(this.#key(path), JSON.stringify(head));
  }

  /** @param {string} path @param {Head | undefined} head */
  #removePieces(path, head) {
    for (let n = 0; n < (head?.pieces ?? 0); n++) localStorage.removeItem(this.#key(path, n));
  }
}

/** @param {string} key @param {string} value @returns {boolean} false if storage is refused or full */
function set(key, value) {
  return attempt(() => (localStorage.setItem(key, value), true)) ?? false;
}

/** Where storage is refused, even reading it throws. @template T @param {() => T} work @returns {T | undefined} */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
