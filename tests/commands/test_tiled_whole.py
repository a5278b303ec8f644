"""A map comes in whole and goes out whole: Tiled draws and reads its export as it does the map."""
import base64
import gzip
import json
import re
import shutil
import struct
import unittest
import xml.etree.ElementTree as ET
import zlib

from PIL import Image

from harness import TESTS
from test_tiled import EXAMPLES, TiledCase

# How a file is written, and not what it holds.
SPELLING = {"version", "tiledversion", "compressionlevel", "encoding", "compression"}


def normalise(value):
    """Tiled's JSON without our own properties, and with cells as lists."""
    if isinstance(value, list):
        return [normalise(item) for item in value
                if not (isinstance(item, dict) and str(item.get("name")).startswith("tilekeep:"))]
    if not isinstance(value, dict):
        return value
    for piece in value.get("chunks", [value]):
        if value.get("encoding") == "base64":
            raw = base64.b64decode(piece["data"])
            raw = zlib.decompress(raw, 47) if value.get("compression") else raw
            piece["data"] = list(struct.unpack(f"<{len(raw) // 4}I", raw))
    members = {name: normalise(item) for name, item in value.items() if name not in SPELLING}
    return {name: item for name, item in members.items() if item != []}


def find_difference(a, b, where=""):
    if isinstance(a, dict) and isinstance(b, dict):
        pairs = [(name, a.get(name), b.get(name)) for name in sorted({*a, *b})]
    elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        pairs = zip(range(len(a)), a, b)
    else:
        return None if a == b else f"{where}: {str(a)[:200]} became {str(b)[:200]}"
    found = (find_difference(x, y, f"{where}/{key}") for key, x, y in pairs)
    return next(filter(None, found), None)


class WholeCase(TiledCase):
    def judge(self, path):
        """What Tiled reads in a map, and what it draws."""
        self.tiled("tiled", "--embed-tilesets", "--export-map", "json", path,
                   self.home / "read.json")
        self.tiled("tmxrasterizer", path, self.home / "drawn.png")
        with Image.open(self.home / "drawn.png") as picture:
            return (normalise(json.loads((self.home / "read.json").read_text())),
                    (picture.size, picture.tobytes()))

    def export(self, name):
        (self.home / "out").mkdir(exist_ok=True)
        self.run_command("convert", "room.json", self.home / "out" / name, "--force")
        return self.home / "out" / name

    def assert_goes_out_whole(self, path, names=("again.tmx", "again.tmj")):
        content, picture = self.judge(path)
        self.import_map(path)
        for name in names:
            our_content, our_picture = self.judge(self.export(name))
            self.assertIsNone(find_difference(content, our_content), f"{path}, {name}")
            self.assertTrue(picture == our_picture, f"{path}, {name}")

    def assert_comes_back_unchanged(self, path):
        before = [(self.folder / name).read_text() for name in ("room.json", "tilekeep.profile")]
        self.run_command("convert", path, "--onto", "room.json")
        for name, text in zip(("room.json", "tilekeep.profile"), before):
            now = (self.folder / name).read_text()
            self.assertIsNone(find_difference(json.loads(text), json.loads(now)))
            self.assertTrue(text == now, name)


class Examples(WholeCase):
    @unittest.skipUnless(EXAMPLES.exists(), "Tiled's examples are not installed")
    def test_each_orthogonal_map(self):
        examples = shutil.copytree(EXAMPLES, self.home / "examples")
        for packed in examples.rglob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        n_maps = 0
        for path in [*sorted(examples.rglob("*.tmx")), *examples.rglob("title.json")]:
            orientation = (ET.parse(path).getroot().get("orientation") if path.suffix == ".tmx"
                           else "orthogonal")
            with self.subTest(path.name):
                if orientation != "orthogonal":
                    self.assertIn(orientation,
                                  self.err("convert", path, self.home / "new/a.json", status=3))
                elif path.name.startswith("rule_"):
                    self.assert_goes_out_whole(path, ["again.tmx"])
                else:
                    self.assert_goes_out_whole(path)
                    self.assert_comes_back_unchanged(
                        self.resave(self.home / "out/again.tmj", "out/saved.tmx"))
                    n_maps += 1
        self.assertGreaterEqual(n_maps, 8)


