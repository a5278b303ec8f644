"""Tiled's maps with several layers, maps that come back twice, and converting games' saves."""
import gzip
import json
import unittest
import xml.etree.ElementTree as ET

from test_tiled import EXAMPLES, TiledCase

CHEST = {"id": "c", "pos": {"x": 64, "y": 64}, "inventory": [{"item": "gold", "count": 9}]}
LAYERS = [{"id": "walls", "name": "Back <walls>", "opacity": 0.5, "terrain": [[0, 0, 5]]},
          {"id": "terrain"},
          {"id": "notes", "visible": False, "terrain": [[1, 1, 7], [50, 0, 7]]}]
REMAP = {"migrations": [
    {"for": "terrain", "to": 2, "steps": [{"op": "remap", "values": {"1": 2, "2": 3}}]}]}


class Layers(TiledCase):
    def setUp(self):
        super().setUp()
        self.room = self.write("a.json", {
            "seed": 1, "terrain": [[0, 0, 1]], "layers": LAYERS, "containers": [CHEST],
            "entities": [{"pos": {"x": 5, "y": 5}, "loot": {"item": "gem"}}]})
        self.path = self.home / "map.tmj"

    def export(self):
        self.run_command("convert", self.room, self.path, "--rect=0,0,3,3")
        self.map = json.loads(self.path.read_text())
        return {layer["name"]: layer for layer in self.map["layers"]}

    def bring_back(self, *options, status=0):
        self.path.write_text(json.dumps(self.map))
        self.run_command("convert", self.resave(self.path, "saved.tmx"), "--onto", self.room,
                         *options, status=status)
        return json.loads(self.room.read_text())

    def test_an_export_imports_as_the_same_layers(self):
        for name in "map.tmx", "map.tmj":
            self.run_command("convert", self.room, self.home / name, "--rect=0,0,3,3")
            self.run_command("convert", self.resave(self.home / name, "saved.tmx"),
                             self.home / name[-3:] / "b.json")
            self.assertEqual(self.get(self.home / name[-3:] / "b.json", "/layers"),
                             [*LAYERS[:2], {**LAYERS[2], "terrain": [[1, 1, 7]]}])

    @unittest.skipUnless(EXAMPLES.exists(), "Tiled's examples are not installed")
    def test_a_map_keeps_all_its_layers(self):
        path = EXAMPLES / "sewers.tmx"
        self.import_map(path)
        self.run_command("convert", "room.json", self.home / "again.tmx")
        looks = [[(layer.get("name"), float(layer.get("opacity", 1)))
                  for layer in ET.parse(each).iter("layer")]
                 for each in (path, self.home / "again.tmx")]
        self.assertEqual(len(looks[0]), 2)
        self.assertEqual(looks[0], looks[1])
        for name, _ in looks[0]:
            self.assertEqual(self.draw(path, name), self.draw(self.home / "again.tmx", name))

    def test_an_unchanged_map_changes_nothing(self):
        before = self.room.read_text()
        self.export()
        self.bring_back()
        self.assertEqual(self.room.read_text(), before)

    def test_layers_come_back(self):
        layers = self.export()
        layers["Back <walls>"].update(name="Walls", opacity=0.25, data=[0, 3] + [0] * 7)
        self.map["layers"].remove(layers["notes"])
        self.map["layers"].insert(0, {**layers["terrain"], "id": 99, "name": "sky",
                                      "properties": []})
        for _ in range(2):
            room = self.bring_back()
            self.assertEqual(room["terrain"], [[0, 0, 1]])
            self.assertEqual(room["layers"], [
                {"id": "sky", "terrain": [[0, 0, 1]]},
                {"id": "walls", "name": "Walls", "opacity": 0.25, "terrain": [[1, 0, 3]]},
                {"id": "terrain"}, {**LAYERS[2], "terrain": [[50, 0, 7]]}])

    def test_objects_are_added_once(self):
        layers = self.export()
        chests, loot = layers["containers"]["objects"], layers["entities"]["objects"]
        chests.append({**chests[0], "id": 90, "x": 0})
        chests[0].update(id=91, y=32)
        loot[0]["x"] += 70
        loot += [{**loot[0], "id": 92, "y": 64}, {"id": 93, "name": "sign", "x": 1, "y": 1}]
        first = self.bring_back()
        self.assertEqual([len(first["containers"]), len(first["entities"])], [2, 3])
        self.assertEqual(first["containers"][0], {**CHEST, "pos": {"x": 64, "y": 32}})
        self.assertEqual(self.bring_back(), first)

        for index in 0, 1:
            self.run_command("set", self.room, f"/containers/{index}/inventory", "[]")
        chests[1]["x"] = 16
        self.assertEqual([(chest["pos"]["x"], chest["inventory"])
                          for chest in self.bring_back("--take-as=later")["containers"]],
                         [(64, []), (16, [])])

    def test_a_map_from_before_a_migration_is_migrated(self):
        self.write("tilekeep.profile", REMAP)
        self.export()["terrain"]["data"][1] = 2
        self.run_command("migrate", self.room)
        self.assertEqual(self.bring_back()["terrain"], [[0, 0, 2], [1, 0, 3]])

    def test_a_second_time_after_a_migration(self):
        self.write("tilekeep.profile", REMAP)
        layers = self.export()
        chests = layers["containers"]["objects"]
        chests.append({**chests[0], "id": 90, "x": 0})
        layers["terrain"]["data"][1] = 2
        self.bring_back()
        self.run_command("set", self.room, "/containers/1/inventory", "[]")
        self.run_command("migrate", self.room, "--from=1")
        chests[1]["x"] = 16
        room = self.bring_back("--take-as=later")
        self.assertEqual((room["terrain"], room["containers"][1]["pos"]["x"],
                          room["containers"][1]["inventory"]), ([[0, 0, 2], [1, 0, 3]], 16, []))

    def test_an_export_covers_all_that_was_built(self):
        # Tiles that look the same beside any neighbour keep their numbers in a map.
        self.write("tilekeep.profile", {"tiles": [{"id": tile, "color": "#808080"}
                                                  for tile in range(1, 5)]})
        self.run_command("new", "b.json", "--gen=empty", "--size=4x4")
        self.run_command("layer", "add", "b.json", "top")
        self.run_command("paint", "b.json", "--rect=-2,1,1,1", "--tile=3")
        self.run_command("paint", "b.json", "--rect=1,300,1,1", "--tile=4", "--layer=top")
        self.run_command("convert", "b.json", self.path)
        exported = json.loads(self.path.read_text())
        self.assertEqual((exported["width"], exported["height"]), (6, 301))
        self.assertEqual([sum(layer["data"]) for layer in exported["layers"]], [3, 4])
        self.run_command("paint", "b.json", "--rect=99999,0,1,1", "--tile=3")
        self.assertIn("smaller rectangle", self.err("convert", "b.json", "far.tmj", status=3))


