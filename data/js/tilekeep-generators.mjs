// Tilekeep's generators, for a game in JavaScript. They give the same tiles as the C library,
// bit for bit, so rooms made with them may carry STAMP as their genStamp.
//
//   const tileAt = createWorld({ gen: "caves", seed: 7 });
//   tileAt(10, 200);
//   const wallAt = createWorld({ gen: "caves", seed: 7 }, "backdrop");
//
// src/lib/terrain explains the landscapes. MIT licence.

export const STAMP = "tilekeep/1";

export const TILES = Object.freeze([
  "empty", "grass", "dirt", "planks", "stone", "bricks", "sand", "clay", "slate", "coal", "copper",
  "gold", "crystal", "bedrock", "water", "lava", "trunk", "leaves", "tuft", "flowers", "glass",
  "roof", "ladder", "sandstone", "deepWater", "meadow", "blossoms", "steppe", "forest", "pines",
  "scree", "mountain", "snow", "beach", "dirtWall", "stoneWall", "plankWall", "brickWall",
]);
const T = Object.fromEntries(TILES.map((name, tile) => [name, tile]));

/**
 * @typedef {{ w: number, h: number, key: (salt: number) => number,
 *   noise: (field: number[], x: number, y: number) => number }} World
 * @typedef {{ top: number, bottom: number }} Ground
 * @typedef {(world: World, x: number, band: number) => Ground} FindGround
 * @typedef {(world: World, x: number, y: number, depth: number) => number} Fill
 * @typedef {{ floor: string, w: number, h: number, band?: number, plants?: boolean,
 *   ground?: FindGround, fill?: Fill }} Landscape
 */

const { abs, imul, max, min, trunc } = Math;
const ENDLESS = 2 ** 31 - 1;
const NO_GROUND = { top: 0, bottom: 0 };
const FLOOR_DEPTH = 4;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => min(max(value, low), high);

/** @type {(key: number, x: number, y: number) => number} */
function hash(key, x, y) {
  let h = (key + imul(x, 0x9e3779b1) + imul(y, 0x6c8e9cf5)) | 0;
  h = imul(h ^ (h >>> 16), 0x7feb352d);
  h = imul(h ^ (h >>> 15), 0x846ca68b);
  return (h ^ (h >>> 16)) >>> 0;
}

/** @type {(t: number) => number} */
const fade = (t) => (((t * t) >> 12) * (12288 - 2 * t)) >> 12;

/** @type {(a: number, b: number, t: number) => number} */
const blend = (a, b, t) => a + (((b - a) * t) >> 12);

/** @type {(h: number, dx: number, dy: number) => number} */
const slope = (h, dx, dy) => (((h & 255) - 128) * dx + ((h >>> 24) - 128) * dy) >> 7;

/** @type {(key: number, shiftX: number, shiftY: number, x: number, y: number) => number} */
function octave(key, shiftX, shiftY, x, y) {
  x += key & 4095;
  y += key >>> 20;
  const left = x >> shiftX, dx = (x & ((1 << shiftX) - 1)) << (12 - shiftX);
  const top = y >> shiftY, dy = (y & ((1 << shiftY) - 1)) << (12 - shiftY);
  const upper = blend(slope(hash(key, left, top), dx, dy),
    slope(hash(key, left + 1, top), dx - 4096, dy), fade(dx));
  const lower = blend(slope(hash(key, left, top + 1), dx, dy - 4096),
    slope(hash(key, left + 1, top + 1), dx - 4096, dy - 4096), fade(dx));
  return blend(upper, lower, fade(dy));
}

/** @type {Fill} */
function soil({ noise }, x, y, depth) {
  const layer = noise([10, 4, 3, 2, 128], x, y), vein = noise([11, 3, 2, 1, 0], x, y);
  if (depth === 0) return T.grass;
  if (depth < 2 || depth < 4 + (layer >> 9)) return T.dirt;
  if (vein > 1350) return T.coal;
  if (vein < -1450) return depth > 14 ? T.gold : T.copper;
  if (depth > 16 + (layer >> 8)) return T.slate;
  return layer > 900 ? T.clay : T.stone;
}

