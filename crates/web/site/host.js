// What the game asks of the page. src/browser/host.rs is the other side of this.

/** @import { Files } from "./files.js" */

/** @typedef {{ opened(): void, received(frame: string): void, closed(): void }} Listener */

/** @param {number} time @returns {string} */
const day = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {Files} files @param {Listener} listener of the socket @returns {object} */
export function host(files, listener) {
  /** @type {WebSocket | undefined} */
  let socket;
  const disconnect = () => {
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
  };
  return {
    today: () => day(Date.now()),
    random: (/** @type {number} */ bytes) => crypto.getRandomValues(new Uint8Array(bytes)),
    paths: () => files.paths(),
    changed(/** @type {string} */ path) {
      const time = files.changed(path);
      return time === undefined ? undefined : day(time);
    },
    read: files.read.bind(files),
    write: files.write.bind(files),
    remove: files.remove.bind(files),
    claim: files.claim.bind(files),
    release: files.release.bind(files),
    append: files.append.bind(files),
    connect() {
      disconnect();
      socket = new WebSocket(location.origin.replace(/^http/, "ws"));
      socket.onopen = listener.opened;
      socket.onmessage = (event) => listener.received(String(event.data));
      socket.onclose = listener.closed;
    },
    send(/** @type {string} */ frame) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(frame);
    },
    disconnect,
  };
}
