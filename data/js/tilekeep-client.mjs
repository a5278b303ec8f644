// A client for `tilekeep serve`, with no dependencies. docs/server.md has the methods and events.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";

const CHUNK = 64;
const MOST_DEPTH = 250;
// Short of the server's 64 MiB, which leaves room to refuse the batch.
const MOST_BYTES = 64 * 2 ** 20 - 2 ** 16;
// On its way through JSON.parse or JSON.stringify, a BigInt is a text that starts with this.
const BIG = randomUUID();
const BIG_TEXT = new RegExp(`"${BIG}(-?\\d+)"`, "g");
const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{handle: number, kind: string, record: any, area?: string}} Entry
 * @typedef {number | string | boolean | null} Tile
 * @typedef {{tiles: Tile[], layers: {layer: string, tiles: Tile[]}[], components: any}} Chunk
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

/**
 * An integer that a number cannot hold exactly becomes a BigInt.
 * @param {string} text
 */
function parse(text) {
  if (!/[:,[]-?\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(TEXT_OR_NUMBER, (token) =>
    /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${BIG}${token}"` : token);
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(BIG) ? BigInt(value.slice(BIG.length)) : value);
}

/** @param {object} message */
function stringify(message) {
  return JSON.stringify(message, (_, value) => (typeof value === "bigint" ? BIG + value : value))
    .replace(BIG_TEXT, "$1");
}

/**
 * Node's readline also ends a line at U+2028, which a name may hold.
 * @param {import("node:stream").Readable} stream
 * @param {(line: string) => void} take
 */
function readLines(stream, take) {
  let begun = "";
  stream.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
    const lines = text.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    lines.forEach((line) => take(line));
  });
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
  /** @type {Map<string, string>} Why the changes of the batch to a room must not be made. */
  #refusals = new Map();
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
    readLines(this.#server.stdout, (line) => {
      for (const message of [parse(line)].flat()) this.#receive(message);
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
    const text = stringify({ jsonrpc: "2.0", ...message });
    const bytes = this.#batchBytes + Buffer.byteLength(text) + 1;
    if (bytes > MOST_BYTES) refuse("The calls of one batch have more than 64 MiB");
    this.#batchBytes = bytes;
    if (this.#batch.push(text) === 1) queueMicrotask(() => this.#flush());
  }

  #flush() {
    const batch = this.#batch.splice(0);
    for (const [room, message] of this.#refusals) {
      const params = { room, message };
      batch.push(stringify({ jsonrpc: "2.0", id: ++this.#lastId, method: "batch.refuse", params }));
    }
    this.#refusals.clear();
    this.#batchBytes = 0;
    if (batch.length > 0) this.#server.stdin.write(`[${batch.join(",")}]\n`);
  }

  /**
   * Calls that are made without an await between them are a batch: their changes to a room are made
   * all or not at all, and reach its file in the same save.
   * @param {string} method
   * @param {any} [params]
   * @returns {Promise<any>}
   */
  call(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#hasEnded) throw new Error("tilekeep has ended");
      try {
        this.#send({ id: ++this.#lastId, method, params });
      } catch (error) {
        const room = params?.room?.id ?? params?.room;
        if (room !== undefined) this.#refusals.set(String(room), String(error).slice(0, 200));
        queueMicrotask(() => this.#flush());
        throw error;
      }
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
  /** @type {Map<string, Chunk>} By "x,y" in the world. */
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

  /**
   * @param {[number, number, Tile][]} edits with their cells local to the window
   * @param {string} [layer] another than the main one
   */
  paint(edits, layer) {
    return this.#server.call("terrain.set", { ...this.#names, edits, layer });
  }
}