/** @type {FindGround} */
function landmass({ w, h, noise }, x) {
  const edge = min(clamp(x, 0, 64), w - 1 - clamp(x, 0, w));
  if (edge < 1) return NO_GROUND;
  const roll = (noise([12, 5, 5, 2, 80], x, 0) + 600) * (clamp(x, 28, 44) - 28);
  const body = min(h, 4096) >> 1;
  const top = 4 + clamp(roll >> 13, -2, 4) + max(0, 3 - edge);
  const thick = min(body, 2 + trunc((edge * (body + 16)) / 48));
  return { top, bottom: top + thick + ((noise([13, 5, 5, 4, 170], x, 0) * min(thick, 24)) >> 13) };
}

/** @type {FindGround} */
function island({ w, h, noise }, x, band) {
  if (band < 0 || band > max(0, trunc((h - FLOOR_DEPTH) / 56) - 1)) return NO_GROUND;
  const y = (band & 0xfffff) * 333;
  const edge = min(clamp(x, 0, 64), clamp(w - 1 - clamp(x, 0, w), 0, 64));
  const bulk = min(noise([14, 6, 6, 2, 70], x, y) + 240, edge * 80);
  if (bulk <= 0) return NO_GROUND;
  const top = 23 + clamp(noise([15, 7, 7, 3, 100], x, y) >> 7, -11, 9) - min(bulk >> 8, 3);
  let thick = 2 + trunc(min(bulk, 400) / 50) + trunc(bulk / 110);
  thick += (noise([16, 3, 3, 2, 200], x, y) * thick) >> 13;
  return { top: band * 56 + top, bottom: band * 56 + min(top + thick, 56) };
}

/** @type {FindGround} */
function hills({ h, noise }, x) {
  const sky = clamp(trunc(h / 7), 12, 192);
  const rise = clamp(noise([21, 9, 9, 6, 135], x, 0), -3000, 3000);
  return { top: sky + ((rise * sky) >> 12), bottom: ENDLESS };
}

/** @type {Fill} */
function underground({ h, key, noise }, x, y, fullDepth) {
  const depth = min(fullDepth, 1024), deep = h - trunc(h / 3);
  const cavern = noise([24, 8, 7, 6, 150], x, y), tunnel = noise([25, 7, 6, 3, 110], x, y);
  const hollow = cavern > 900 - (noise([23, 11, 10, 3, 150], x, y) >> 1) + max(0, 48 - depth) * 40
    || abs(tunnel) < min(40 + depth * 4, 110, 110 + (cavern >> 3));
  if (hollow && depth > 1) {
    const belowTable = (y & 63) - 36;
    const bowl = min((noise([27, 7, 5, 2, 80], x, y & ~63) - 500) >> 6, 20);
    if (belowTable < 0 || belowTable >= bowl + 4 || depth <= 24) return T.empty;
    if (belowTable < bowl) return (y & ~63) > deep ? T.lava : T.water;
  }
  if (depth === 0) return T.grass;
  if (depth < 3 || depth < 9 + (tunnel >> 8)) return T.dirt;
  const vein = noise([26, 3, 3, 2, 110], x, y);
  if (vein > 1550) return y > h >> 1 ? T.gold : T.copper;
  if (vein < -1500) return y > h - (h >> 2) ? T.crystal : T.coal;
  const thick = clamp(trunc(h / 20), 12, 640);
  const level = max(0, y + ((noise([22, 10, 9, 7, 125], x, y) * thick) >> 11));
  const rocks = [T.stone, T.sandstone, T.stone, T.clay, T.stone, T.slate];
  const rock = rocks[(trunc(level / thick) + (key(20) & 255)) % rocks.length];
  return rock === T.stone && level > deep ? T.slate : rock;
}

