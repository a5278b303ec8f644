"""Importing and exporting a map of 4096 × 4096 cells and four layers, against Tiled's own
conversion of it; and exporting a world with auto-tiled looks, against one with plain tiles."""

import base64
import json
import os
import random
import shutil
import subprocess
import zlib

from PIL import Image

from measure import FOLDER, TILEKEEP, at_least, at_most, compare, finish

SIDE = 4096
os.environ["QT_QPA_PLATFORM"] = "offscreen"
maps, rooms = FOLDER / "maps", FOLDER / "imported"


def make_cells(is_noisy, layer):
    """The lowest layer is full, and the others have a quarter, an eighth and a twelfth."""
    share = max(4 * layer, 1)
    if is_noisy:
        return random.Random(layer).randbytes(SIDE * SIDE).translate(
            bytes(max(gid, 1) if gid % share == 0 else 0 for gid in range(256)))
    return b"".join(bytes(1 + (x // 8 + y // 8) % 48 if (x // 16 + y // 16) % share == 0 else 0
                          for x in range(SIDE)) * 8 for y in range(0, SIDE, 8))


def spell(cells, encoding):
    if encoding == "csv":
        numbers = [str(gid) for gid in range(256)]
        return '<data encoding="csv">' + ",".join(map(numbers.__getitem__, cells))
    gids = bytearray(4 * len(cells))
    gids[::4] = cells
    return ('<data encoding="base64" compression="zlib">'
            + base64.b64encode(zlib.compress(gids, 1)).decode())


def make_map(is_noisy, encoding):
    size = f'width="{SIDE}" height="{SIDE}"'
    with open(maps / "map.tmx", "w") as file:
        file.write(f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16"><tileset '
                   'firstgid="1" name="s" tilewidth="16" tileheight="16"><image source="s.png"/>'
                   '</tileset>')
        for layer in range(4):
            file.write(f'<layer name="{layer}" {size}>'
                       f'{spell(make_cells(is_noisy, layer), encoding)}</data></layer>')
        file.write("</map>")
    return maps / "map.tmx"


def clear_rooms():
    shutil.rmtree(rooms, ignore_errors=True)


def compare_with_tiled(is_noisy, encoding):
    path = make_map(is_noisy, encoding)
    what = f"{'noisy' if is_noisy else 'regular'} {encoding}"
    (tiled,) = compare(["tiled", "--export-map", "tmx", path, maps / "theirs.tmx"], rounds=1)
    for name in "room.json", "room.sqlite":
        (imported,) = compare([TILEKEEP, "convert", path, rooms / name], rounds=3,
                              before_each=clear_rooms)
        (exported,) = compare([TILEKEEP, "convert", rooms / name, maps / "ours.tmx", "--force"],
                              rounds=3)
        at_least(f"Tiled's conversion of a {what} map, against an import as {name} and its export",
                 tiled.seconds, imported.seconds + exported.seconds, 10)


def compare_looks():
    for folder in rooms, rooms / "plain":
        folder.mkdir()
        subprocess.run([TILEKEEP, "new", folder / "caves.json", "--gen=caves", "--seed=7",
                        "--size=8400x2400"], check=True, capture_output=True)
    (rooms / "plain/tilekeep.profile").write_text(json.dumps(
        {"tiles": [{"id": tile, "color": "#808080"} for tile in range(1, 52)]}))
    looks, plain = compare(*([TILEKEEP, "convert", folder / "caves.json", maps / "ours.tmx",
                              "--force"] for folder in (rooms, rooms / "plain")), rounds=3)
    at_most("exporting 8400 × 2400 caves with looks, against plain tiles", looks.seconds,
            plain.seconds, 4)


maps.mkdir(exist_ok=True)
Image.new("RGB", (256, 256), "green").save(maps / "s.png")
for noisy in False, True:
    for spelling in "csv", "zlib":
        compare_with_tiled(noisy, spelling)
clear_rooms()
compare_looks()
shutil.rmtree(maps)
clear_rooms()
finish()
