// A client for `tilekeep serve`, with no dependencies. docs/server.md has the methods and events.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";

const CHUNK = 64;
const MOST_DEPTH = 250;
const MOST_BYTES = 64 * 2 ** 20 - 2;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{handle: number, kind: string, record: any, area?: string}} Entry
 * @typedef {{room: string, chunks: [number, number][]}} Saving
 */

export class TilekeepError extends Error {
  /** @param {{code: number, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {string} message */
function refuse(message) {
  throw new TilekeepError({ code: -32602, message });
}

/**
 * JSON.stringify would write null for NaN, and the server cannot say whose call it was that it
 * could not read.
 * @param {unknown} value
 */
function check(value, key = "", depth = 0) {
  if (typeof value === "number" && !Number.isFinite(value)) refuse(`“${key}” is not finite`);
  if (depth > MOST_DEPTH) refuse("The call is nested too deep");
  if (typeof value !== "object" || value === null) return;
  for (const [name, inner] of Object.entries(value)) check(inner, name, depth + 1);
}

/** Emits each notification under its name. Add the listeners, then await `ready`. */
export class Tilekeep extends EventEmitter {
  #server;
  #closed;
  #lastId = 0;
  #hasEnded = false;
  /** @type {string[]} */
  #batch = [];
  #batchBytes = 0;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  /** @type {((saving: Saving) => boolean | Promise<boolean>) | undefined} */
  #mayVeto;

  /**
   * @param {string} folder
   * @param {{program?: string, options?: string[]}} [how]
   */
  constructor(folder, { program = process.env.TILEKEEP ?? "tilekeep", options = [] } = {}) {
    super();
    // In a group of its own, it outlives a Ctrl+C until the game has sent its last changes.
    this.#server = spawn(program, ["serve", ...options, "--", folder],
      { stdio: ["pipe", "pipe", "inherit"], detached: true });
    // The calls that a dead server did not get are rejected when it closes.
    this.#server.stdin.on("error", () => {});
    this.#closed = once(this.#server, "close")
      .then(([status, signal]) => status ?? signal, (error) => error.message)
      .then((status) => this.#end(status));
    createInterface({ input: this.#server.stdout }).on("line", (line) => {
      for (const message of [JSON.parse(line)].flat()) this.#receive(message);
    });
    /** Settles once every room has come back. */
    this.ready = new Promise((resolve, reject) => this.#calls.set(0, { resolve, reject }));
  }

  /** @param {number | string} status */
  #end(status) {
    this.#hasEnded = true;
    for (const { reject } of this.#calls.values()) reject(new Error(`tilekeep ended: ${status}`));
    this.#calls.clear();
    this.emit("exit", status);
    return status;
  }

  /** @param {{id?: number, method?: string, params?: any, result?: any, error?: any}} message */
  #receive({ id, method, params, result, error }) {
    if (method === "chunks.saving") {
      Promise.resolve(this.#mayVeto?.(params))
        .then((veto) => this.#send({ id, result: { veto: Boolean(veto) } }));
    } else if (method !== undefined && method !== "ready") {
      this.emit(method, params);
    } else if (id === null) {
      this.emit("error", new TilekeepError(error));
    } else {
      const call = this.#calls.get(id ?? 0);
      this.#calls.delete(id ?? 0);
      if (error) call?.reject(new TilekeepError(error));
      else call?.resolve(result);
    }
  }

  /** @param {object} message */
  #send(message) {
    check(message);
    const text = JSON.stringify({ jsonrpc: "2.0", ...message });
    const bytes = this.#batchBytes + Buffer.byteLength(text) + 1;
    if (bytes > MOST_BYTES) refuse("The calls of one batch have more than 64 MiB");
    this.#batchBytes = bytes;
    if (this.#batch.push(text) === 1) queueMicrotask(() => this.#flush());
  }

  #flush() {
    const batch = this.#batch.splice(0);
    this.#batchBytes = 0;
    if (batch.length > 0) this.#server.stdin.write(`[${batch.join(",")}]\n`);
  }

  /**
   * Calls that are made without an await between them reach a room's file in the same save.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  call(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#hasEnded) throw new Error("tilekeep has ended");
      this.#send({ id: ++this.#lastId, method, params });
      this.#calls.set(this.#lastId, { resolve, reject });
    });
  }

  /**
   * Asks `mayVeto` before each save of chunks; true postpones that room's save.
   * @param {(saving: Saving) => boolean | Promise<boolean>} mayVeto
   */
  beforeSaving(mayVeto) {
    this.#mayVeto = mayVeto;
    return this.call("chunks.ask", { on: true });
  }

  /** Saves what is dirty and ends the server. Rejects if something could not be saved. */
  async stop() {
    // Once its input has ended, the server cannot ask for a veto.
    if (this.#mayVeto) await this.call("save");
    this.#flush();
    this.#server.stdin.end();
    const status = await this.#closed;
    if (status !== 0) throw new Error(`tilekeep ended: ${status}`);
  }
}

/** The 3 × 3 chunks around one player, with their records in local coordinates. */
export class Window {
  /** @type {Point | undefined} Its corner in the world, in tiles. */
  origin;
  /** @type {Map<number, Entry>} */
  records = new Map();
  /** @type {Map<string, {tiles: (number | null)[], components: any}>} By "x,y" in the world. */
  chunks = new Map();
  #server;
  #names;

  /**
   * @param {Tilekeep} server
   * @param {string} room
   * @param {string} window
   */
  constructor(server, room, window) {
    this.#server = server;
    this.#names = { room, window };
    // A room that is loaded again has no windows.
    server.setMaxListeners(0).on("room.terrain", (terrain) => {
      if (terrain.room !== room) return;
      this.origin = undefined;
      this.records.clear();
      this.chunks.clear();
    });
  }

  /**
   * Follows a player to a cell of the world. Put what has changed first, and await this before the
   * next call through the window. Gives the result of `window.move`, or nothing if it stays.
   * @param {Point} cell
   */
  async follow({ x, y }) {
    const corner = (/** @type {number} */ tile) => (Math.floor(tile / CHUNK) - 1) * CHUNK;
    if (this.origin?.x === corner(x) && this.origin.y === corner(y)) return undefined;
    const moved = await this.#server.call("window.move",
      { ...this.#names, x: Math.floor(x), y: Math.floor(y) });
    this.origin = moved.origin;
    this.records = new Map(moved.records.map((/** @type {Entry} */ e) => [e.handle, e]));
    for (const key of this.chunks.keys()) {
      const [dx, dy] = key.split(",").map((n, axis) => Number(n) - Math.floor([x, y][axis] / CHUNK));
      if (Math.max(Math.abs(dx), Math.abs(dy)) > 1) this.chunks.delete(key);
    }
    for (const chunk of moved.chunks) this.chunks.set(`${chunk.x},${chunk.y}`, chunk);
    return moved;
  }

  /**
   * @param {string} kind
   * @param {object} record with its position local to the window
   * @param {number} [handle]
   * @returns {Promise<{handle: number, saved: boolean}>}
   */
  async put(kind, record, handle) {
    const put = await this.#server.call("records.put", { ...this.#names, kind, record, handle });
    this.records.set(put.handle, { ...this.records.get(put.handle), handle: put.handle, kind, record });
    return put;
  }
}