/** @type {(world: World, x: number, y: number, radius: number) => number} */
function homeliness({ w, h }, x, y, radius) {
  const dx = trunc(((clamp(x, 0, 4096) - min(w >> 1, 144)) * 256) / radius);
  const dy = trunc(((clamp(y, 0, 4096) - min(h >> 1, 208)) * 256) / radius);
  return max(0, 256 - ((dx * dx + dy * dy) >> 8)) ** 2 >> 8;
}

/** @type {(world: World, x: number, y: number) => number} */
function continents(world, x, y) {
  const { w, h, key, noise } = world;
  const s = clamp(30 - Math.clz32(min(w, h)), 7, 12);
  const home = homeliness(world, x, y, 1 << (s - 1)), luck = hash(key(30), x, y);
  const patch = noise([35, 5, 5, 3, 150], x, y);
  let land = noise([31, s, s, s - 3, 140], x, y) + 200 + (patch >> (s - 5));
  land += ((500 - land) * home) >> 8;
  if (land < 0) return land < -300 ? T.deepWater : T.water;

  const ridge = max(0, 700 - abs(noise([32, s, s, min(s - 3, 7), 140], x, y)));
  const height = land + ((ridge * clamp(land - 250 - home, 0, 600)) >> 8) + (patch >> 4);
  const river = abs(noise([33, s - 1, s - 1, min(s - 4, 6), 120], x, y) + (patch >> (s - 4)))
    + (home >> 1) - (((1900 - height) * (14 - s)) >> 7);
  if (river < 0) return T.water;
  if (land < 40 + (12 - s) * 20 || (river < 13 - s && height < 900)) return T.beach;
  if (height > 2750) return T.snow;
  if (height > 1850) return height + (luck & 127) > 2200 ? T.mountain : T.scree;

  const rain = noise([34, s - 1, s - 1, min(s - 4, 6), 160], x, y);
  const lush = rain - (((rain + 100) * home) >> 8) + (patch >> 2) + (luck & 255);
  if (lush > 450 || patch + (luck & 511) > 1750 || luck >>> 25 === 0) {
    return height + (luck & 127) > 1150 ? T.pines : T.forest;
  }
  if (lush < -700) return lush < -1450 ? T.beach : T.steppe;
  return patch < -700 && (luck & 0x3000) === 0 ? T.blossoms : T.meadow;
}

/** @type {Record<string, Landscape>} */
const LANDSCAPES = {
  "one ground": { floor: "lava", w: 256, h: 48, plants: true, ground: landmass, fill: soil },
  islands: { floor: "water", w: 640, h: 240, band: 56, plants: true, ground: island, fill: soil },
  caves: { floor: "lava", w: 2048, h: 1024, plants: true, ground: hills, fill: underground },
  overworld: { floor: "water", w: 20480, h: 20480 },
  flat: {
    floor: "bedrock", w: 256, h: 64,
    ground: () => ({ top: 4, bottom: ENDLESS }),
    fill: (_world, _x, _y, depth) => (depth === 0 ? T.grass : depth < 4 ? T.dirt : T.stone),
  },
  empty: { floor: "none", w: 256, h: 256 },
};

/** @type {(world: World, land: Landscape, x: number, y: number) => number} */
function fromTheSide(world, land, x, y) {
  if (!land.ground || !land.fill) return T.empty;
  const band = land.band ? Math.floor(y / land.band) : 0;
  const { top, bottom } = land.ground(world, x, band);
  if (y >= top && y < bottom) return land.fill(world, x, y, y - top);
  if (!land.plants) return T.empty;

  const luck = hash(world.key(1), x >> 3, band), trunk = (x >> 3) * 8 + 2 + (luck & 3);
  const roots = land.ground(world, trunk, band);
  const height = min(6 + ((luck >>> 2) & 3), roots.top), row = y - roots.top + height;
  if (row >= 0 && row < height && height >= 5 && roots.bottom >= roots.top + 4
    && world.noise([3, 6, 6, 1, 0], trunk, band * 37) + (luck >>> 21) >= 700) {
    const reach = row === 0 || row === 3 ? 1 : 2;
    if (row < (height > 6 ? 4 : 3) && abs(x - trunk) <= reach) return T.leaves;
    if (x === trunk) return T.trunk;
  }
  const plant = hash(world.key(2), x, band) & 15;
  if (y !== top - 1 || top >= bottom || plant >= 5) return T.empty;
  return plant === 0 ? T.flowers : T.tuft;
}

