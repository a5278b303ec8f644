"""A server's builds neither create goods nor destroy them."""
import json
import unittest

from harness import Case
from server import Failure, Server

GOLD = [{"item": "gold", "count": 9}]
ANAS = {"room": "a", "owner": "ana"}
TAKE = ("builds.save", {**ANAS, "take": True})
PLACE = ("builds.place", {**ANAS, "x": 9, "y": 9})
REFUSED = ("builds.place", {"room": "a", "owner": "nobody", "x": 0, "y": 0})


class ServerBuilds(Case):
    def setUp(self):
        super().setUp()
        self.room = self.write("a.json", {"id": "a", "seed": 1, "containers": [
            {"id": "c", "owner": "ana", "pos": {"x": 0, "y": 0}, "inventory": GOLD}]})

    def start(self):
        return Server(self, "--save-delay=600")

    def list_inventories(self):
        return [chest["inventory"] for chest in json.loads(self.room.read_text())["containers"]]

    def test_a_copy_is_empty(self):
        server = self.start()
        server.call("builds.save", **ANAS)
        for _ in range(2):
            server.stop()
            server = self.start()
            with self.assertRaisesRegex(Failure, "limit"):
                server.call("builds.place", **ANAS, x=0, y=-2**30)
            server.call(PLACE[0], **PLACE[1])
        server.stop()
        self.assertEqual(self.list_inventories(), [GOLD, [], []])

    def test_what_was_taken_survives_a_kill_and_is_placed_once(self):
        server = self.start()
        self.assertEqual(server.call(TAKE[0], **TAKE[1])["records"], 1)
        server.kill()
        self.assertEqual(self.list_inventories(), [])
        server = self.start()
        self.assertIsInstance(server.batch(PLACE, REFUSED)[0], Failure)
        server.call(PLACE[0], **PLACE[1])
        server.stop()
        server = self.start()
        with self.assertRaisesRegex(Failure, "placed already"):
            server.call(PLACE[0], **PLACE[1])
        self.assertEqual(self.list_inventories(), [GOLD])

    def test_a_take_is_completed_at_a_stop(self):
        server = self.start()
        server.ask(TAKE[0], **TAKE[1])
        server.stop()
        server = self.start()
        server.call(PLACE[0], **PLACE[1])
        server.stop()
        self.assertEqual(self.list_inventories(), [GOLD])

    def test_a_taken_build_is_not_saved_over(self):
        server = self.start()
        copy = ("builds.save", {**ANAS, "rect": [5, 5, 1, 1]})
        self.assertIn("not been placed", str(server.batch(TAKE, copy)[1]))
        server.call(TAKE[0], **TAKE[1])
        for take in False, True:
            with self.assertRaisesRegex(Failure, "not been placed"):
                server.call(copy[0], **copy[1], take=take)
        self.assertIn("not been placed", self.err(
            "build", "save", self.room, "--rect=5,5,1,1", "-o", "builds/ana.build.json", status=4))
        server.call(PLACE[0], **PLACE[1])
        server.call(copy[0], **copy[1])
        server.stop()
        self.assertEqual(self.list_inventories(), [GOLD])

    def test_a_refused_take_changes_nothing(self):
        server = self.start()
        path = self.folder / server.call("builds.save", **ANAS, rect=[5, 5, 1, 1])["path"]
        before = path.read_bytes()
        self.assertIsInstance(server.batch(TAKE, REFUSED)[0], Failure)
        self.run_command("ctl", ".", "saving", "off")
        with self.assertRaisesRegex(Failure, "switched off"):
            server.call(TAKE[0], **TAKE[1])
        self.assertEqual(path.read_bytes(), before)
        self.assertEqual(server.records("a", "containers")[0]["inventory"], GOLD)


if __name__ == "__main__":
    unittest.main()
