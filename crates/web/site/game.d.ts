// What src/browser/page.rs exports. `cargo xtask web` writes game.js.

export default function load(): Promise<unknown>;
export function gameName(): string | undefined;

export class Import {
  advance(): boolean;
}

export class Page {
  static create(host: object, still: boolean): Page | undefined;
  open(what: string, value: string, at?: number): void;
  check(name: string, bytes: Uint8Array): Import;
  import(log: Import): string | undefined;
  warn(trouble: string): void;
  join(name: string, code: string, plays: boolean): void;
  opened(now: number): void;
  received(frame: string): void;
  closed(now: number): void;
  key(name: string, now: number): boolean;
  point(how: string, what: string, x: number, y: number, z: number, now: number): void;
  tick(now: number): number | undefined;
  frame(): string;
  map(): string;
  tiles(left: number, top: number, width: number, height: number): Uint32Array;
  picture(number: number): string | undefined;
  dots(): Uint32Array;
  keys(names: string[]): string;
  narrate(): string[];
}
