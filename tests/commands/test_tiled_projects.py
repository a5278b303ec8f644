"""Several maps under one profile, and tilesets that change between an export and its return."""
import json
import unittest
import xml.etree.ElementTree as ET

from PIL import Image

from test_tiled import TiledCase

RED, LIME, YELLOW, BLUE, WHITE = ((255, 0, 0), (0, 255, 0), (255, 255, 0), (0, 0, 255),
                                  (255, 255, 255))


class ProjectCase(TiledCase):
    def setUp(self):
        super().setUp()
        self.maps = self.home / "maps"
        (self.maps / "caves").mkdir(parents=True)
        self.make_tileset("a", RED, LIME)
        self.make_tileset("b", BLUE, WHITE)

    def make_tileset(self, name, *colors, more=""):
        sheet = Image.new("RGB", (8, 8 * len(colors)))
        sheet.putdata([color for color in colors for _ in range(64)])
        sheet.save(self.maps / f"{name}.png")
        (self.maps / f"{name}.tsx").write_text(
            f'<tileset name="{name}" tilewidth="8" tileheight="8"><image source="{name}.png"/>'
            f'{more}</tileset>')

    def make_map(self, name, tilesets, cells, side=8, orientation="orthogonal"):
        up = "../" * name.count("/")
        listed = "".join(f'<tileset firstgid="{1 + 2 * i}" source="{up}{each}.tsx"/>'
                         for i, each in enumerate(tilesets))
        (self.maps / name).write_text(
            f'<map orientation="{orientation}" width="2" height="1" tilewidth="{side}" '
            f'tileheight="{side}">{listed}<layer name="a" width="2" height="1">'
            f'<data encoding="csv">{cells}</data></layer></map>')
        return self.maps / name

    def colors(self, room):
        self.assertEqual(self.err("render", room, "-o", self.home / "ours.png", "--rect=0,0,2,1",
                                  "--size=16"), "")
        with Image.open(self.home / "ours.png") as picture:
            return [picture.convert("RGB").getpixel((x, 4)) for x in (4, 12)]

    def profile(self):
        return json.loads((self.folder / "tilekeep.profile").read_text())


class Projects(ProjectCase):
    def test_a_folder_shares_its_tilesets(self):
        self.make_map("field.tmx", "ab", "1,3")
        self.make_map("caves/deep.tmx", "ba", "2,4")
        self.make_map("large.tmx", "a", "1,2", side=16)
        self.make_map("slanted.tmx", "a", "1,2", orientation="isometric")
        self.resave(self.make_map("caves/wet.tmx", "b", "1,2"), "maps/caves/wet.json")
        (self.maps / "notes.json").write_text('{"layers": 3}')
        done = self.run_command("convert", self.maps, self.folder, status=1)
        self.assertIn("slanted.tmx", done.stderr)
        self.assertEqual(sorted(str(path.relative_to(self.folder))
                                for path in self.folder.rglob("*.json")),
                         ["16x16/large.json", "caves/deep.json", "caves/wet-2.json",
                          "caves/wet.json", "field.json"])
        self.assertEqual(sorted(self.profile()["tilesets"]), ["a", "b"])
        self.assertEqual([self.colors(room) for room in ("field.json", "caves/deep.json")],
                         [[RED, BLUE], [WHITE, LIME]])
        self.run_command("convert", "field.json", self.maps / "again.tmx")
        again = ET.parse(self.maps / "again.tmx").getroot()
        self.assertEqual([(each.get("firstgid"), each.get("source"))
                          for each in again.iter("tileset")], [("1", "a.tsx"), ("3", "b.tsx")])
        self.assertEqual(again.find("layer/data").text.strip(), "1,3")

    def test_a_world_by_list_and_by_pattern(self):
        for name in "hall.tmx", "p-2-3.tmx", "other.tmx":
            self.make_map(name, "a", "1,2")
        (self.maps / "all.world").write_text(json.dumps({
            "maps": [{"fileName": "hall.tmx", "x": -16, "y": 8}],
            "patterns": [{"regexp": r"p-(\d+)-(\d+)\.tmx", "multiplierX": 16, "multiplierY": 8}]}))
        self.assertEqual(len(self.out("convert", self.maps / "all.world", ".").split()), 2)
        self.assertEqual([self.get(room, "/tiled/world") for room in ("hall.json", "p-2-3.json")],
                         [{"name": "all.world", "x": -16, "y": 8},
                          {"name": "all.world", "x": 32, "y": 24}])

    def test_a_map_is_added_later_and_nothing_is_overwritten(self):
        first, second = self.make_map("one.tmx", "a", "1,2"), self.make_map("two.tmx", "ba", "1,4")
        self.run_command("convert", first, "one.json")
        path = self.folder / "tilekeep.profile"
        path.write_text("// Ours\n" + path.read_text().replace('"top"', '"side"'))
        self.run_command("paint", "one.json", "--rect=0,0,1,1", "--tile=2")
        self.assertIn("already exists", self.err("convert", first, second, ".", status=1))
        self.assertEqual([self.colors("one.json"), self.colors("two.json")],
                         [[LIME, LIME], [BLUE, LIME]])
        self.assertRegex(path.read_text(), r'(?s)^// Ours\n.*"side"')
        self.assertIn("8 × 8", self.err("convert", self.make_map("c.tmx", "a", "1,2", side=4),
                                        "c.json", status=3))

    def test_a_dry_run_writes_nothing(self):
        self.make_map("one.tmx", "a", "1,2")
        self.assertIn("one.json", self.out("convert", self.maps, "new", "--dry-run"))
        self.assertEqual(list(self.folder.iterdir()), [])