class Everything(WholeCase):
    """A map with all that Tiled 1.12 knows, and more."""

    def setUp(self):
        super().setUp()
        self.maps = shutil.copytree(TESTS / "maps", self.home / "maps")
        sheet = Image.new("RGB", (32, 24))
        sheet.putdata([(x * 8, y * 10, 90) for y in range(24) for x in range(32)])
        sheet.save(self.maps / "sheet.png")
        self.path = self.maps / "everything.tmx"

    def read_tree(self, path):
        """The elements of a file, with their attributes and texts."""
        return {(element.tag, name, value)
                for element in ET.parse(path).iter() if element.tag != "data"
                for name, value in [*element.items(), ("", (element.text or "").strip())]}

    def test_tiled_reads_and_draws_the_same(self):
        # Before 1.12, Tiled misreads a list, and differently in each format.
        self.path.write_text(re.sub('(?s)<property name="loot".*?</property>', "",
                                    self.path.read_text()))
        self.assert_goes_out_whole(self.path, ["again.tmx"])
        self.assert_goes_out_whole(self.resave(self.path, "maps/everything.tmj"), ["again.tmj"])
        self.run_command("check", "room.json")

    def test_every_attribute_and_element_goes_out_again(self):
        self.import_map(self.path)
        self.run_command("convert", "room.json", self.maps / "direct.tmx")
        self.run_command("convert", "room.json", self.maps / "between.tmj")
        for name in "direct.tmx", "between.tmj":
            self.assert_comes_back_unchanged(self.maps / name)
        self.import_map(self.maps / "between.tmj")
        self.run_command("convert", "room.json", self.maps / "through.tmx")
        original = self.read_tree(self.path)
        self.assertEqual(original - self.read_tree(self.maps / "direct.tmx"), set())
        # JSON has no types for the members of a class.
        self.assertEqual(original - self.read_tree(self.maps / "through.tmx"),
                         {("property", "propertytype", "Metal")})

    def test_what_tilekeep_understands(self):
        self.import_map(self.path)
        profile = json.loads((self.folder / "tilekeep.profile").read_text())
        self.assertEqual((profile["tileSize"], profile["tileHeight"]), (8, 6))
        self.assertEqual(profile["tilesets"]["props"]["images"]["3"],
                         {"image": "../maps/sheet.png", "rect": {"x": 8, "y": 6, "w": 16, "h": 12}})
        self.assertEqual(profile["terrainSets"]["Land"]["tiles"][1],
                         {"id": 2, "terrains": [0, 1, 0, 2, 0, 2, 0, 1], "weight": 0.5})
        self.assertEqual(profile["blueprints"]["Chest"]["fields"]["key"],
                         {"type": "reference", "at": "/properties/key"})
        chest, coin = self.get("room.json", "/entities")[:2]
        self.assertEqual(chest["properties"], {
            "key": 2, "glow": "#ff000080", "script": "scripts/open.lua", "weight": 2,
            "loot": ["gem", 3, [True]], "lock": {"metal": "iron", "pins": 5}})
        self.assertEqual((coin["type"], coin["properties"]), ("Coin", {"worth": 5, "rare": True}))
        self.assertEqual(self.get("room.json", "/tilekeep"), {
            "renderOrder": "left-up", "background": "#20304080",
            "parallaxOrigin": {"x": 4, "y": 0}})

    def test_edits_go_out_with_the_rest(self):
        self.import_map(self.path)
        for pointer, value in (("/entities/0/properties/weight", 3), ("/entities/1/pos/x", 20),
                               ("/entities/1/properties/worth", 6), ("/layers/0/opacity", 0.25),
                               ("/entities/0/id", '"chest"'), ("/entities/1/id", '"coin"'),
                               ("/entities/0/properties/key", '"coin"')):
            self.run_command("set", "room.json", pointer, value)
        root = ET.parse(self.export("a.tmx")).getroot()
        chest, coin = root.findall("group/objectgroup/object")[:2]
        self.assertEqual(root.find("imagelayer").get("opacity"), "0.25")
        self.assertEqual((chest.get("mood"), coin.get("x"), coin.get("type")), ("sly", "20", None))
        properties = {each.get("name"): (each.get("type"), each.get("value"))
                      for each in chest.findall("properties/property")}
        self.assertEqual((properties["weight"], properties["key"], properties["script"]),
                         (("float", "3"), ("object", coin.get("id")),
                          ("file", "../maps/scripts/open.lua")))
        self.assertEqual([each.get("name") for each in coin.iter("property")], ["worth"])

    def test_every_layer_comes_back(self):
        self.import_map(self.path)
        expected = self.get("room.json", "")
        path = self.export("a.tmj")
        edited = json.loads(path.read_text())
        sky, ground, town = edited["layers"]
        things = town["layers"][1]["objects"]
        sky["offsetx"], town["tintcolor"], ground["data"][0] = 9, "#00ff00", 0
        things[0]["properties"][1]["value"] = "#ff112233"
        things[2]["polygon"][1]["x"] = 11
        things.insert(0, things.pop())
        edited["properties"][0]["value"] = "storm"
        edited["layers"].append({"type": "objectgroup", "name": "notes", "id": 50, "objects": [
            {"id": 60, "x": 1, "y": 2, "width": 3, "height": 4, "ellipse": True}, {"id": 61}]})
        path.write_text(json.dumps(edited))
        for _ in range(2):
            self.run_command("convert", path, "--onto", "room.json")
        room = self.get("room.json", "")
        layers = {layer["id"]: layer for layer in room["layers"]}
        self.assertEqual((layers["sky"]["offset"]["x"], layers["town"]["tint"]), (9, "#00ff00"))
        self.assertEqual(room["terrain"], [[0, 0, 0], *expected["terrain"][1:]])
        self.assertEqual(room["tiled"]["properties"]["music"], "storm")
        self.assertEqual(room["entities"][0]["properties"]["glow"], "#112233ff")
        self.assertEqual(len(room["entities"]), len(expected["entities"]) + 2)
        again = json.loads(self.export("b.tmj").read_text())
        self.assertEqual([normalise(each) for each in again["layers"][2]["layers"][1]["objects"]],
                         normalise(things))
        self.assertEqual(again["layers"][3]["objects"][0]["id"], 60)

    def test_an_infinite_map_stays_one(self):
        chunk = '<chunk x="{}" y="{}" width="16" height="16">3' + ",0" * 254 + ",7</chunk>"
        self.path.write_text(
            '<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="6" '
            'infinite="1" nextlayerid="2"><tileset firstgid="1" source="land.tsx"/><layer id="1" '
            f'name="a" width="3" height="2"><data encoding="csv">{chunk.format(-16, -32)}'
            f'{chunk.format(64, 0)}</data></layer></map>')
        self.assert_goes_out_whole(self.path)
        edited = json.loads((self.home / "out/again.tmj").read_text())
        edited["layers"][0]["chunks"][0]["x"] = 900000
        (self.home / "out/again.tmj").write_text(json.dumps(edited))
        self.run_command("convert", self.home / "out/again.tmj", "--onto", "room.json")
        self.assertEqual([cell for cell in self.get("room.json", "/terrain") if cell[2]],
                         [[900000, -32, 3], [900015, -17, 7], [64, 0, 3], [79, 15, 7]])
        self.assert_comes_back_unchanged(self.export("far.tmx"))

    def test_the_older_json(self):
        self.import_map(self.maps / "old.json")
        (content, picture), (ours, our_picture) = map(self.judge, (self.maps / "old.json",
                                                                   self.export("a.tmx")))
        tiles = content["tilesets"][0]["tiles"]
        tiles[:] = sorted((tile for tile in tiles if len(tile) > 1), key=lambda tile: tile["id"])
        self.assertIsNone(find_difference(content, ours))
        self.assertTrue(picture == our_picture)
        self.assertEqual(self.get("room.json", "/entities/0/properties"), {"to": "cave", "n": 2})

    def test_an_embedded_image_becomes_a_file(self):
        content = base64.b64encode((self.maps / "sheet.png").read_bytes()).decode()
        self.path.write_text(
            '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="6">'
            '<tileset firstgid="1" name="a" tilewidth="8" tileheight="6"><image format="png">'
            f'<data encoding="base64">{content}</data></image></tileset><layer name="a" width="2" '
            'height="1"><data encoding="csv">3,16</data></layer></map>')
        self.import_map(self.path)
        drawn = self.draw(self.export("a.tmx"), "a")
        self.assertEqual([drawn.getpixel((x, 0))[:3] for x in (0, 8)],
                         [(128, 0, 90), (192, 180, 90)])


if __name__ == "__main__":
    unittest.main()
