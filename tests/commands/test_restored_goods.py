"""Goods and versions stay right through a folder's restore, a refused batch and a filter."""
import json
import shutil
import sqlite3
import unittest
from contextlib import closing

from harness import Case
from server import Failure, Server

GOLD = [{"item": "gold", "count": 100}]
ROOM = {"v": 1, "id": "a", "seed": 1, "gen": "empty", "terrainRv": 1, "terrain": [[0, 0, 1]],
        "containers": [{"id": "c", "owner": "ana", "pos": {"x": 176, "y": 144}, "inventory": GOLD}]}


class Goods(Case):
    options = ()

    def setUp(self):
        super().setUp()
        self.room = self.write("a.json", ROOM)

    def serve(self, *calls):
        server = Server(self, *self.options)
        try:
            for method, params in calls:
                server.call(method, **params)
        finally:
            server.stop()

    def count_gold(self):
        return json.dumps(json.loads(self.room.read_text())).count('"gold"') * 100

    TAKE = "builds.save", {"room": "a", "owner": "ana", "take": True}
    PLACE = "builds.place", {"room": "a", "owner": "ana", "x": 19, "y": 9}
    BACK_UP = "backup", {}

    def test_a_build_that_was_taken_after_the_zip_is_not_placed(self):
        self.serve(self.BACK_UP, self.TAKE)
        self.assertIn("taken after the backup", self.out("backup", "restore", "."))
        self.assertRaises(Failure, self.serve, self.PLACE)
        self.assertEqual(self.count_gold(), 100)

    def test_a_build_that_was_placed_after_the_zip_waits_again(self):
        self.serve(self.TAKE, self.BACK_UP, self.PLACE)
        self.run_command("backup", "restore", ".")
        self.assertEqual(self.count_gold(), 0)
        self.serve(self.PLACE)
        self.assertEqual(self.count_gold(), 100)

    def test_builds_in_a_folder_of_their_own_are_restored_there(self):
        self.options = "--builds-dir", self.home / "plots"
        self.serve(self.TAKE)
        self.run_command("backup", "create", ".")
        self.serve(self.PLACE)
        copy = shutil.copytree(self.folder, self.home / "copy")
        self.assertIn("plots", self.err("backup", "restore", copy, status=1))
        self.assertRaises(Failure, self.serve, self.PLACE)
        self.run_command("backup", "restore", self.folder.rename(self.home / "renamed"), cwd="/")
        (self.home / "renamed").rename(self.folder)
        self.assertEqual(self.count_gold(), 0)
        self.serve(self.PLACE)
        self.assertEqual(self.count_gold(), 100)

    def test_a_build_from_a_room_that_the_zip_lacks_stays(self):
        self.write("b.json", {"v": 1, "id": "b", "seed": 1, "terrain": []})
        self.room.rename(self.home / "a.json")
        self.run_command("backup", "create", ".")
        (self.home / "a.json").rename(self.room)
        self.serve(self.TAKE)
        self.run_command("backup", "restore", ".")
        self.serve(self.PLACE)
        self.assertEqual(self.count_gold(), 100)

    def test_a_damaged_newer_room_may_hold_any_goods(self):
        self.run_command("backup", "create", ".")
        self.run_command("remove", self.room, "--where", "id:c")
        self.write("b.json", json.dumps({**ROOM, "id": "b"})[:-9])
        self.assertIn("b.json", self.err("backup", "restore", ".", status=3))

    def test_a_server_takes_in_a_restored_room(self):
        self.run_command("backup", "create", ".")
        self.room.unlink()
        server = Server(self)
        self.run_command("backup", "restore", ".")
        self.assertEqual([room["id"] for room in server.call("rooms.list")], ["a"])

    def test_a_live_restore_that_would_not_mend_the_file_is_refused(self):
        self.run_command("new", "b.sqlite")
        with closing(sqlite3.connect(self.folder / "b.sqlite", isolation_level=None)) as database:
            database.execute("CREATE TABLE bank (gold)")
            self.run_command("backup", "create", ".")
            server = Server(self)
            database.execute("DROP TABLE bank")
        self.assertIn("“bank”", self.err("backup", "restore", "b.sqlite", status=4))
        for spoil in lambda: self.room.write_text('{"v'), self.room.unlink:
            spoil()
            self.assertIn("damaged or gone", self.err("backup", "restore", ".", status=4))
        server.stop()
        self.run_command("backup", "restore", ".")
        self.assertEqual(self.count_gold(), 100)

    def test_goods_that_went_to_a_newer_room_are_not_doubled_unasked(self):
        self.run_command("backup", "create", ".")
        self.write("b.json", {**ROOM, "id": "b"})
        self.run_command("backup", "restore", ".")
        self.run_command("remove", self.room, "--where", "id:c")
        self.assertIn("doubled: gold", self.err("backup", "restore", ".", status=3))
        self.assertEqual(self.count_gold(), 0)
        self.run_command("backup", "restore", ".", "--exact-goods")
        self.assertEqual(self.count_gold(), 100)

    def test_a_build_that_went_to_a_newer_room_is_not_doubled_unasked(self):
        self.serve(self.TAKE, self.BACK_UP,
                   ("room.create", {"room": {"id": "b", "seed": 1, "gen": "empty"}}),
                   (self.PLACE[0], {**self.PLACE[1], "room": "b"}))
        self.assertIn("doubled: gold", self.err("backup", "restore", ".", status=3))

    def test_a_room_that_was_never_saved_is_in_the_folder(self):
        server = Server(self)
        server.call("saving.set", on=False)
        for name, is_persistent in ("b", True), ("lobby", False):
            server.call("room.create", room={"id": name, "seed": 1, "persistent": is_persistent})
        server.call("records.put", room="b", kind="players", record={"id": "bo"})
        self.assertIn("bo", self.out("list", ".", "--where", "kind:players"))
        self.assertIn("b.json", self.out("check", ".") + self.err("check", "."))
        self.run_command("backup", "create", ".")
        server.kill()
        self.assertFalse((self.folder / "b.json").exists())
        self.run_command("backup", "restore", ".")
        self.assertEqual(self.get("b.json", "/players/0/id"), "bo")
        self.assertFalse((self.folder / "lobby.json").exists())

    def test_a_live_room_is_migrated_as_it_is_restored(self):
        self.run_command("backup", "create", ".")
        self.write("tilekeep.profile", {"migrations": [
            {"for": "terrain", "to": 2, "steps": [{"op": "remap", "values": {"1": 2, "2": 3}}]}]})
        server = Server(self)
        server.call("terrain.set", room="a", edits=[[0, 0, 7]])
        self.run_command("backup", "restore", ".")
        self.assertEqual(server.call("terrain.edits", room="a"), [[0, 0, 2]])
        server.call("terrain.set", room="a", edits=[[1, 0, 2]])
        server.stop()
        self.serve()
        self.assertEqual(self.out("tiles", self.room, "--rect=0,0,2,1"), "2,2\n")

    def test_a_refused_change_that_names_no_room_refuses_its_batch(self):
        emptied = {"kind": "containers", "record": {"id": "c", "inventory": []}}
        filled = {"room": "a", "kind": "players", "record": {"id": "ana", "inventory": GOLD}}
        server = Server(self)
        for faulty in (emptied, {"roomId": "a", **emptied}, ["a", *emptied.values()]):
            for calls in ((faulty, filled), (filled, faulty)):
                server.send([{"id": i, "method": "records.put", "params": params}
                             for i, params in enumerate(calls)])
                self.assertEqual(sorted(answer["error"]["code"] for answer in server.answer()),
                                 [-32602, 1013])
        server.stop()
        self.assertEqual(self.count_gold(), 100)

    def test_a_list_has_each_of_its_values(self):
        players = [{"id": "boss", "tags": ["mod", "admin"]}, {"id": "guest", "tags": ["guest"]},
                   {"id": "new", "tags": []}, {"id": "old"}]
        self.write("a.json", {**ROOM, "players": players})
        self.assertEqual(self.out("list", self.room, "--where", "tags:admin").count("boss"), 2)
        self.run_command("remove", self.room, "--where", "kind:players tags != admin")
        self.assertEqual(self.get(self.room, "/players"), [players[0], players[3]])


if __name__ == "__main__":
    unittest.main()
