"""What stays in a folder after a server's stop or crash, and what goes."""
import unittest

from harness import Case
from server import Server


class Leftovers(Case):
    def setUp(self):
        super().setUp()
        self.room = self.write("a.json", {"id": "a", "seed": 1, "terrain": []})

    def test_unsaved_work_is_never_rotated_away(self):
        self.run_command("set", self.room, "/n", "0")
        server = Server(self)
        server.call("saving.set", on=False)
        server.call("room.set", room="a", pointer="/name", value="Work")
        server.stop()
        for number in range(1, 9):
            self.run_command("set", self.room, "/n", str(number))
        [kept] = self.folder.glob(".tilekeep/backups/*/*.unsaved.bak")
        self.assertIn(kept.name, self.out("backup", "list", self.room))
        self.run_command("backup", "restore", self.room, kept)
        self.assertEqual(self.get(self.room, "/name"), "Work")

    def test_temporary_files_go_unless_their_room_is_damaged(self):
        self.write("b.json", '{"id": "b", "seed": 1, "terr')
        ours = self.folder / ".tilekeep"
        ours.mkdir()
        stay = {"b.json.0123abcd.tmp", "gone.json.0123abcd.tmp", "a.json.notes.tmp"}
        for name in *stay, "a.json.0123abcd.tmp", "a.json.00000000.tmp":
            (ours / name).write_text("{")
        Server(self).stop()
        self.assertEqual({path.name for path in ours.glob("*.tmp")}, stay)

    def test_a_zip_without_rooms_says_so(self):
        self.run_command("backup", "create", ".")
        self.room.unlink()
        self.assertIn("no rooms", self.err("backup", "create", ".", status=1))


if __name__ == "__main__":
    unittest.main()
