"""Inspecting, scrubbing and rolling back, in the real window."""
import json
import shutil
import unittest

from PIL import ImageGrab

from driver import WindowCase
from harness import TESTS
from server import Server

STONE, SAND, LAVA = 3, 5, 15
ORANGE = (0xe6, 0x9f, 0x00)


class Journal(WindowCase):
    def wreck(self, name):
        """Ana builds, Mallory pours lava over that, and Bo mends one cell."""
        room = self.folder / name
        self.run_command("convert", self.write("../town.json", {"v": 1, "seed": 1}), room)
        for author, rect, tile in (("ana", "0,0,6,4", STONE), ("mallory", "1,1,4,2", LAVA),
                                   ("bo", "4,2,1,1", SAND)):
            self.run_command("paint", room, f"--rect={rect}", f"--tile={tile}", "--as", author)
        self.start(room)
        self.show_page("History")
        self.wait(lambda: self.find("One Change Back").is_sensitive, "the timeline")
        self.key("Home")
        self.aim()
        return room

    def edits(self, room):
        return {(x, y): tile for x, y, tile in self.get(room, "/terrain")}

    def see_tile(self, cell, tile):
        self.point_at_cell(cell[0], cell[1] - 1)
        self.point_at_cell(*cell)
        self.find(rf"Tile: .*\({tile}\), edited", step=-1)

    def wait_for_present(self):
        self.wait(lambda: all(node.name != "Back to the Present" for node in self.widgets()),
                  "the present")

    def count_orange(self):
        return sum(count for count, color in ImageGrab.grab().getcolors(1 << 20)
                   if all(abs(a - b) < 26 for a, b in zip(color, ORANGE)))

    def test_inspect_scrub_and_roll_back(self):
        room = self.wreck("town.json")
        self.key("i")
        self.drag((2, 1))
        self.find("ana", "label", step=-1)
        self.click("mallory", "label")
        self.find("The past, read-only")
        self.see_tile((2, 1), STONE)
        self.key("b")
        self.drag((2, 1))
        self.find_toast("This is the past.*")
        self.press("One Change Forward")
        self.see_tile((4, 2), LAVA)
        self.press("Play the History")
        self.wait_for_present()
        self.see_tile((4, 2), SAND)

        self.key("e")
        self.drag((0, 0))
        self.wait_for_title("• ")
        self.key("i")
        self.press("Roll Back mallory…")
        self.find("Cells to take back: 7\nRecords to take back: 0")
        self.find("After the rollback")
        self.find(".*4, 2.*bo.*", "label", step=-1)
        self.press("Roll Back and Save")
        self.wait_for_title("Rolled Back, but Not Everything")
        self.key("Escape")
        self.wait_for_title("town.json")
        self.wait(lambda: LAVA not in self.edits(room).values(), "the rollback to be saved")
        self.assertEqual([self.edits(room)[cell] for cell in ((0, 0), (2, 1), (4, 2))],
                         [0, STONE, SAND])
        latest = json.loads(self.out("log", room, "--json"))[:8]
        self.assertEqual([entry.get("operation") == "rollback" for entry in latest],
                         [True] * 7 + [False])
        self.key("ctrl+z")
        self.save()
        self.assertEqual([self.edits(room)[cell] for cell in ((0, 0), (2, 1))], [0, LAVA])

    def test_color_and_restore_a_selection(self):
        room = self.wreck("town.sqlite")
        self.run_action("Colour by Author")
        self.find(".*ana.*mallory.*bo", "label")
        self.wait(lambda: self.count_orange() > 15 * self.scale ** 2, "Ana’s cells in orange")
        self.press("No Colouring")

        self.click("Timeline", "slider")
        self.find("The past, read-only")
        self.key("Home")
        self.press("One Change Forward")
        self.see_tile((2, 1), STONE)
        self.key("r")
        self.drag((1, 1), (2, 2))
        self.click("Restore", "button")
        self.key("s")
        self.wait_for_present()
        self.save()
        self.assertEqual([self.edits(room)[x, 1] for x in (2, 3)], [STONE, LAVA])

    def test_a_live_room(self):
        self.run_command("convert", TESTS / "rooms/every-field.json", "farm.json")
        server = Server(self)
        self.start(self.folder / "farm.json")
        self.find("● Live")
        self.aim()
        self.key("i")
        self.drag(self.middle)
        server.call("terrain.set", room="river-farm", edits=[[*self.middle, LAVA]], by="mallory")
        self.press("Roll Back mallory…")
        self.find("Cells to take back: 1\nRecords to take back: 0")
        self.press("Roll Back and Save")
        (x, y, tile), = server.event("room.edited")["edits"]
        self.assertEqual([x, y], self.middle)
        self.assertNotEqual(tile, LAVA)

    def test_a_journal_that_cannot_be_written(self):
        room = self.wreck("town.json")
        shutil.rmtree(self.folder / ".tilekeep/journals")
        (self.folder / ".tilekeep/journals").touch()
        self.key("e")
        self.drag((0, 0))
        self.save()
        self.find_toast("The room was saved, but not its journal.*")
        self.assertEqual(self.edits(room)[0, 0], 0)


if __name__ == "__main__":
    unittest.main()
