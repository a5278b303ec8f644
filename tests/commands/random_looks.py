"""Random profiles with sets, rules and animations, and rooms to draw by them."""
from PIL import Image

SIDE = 8
N_CELLS = 256
TYPES = ("blob", "edges", "corners", "dualGrid")


def write_sheet(path):
    """Every texel has a colour of its own, and some are transparent."""
    sheet = Image.new("RGBA", (16 * SIDE, 16 * SIDE))
    sheet.putdata([(2 * x, 2 * y, 99, 0 if y >= SIDE and (x + 2 * y) % 3 == 0 else 255)
                   for y in range(sheet.height) for x in range(sheet.width)])
    sheet.save(path)


def list_masks(kind):
    def has_bare_corner(mask):
        return any(mask >> bit & 1 and not mask >> bit - 1 & mask >> (bit + 1) % 8 & 1
                   for bit in (1, 3, 5, 7))
    if kind == "blob":
        return [mask for mask in range(256) if not has_bare_corner(mask)]
    return [mask for mask in range(kind == "dualGrid", 256)
            if not mask & (170 if kind == "edges" else 85)]


def maybe(dice, **members):
    return {name: value for name, value in members.items() if dice.random() < 0.4}


def make_frames(dice):
    return [dice.choice((cell, {"cell": cell, "duration": dice.randint(10, 300)}))
            for cell in dice.sample(range(N_CELLS), dice.randint(1, 3))]


def make_pictures(dice):
    def make_picture():
        cell = dice.randrange(N_CELLS - 20)
        return dice.choice((cell, {"cell": cell, **maybe(dice, weight=dice.randint(1, 9),
                                                         frames=make_frames(dice))}))
    return dice.choice((make_picture(), [make_picture() for _ in range(3)]))


def make_profile(dice, ids):
    def make_list():
        return dice.sample([*ids, "odd", "even", "*"], dice.randint(0, 2))

    def make_source():
        return {"tileset": "s", **maybe(dice, frameOffsets=[0, 20, 7], frameDuration=130)}

    def make_set(kind):
        cells = {mask: make_pictures(dice) for mask in list_masks(kind) if dice.random() < 0.9}
        return {"type": kind, "cells": cells, **make_source(),
                **maybe(dice, joins=make_list(), under=dice.choice(ids))}

    def make_rule():
        width, height = dice.choice((1, 3, 5)), dice.choice((1, 3, 5))
        symbols = ["#", dice.choice("ab."), *"?" * 23][:width * height]
        dice.shuffle(symbols)
        return {"pattern": ["".join(symbols[y * width:][:width]) for y in range(height)],
                "key": {"a": make_list(), "b": {"not": make_list()}},
                "cells": make_pictures(dice), "chance": dice.random(), **make_source(),
                **maybe(dice, flipX=True, flipY=True, replace=True, layers=["top"],
                        seed=dice.randrange(10**9))}

    def make_tile(number, tile):
        own = {"tileset": "s", "cell": number + 1, **maybe(dice, frames=make_frames(dice))}
        look = {"autoTile": f"set {dice.randrange(4)}"}
        return {"id": tile, "groups": ["odd" if number % 2 else "even"],
                **dice.choice((own, look, {**own, **look}, {**look, "color": "#102030"}))}

    return {"tileSize": SIDE, "view": "top", "tilesets": {"s": {"image": "sheet.png"}},
            "tiles": [make_tile(number, tile) for number, tile in enumerate(ids)],
            "autoTiles": {f"set {i}": make_set(dice.choice(TYPES)) for i in range(4)},
            "tileRules": [make_rule() for _ in range(3)]}


def make_rows(dice, tiles, side):
    """Rectangles of the tiles, over one another."""
    rows = [[tiles[0]] * side for _ in range(side)]
    for size in range(40, 0, -1):
        left, top, tile = dice.randrange(side), dice.randrange(side), dice.choice(tiles)
        for row in rows[top:top + size // 8 + 1]:
            for x in range(left, min(side, left + size // 8 + 1)):
                row[x] = tile
    return rows


def list_edits(rows, left, top):
    return [[left + x, top + y, tile] for y, row in enumerate(rows) for x, tile in enumerate(row)]
