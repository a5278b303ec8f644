// How a cell is drawn by a profile's auto-tile sets, tile rules and animations, for a game in
// JavaScript. It gives the same looks as the C library, and so as the editor.
//
//   const lookAt = createLooks(JSON.parse(profileText));
//   for (const part of lookAt(tileAt, 10, 200, { time: performance.now() })) draw(part);
//
// It takes the profile to be sound; `tilekeep check` tells. docs/auto-tiling.md explains the
// format. MIT licence.

/**
 * @typedef {number | string | boolean} Tile
 * @typedef {(x: number, y: number) => Tile | null | undefined} TileAt null where there is no tile
 * @typedef {{ layer?: string, time?: number }} Options
 *
 * @typedef {object} LookPart One picture of a look.
 * @property {string | null} tileset null if it is the own look of `tile`, and no cell of a tileset
 * @property {number} cell in that tileset; else -1
 * @property {Tile | null} tile whose own look this is; null for a picture of a set or a rule
 * @property {number} x 0, or for a dual grid ±0.5 cells; what reaches beyond the cell is not drawn
 * @property {number} y likewise
 * @property {boolean} flipX
 * @property {boolean} flipY
 * @property {boolean} flipDiagonal x and y are swapped first
 *
 * @typedef {{ tileset: string, weight: number, frames: { cell: number, end: number }[] }} Picture
 * @typedef {(type: Tile | null) => boolean} Test null is the empty tile
 * @typedef {{ type: string, joins: Test, under?: Tile, cells: Picture[][] }} AutoTile
 * @typedef {{ dx: number, dy: number, test: Test }} PatternCell
 * @typedef {{ json: any, seed: number, cells: PatternCell[], pictures: Picture[] }} Rule
 */

const USUAL_FRAME_DURATION = 200;
const EDGES = 0x55, CORNERS = 0xaa;
const STEPS = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
// A cell's corners, and the cells around one in the order of a mask.
const CELL_CORNERS = [[0, 0], [1, 0], [0, 1], [1, 1]];
const AROUND_CORNER = [[0, -1], [0, 0], [-1, 0], [-1, -1]];
// What a hash of a place decides.
const FOR_VARIANT = 0, FOR_CHANCE = 1, FOR_FLIPS = 2, FOR_RULE_VARIANT = 3;
const EMPTY_NAME = /^( *|(.*[:/])?(air|sky|empty|none|null|nil|void|nothing|blank|space|false))$/i;

/** @type {(key: number, x: number, y: number) => number} */
function hash(key, x, y) {
  let h = (key + Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x6c8e9cf5)) | 0;
  h = Math.imul(h ^ (h >>> 16), 0x7feb352d);
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return (h ^ (h >>> 16)) >>> 0;
}

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {(id: Tile) => Tile} */
const unsigned = (id) => (typeof id === "number" ? id >>> 0 : id);

/** @type {(owner: any, json: any) => Picture} The owner is a tile, a set or a rule. */
function readPicture(owner, json) {
  const first = json.frames?.length ? 0 : json.cell ?? json;
  /** @type {any[]} */
  const frames = [json.frames, owner.frameOffsets, [0]].find((list) => list?.length);
  let end = 0;
  return {
    tileset: owner.tileset,
    weight: json.weight ?? 1,
    frames: frames.map((frame) => ({
      cell: first + (frame.cell ?? frame),
      end: (end += frame.duration ?? owner.frameDuration ?? USUAL_FRAME_DURATION),
    })),
  };
}

/** @type {(owner: any, json: any) => Picture[]} */
const readVariants = (owner, json) => [json].flat().map((each) => readPicture(owner, each));

/** @type {(pictures: Picture[] | undefined, number: number) => Picture | undefined} */
function choose(pictures = [], number) {
  let rest = number % sum(pictures.map(({ weight }) => weight));
  return pictures.find(({ weight }) => (rest -= weight) < 0);
}

/** @type {(type: string, joined: number) => number} */
function reduceMask(type, joined) {
  const edges = joined & EDGES;
  const corners = joined & (edges << 1) & ((edges >> 1) | (edges << 7)) & CORNERS;
  return (type === "corners" ? 0 : edges) | (type === "edges" ? 0 : corners);
}

/** @type {(set: AutoTile) => Picture | undefined} Of the masks with most directions, the highest. */
function findFullestPicture(set) {
  const countBits = (/** @type {number} */ mask) => mask.toString(2).replaceAll("0", "").length;
  const masks = Object.keys(set.cells).map(Number).sort((a, b) => countBits(a) - countBits(b));
  return set.cells[masks[masks.length - 1]]?.[0];
}

