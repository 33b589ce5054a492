// Time as a bar: the turns that a recall can reach, and the whole of a replay.

import { make } from "./dom.js";
import { line } from "./text.js";

/** @import { Recall, Scrubber } from "./frame.js" */

/** The heights in the scrub bar: its top, the top and foot of the graph, and the row of marks. */
const [BRANCH, FULL, EMPTY, MARKS] = [6, 16, 50, 64];
/** Marks nearer than this share of the bar stand as one. */
const CROWDED = 1 / 70;

/** @param {Recall} it @returns {Element} */
export function recall({ heading, turns, chosen, next }) {
  const bars = turns.map((turn, place) =>
    make(
      "div",
      { "data-moment": place, class: place === chosen ? "chosen" : place > chosen ? "undone" : null },
      make("i", { style: turn && `height:${Math.max(turn.health * 100, 6)}%;background:${turn.colour}` }),
      make("span", { style: turn?.mark && `color:${turn.mark.colour}` }, turn?.mark?.glyph ?? " "),
    ),
  );
  return make(
    "section",
    { class: "recall", "aria-label": "Going back" },
    make("div", { "aria-live": "polite" }, line(heading)),
    make("div", { class: "turns", "aria-hidden": "true" }, bars),
    line(next),
  );
}

/** @param {Scrubber} it @returns {Element[]} */
export function scrubber({ last, moment, health, erased, marks, status }) {
  const share = (/** @type {number} */ at) => at / Math.max(last, 1);
  const x = (/** @type {number} */ at) => (1000 * share(at)).toFixed(1);
  const points = health.map(([at, percent]) => `L${x(at)} ${EMPTY - ((EMPTY - FULL) * percent) / 100}`);
  const graph = `M0 ${EMPTY}${points.join("")}V${EMPTY}Z`;
  // An erased timeline leaves the line that stands, and ends where the recall came.
  const branches = erased.flatMap(([first, end]) => [
    make("rect", { class: "erased", x: x(first - 1), width: x(end - first + 1), y: BRANCH, height: EMPTY - BRANCH }),
    make("path", { class: "branch", d: `M${x(first - 1)} ${EMPTY}V${BRANCH}H${x(end)}` }),
  ]);
  /** @type {Map<number, Scrubber["marks"][number]>} */
  const heaviest = new Map();
  for (const mark of marks) {
    const place = Math.round(share(mark.moment) / CROWDED);
    if (mark.weight >= (heaviest.get(place)?.weight ?? 0)) heaviest.set(place, mark);
  }
  const signs = [...heaviest.values()].map((it) =>
    make("span", { style: `left:${100 * share(it.moment)}%;color:${it.colour}`, "data-at": it.moment }, it.symbol),
  );
  const slider = { role: "slider", "aria-label": "Moment", "aria-valuemin": 0, "aria-valuemax": last };
  return [
    make(
      "div",
      { class: "bar", "data-last": last, "aria-valuenow": moment, ...slider },
      make(
        "svg",
        { viewBox: `0 0 1000 ${MARKS}`, preserveAspectRatio: "none" },
        make("path", { class: "health", d: graph }),
        branches,
        make("path", { class: "now", d: `M${x(moment)} 0V${MARKS}` }),
      ),
      signs,
    ),
    line(status),
  ];
}
