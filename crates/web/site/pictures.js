// The pictures that content names, as outlines in a box of 512.

export const BOX = 512;

export const pictures = {
  /** Whether the player wants them, and not glyphs. */
  shown: true,
  /** @type {Map<string, string>} */
  outlines: new Map(),

  async load() {
    const response = await fetch("pictures.json");
    this.outlines = new Map(Object.entries(await response.json()));
  },

  /** @param {string | null | undefined} name @returns {string | undefined} */
  outline(name) {
    return this.shown && name ? this.outlines.get(name) : undefined;
  },
};