class ChangingTilesets(ProjectCase):
    def setUp(self):
        super().setUp()
        self.run_command("convert", self.make_map("one.tmx", "ab", "1,3"), "one.json")
        self.path = self.maps / "out.tmj"
        self.run_command("convert", "one.json", self.path)
        self.map = json.loads(self.path.read_text())

    def bring_back(self, first_gids, cells):
        self.map["tilesets"] = [{"firstgid": gid, "source": f"{name}.tsx"}
                                for name, gid in first_gids.items()]
        self.map["layers"][0]["data"] = cells
        self.path.write_text(json.dumps(self.map))
        self.run_command("convert", self.path, "--onto", "one.json")

    def test_one_that_moved_shifts_nothing(self):
        before = (self.folder / "one.json").read_text()
        self.bring_back({"b": 1, "a": 3}, [3, 1])
        self.assertEqual((self.folder / "one.json").read_text(), before)

    def test_one_that_grew_shifts_nothing(self):
        self.make_tileset("a", RED, LIME, YELLOW)
        self.assertEqual(self.colors("one.json"), [RED, BLUE])
        self.bring_back({"a": 1, "b": 4}, [3, 4])
        self.assertEqual(self.colors("one.json"), [YELLOW, BLUE])
        self.run_command("convert", "one.json", self.path, "--force")
        self.assertEqual(json.loads(self.path.read_text())["layers"][0]["data"], [3, 4])

    def test_a_new_one_and_new_properties_come_back(self):
        self.make_tileset("c", YELLOW)
        self.make_tileset("a", RED, LIME, more='<tile id="1" type="Grass"/>')
        self.bring_back({"c": 1, "a": 2, "b": 4}, [1, 4])
        self.assertEqual(self.colors("one.json"), [YELLOW, BLUE])
        self.assertEqual(self.profile()["tiles"], [{"id": 2, "name": "Grass"}])

    def test_one_that_was_changed_here_goes_out_in_the_map(self):
        self.write("tilekeep.profile", {**self.profile(), "tiles": [{"id": 4, "name": "Snow"}]})
        self.run_command("convert", "one.json", self.path, "--force")
        a, b = json.loads(self.path.read_text())["tilesets"]
        self.assertEqual((a["source"], b["tiles"]), ("a.tsx", [{"id": 1, "type": "Snow"}]))
        self.assertNotIn("Snow", (self.maps / "b.tsx").read_text())


class OwnRooms(ProjectCase):
    def test_shapes_layers_and_terrain_sets_are_tileds_own(self):
        self.write("tilekeep.profile", {
            "tileSize": 8, "tilesets": {"a": {"image": "../maps/a.png", "firstId": 100}},
            "tiles": [{"id": 7, "image": "../maps/b.png", "size": "image", "offset": {"x": 2}}],
            "terrainSets": {"Land": {"terrains": [{"name": "Lava"}], "tiles": [
                {"id": 101, "terrains": [0, 1] * 4, "weight": 3}]}}})
        shape = {"shape": "ellipse", "size": {"w": 6, "h": 4}, "rotation": 15, "layer": "zones"}
        self.write("a.json", {
            "seed": 1, "gen": "empty", "terrain": [[0, 1, 101], [1, 1, 7]],
            "layers": [{"id": "zones", "type": "objects", "group": "g"},
                       {"id": "g", "type": "group", "tint": "#ff000080"}],
            "entities": [{"pos": {"x": 1, "y": 2}, "tilekeep": shape}]})
        self.run_command("convert", "a.json", self.home / "a.tmx", "--rect=0,0,3,2")
        read = json.loads(self.resave(self.home / "a.tmx", "read.tmj").read_text())
        tileset, group = read["tilesets"][0], read["layers"][1]
        self.assertEqual((tileset["image"], tileset["wangsets"][0]["wangtiles"], tileset["tiles"]),
                         ("maps/a.png", [{"tileid": 1, "wangid": [0, 1] * 4}],
                          [{"id": 1, "probability": 3}]))
        (ellipse,) = group["layers"][0]["objects"]
        self.assertEqual([group["tintcolor"], *map(ellipse.get, ("ellipse", "width", "rotation"))],
                         ["#80ff0000", True, 6, 15])
        drawn = self.draw(self.home / "a.tmx", "terrain")
        self.assertEqual([drawn.getpixel((x, y))[:3] for x, y in ((4, 12), (17, 4), (17, 12))],
                         [LIME, BLUE, WHITE])
        before = (self.folder / "a.json").read_text()
        self.run_command("convert", self.home / "read.tmj", "--onto", "a.json")
        self.assertEqual((self.folder / "a.json").read_text(), before)


if __name__ == "__main__":
    unittest.main()
