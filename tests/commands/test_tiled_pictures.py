"""`render` of maps, pixel for pixel against Tiled's own picture."""
import gzip
import json
import random
import shutil
import unittest
import xml.etree.ElementTree as ET

from PIL import Image, ImageChops

from test_tiled import EXAMPLES, TiledCase

COLUMNS, ROWS = 30, 24
ORDERS = "right-down", "right-up", "left-down", "left-up"
# Tiled widens its picture for a layer with an offset, so offsets only go right and down.
MOST_OFFSET = 5


class Pictures(TiledCase):
    def make_tileset(self, rand, first, size, offset):
        sheet = Image.new("RGB", (4 * size[0], size[1]))
        sheet.putdata([(255, 0, 255) if rand.random() < 0.3 else tuple(rand.randbytes(3))
                       for _ in range(sheet.width * sheet.height)])
        sheet.save(self.home / f"{first}.png")
        return {"firstgid": first, "name": f"set{first}", "image": f"{first}.png", "columns": 4,
                "tilecount": 4, "imagewidth": sheet.width, "imageheight": sheet.height,
                "tilewidth": size[0], "tileheight": size[1], "transparentcolor": "#ff00ff",
                "objectalignment": rand.choice(["topleft", "center", "bottomright"]),
                "tileoffset": dict(zip("xy", offset, strict=True))}

    def make_layer(self, rand, kind, **members):
        return {"type": kind, "name": f"{kind}{rand.random()}", "x": 0, "y": 0, "visible": True,
                "opacity": rand.choice([1, 1, 0.6]), "offsetx": rand.randrange(MOST_OFFSET),
                "offsety": rand.randrange(MOST_OFFSET),
                "tintcolor": rand.choice(["#ffffff", "#80c0ff"]), **members}

    def make_cells(self, rand):
        return {"width": COLUMNS, "height": ROWS, "data": [
            rand.choice([0, rand.randint(1, 8) | rand.getrandbits(3) << 29])
            for _ in range(COLUMNS * ROWS)]}

    def make_map(self, rand, order, cell):
        things = [{"id": i, "gid": rand.randint(5, 8) | rand.getrandbits(2) << 30,
                   "x": rand.randrange(200), "y": rand.randrange(200), "width": 18, "height": 22,
                   "rotation": rand.choice([0, 90, 180]), "visible": True} for i in range(1, 40)]
        ground = {"type": "imagelayer", "name": "ground", "image": "ground.png", "opacity": 1,
                  "visible": True}
        Image.linear_gradient("L").resize((COLUMNS * cell[0], ROWS * cell[1])).convert("RGB").save(
            self.home / "ground.png")
        inner = [self.make_layer(rand, "objectgroup", objects=things,
                                 draworder=rand.choice(["topdown", "index"])),
                 self.make_layer(rand, "tilelayer", **self.make_cells(rand))]
        return {"type": "map", "orientation": "orthogonal", "renderorder": order, "width": COLUMNS,
                "height": ROWS, "tilewidth": cell[0], "tileheight": cell[1], "infinite": False,
                "tilesets": [self.make_tileset(rand, 1, cell, (0, 0)),
                             self.make_tileset(rand, 5, (18, 22), (-3, 2))],
                "layers": [ground, self.make_layer(rand, "tilelayer", **self.make_cells(rand)),
                           self.make_layer(rand, "group", layers=inner)]}

    def measure(self, path, columns, rows, size):
        """The share of Tiled's opaque pixels that we have. Translucent layers are rounded in
        another order, so a channel may be a little off."""
        self.import_map(path)
        self.run_command("render", "room.json", "-o", self.home / "ours.png",
                         f"--rect=0,0,{columns},{rows}", "--size", max(size))
        self.tiled("tmxrasterizer", path, self.home / "theirs.png")
        with Image.open(self.home / "ours.png") as ours, \
                Image.open(self.home / "theirs.png") as whole:
            self.assertEqual(ours.size, size)
            theirs = whole.convert("RGBA").crop((0, 0, *size))
            red, green, blue = ImageChops.difference(ours.convert("RGB"),
                                                     theirs.convert("RGB")).split()
        most = ImageChops.lighter(red, ImageChops.lighter(green, blue))
        counts = most.histogram(theirs.getchannel("A").point([0] * 255 + [255]))
        return sum(counts[:5]) / sum(counts)

    def test_random_maps(self):
        for seed, order in enumerate(ORDERS):
            cell = [(10, 10), (12, 8), (8, 14), (16, 16)][seed]
            path = self.home / "map.tmj"
            path.write_text(json.dumps(self.make_map(random.Random(seed), order, cell)))
            self.assertEqual(self.measure(path, COLUMNS, ROWS, (COLUMNS * cell[0], ROWS * cell[1])),
                             1, order)

    @unittest.skipUnless(EXAMPLES.exists(), "Tiled's examples are not installed")
    def test_tileds_examples(self):
        examples = shutil.copytree(EXAMPLES, self.home / "examples")
        for packed in examples.rglob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        shares = {}
        for path in examples.rglob("*.tmx"):
            root = ET.parse(path).getroot()
            if root.get("orientation") == "orthogonal" and not path.name.startswith("rule_"):
                columns, rows, width, height = (int(root.attrib[name]) for name in (
                    "width", "height", "tilewidth", "tileheight"))
                shares[path] = self.measure(path, columns, rows, (columns * width, rows * height))
        self.assertGreaterEqual(len(shares), 8)
        self.assertGreaterEqual(min(shares.values()), 0.98, shares)


if __name__ == "__main__":
    unittest.main()
