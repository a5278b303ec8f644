"""A room whose game has dropped `terrainRv` stays in doubt wherever it is copied to."""
import json
import shutil
import unittest

from harness import Case
from server import Server

PROFILE = {"migrations": [{"for": "terrain", "to": 2,
                           "steps": [{"op": "remap", "values": {"20": 8, "8": 9}}]}]}


class LostVersions(Case):
    def setUp(self):
        super().setUp()
        self.write("tilekeep.profile", PROFILE)
        self.room = self.write("a.json", {"v": 1, "id": "a", "seed": 1, "terrain": [[3, 2, 20]]})
        self.out("migrate", self.room)
        content = json.loads(self.room.read_text())
        del content["terrainRv"]
        self.write("a.json", content)

    def assert_in_doubt(self, room):
        self.assertIn("--from", self.err("migrate", room, status=2))
        self.assertEqual(self.get(room, "/terrain"), [[3, 2, 8]])

    def test_only_a_backup_from_before_the_migration_is_remapped(self):
        self.out("migrate", self.room, "--from", 2)
        self.out("paint", self.room, "--rect=3,2,1,1", "--tile", 1)
        self.err("backup", "restore", self.room, 2, "--rect=0,0,9,9", status=2)
        self.assertEqual(self.get(self.room, "/terrain"), [[3, 2, 1]])
        self.out("backup", "restore", self.room, 3, "--rect=0,0,9,9")
        self.assertEqual(self.get(self.room, "/terrain"), [[3, 2, 8]])

    def test_a_converted_copy(self):
        self.out("convert", self.room, "b.sqlite")
        self.assert_in_doubt("b.sqlite")

    def test_a_zip_restored_elsewhere(self):
        self.out("backup", "create", self.folder, "--dir", self.home / "zips")
        (self.home / "other").mkdir()
        self.out("backup", "restore", self.home / "other", *(self.home / "zips").glob("*.zip"))
        self.assert_in_doubt(self.home / "other/a.json")

    def test_a_room_that_moved_without_its_notes(self):
        shutil.rmtree(self.folder / ".tilekeep")
        self.assertIn("unknown-version", self.run_command("check", self.room, status=1).stdout)
        self.assert_in_doubt(self.room)
        Server(self).stop()
        self.assert_in_doubt(self.room)
        self.out("migrate", self.room, "--from", 2)
        self.assertEqual(self.get(self.room, "/terrain"), [[3, 2, 8]])


class OtherDoubts(Case):
    def test_a_room_that_was_only_served_is_missed(self):
        room = self.write("a.json", {"v": 1, "id": "a", "seed": 1, "terrain": []})
        self.assertEqual(Server(self).stop(), 0)
        room.write_text("null")
        done = self.run_command("check", self.folder, status=(1, 3))
        self.assertIn("once held a room", done.stdout + done.stderr)

    def test_times_are_not_ordered_against_words(self):
        room = self.write("a.json", {"seed": 1, "players": [
            {"id": "a", "seen": "2026-10-05T10:00:00Z", "gold": "20"}]})
        for where in "seen < 30d", "seen < 2026-9-1", "gold > 1,000":
            self.assertIn("greater or less", self.err("remove", room, "--where", where, status=2))


if __name__ == "__main__":
    unittest.main()
