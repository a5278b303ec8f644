"""Pictures of layers, and a generator command that fills more than one."""
import sys
import unittest

from PIL import Image

from harness import Case

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
TILES = [{"id": 1, "color": "#ff0000"}, {"id": 2, "color": "#00ff00"},
         {"id": 3, "color": "#0000ff"}]
# The main layer has column 0, and the walls are everywhere.
GENERATOR = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    row = [2 if asked.get("layer") == "walls" else int(asked["x"] + i * asked["stride"] == 0)
           for i in range(asked["columns"])]
    print(json.dumps(row * asked["rows"]), flush=True)
"""


class Render(Case):
    def setUp(self):
        super().setUp()
        self.write("generator.py", GENERATOR)
        self.write("tilekeep.profile", {"tiles": TILES, "generators": {
            "own": {"command": [sys.executable, "generator.py"], "layers": ["walls"]}}})
        self.run_command("profile", "trust", ".")
        self.write("a.json", {"seed": 1, "gen": "own",
                              "layers": [{"id": "roofs", "terrain": [[2, 0, 3]]}]})

    def render(self, *options):
        self.run_command("render", "a.json", "-o", "a.png", "--rect=0,0,3,1", "--size=3", *options)
        with Image.open(self.folder / "a.png") as picture:
            return list(picture.convert("RGB").getdata())

    def test_all_layers_or_one(self):
        self.assertEqual(self.render(), [RED, GREEN, BLUE])
        self.assertEqual(self.render("--layer=walls"), [GREEN] * 3)
        self.assertIn("walls, terrain, roofs",
                      self.err("render", "a.json", "-o", "a.png", "--layer=sky", status=2))

    def test_a_build_takes_a_games_generated_layers(self):
        self.run_command("build", "save", "a.json", "--rect=0,0,1,1", "-o", "b.build.json")
        self.write("b.json", {"seed": 1})
        self.run_command("build", "place", "b.json", "b.build.json", "--at=5,6")
        self.assertEqual(self.get("b.json", "/layers"),
                         [{"id": "walls", "terrain": [[5, 5, 2]]}, {"id": "terrain"}])

    def test_a_shape_is_drawn_far_from_its_position_in_either_store(self):
        shape = {"shape": "rectangle", "size": {"w": 6400, "h": 64}, "rotation": 90,
                 "color": "#ff0000"}
        room = self.write("a.json", {"v": 1, "seed": 1, "gen": "empty", "terrain": [],
                                     "entities": [{"pos": {"x": 96, "y": 0}, "tilekeep": shape}]})
        self.run_command("convert", room, self.folder / "b.sqlite")
        for name in "a.json", "b.sqlite":
            self.run_command("render", name, "-o", "out.png", "--rect=0,150,4,4", "--size=128")
            with Image.open(self.folder / "out.png") as picture:
                self.assertEqual(picture.convert("RGB").getpixel((32, 64)), (255, 0, 0))


class Exports(Case):
    def test_an_export_covers_an_entity_far_beyond_the_room(self):
        room = self.write("r.json", {"v": 1, "seed": 1, "gen": "empty", "size": {"w": 16, "h": 16},
                                     "terrain": [[1, 1, 3]],
                                     "entities": [{"pos": {"x": 5104, "y": 64}}]})
        self.run_command("convert", room, "map.tmx")
        self.assertIn('width="160" height="16"', (self.folder / "map.tmx").read_text())
        self.run_command("render", room, "-o", "r.png", "--size", 1280)
        self.assertEqual((self.folder / "r.png").read_bytes()[16:24],
                         (1280).to_bytes(4, "big") + (128).to_bytes(4, "big"))


if __name__ == "__main__":
    unittest.main()
