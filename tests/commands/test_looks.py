"""Auto-tiled looks in pictures and in Tiled's maps."""
import json
import random
import unittest

from PIL import Image

from random_looks import SIDE, list_edits, make_profile, make_rows, write_sheet
from test_tiled import TiledCase

RECT = "--rect=58,-8,16,16"


class Looks(TiledCase):
    def make_room(self, seed):
        """The rectangle that is drawn cuts through the tiles, and through four chunks."""
        dice = random.Random(seed)
        write_sheet(self.folder / "sheet.png")
        self.write("tilekeep.profile", make_profile(dice, [1, 2, 3, 4]))
        ground, top = (list_edits(make_rows(dice, tiles, 20), 56, -10)
                       for tiles in ([1, 2, 3, 4, 0], [0, 0, 1, 2]))
        return self.write("a.json", {"seed": 1, "gen": "empty", "terrain": ground,
                                     "layers": [{"id": "top", "terrain": top}]})

    def test_tiled_draws_an_export_as_render_does(self):
        for seed, name in enumerate(("map.tmx", "map.tmj", "map.tmx")):
            room = self.make_room(seed)
            self.run_command("convert", room, self.home / name, RECT, "--force")
            for layer in "terrain", "top":
                self.run_command("render", room, "-o", self.home / "ours.png", RECT,
                                 "--size", 16 * SIDE, "--layer", layer)
                with Image.open(self.home / "ours.png") as picture:
                    ours = list(picture.convert("RGB").getdata())
                theirs = list(self.draw(self.home / name, layer).getdata())
                # Where Tiled has nothing, ours has a background, which is of no sheet's colour.
                self.assertEqual([pixel if pixel[2] in (99, 0x30) else None for pixel in ours],
                                 [pixel[:3] if pixel[3] else None for pixel in theirs])
                self.assertGreater(len(set(ours)), 50)

    def test_a_map_comes_back_as_plain_tiles(self):
        room, path = self.make_room(5), self.home / "map.tmj"
        before = room.read_text()
        self.run_command("convert", room, path, RECT)
        self.run_command("convert", self.resave(path, "saved.tmx"), "--onto", room)
        self.assertEqual(room.read_text(), before)

        # Each cell takes the picture of its right neighbour, and so that one's plain tile.
        plain = self.out("tiles", room, "--rect=59,-8,15,16")
        exported = json.loads(path.read_text())
        data = exported["layers"][0]["data"]
        self.assertGreater(len(set(data)), 20)
        data[:] = [data[i + 1] if i % 16 < 15 else gid for i, gid in enumerate(data)]
        path.write_text(json.dumps(exported))
        self.run_command("convert", path, "--onto", room)
        self.assertEqual(self.out("tiles", room, "--rect=58,-8,15,16"), plain)

    def test_more_looks_than_one_sheet_has_room_for(self):
        write_sheet(self.folder / "sheet.png")
        self.write("tilekeep.profile", {
            "tileSize": SIDE, "tilesets": {"s": {"image": "sheet.png", "tileWidth": SIDE}},
            "tiles": [{"id": 1, "autoTile": "a"}],
            "autoTiles": {"a": {"type": "dualGrid", "tileset": "s",
                                "cells": {"170": [*range(200)]}}}})
        room = self.write("a.json", {"seed": 1, "gen": "empty", "terrain": []})
        self.run_command("paint", room, "--rect=0,0,256,256", "--tile=1")
        self.run_command("convert", room, self.home / "map.tmj", "--rect=0,0,256,256")
        exported = json.loads((self.home / "map.tmj").read_text())
        looks = {tileset["firstgid"] + tile["id"]: [each["value"] for each in tile["properties"]]
                 for tileset in exported["tilesets"] for tile in tileset.get("tiles", [])
                 if "properties" in tile}
        gids = exported["layers"][0]["data"]
        self.assertGreater(len(set(gids)), 60000)
        self.assertTrue(all(looks[gid] == ["1", "auto-tiled"] for gid in gids))
        self.run_command("render", room, "-o", self.home / "ours.png", "--rect=0,0,256,256",
                         "--size", 256 * SIDE)
        with Image.open(self.home / "ours.png") as picture:
            ours, theirs = picture.convert("RGBA"), self.draw(self.home / "map.tmj", "terrain")
        self.assertTrue(theirs.getbbox() == ours.getbbox())
        self.assertTrue(Image.alpha_composite(ours, theirs).tobytes() == ours.tobytes())


if __name__ == "__main__":
    unittest.main()