class GamesSaves(TiledCase):
    TEXT = '{ "map" : [["air", "grass"],\r\n  ["stone", "grass"]], "n": 1.50 }'

    def setUp(self):
        super().setUp()
        self.write("tilekeep.profile", {"layout": {"layers": [{"at": "/map/{y}/{x}"}]}})
        (self.folder / "a.json").write_bytes(self.TEXT.encode())

    def test_a_copy_is_exact(self):
        self.run_command("convert", "a.json", "b.json.gz")
        self.run_command("convert", "b.json.gz", "c.json")
        self.assertEqual(gzip.decompress((self.folder / "b.json.gz").read_bytes()).decode(),
                         self.TEXT)
        self.assertEqual((self.folder / "c.json").read_bytes().decode(), self.TEXT)
        self.assertIn("SQLite", self.err("convert", "a.json", "d.sqlite", status=2))
        self.assertFalse((self.folder / "d.sqlite").exists())

    def test_texts_are_exported(self):
        self.run_command("convert", "a.json", "map.tmj")
        exported = json.loads((self.folder / "map.tmj").read_text())
        self.assertEqual(exported["layers"][0]["data"], [0, 1, 2, 1])
        self.assertEqual([tile["type"] for tile in exported["tilesets"][0]["tiles"]],
                         ["grass", "stone"])
        self.resave(self.folder / "map.tmj", "saved.tmx")


if __name__ == "__main__":
    unittest.main()
