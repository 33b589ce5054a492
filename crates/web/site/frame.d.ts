// What src/browser/json.rs writes.

export interface Square { x: number; y: number; z: number }
export interface Icon { glyph: string; colour: string; picture?: string | null }
export interface Span { text: string; colour: string; bold: boolean }

export interface Line {
  icon: Icon | null;
  spans: Span[];
  figure: Span[];
  gauge: { share: number; colour: string } | null;
  clipped: boolean;
}

export interface Row { key: string | null; label: Line; choosable: boolean; explained: boolean }
export interface List { rows: Row[]; selected: number | null; detail: Line[] }
export interface Hint { label: string; does: string; keys: string[] }

export interface Picture {
  hero: Line[];
  /** Which of those rows are conditions. */
  conditions: [start: number, end: number];
  party: Line[];
  creatures: { title: Line; stats: Line; details: Line[] }[];
  unlisted: number;
  things: Line[];
  footer: { title: string; rows: Line[] } | null;
  card: Line[];
  messages: Line[];
  prompt: Line[];
}

export interface Scrubber {
  last: number;
  moment: number;
  health: [moment: number, percent: number][];
  erased: [first: number, end: number][];
  marks: { moment: number; symbol: string; colour: string; weight: number }[];
  status: Line;
}

export interface Recall {
  is: "recall";
  heading: Line;
  turns: ({ health: number; colour: string; mark: Icon | null } | null)[];
  chosen: number;
  next: Line;
}

export interface Place {
  at: Square;
  icon: Icon;
}

export interface World {
  is: "world";
  title: string;
  bounds: [Square, Square];
  places: Place[];
  you: Place | null;
  list: List;
}

export interface Sheet {
  is: "menu" | "page" | "help" | "offer" | "ending" | "notice";
  title: string;
  tabs?: string[];
  open?: number;
  text?: Line[] | null;
  list?: List | null;
}

export type Layer = { is: "title"; heading: Line[]; list: List } | Recall | World | Sheet;

export interface Frame {
  lesson: Line[];
  picture: Picture | null;
  scrubber: Scrubber | null;
  layers: Layer[];
  hints: Hint[];
  typing: string | null;
  idle: boolean;
}

export interface MapState {
  centre: Square;
  follow: Square | null;
  cursor: Square | null;
  moment: string;
  steps: [from: Square, to: Square][];
  age: number | null;
}
