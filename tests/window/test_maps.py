"""Tiled's maps in the editor."""
import json
import shutil
import unittest

from PIL import Image

from driver import WindowCase
from harness import TESTS


class Maps(WindowCase):
    def test_exporting_and_bringing_back(self):
        room, path = self.copy("rooms/homestead.json"), self.home / "map.tmj"
        self.start(room)
        self.aim()
        self.key("r")
        self.drag(self.middle, [number + 1 for number in self.middle])
        self.key("F10", "e")
        self.choose_file("Export the Selection", path)
        self.find_toast("The map was exported")
        exported = json.loads(path.read_text())
        gids = list(exported["layers"][0]["data"])
        self.assertEqual(len(gids), 4)
        exported["layers"][0]["data"][0] = 15
        path.write_text(json.dumps(exported))
        self.key("F10", "t")
        self.choose_file("Bring Back", path)
        self.save()
        self.assertIn([*self.middle, 15], self.get(room, "/terrain"))
        path = path.with_name("second.tmj")
        for cell, answer, kept in (1, "Add What Is New", [0, 1]), (2, "Follow This Map", [0, 2]):
            exported["layers"][0]["data"] = [15 if i == cell else gid for i, gid in enumerate(gids)]
            path.write_text(json.dumps(exported))
            self.key("F10", "t")
            self.choose_file("Bring Back", path)
            self.click(answer, "button")
            self.save()
            x, y = self.middle
            self.assertEqual([i for i in range(4)
                              if [x + i % 2, y + i // 2, 15] in self.get(room, "/terrain")], kept)

    def copy_maps(self):
        maps = shutil.copytree(TESTS / "maps", self.home / "maps")
        Image.new("RGB", (32, 24), "#40a060").save(maps / "sheet.png")
        return maps

    def test_a_map_shows_at_once_and_is_saved_where_proposed(self):
        maps = self.copy_maps()
        before = sorted(maps.iterdir())
        for number, name in enumerate(("everything.tmx", "old.json")):
            if number == 0:
                self.start(maps / name)
            else:
                self.key("ctrl+o")
                self.choose_file("Open Room", maps / name)
                self.find("old", "label")
            self.assertEqual(sorted(maps.iterdir()), sorted(before + [maps / "rooms"] * number))
            self.key("ctrl+s")
            self.wait_for_title("Save Room As")
            self.click("Save", "button")
            room = (maps / "rooms" / name).with_suffix(".json")
            self.wait(room.exists)
            self.assertEqual(self.err("render", room, "-o", self.home / "a.png"), "")
        profile = json.loads((maps / "rooms/tilekeep.profile").read_text())
        self.assertEqual([(name, each["firstId"]) for name, each in profile["tilesets"].items()],
                         [("land", 1), ("props", 17), ("land (2)", 21)])
        self.assertEqual(self.get(room, "/terrain"), [[0, 0, 22], [1, 0, 23]])

    def test_a_world_is_imported_into_a_folder(self):
        world = self.copy_maps() / "all.world"
        world.write_text('{"maps": [{"fileName": "everything.tmx"}, {"fileName": "old.json"}]}')
        self.start(world, wait=False)
        self.choose_file("Choose a Folder", self.folder)
        self.wait_for_title("everything")
        self.find("Room", "image")
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.json")),
                         ["everything.json", "old.json"])


if __name__ == "__main__":
    unittest.main()
