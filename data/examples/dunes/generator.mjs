// The terrain of Dunes, a sample game, and the few lines that serve it to Tilekeep.
// A real game imports its own terrain function here.

import { createInterface } from "node:readline";

const SAND = 1, DUNE = 2, ROCK = 3, WATER = 4, GRASS = 5, PALM = 6, CACTUS = 7;
const FLIP_X = 1 << 8;

/** @type {(seed: number, x: number, y: number) => number} from 0 to 1 */
function random(seed, x, y) {
  let h = Math.imul(seed ^ Math.imul(x, 0x27d4eb2d), 0x165667b1) + Math.imul(y, 0x2c1b3c6d);
  h = Math.imul(h ^ (h >>> 15), 0x297a2d39);
  return ((h ^ (h >>> 15)) >>> 0) / 2 ** 32;
}

/** @type {(seed: number, x: number, y: number) => number} */
function smooth(seed, x, y) {
  const left = Math.floor(x), top = Math.floor(y), u = x - left, v = y - top;
  /** @type {(row: number) => number} */
  const across = (row) => random(seed, left, row) * (1 - u) + random(seed, left + 1, row) * u;
  return across(top) * (1 - v) + across(top + 1) * v;
}

/** @type {(seed: number, x: number, y: number) => number} */
function tileAt(seed, x, y) {
  const height = 0.75 * smooth(seed, x / 24, y / 24) + 0.25 * smooth(seed + 1, x / 6, y / 6);
  const luck = random(seed + 2, x, y);
  const flip = random(seed + 3, x, y) < 0.5 ? FLIP_X : 0;
  if (height < 0.2) return WATER;
  if (height < 0.27) return luck < 0.15 ? PALM | flip : GRASS;
  if (height > 0.78) return ROCK | flip;
  if (luck < 0.01) return CACTUS | flip;
  return (height * 14) % 1 < 0.3 && height > 0.35 ? DUNE : SAND;
}

// A request is a line of JSON. The answer is a line too: the tiles, row by row.
for await (const line of createInterface({ input: process.stdin })) {
  const { seed64, x, y, stride, columns, rows } = JSON.parse(line);
  const seed = Number(BigInt.asIntN(32, BigInt(seed64)));
  const tiles = Array.from({ length: columns * rows }, (_, i) =>
    tileAt(seed, x + (i % columns) * stride, y + Math.floor(i / columns) * stride));
  console.log(JSON.stringify(tiles));
}
