// Logs in and out of the browser: the list of those stored, downloads, dropped files and pasted text.

import { byId, fill, make } from "./dom.js";

/** @import { Files } from "./files.js" */
/** @import { Page } from "./game.js" */

/** The largest log that the terminal game reads, too. */
const LARGEST = 128 << 20;

/**
 * Stores a log from outside, in tasks that are each too short to freeze the page.
 * @param {Page} page @param {string} name @param {Uint8Array} bytes @returns {Promise<string | undefined>} its path
 */
export async function importLog(page, name, bytes) {
  const pause = () => new Promise((resume) => setTimeout(resume));
  const log = page.check(name, bytes);
  while (log.advance()) await pause();
  await pause();
  const path = page.import(log);
  await pause();
  return path;
}

/** @param {Files} files @param {string} path */
function download(files, path) {
  const href = URL.createObjectURL(new Blob([files.read(path) ?? ""], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} path @returns {boolean} */
const isLog = (path) => path.endsWith(".log");

/** Brings the list, and the warning of what is not stored, up to date. @param {Files} files */
export function showLogs(files) {
  byId("unsaved").hidden = files.unsaved.size === 0;
  if (!byId("logs").hasAttribute("open")) return;
  const rows = files.paths().filter(isLog).map((path) => {
    const button = (/** @type {string} */ does, disabled = false) => make("button", { "data-does": does, "data-path": path, disabled }, does);
    const name = make("span", {}, path.replace("logs/", ""), files.unsaved.has(path) && make("b", {}, " not stored"));
    return make("li", {}, name, button("Watch"), button("Download"), button("Delete", path === files.playing));
  });
  fill(byId("stored"), rows.length > 0 ? rows : make("li", {}, "No games yet."));
}

/**
 * @param {Files} files
 * @param {{ take(name: string, bytes: Uint8Array): Promise<void>, watch(path: string): void, warn(trouble: string): void }} game
 */
export function offerLogs(files, game) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("logs"));
  const take = async (/** @type {File | undefined} */ file) => {
    dialog.close();
    if (file && file.size > LARGEST) game.warn(`${file.name} is too large to be a log`);
    else if (file) await game.take(file.name, new Uint8Array(await file.arrayBuffer()));
  };
  for (const id of ["open-logs", "make-room"]) byId(id).onclick = () => (dialog.showModal(), showLogs(files));
  byId("rescue").onclick = () => {
    const lost = [...files.unsaved.keys()].filter(isLog);
    for (const path of lost.length > 0 ? lost : [files.playing]) if (path) download(files, path);
  };
  byId("stored").onclick = ({ target }) => {
    const { does, path } = target instanceof HTMLElement ? target.dataset : {};
    if (!path) return;
    if (does === "Download") download(files, path);
    else if (does === "Delete" && confirm(`Delete ${path} from this browser, for good?`)) files.remove(path);
    else if (does === "Watch") {
      dialog.close();
      game.watch(path);
    }
  };
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  chooser.onchange = () => take(chooser.files?.[0]).then(() => (chooser.value = ""));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => (event.preventDefault(), take(event.dataTransfer?.files[0])));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text.includes("undelve-log")) return;
    event.preventDefault();
    void take(new File([text], "pasted.log"));
  });
  addEventListener("beforeunload", (event) => {
    if ([...files.unsaved.keys()].some(isLog)) event.preventDefault();
  });
}
