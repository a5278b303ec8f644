"""Rooms, players and owners that look alike stay apart, and those that are one stay one."""
import unittest

from harness import Case
from server import Server


def room(name, **members):
    return {"v": 1, "id": name, "seed": 1, "gen": "empty", "size": {"w": 16, "h": 16},
            "terrain": [[1, 1, 3]], **members}


def chest(name, owner):
    return {"id": name, "owner": owner, "pos": {"x": 64, "y": 64}}


class Identities(Case):
    def test_another_room_is_not_merged(self):
        base, ours = (self.write(name, room("farm", players=[{"id": "ana"}]))
                      for name in ("base.json", "farm.json"))
        other = self.write("mine.json", room("mine", players=[{"id": "zed"}]))
        self.assertIn("another room, “mine”", self.err("merge", base, ours, other, status=3))
        self.assertEqual(ours.read_bytes(), base.read_bytes())
        self.run_command("merge", base, ours, other, "--theirs")
        self.assertEqual(self.get(ours, "/id"), "mine")

    def test_a_new_id_can_be_taken_back(self):
        farm = self.write("farm.json", room("farm"))
        self.run_command("set", farm, "/id", '"ranch"')
        self.run_command("backup", "restore", farm)
        self.assertEqual(self.get(farm, "/id"), "farm")

    def test_a_converted_room_is_restored_into_its_new_file(self):
        farm = self.write("farm.json", room("farm"))
        self.run_command("backup", "create", ".")
        self.run_command("convert", farm, "farm.sqlite")
        farm.unlink()
        self.run_command("paint", "farm.sqlite", "--rect=1,1,1,1", "--tile", 5)
        self.run_command("backup", "restore", ".")
        self.assertFalse(farm.exists())
        self.assertEqual(self.out("tiles", "farm.sqlite", "--rect=1,1,1,1"), "3\n")

    def test_a_converted_room_comes_out_of_a_zip_alone(self):
        farm = self.write("farm.json", room("farm"))
        self.run_command("backup", "create", ".")
        self.run_command("paint", farm, "--rect=1,1,1,1", "--tile", 5)
        self.run_command("convert", farm, "farm.sqlite")
        farm.unlink()
        self.run_command("backup", "restore", "farm.sqlite")
        self.assertEqual(self.out("tiles", "farm.sqlite", "--rect=1,1,1,1"), "3\n")

    def test_a_renamed_room_is_restored_into_its_new_file(self):
        farm = self.write("farm.json", room("farm"))
        self.run_command("backup", "create", ".")
        ranch = farm.rename(self.folder / "ranch.json")
        self.run_command("paint", ranch, "--rect=1,1,1,1", "--tile", 5)
        self.write("mine.json", room("mine"))
        said = self.err("backup", "restore", ".")
        self.assertEqual(["mine.json" in said, "ranch.json" in said], [True, False])
        self.assertFalse(farm.exists())
        self.assertEqual(self.out("tiles", ranch, "--rect=1,1,1,1"), "3\n")

    def test_a_build_does_not_take_two_owners_things(self):
        chests = [chest("a", 7), chest("b", "7")]
        for players in ([{"id": 7}, {"id": "7"}], []):
            farm = self.write("farm.json", room("farm", players=players, containers=chests))
            self.assertIn("two owners",
                          self.err("build", "save", farm, "--owner", 7, "--take", status=(2, 3)))
            self.assertEqual(self.get(farm, "/containers"), chests)
        self.write("farm.json", room("farm", players=[{"id": "7"}], containers=chests))
        self.run_command("build", "save", farm, "--owner", 7, "--take")
        self.assertEqual(self.get(farm, "/containers"), [])

    def test_ids_that_differ_in_what_is_no_character_are_two(self):
        farm = self.write("farm.json", room("farm"))
        ids = ["Ana\ud83d", "Ana\ud83e", "Ana\0", "Ana\ufffd"]
        server = Server(self)
        for count, name in enumerate(ids):
            server.call("records.put", room="farm", kind="players", record={"id": name, "n": count})
        for count, name in enumerate(ids):
            joined = server.call("players.join", room="farm", id=name)
            self.assertEqual(joined["record"]["n"], count)
        server.stop()
        self.assertEqual([player["id"] for player in self.get(farm, "/players")], ids)


if __name__ == "__main__":
    unittest.main()
