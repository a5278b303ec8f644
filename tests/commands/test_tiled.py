"""Tiled's maps, with Tiled itself as the judge. Its examples are read where they are installed."""
import base64
import gzip
import json
import shutil
import struct
import subprocess
import unittest
import zlib
from pathlib import Path

from PIL import Image, ImageChops

from harness import TESTS, Case

EXAMPLES = Path("/usr/share/doc/tiled/examples")
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SHEET = ('<tileset name="sheet" tilewidth="8" tileheight="8" margin="2" spacing="1" {}>'
         '<image source="sheet.png" trans="ff00ff"/></tileset>')


class TiledCase(Case):
    def tiled(self, program, *words):
        subprocess.run([program, *map(str, words)], check=True, capture_output=True,
                       env={**self.env, "QT_QPA_PLATFORM": "offscreen"})

    def resave(self, source, name):
        kind = "tmx" if name.endswith("tmx") else "json"
        self.tiled("tiled", "--export-map", kind, source, self.home / name)
        return self.home / name

    def draw(self, path, layer):
        self.tiled("tmxrasterizer", "--ignore-visibility", "--show-layer", layer, path,
                   self.home / "drawn.png")
        with Image.open(self.home / "drawn.png") as picture:
            return picture.convert("RGBA")

    def import_map(self, path, *options):
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        self.assertEqual(self.err("convert", path, "room.json", *options), "")

    def assert_comes_back_alike(self, path, layer):
        self.import_map(path, "--layer", layer)
        original = self.draw(path, layer)
        for name in "again.tmx", "again.tmj":
            self.run_command("convert", "room.json", self.home / name, "--force")
            again = self.draw(self.home / name, "terrain")
            self.assertTrue((again.size, again.tobytes()) == (original.size, original.tobytes()),
                            f"{path}, {layer}, {name}")
        return original


