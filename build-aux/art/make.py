#!/usr/bin/python3
"""Draws the built-in art into data/profile, and brings the profile there up to date.

sprites.png and buildings.png are drawn by hand, and they and the profile's other members are kept.
"""
import json
from pathlib import Path

from pixels import CLEAR, paint
from sheet import Sheet
from sprites import make_sprites
from tiles import SOLID, Json, Tile, make_tiles

FOLDER = Path(__file__).resolve().parents[2] / "data/profile"
# A pixel of the art is this many of the room's.
ZOOM = 2


def add_tiles(profile: Json) -> None:
    tiles = make_tiles()
    sheet = Sheet("tiles", 8)
    sheet.pictures = [paint(lambda x, y: CLEAR), *(tiles.pictures[tile] for tile in Tile)]
    profile["tilesets"] |= {"tiles": sheet.save(FOLDER), "looks": tiles.looks.save(FOLDER)}
    profile["tiles"] = [{"id": tile, "tileset": "tiles", "cell": tile}
                        | ({"solid": True} if tile in SOLID else {})
                        | ({"autoTile": tiles.members[tile]} if tile in tiles.members else {})
                        for tile in Tile]
    profile["autoTiles"] = tiles.sets
    profile["tileRules"] = tiles.rules


def add_sprites(profile: Json) -> None:
    for tileset, pictures in make_sprites().items():
        sheet = Sheet(tileset, min(8, len(pictures)))
        for name, picture in pictures.items():
            profile["sprites"][name] = {
                "tileset": tileset, "cell": sheet.add(picture),
                "size": {"w": ZOOM * picture.width, "h": ZOOM * picture.height},
                "anchor": {"x": 0.5, "y": 1}}
        profile["tilesets"][tileset] = sheet.save(FOLDER)


def format_json(value: object, indent: str = "") -> str:
    """Each entry of the profile's members gets one line."""
    inner = indent + "  "
    if len(indent) > 2 or not isinstance(value, (dict, list)):
        return json.dumps(value)
    if isinstance(value, list):
        lines = [inner + format_json(entry, inner) for entry in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    lines = [f'{inner}"{name}": {format_json(entry, inner)}' for name, entry in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def main() -> None:
    path = FOLDER / "tilekeep.profile"
    profile = json.loads(path.read_text())
    add_tiles(profile)
    add_sprites(profile)
    path.write_text(format_json(profile) + "\n")


if __name__ == "__main__":
    main()
