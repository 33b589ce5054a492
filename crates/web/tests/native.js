// The native commands, as `cargo build --workspace` left them.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./browser.js";

export const folder = () => mkdtempSync(join(tmpdir(), "undelve-web-"));

export const replay = (...args) => JSON.parse(execFileSync(root("target/debug/undelve-replay"), [...args, "--json"]));

/** Starts a command with a home of its own, and stops it when the test ends. */
export function start(test, command, args) {
  const home = folder();
  const child = spawn(root(`target/debug/${command}`), args, { cwd: home, env: { HOME: home } });
  test.after(() => child.kill());
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
  return {
    type: (line) => child.stdin.write(`${line}\n`),
    async says(pattern) {
      for (let tries = 0; tries < 600 && !pattern.test(said); tries++) await new Promise((go) => setTimeout(go, 50));
      if (!pattern.test(said)) throw new Error(`${command} never said ${pattern}:\n${said}`);
      return pattern.exec(said);
    },
  };
}