class Importing(TiledCase):
    def setUp(self):
        super().setUp()
        sheet = Image.new("RGB", (30, 21), "#ff00ff")
        for x in range(30):
            for y in range(x % 4, 21):
                sheet.putpixel((x, y), (x * 8, y * 12, 90))
        sheet.save(self.home / "sheet.png")
        (self.home / "sheet.tsx").write_text(SHEET.format(""))

    def make_map(self, body, infinite=0):
        path = self.home / "map.tmx"
        path.write_text(f'<map orientation="orthogonal" width="3" height="2" tilewidth="8" '
                        f'tileheight="8" infinite="{infinite}">{SHEET.format("firstgid=%r" % "1")}'
                        f'<tileset firstgid="7" source="sheet.tsx"/>{body}</map>')
        return path

    def test_every_encoding(self):
        gids = [1, 0, 8 | FLIP_X, 4 | DIAGONAL, 12 | FLIP_Y | DIAGONAL, 6]
        raw = struct.pack("<6I", *gids)
        zstd = b"\x28\xb5\x2f\xfd\x20\x18" + struct.pack("<I", 24 << 3 | 1)[:3] + raw
        packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": zstd}
        for data in [f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>',
                     "<data>" + "".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in gids)
                     + "</data>",
                     *(f'<data encoding="base64" compression="{name}">\n '
                       f'{base64.b64encode(data).decode()}\n</data>'
                       for name, data in packed.items())]:
            path = self.make_map(f'<layer name="a" width="3" height="2">{data}</layer>')
            for source in path, self.resave(path, "map.tmj"):
                self.import_map(source)
                self.assertEqual(self.out("tiles", "room.json", "--rect=0,0,3,2"),
                                 "{},{},{}\n{},{},{}\n".format(*gids))
        self.assertEqual(self.get("room.json", "/size"), {"w": 3, "h": 2})
        theirs = self.assert_comes_back_alike(path, "a")
        self.run_command("render", "room.json", "-o", "ours.png", "--rect=0,0,3,2", "--size=24")
        with Image.open(self.folder / "ours.png") as ours:
            ours = ours.convert("RGBA")
        self.assertIsNone(ImageChops.difference(Image.alpha_composite(ours, theirs),
                                                ours).convert("RGB").getbbox())

    def test_an_infinite_map_with_groups(self):
        chunk = '<chunk x="{}" y="{}" width="16" height="16">{}</chunk>'
        cells = ",".join(["3"] + ["0"] * 254 + ["7"])
        data = f'<data encoding="csv">{chunk.format(-16, -32, cells)}{chunk.format(0, 0, cells)}'
        path = self.make_map(f'<group name="g" opacity="0.5"><layer name="a">{data}</data></layer>'
                             '</group><layer name="b"><data encoding="csv"/></layer>', infinite=1)
        self.assertIn("“g/a”, “b”", self.err("convert", path, "room.json", "--layer=c", status=2))
        self.assert_comes_back_alike(path, "a")
        self.assertEqual(self.get("room.json", "/terrain"),
                         [[-16, -32, 3], [-1, -17, 7], [0, 0, 3], [15, 15, 7]])

    def test_objects_templates_and_properties(self):
        (self.home / "hero.tx").write_text(
            '<template><tileset firstgid="1" source="sheet.tsx"/><object type="hero" gid="2" '
            'width="16" height="16"><properties><property name="hp" type="int" value="5"/>'
            '<property name="speed" type="float" value="36.6"/></properties></object></template>')
        path = self.make_map(
            '<group offsetx="8"><objectgroup name="things" offsety="1"><object id="1" x="1.5" y="2"'
            ' template="hero.tx"><properties><property name="hp" type="int" value="7"/><property '
            'name="sly" type="bool" value="true"/><property name="says">one\n&lt;two</property>'
            '<property name="bag" type="class"><properties><property name="kg" type="float" '
            'value="0.1"/></properties></property></properties></object><object id="2" name="wall" '
            'x="0" y="0"><polygon points="0,0 4,-2.5"/></object></objectgroup></group>')
        for source in path, self.resave(path, "map.tmj"):
            self.import_map(source)
            hero, wall = self.get("room.json", "/entities")
            self.assertEqual((hero["type"], hero["pos"]), ("hero", {"x": 1.5, "y": 2}))
            self.assertEqual(hero["properties"], {"hp": 7, "speed": 36.6, "sly": True,
                                                  "says": "one\n<two", "bag": {"kg": 0.1}})
            self.assertEqual(hero["tilekeep"], {"layer": "/things", "tile": 8,
                                                "size": {"w": 16, "h": 16}})
            self.assertEqual(wall["tilekeep"]["points"], [{"x": 0, "y": 0}, {"x": 4, "y": -2.5}])

    def test_what_is_refused_leaves_nothing(self):
        layer = '<layer name="a" width="3" height="2"><data encoding="csv">{}</data></layer>'
        for body, words in [(layer.format("1,2"), "does not fit its size"),
                            (layer.format("1,2,3,4,5,99"), "none of the map’s tilesets"),
                            ('<tileset firstgid="50" source="gone.tsx"/>', "gone.tsx"),
                            ("<group>" * 100 + "</group>" * 100, "nested too deep"),
                            ("<layer>", "map.tmx:1:")]:
            self.assertIn(words, self.err("convert", self.make_map(body), "a.json", status=3))
        path = self.make_map("")
        path.write_text('<!DOCTYPE map [<!ENTITY a "aaaa">]>' + path.read_text())
        self.assertIn("entities", self.err("convert", path, "a.json", status=3))
        self.assertEqual(list(self.folder.iterdir()), [])
        for other in "tilekeep.profile", "other.json", "inner/other.json":
            written = self.write(other, {"seed": 1})
            self.assertIn("governs its whole folder",
                          self.err("convert", self.make_map(""), "a.json", status=3))
            written.unlink()