/** A profile's palette, and how its tiles are packed. */
class Palette {
  /** @param {any} profile */
  constructor(profile) {
    /** @type {Map<Tile, any>} */
    this.entries = new Map();
    for (const tile of profile.tiles ?? []) this.entries.set(unsigned(tile.id), tile);
    /** @type {Record<string, { shift: number, mask: number }>} */
    this.fields = {};
    let taken = 0;
    for (const [name, { shift, bits = 1 }] of Object.entries(profile.tileFields ?? {})) {
      this.fields[name] = { shift, mask: 2 ** bits - 1 };
      taken |= (2 ** bits - 1) << shift;
    }
    this.fields.type ??= { shift: 0, mask: ~taken };
    /** @type {[string, any][]} */
    const tilesets = Object.entries(profile.tilesets ?? {});
    this.sheets = tilesets.filter(([, { firstId }]) => firstId >= 0)
      .map(([tileset, { firstId }]) => ({ tileset, firstId }))
      .sort((a, b) => b.firstId - a.firstId);
  }

  /**
   * A tile's entry, with the cell that a tileset's `firstId` gives it. Without the image, a tileset
   * is taken to reach up to the next one.
   *
   * @param {Tile} type
   */
  describe(type) {
    const entry = this.entries.get(type);
    const sheet = this.sheets.find(({ firstId }) => typeof type === "number" && firstId <= type);
    if (!sheet || ["tileset", "image", "like"].some((name) => entry?.[name])) return entry;
    return { ...entry, tileset: sheet.tileset, cell: Number(type) - sheet.firstId };
  }

  /** @param {Tile} tile @param {string} name */
  readField(tile, name) {
    const field = this.fields[name];
    return field && typeof tile === "number" ? ((tile >>> field.shift) & field.mask) >>> 0 : 0;
  }

  /** @param {Tile} type */
  isEmpty(type) {
    const seemsEmpty = typeof type === "number" ? type === 0 : EMPTY_NAME.test(String(type));
    return seemsEmpty && !this.describe(type);
  }

  /** @param {Tile | null | undefined} tile @returns {Tile | null} null if it is empty */
  getType(tile) {
    const type = typeof tile === "number" ? this.readField(tile, "type") : tile ?? 0;
    return tile === null || tile === undefined || this.isEmpty(type) ? null : type;
  }

  /** @param {Tile} type */
  getTile(type) {
    return typeof type === "number" ? (type << this.fields.type.shift) >>> 0 : type;
  }

  /** @param {Tile[]} list @returns {Test} */
  readTest(list) {
    /** @type {Set<Tile | null>} */
    const types = new Set(list.map(unsigned));
    for (const item of list) {
      const group = [...this.entries].filter(([, { groups }]) => groups?.includes(item));
      group.forEach(([type]) => types.add(type));
      if (group.length === 0 && this.isEmpty(item)) types.add(null);
    }
    const takesAny = list.includes("*");
    return (type) => (takesAny && type !== null) || types.has(type);
  }
}

/** @type {(palette: Palette, name: string, json: any) => AutoTile} */
function readSet(palette, name, json) {
  const isListed = palette.readTest(json.joins ?? []);
  /** @type {Picture[][]} */
  const cells = [];
  for (const [mask, pictures] of Object.entries(json.cells)) {
    cells[Number(mask)] = readVariants(json, pictures);
  }
  /** @type {Test} */
  const joins = (type) =>
    isListed(type) || (type !== null && palette.entries.get(type)?.autoTile === name);
  return { type: json.type, joins, under: json.under, cells };
}

/** @type {(palette: Palette, key: any, symbol: string) => Test} */
function readSymbol(palette, key, symbol) {
  if (symbol === "?") return () => true;
  if ("#.".includes(symbol)) return (type) => (type === null) === (symbol === ".");
  const test = palette.readTest(key[symbol].not ?? key[symbol]);
  return key[symbol].not ? (type) => !test(type) : test;
}

/** @type {(palette: Palette, json: any, index: number) => Rule} */
function readRule(palette, json, index) {
  /** @type {string[]} */
  const rows = json.pattern;
  const cells = rows.flatMap((row, y) => [...row].map((symbol, x) => ({
    dx: x - (row.length >> 1),
    dy: y - (rows.length >> 1),
    test: readSymbol(palette, json.key, symbol),
  })));
  return { json, seed: json.seed ?? index, cells, pictures: readVariants(json, json.cells) };
}

/**
 * Reads a parsed `tilekeep.profile`. The function that it returns gives a cell's pictures from back
 * to front. It asks `tileAt` for cells up to two away; `time` is in milliseconds.
 *
 * @param {any} profile
 * @returns {(tileAt: TileAt, x: number, y: number, options?: Options) => LookPart[]}
 */
