// Lines and lists, as HTML.

import { make } from "./dom.js";
import { BOX, pictures } from "./pictures.js";

/** @import { Icon, Line, List, Span } from "./frame.js" */

/** @param {Icon} it @returns {Element} */
export function icon({ glyph, colour, picture }) {
  const d = pictures.outline(picture);
  const drawn = d ? make("svg", { viewBox: `0 0 ${BOX} ${BOX}` }, make("path", { d })) : glyph;
  return make("span", { class: "icon", style: `color:${colour}`, "aria-hidden": "true" }, drawn);
}

/** @param {Span} it @returns {Element} */
function span({ text, colour, bold }) {
  return make(bold ? "b" : "span", { style: `color:${colour}` }, text);
}

/** @param {Line} it @returns {Element} */
export function line({ icon: look, spans, figure, gauge, clipped }) {
  // Words that are spaced into columns need a font whose letters are all as wide.
  const columns = !gauge && spans.some((it) => / {3}/.test(it.text));
  const share = gauge && Math.round(100 * Math.min(Math.max(gauge.share, 0), 1));
  return make(
    "div",
    {
      class: ["line", clipped && "clipped", columns && "columns", gauge && "gauge"].filter(Boolean).join(" "),
      style: gauge && `--fill:${gauge.colour};--share:${share}%`,
    },
    look && icon(look),
    make("span", { class: "words" }, spans.map(span)),
    figure.length > 0 && make("span", { class: "figure" }, figure.map(span)),
  );
}

/** @param {Line} it @returns {string} */
export function spoken({ spans, figure }) {
  return [spans, figure].map((part) => part.map((it) => it.text).join("")).join(" ").trim();
}

/** @param {List} it @param {string} label @returns {Element[]} the rows, and any explanation */
export function list({ rows, selected, detail }, label) {
  const options = rows.map((row, place) =>
    make(
      "div",
      row.choosable
        ? {
            role: "option",
            id: `row-${place}`,
            "data-row": place,
            "data-explained": row.explained,
            "aria-selected": String(place === selected),
          }
        : { role: "presentation" },
      row.key && make("kbd", { "aria-hidden": "true" }, row.key),
      line(row.label),
    ),
  );
  const active = selected === null ? null : `row-${selected}`;
  const attributes = { role: "listbox", tabindex: 0, "aria-label": label, "aria-activedescendant": active };
  const explained = rows.some((row) => row.explained);
  return [
    make("div", attributes, options),
    ...(explained ? [make("div", { class: "detail", "aria-live": "polite" }, detail.map(line))] : []),
  ];
}
