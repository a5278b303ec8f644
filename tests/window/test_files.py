"""Opening, saving and closing in the real window."""
import sqlite3
import unittest
from contextlib import closing

from driver import WindowCase


class Files(WindowCase):
    def save_as(self, path):
        self.key("ctrl+s")
        self.choose_file("Save Room As", path)
        self.wait(path.exists, "the new file")

    def test_a_sample_opens_as_an_untitled_copy(self):
        self.start()
        self.click("Deep Mine", "button")
        self.wait_for_title("Deep Mine")
        self.save_as(self.folder / "mine.json")
        self.assertEqual(self.get("mine.json", "/id"), "mine")

    def test_a_new_room(self):
        self.start()
        self.key("ctrl+n")
        self.wait_for_title("New Room")
        self.type("Meadow\n")
        self.wait_for_title("• Meadow")
        self.find("Base is exact")
        self.save_as(self.folder / "meadow.json")
        self.assertIs(self.get("meadow.json", "/persistent"), True)

    def test_a_typed_size_outlasts_the_generator(self):
        self.start()
        self.key("ctrl+n")
        self.wait_for_title("New Room")
        self.click("Width", "spin button")
        self.key("ctrl+a")
        self.type("36")
        self.click("Generator")
        self.key("Down", "Return")
        self.click("Create", "button")
        self.wait_for_title("• New Room")
        self.save_as(self.folder / "small.json")
        self.assertEqual(self.get("small.json", "/size/w"), 36)
        self.assertEqual(self.get("small.json", "/gen"), "islands")

    def test_a_folder_lists_its_rooms(self):
        self.copy("rooms/every-field.json")
        self.copy("damaged/nan.json")
        self.start()
        self.editor_opens(self.folder)
        self.find("Damaged", "label")
        self.find(r"\d+ players? · .*")
        self.click("River Farm", "label")
        self.wait_for_title("River Farm")

    def test_a_cancelled_load_closes_its_tab(self):
        self.run_command("convert", self.copy("rooms/homestead.json"), "held.sqlite")
        self.start()
        with closing(sqlite3.connect(self.folder / "held.sqlite")) as holder:
            holder.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            self.editor_opens(self.folder / "held.sqlite")
            self.wait_for_title("held.sqlite")
            self.press("Cancel")
            self.wait(lambda: self.title() == "Tilekeep", "the start page")

    def test_quitting_asks_about_unsaved_work(self):
        room = self.copy("rooms/homestead.json")
        self.start(room)
        self.fill("Mode", "solo")
        self.key("ctrl+q")
        self.click("Cancel", "button")
        self.wait_for_title("• Homestead")
        self.key("ctrl+q")
        self.find("Discard", "button")
        self.click("Save", "button")
        self.assertEqual(self.editor.wait(20), 0)
        self.assertEqual(self.get(room, "/mode"), "solo")

    def test_closing_the_last_tab_after_a_save(self):
        room = self.copy("rooms/homestead.json")
        self.start(room)
        self.fill("Mode", "solo")
        self.key("ctrl+w")
        self.find("Save Changes\\?")
        self.click("Save", "button")
        self.wait(lambda: self.title() == "Tilekeep", "the start page")
        self.assertEqual(self.get(room, "/mode"), "solo")

    def test_a_file_that_is_no_room(self):
        self.start(self.write("<b>.json", {"name": "a package"}))
        self.find("No terrain and no records were recognised.*")
        self.editor_opens(self.folder / "<i>.json")
        self.find(".*<i>.json: .*")

    def test_a_newer_room_is_read_only(self):
        self.start(self.write("next.json", {"v": 9, "seed": 1, "gen": "flat"}))
        self.find("Version 9, read-only")
        self.aim()
        self.key("b")
        self.drag(self.middle)
        self.find_toast("This room is read-only")


if __name__ == "__main__":
    unittest.main()