class BringingBack(TiledCase):
    def setUp(self):
        super().setUp()
        self.room = self.copy("rooms/every-field.json")
        self.run_command("set", self.room, "/entities/-",
                         '{"name":"<&\\uffff\uffff\\n\'>","pos":{"x":655000.5,"y":1e2},"n":1.50}')

    def test_a_map_that_tiled_has_saved_changes_nothing(self):
        awkward = self.copy("rooms/awkward-values.json")
        for room, rect in ((self.room, "19000,-5,1500,720"), (self.room, "90,190,110,70"),
                           (awkward, "-20,-20,40,40")):
            before = room.read_bytes()
            for name in "map.tmx", "map.tmj":
                self.run_command("convert", room, self.home / name, f"--rect={rect}", "--force")
                ours = self.home / name
                for path in ours, self.resave(ours, "again.tmx"), self.resave(ours, "again.tmj"):
                    self.run_command("convert", path, "--onto", room)
                    self.assertEqual(room.read_bytes(), before, (rect, name, path))

    def test_a_rectangle_has_what_is_drawn_in_it(self):
        chests = [{"id": name, "type": "chest", "pos": {"x": 16, "y": y}}
                  for name, y in (("standing", 64), ("below", 96))]
        room = self.write("b.json", {"v": 1, "seed": 1, "terrain": [], "containers": chests})
        self.run_command("convert", room, self.home / "map.tmj", "--rect=0,0,2,2")
        text = (self.home / "map.tmj").read_text()
        self.assertIn("standing", text)
        self.assertNotIn("below", text)

    def test_only_what_was_changed_changes(self):
        path = self.home / "map.tmj"
        self.run_command("convert", self.room, path, "--rect=96,198,40,8")
        self.run_command("paint", self.room, "--rect=100,200,2,1", "--tile=7")
        self.run_command("set", self.room, "/players/0/survival/health", 5)
        expected = self.get(self.room, "")

        exported = json.loads(path.read_text())
        layers = {layer["name"]: layer for layer in exported["layers"]}
        lava = next(tile["id"] + 1 for tile in exported["tilesets"][0]["tiles"]
                    if tile["type"] == "Lava")
        layers["terrain"]["data"][:2] = [lava, 0]
        expected["terrain"][:0] = [[96, 198, 15], [97, 198, 0]]
        layers["players"]["objects"][0]["x"] += 10
        expected["players"][0]["pos"]["x"] += 10
        fire, _ = layers["entities"]["objects"]
        fire["properties"][0]["value"] = fire["properties"][0]["value"].replace(":12", ":13")
        layers["entities"]["objects"] = [fire]
        expected["entities"][0]["campfire"]["fuel"] = 13
        del expected["entities"][1]
        layers["areas"]["objects"][0]["width"] += 64
        expected["areas"][0]["size"]["w"] += 2
        chests = layers["containers"]["objects"]
        chests.append({**chests[0], "id": exported["nextobjectid"], "x": 0, "y": 0})
        path.write_text(json.dumps(exported))

        edited = self.resave(path, "edited.tmx")
        self.run_command("convert", edited, "out.json", "--onto", self.room)
        result = self.get("out.json", "")
        copy = result["containers"].pop()
        self.assertEqual(list(result.pop("tiled")), ["returns"])
        self.assertEqual(result, expected)
        self.assertEqual(copy["pos"], {"x": 96 * 32, "y": 198 * 32})
        self.assertNotEqual(copy["id"], "c-chest")

        layers["terrain"]["data"][2 * 40 + 4] = lava
        path.write_text(json.dumps(exported))
        self.assertIn("Tile 100,200", self.out("convert", path, self.room, "--onto", self.room,
                                               status=1))
        self.assertEqual(self.out("tiles", self.room, "--rect=100,200,2,1"), "15,7\n")

    def test_a_map_that_does_not_fit_is_refused(self):
        path = self.home / "map.tmj"
        self.run_command("convert", self.room, path, "--rect=0,0,1,1")
        other = shutil.copy(TESTS / "rooms/homestead.json", self.home)
        self.assertIn("another room", self.err("convert", path, "--onto", other, status=3))
        sound = json.loads(path.read_text())
        flipped = [{**sound["layers"][0], "data": [1 | FLIP_X]}]
        for change, words in (({"width": 2}, "resized"), ({"properties": []}, "no export"),
                              ({"layers": flipped}, "flipped")):
            path.write_text(json.dumps({**sound, **change}))
            self.assertIn(words, self.err("convert", path, "--onto", self.room, status=3))


if __name__ == "__main__":
    unittest.main()
