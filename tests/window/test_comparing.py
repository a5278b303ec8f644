"""Comparing, restoring, and other programs' saves, in the real window."""

import sqlite3
import subprocess
import unittest
from contextlib import closing

from PIL import ImageGrab

from driver import WindowCase
from harness import TESTS


class Comparing(WindowCase):
    def paint_the_middle(self):
        self.aim()
        self.key("b")
        self.drag(self.middle)
        self.wait_for_title("• ")

    def edits(self, room):
        return {(x, y): tile for x, y, tile in self.get(room, "/terrain")}

    def save_anyway(self):
        self.key("ctrl+s")
        self.find("Another Program Writes This File")
        self.click("Save Anyway", "button")
        self.wait(lambda: self.title().endswith("Tilekeep") and "•" not in self.title(), "the save")

    def choose_oldest_backup(self, name):
        self.find(name)
        self.point_at(self.find("Backups", "label"), 0, 50,
                      then=("click", "--repeat", 20, "--delay", 20, 5))
        self.click(name)

    def restore(self, what, *keys):
        """The keys tick the boxes of the popover, which opens with the focus on the first."""
        self.click("Restore", "button")
        self.find("Terrain only")
        if keys:
            self.key(*keys)
        self.press(f"Restore {what}")

    def outside_save_during_edits(self, room):
        self.start(room)
        self.paint_the_middle()
        self.fill("Mode", "mine\n")
        self.run_command("set", room, "/name", '"Renamed"')
        self.wait_for_title("• Renamed")
        self.run_command("paint", room, "--rect=40,40,1,1", "--tile=9")
        self.run_command("set", room, "/mode", '"theirs"')
        self.find('Mode: “theirs” → “mine”')
        self.key("ctrl+s")
        self.find_toast("Not saved: settle the conflicts first")
        self.click("Keep Mine", "button")
        self.find_toast("The conflicts are settled")
        self.save_anyway()
        self.assertEqual([self.get(room, at) for at in ("/name", "/mode")], ["Renamed", "mine"])
        self.assertLessEqual({(40, 40), tuple(self.middle)}, set(self.edits(room)))

    def test_an_outside_save_during_edits(self):
        self.outside_save_during_edits(self.copy("rooms/homestead.json"))

    def test_an_outside_save_of_a_database(self):
        self.run_command("convert", TESTS / "rooms/homestead.json", "homestead.sqlite")
        self.outside_save_during_edits(self.folder / "homestead.sqlite")

    def test_a_server_autosaves_over_a_fix(self):
        room = self.write("homestead.json", self.get(TESTS / "rooms/homestead.json", ""))
        with subprocess.Popen(["node", TESTS / "window/autosaving-server.mjs", room], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            server.stdout.readline()
            self.start(room)
            self.paint_the_middle()
            self.save()
            fixed = self.edits(room)
            print("Autosaved", file=server.stdin, flush=True)
            self.wait_for_title("Autosaved")
        self.assertNotEqual(self.edits(room), fixed)
        view = self.middle
        self.click("Apply Again", "button")
        self.wait_for_title("• Autosaved")
        self.aim()
        self.assertEqual(self.middle, view)
        self.save_anyway()
        self.assertEqual((self.edits(room), self.get(room, "/name")), (fixed, "Autosaved"))

    def test_taking_and_leaving(self):
        room, other = self.copy("rooms/homestead.json"), self.copy("rooms/homestead.json", "b.json")
        self.run_command("set", room, "/v", 1)
        self.run_command("set", other, "/mode", '"solo"')
        self.run_command("paint", other, "--rect=200,1,2,1", "--tile=5")
        self.start(room)
        self.find("Room", "image")
        self.key("ctrl+k")
        self.choose_file("Compare With", other)
        self.click("Tiles within 2 × 1 cells at 200, 1: 2 removed")
        self.aim()
        self.assertIn(self.middle[0], (200, 201))
        self.find("Before and After", "slider")
        self.find("Moved", "label")
        self.press("Keep Mine")
        self.click("Take All Theirs", "button")
        self.save()
        self.assertEqual(self.edits(room)[200, 1], 5)
        self.assertNotEqual(self.get(room, "/mode"), "solo")

    def test_the_history_follows_another_programs_saves(self):
        room = self.write("yard.json", {"v": 1, "terrain": []})
        self.run_command("backup", "create", room)
        self.write(room.name, {"v": 1, "terrain": [[0, 0, 3]]})
        self.start(room)
        self.find("Room", "image")
        self.key("ctrl+shift+h")
        self.find(r"Since then: \D*1\D*")
        self.run_command("backup", "create", room)
        self.write(room.name, {"v": 1, "terrain": [[x, 0, 3] for x in range(3)]})
        self.find(r"Since then: \D*2\D*")
        self.find(r"Until the next: \D*1\D*")
        self.write(room.name, {"v": 1, "terrain": [[x, 0, 3] for x in range(8)]})
        self.find(r"Since then: \D*7\D*")

    def test_restoring_only_terrain_and_conserving_goods(self):
        def player(wood):
            return {"id": "p", "name": "Ana", "pos": {"x": 0, "y": 0},
                    "inventory": [{"item": "wood", "count": wood}]}
        room = self.write("yard.json", {"v": 1, "terrain": [[0, 1, 3]], "players": [player(9)]})
        self.run_command("backup", "create", room)
        self.write(room.name, {"v": 1, "terrain": [[0, 1, 5]], "players": [player(4)]})
        self.start(room)
        self.find("Room", "image")
        self.key("ctrl+shift+h")
        self.click("Since then: .*")
        self.restore("the Room", "space")
        self.save()
        self.assertEqual(self.get(room, "/terrain"), [[0, 1, 3]])
        self.assertEqual(self.get(room, "/players"), [player(4)])

        self.choose_oldest_backup("Until the next: .*wood.*|Until the next: .*Players.*")
        self.restore("a Player…", "space")
        self.wait(lambda: self.find("Search, or Type a Value").has_focus, "the players")
        self.type("Ana\n")
        self.find("Restored, but Not All Goods")
        self.find(".*5 × “wood”.*")

    def test_restoring_from_the_history(self):
        room = self.copy("rooms/every-field.json")
        player = self.get(room, "/players/0")
        self.run_command("backup", "create", self.folder)
        self.run_command("remove", room, "/players/0")
        self.run_command("paint", room, "--rect=300,0,2,1", "--tile=15")
        self.start(room)
        self.find("Room", "image")
        self.key("ctrl+shift+h")
        self.find("Since then: .*Tiles: 2 added.")
        self.find("Until the next: .*Players: 1 removed.")
        self.choose_oldest_backup("In a zip")
        self.restore("a Player…", "Tab", "space")
        self.wait(lambda: self.find("Search, or Type a Value").has_focus, "the players")
        self.type(player["name"] + "\n")
        self.click("Close", "button")
        self.wait_for_title("• ")
        self.save()
        self.assertIn(player, self.get(room, "/players"))
        self.assertIn((300, 0), self.edits(room))

        self.click("Room", "image")
        self.key("ctrl+l")
        self.wait_for_title("Go To")
        self.type("300 0\n")
        self.wait_for_title("River Farm")
        self.restore("the Selection")
        self.save()
        self.assertEqual({(300, 0), (301, 0)} & set(self.edits(room)), {(301, 0)})
        self.restore("the Room")
        self.save()
        self.assertNotIn((301, 0), self.edits(room))
        self.key("ctrl+z")
        self.save()
        self.assertIn((301, 0), self.edits(room))

    def test_a_damaged_chunk_shows_and_leads_to_repair(self):
        room = self.folder / "homestead.sqlite"
        self.run_command("convert", TESTS / "rooms/homestead.json", room)
        with closing(sqlite3.connect(room, isolation_level=None)) as database:
            database.execute("UPDATE chunks SET tiles = x'00'")
        self.start(room)
        self.wait(lambda: (0xc0, 0x1c, 0x28) in ImageGrab.grab().getdata(), "the stripes")
        self.find("Salvaged Room", "image")
        self.find("Chunk 0, 0, with .*")


if __name__ == "__main__":
    unittest.main()