export function createLooks(profile) {
  const palette = new Palette(profile);
  const sets = new Map(Object.entries(profile.autoTiles ?? {})
    .map(([name, json]) => [name, readSet(palette, name, json)]));
  const dualGrids = [...sets.values()].filter(({ type }) => type === "dualGrid");
  /** @type {Rule[]} */
  const rules = (profile.tileRules ?? []).map(readRule.bind(null, palette));

  /** @type {(type: Tile | null) => AutoTile | undefined} */
  const getSet = (type) =>
    type === null ? undefined : sets.get(palette.entries.get(type)?.autoTile);

  /** @type {(type: Tile) => Picture | undefined} */
  function findOwnPicture(type) {
    const entry = palette.describe(type) ?? {};
    const set = getSet(type);
    if (entry.tileset) return readPicture(entry, { cell: 0, ...entry });
    const hasLook = ["image", "like", "color"].some((member) => member in entry);
    return set && !hasLook ? findFullestPicture(set) : undefined;
  }

  return (tileAt, x, y, { layer = "terrain", time = 0 } = {}) => {
    /** @type {(dx: number, dy: number) => Tile | null} */
    const typeAt = (dx, dy) => palette.getType(tileAt(x + dx, y + dy));
    const type = typeAt(0, 0);

    /** @type {(picture: Picture | undefined, more?: Partial<LookPart>) => LookPart} */
    function place(picture, more) {
      const moment = (time >>> 0) % (picture?.frames.at(-1)?.end ?? 1);
      const cell = picture?.frames.find(({ end }) => moment < end)?.cell ?? -1;
      const flips = { flipX: false, flipY: false, flipDiagonal: false };
      return { tileset: picture?.tileset ?? null, cell, tile: null, x: 0, y: 0, ...flips, ...more };
    }

    /** @type {(tile: Tile, ownType: Tile) => LookPart} */
    function placeOwn(tile, ownType) {
      const [flipX, flipY, flipDiagonal] = ["flipX", "flipY", "flipDiagonal"]
        .map((name) => palette.readField(tile, name) !== 0);
      return place(findOwnPicture(ownType), { tile, flipX, flipY, flipDiagonal });
    }

    /** @type {(set: AutoTile, right: number, down: number) => Picture | undefined} */
    function findCornerPicture(set, right, down) {
      const types = AROUND_CORNER.map(([dx, dy]) => typeAt(right + dx, down + dy));
      const mask = sum(types.map((each, i) => (set.joins(each) ? 2 << (2 * i) : 0)));
      if (!types.some((each) => getSet(each) === set)) return undefined;
      return choose(set.cells[mask], hash(FOR_VARIANT, x + right, y + down));
    }

    /** @type {(set: AutoTile) => Picture | undefined} */
    function findPicture(set) {
      const joined = sum(STEPS.map(([dx, dy], i) => (set.joins(typeAt(dx, dy)) ? 1 << i : 0)));
      return choose(set.cells[reduceMask(set.type, joined)], hash(FOR_VARIANT, x, y));
    }

    function findGround() {
      const set = getSet(type);
      const isDual = set?.type === "dualGrid";
      const picture = set && !isDual ? findPicture(set) : undefined;
      const hasEveryCorner =
        isDual && CELL_CORNERS.every(([right, down]) => findCornerPicture(set, right, down));
      const under = set?.under;
      const parts = under === undefined ? [] : [placeOwn(palette.getTile(under), unsigned(under))];
      if (picture) parts.push(place(picture));
      else if (type !== null && !hasEveryCorner) parts.push(placeOwn(tileAt(x, y) ?? 0, type));
      for (const [right, down] of CELL_CORNERS) {
        for (const grid of dualGrids.filter((each) => each === set || !each.joins(type))) {
          const corner = findCornerPicture(grid, right, down);
          if (corner) parts.push(place(corner, { x: right - 0.5, y: down - 0.5 }));
        }
      }
      return parts;
    }

    for (const { json, seed, cells, pictures } of rules) {
      const roll = (/** @type {number} */ purpose) => hash(seed * 4 + purpose, x, y);
      if (roll(FOR_CHANCE) >= (json.chance ?? 1) * 2 ** 32) continue;
      if (json.layers && !json.layers.includes(layer)) continue;
      const ways = CELL_CORNERS.filter(([flipX, flipY]) =>
        (json.flipX || !flipX) && (json.flipY || !flipY) &&
        cells.every(({ dx, dy, test }) => test(typeAt(flipX ? -dx : dx, flipY ? -dy : dy))));
      if (ways.length === 0) continue;
      const [flipX, flipY] = ways[roll(FOR_FLIPS) % ways.length].map(Boolean);
      const decoration = place(choose(pictures, roll(FOR_RULE_VARIANT)), { flipX, flipY });
      return json.replace ? [decoration] : [...findGround(), decoration];
    }
    return findGround();
  };
}
