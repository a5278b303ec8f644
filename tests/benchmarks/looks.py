"""Auto-tiling, against the same world with plain tiles. With a program, also in the editor."""

import json
import os
import random
import statistics
import subprocess
import sys

from PIL import Image

from measure import FOLDER, TILEKEEP, at_most, compare, finish

if len(sys.argv) > 1 and "BENCHMARK_HAS_DISPLAY" not in os.environ:
    os.environ.update(BENCHMARK_HAS_DISPLAY="1", GDK_BACKEND="x11")
    sys.exit(subprocess.call(["xvfb-run", "--auto-servernum",
                              "--server-args=-screen 0 1600x1000x24", sys.executable, *sys.argv]))
os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = str(FOLDER / "looks-home")

IDS = range(1, 38)
EDGES = [mask for mask in range(256) if not mask & 170]
CORNERS = [2 * mask for mask in EDGES]
MASKS = {"edges": EDGES, "corners": CORNERS, "dualGrid": CORNERS[1:],
         "blob": [edges | corners for edges in EDGES for corners in CORNERS
                  if not corners & ~(edges << 1 & (edges >> 1 | edges << 7))]}


def make_sheet():
    """Each cell is a colour with a few specks. Those of the lower half have gaps."""
    dice = random.Random(1)
    sheet = Image.new("RGBA", (256, 256))
    sheet.putdata([(0, 0, 0, 0) if y >= 128 and x % 16 < 5 else
                   (x // 16 * 16, y // 16 * 16, 90 if dice.random() < 0.9 else 140, 255)
                   for y in range(256) for x in range(256)])
    return sheet


def add_looks(profile):
    """Every tile has a set, of each type in turn, with two variants. Rules decorate them."""
    for tile in profile["tiles"]:
        tile["autoTile"] = str(tile["id"])
    kinds = [*MASKS]
    profile["autoTiles"] = {
        str(tile): {"type": kinds[tile % 4], "tileset": "s",
                    "cells": {mask: [tile + i, {"cell": tile + 40, "weight": 3}]
                              for i, mask in enumerate(MASKS[kinds[tile % 4]])}} for tile in IDS}
    profile["tileRules"] = [
        {"pattern": pattern, "key": {"g": [25, 26, 27]}, "chance": 0.1, "flipX": True,
         "tileset": "s", "cells": [200, 201]} for pattern in (["g"], [".", "#", "?"], ["g#???"])]


def scatter(seed):
    """Patches over a quarter of the cells around the overworld's home."""
    dice = random.Random(seed)
    patches = [(dice.randrange(300), dice.randrange(60, 360), dice.choice(IDS))
               for _ in range(1000)]
    cells = {(x + i % 5, y + i // 5): tile for x, y, tile in patches for i in range(25)}
    return [[*cell, tile] for cell, tile in cells.items()]


def make_room(name, has_looks, n_layers):
    folder = FOLDER / f"looks-{name}"
    folder.mkdir(exist_ok=True)
    make_sheet().save(folder / "sheet.png")
    profile = {"tilesets": {"s": {"image": "sheet.png", "tileWidth": 16}},
               "tiles": [{"id": tile, "tileset": "s", "cell": tile} for tile in IDS]}
    if has_looks:
        add_looks(profile)
    (folder / "tilekeep.profile").write_text(json.dumps(profile))
    (folder / "room.json").write_text(json.dumps({
        "seed": 7, "gen": "overworld", "terrain": scatter(0),
        "layers": [{"id": f"layer-{i}", "terrain": scatter(i)} for i in range(1, n_layers)]}))
    return folder / "room.json"


def get_panning(cost):
    return 1000 * statistics.median(
        float(dict(line.split("\t") for line in output.splitlines())["panning"])
        for output in cost.outputs)


plain, layered, auto = (make_room("plain", False, 1), make_room("layered", False, 4),
                        make_room("auto", True, 4))
for what, rect in ("the whole world", "0,0,20480,20480"), ("4 pixels a tile", "0,0,512,512"):
    with_looks, without = compare(*([TILEKEEP, "render", room, "-o", FOLDER / "picture.png",
                                     f"--rect={rect}", "--size", 2048] for room in (auto, layered)))
    at_most(f"rendering {what}, against plain tiles", with_looks.seconds, without.seconds, 1.5)
if len(sys.argv) > 1:
    with_looks, without = compare([sys.argv[1], auto], [sys.argv[1], plain], rounds=3)
    at_most("panning four auto-tiled layers, against a plain one", get_panning(with_looks),
            get_panning(without), 1.5, "ms")
finish()
