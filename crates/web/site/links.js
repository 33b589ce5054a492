// What the part of the address after # asks for.

import { byId } from "./dom.js";
import { importLog } from "./logs.js";

/** @import { Files } from "./files.js" */
/** @import { Page } from "./game.js" */

/** @param {Page} page @param {Files} files */
export async function follow(page, files) {
  const link = new URLSearchParams(location.hash.slice(1));
  const what = ["seed", "daily", "tutorial", "play", "watch", "ghost"].find((it) => link.has(it)) ?? "title";
  const at = /^\d{1,9}$/.test(link.get("at") ?? "") ? Number(link.get("at")) : undefined;
  const value = link.get(what) ?? "";
  if (what === "watch" || what === "ghost") {
    const path = await fetchLog(page, value);
    page.open(path ? what : "title", path ?? "", at);
  } else {
    page.open(what, value, at);
  }
  if (link.has("join") || link.has("spectate")) askName(page, files, link);
}

/** A link cannot make the page ask another site for anything. @param {Page} page @param {string} address */
async function fetchLog(page, address) {
  try {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) throw new Error("it is on another site; download it, and drop it here");
    const response = await fetch(url, { redirect: "error" });
    if (!response.ok) throw new Error(`the site answers ${response.status}`);
    return await importLog(page, url.pathname.split("/").pop() ?? "", new Uint8Array(await response.arrayBuffer()));
  } catch (error) {
    page.warn(`${address} cannot be opened: ${error instanceof Error ? error.message : error}`);
    return undefined;
  }
}

/** @param {Page} page @param {Files} files @param {URLSearchParams} link */
function askName(page, files, link) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("joining"));
  const [name, code] = ["name", "code"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  if (!name || !code) return;
  name.value = files.read("name") ?? "";
  code.value = link.get("code") ?? "";
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (!dialog.returnValue) return;
    files.write("name", name.value);
    page.join(name.value, code.value, dialog.returnValue === "play");
  };
  byId(link.has("join") ? "as-player" : "as-spectator").classList.add("usual");
  dialog.showModal();
}