/** @type {(world: World, land: Landscape, x: number, y: number) => number} */
function backdrop(world, land, x, y) {
  if (!land.ground) return T.empty;
  const { top, bottom } = land.ground(world, x, land.band ? Math.floor(y / land.band) : 0);
  if (y <= top || y >= bottom) return T.empty;
  return y - top < 4 + (hash(world.key(4), x, 0) & 1) ? T.dirtWall : T.stoneWall;
}

/**
 * An integer of up to 64 bits stands for itself, in a text too; any other text is hashed.
 * @type {(seed: number | bigint | string) => bigint}
 */
function readSeed(seed) {
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    throw new RangeError("This seed is not exact as a number: pass a BigInt or its digits");
  }
  const parts = /^(-?(?:0|[1-9]\d*))(?:\.(\d+))?(?:[eE]([-+]?\d+))?$/.exec(String(seed));
  if (parts) {
    const [, whole, fraction = "", exponent = "0"] = parts;
    const digits = BigInt(whole + fraction), power = Number(exponent) - fraction.length;
    const scale = 10n ** BigInt(min(abs(power), parts[0].length + 21));
    const value = power < 0 ? digits / scale : digits * scale;
    if ((power >= 0 || digits % scale === 0n) && value >= -(2n ** 63n) && value < 2n ** 64n) {
      return BigInt.asUintN(64, value);
    }
  }
  return new TextEncoder().encode(String(seed).replaceAll("\0", "\ufffd")).reduce(
    (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);
}

/**
 * Takes a room, or just these members of one, and gives the base tile of any cell.
 * @param {{ gen: string, seed: number | bigint | string, floor?: string,
 *   size?: { w: number, h: number } }} room
 * @param {string} [layer] "terrain" or "backdrop"; any other is empty
 * @returns {(x: number, y: number) => number}
 */
export function createWorld({ gen, seed, floor, size }, layer = "terrain") {
  if (!Object.hasOwn(LANDSCAPES, gen)) throw new RangeError(`There is no generator called ${gen}`);
  const land = LANDSCAPES[gen], { w, h } = size ?? land;
  const bits = readSeed(seed), high = Number(bits >> 32n), low = Number(bits & 0xffffffffn);
  const floorName = floor ?? land.floor;
  const floorTile = ["lava", "water", "bedrock"].includes(floorName) ? T[floorName] : T.empty;

  /** @type {World} */
  const world = {
    w, h,
    key: (salt) => hash(hash(salt, high, 1), low, salt),
    noise([salt, shiftX, shiftY, octaves, gain], x, y) {
      const key = world.key(salt);
      let sum = 0;
      for (let i = 0, weight = 256; i < octaves; i++, weight = (weight * gain) >> 8) {
        sum += (octave(hash(key, i, 0), shiftX - i, shiftY - i, x, y) * weight) >> 8;
      }
      return sum;
    },
  };

  if (layer !== "terrain") {
    return (x, y) => (layer === "backdrop" ? backdrop(world, land, x, y) : T.empty);
  }
  if (gen !== "overworld") {
    return (x, y) => (y >= h - FLOOR_DEPTH ? floorTile : fromTheSide(world, land, x, y));
  }
  const rim = floorTile === T.water ? T.deepWater : floorTile;
  return (x, y) => (min(x, y, w - 1 - x, h - 1 - y) < FLOOR_DEPTH ? rim : continents(world, x, y));
}
