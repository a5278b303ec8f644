"""Taking back one author's changes."""
import json
import subprocess
import time
import unittest

from harness import Case
from server import Server


def holder(name, gold, **more):
    return {"id": name, **more, "inventory": [{"item": "gold", "count": gold}] if gold else []}


class Room(Case):
    store = "json"

    def setUp(self):
        super().setUp()
        self.room = self.folder / f"farm.{self.store}"
        self.run_command("new", self.room)

    def change(self, author, command, *words):
        self.run_command(command, self.room, *words, "--as", author)

    def paint(self, author, x, width, tile):
        self.change(author, "paint", f"--rect={x},0,{width},1", f"--tile={tile}")

    def tiles(self):
        return self.out("tiles", self.room, "--rect=0,0,4,1").strip()

    def roll_back(self, author, *words, status=0):
        return self.out("rollback", self.room, "--by", author, "--as=admin", *words, status=status)

    def take_back(self, output):
        words = subprocess.check_output(["bash", "-c", "printf '%s\\0' " + output.splitlines()[-1]])
        self.run_command(*words.decode().split("\0")[1:-1])

    def gold(self):
        return {record["id"]: sum(stack["count"] for stack in record["inventory"])
                for record in self.get(self.room, "/containers")}


class Cells(Room):
    def test_later_builders_are_spared_and_causes_are_not(self):
        self.paint("ana", 0, 4, 1)
        self.paint("mal", 0, 4, 0)
        self.paint("bo", 0, 1, 5)
        self.paint("bo", 0, 1, 0)
        self.paint("#water", 1, 1, 7)
        self.assertIn("Would change 3 cells", self.roll_back("mal", "--dry-run", status=1))
        self.assertEqual(self.tiles(), "0,7,0,0")
        output = self.roll_back("mal", "--rect=0,0,3,1", status=1)
        self.assertIn("Tile 0,0: left, since “bo” changed that later", output)
        self.assertEqual(self.tiles(), "0,1,1,0")
        self.take_back(output)
        self.assertEqual(self.tiles(), "0,7,0,0")
        self.roll_back("mal", status=1)
        self.assertEqual(self.tiles(), "0,1,1,1")

    def test_the_way_back_spells_out_control_characters(self):
        self.room = self.folder / "a\tfarm.json"
        self.run_command("new", self.room)
        self.paint("mal", 0, 4, 2)
        for name in "ad\tm", "it's \\n \"ü\"\x1b7\n", "a\u202eb":
            output = self.out("rollback", self.room, "--by=mal", "--as", name)
            self.assertTrue(output.replace("\n", "").isprintable())
            self.assertEqual(self.tiles(), "0,0,0,0")
            self.take_back(output)
            self.assertEqual(self.tiles(), "2,2,2,2")

    def test_two_griefers_one_after_the_other(self):
        for tile, author in enumerate(["ana", "mal", "eve", "eve"], 1):
            self.paint(author, 0, 4, tile)
        self.assertIn("Tiles 0,0 to 3,0: left", self.roll_back("mal", status=1))
        self.roll_back("eve")
        self.roll_back("mal")
        self.assertIn("nothing to take back", self.roll_back("eve"))
        self.assertEqual(self.tiles(), "1,1,1,1")

    def test_the_header_and_a_layer_that_others_use(self):
        name = self.get(self.room, "/name")
        self.change("mal", "set", "/name", '"Ruin"')
        self.run_command("layer", "add", self.room, "walls", "--as=mal")
        self.change("mal", "paint", "--rect=0,0,2,1", "--tile=2", "--layer=walls")
        self.change("bo", "paint", "--rect=3,0,1,1", "--tile=4", "--layer=walls")
        self.assertIn("in use", self.roll_back("mal", status=1))
        self.assertEqual(self.get(self.room, "/name"), name)
        self.assertEqual(self.out("tiles", self.room, "--rect=0,0,4,1", "--layer=walls"),
                         "0,0,0,4\n")

    def test_nothing_crosses_a_gap(self):
        self.paint("ana", 0, 4, 1)
        self.paint("mal", 0, 2, 2)
        self.room.write_text(json.dumps({**json.loads(self.room.read_text()), "name": "Other"}))
        self.paint("mal", 2, 2, 3)
        self.assertIn("Tiles 0,0 to 1,0: left, since that lies before a gap",
                      self.roll_back("mal", status=1))
        self.assertEqual(self.tiles(), "2,2,1,1")

    def test_a_damaged_journal(self):
        self.paint("ana", 0, 4, 1)
        self.paint("mal", 0, 4, 2)
        self.paint("bo", 0, 1, 3)
        file = max((self.folder / ".tilekeep/journals").glob("*/*"), key=lambda f: f.stat().st_size)
        file.write_bytes(file.read_bytes()[:-20])
        self.assertIn("gap", self.roll_back("mal", status=1))
        self.assertEqual(self.tiles(), "3,2,2,2")


class Records(Room):
    def test_a_removed_record_without_an_id_returns_once(self):
        torch = {"pos": {"x": 32, "y": 0}, "fuel": 9}
        self.change("ana", "set", "/entities/-", json.dumps(torch))
        self.change("mal", "set", "/entities/0/fuel", 1)
        self.change("mal", "remove", "/entities/0")
        for _ in range(2):
            self.roll_back("mal")
            self.assertEqual(self.get(self.room, "/entities"), [torch])

    def test_a_record_that_was_put_anew_is_still_judged_by_field(self):
        self.change("ana", "set", "/containers/-", json.dumps(holder("chest", 0, a=1, b=1)))
        self.change("mal", "set", "/containers/0/a", 2)
        self.change("bo", "set", "/containers", json.dumps([holder("chest", 0, a=2, b=3)]))
        self.roll_back("mal")
        self.assertEqual(self.get(self.room, "/containers"), [holder("chest", 0, a=1, b=3)])

    def test_a_games_own_layout(self):
        self.room = self.copy("saves/modified-blocks.json")
        self.run_command("profile", "init", self.folder)
        before = json.loads(self.room.read_text())
        self.change("mal", "paint", "--rect=3,40,4,1", "--tile=lava")
        self.change("mal", "remove", "/mobs/m7")
        self.change("mal", "set", "/seed", 1)
        self.roll_back("mal")
        self.assertEqual(json.loads(self.room.read_text()), before)

    def test_a_burnt_chest_returns_empty(self):
        self.change("ana", "set", "/containers/-", json.dumps(holder("chest", 50)))
        self.change("mal", "remove", "/containers/0")
        output = self.roll_back("mal", status=1)
        self.assertIn("50 × “gold” not returned", output)
        self.assertEqual(self.gold(), {"chest": 0})
        self.take_back(output)
        self.assertEqual(self.gold(), {})


class Served(Room):
    def setUp(self):
        super().setUp()
        self.server = Server(self)
        self.handles = {}
        self.hold("ana", chest=50, mal=5, pal=0, miner=0)

    def hold(self, author, **counts):
        results = self.server.batch(*[
            ("records.put", {"room": "farm", "kind": "containers", "by": author,
                             "record": holder(name, gold), **self.handles.get(name, {})})
            for name, gold in counts.items()])
        self.handles.update({name: {"handle": result["handle"]}
                             for name, result in zip(counts, results)})
        self.server.call("room.get", room="farm")


class TwoThieves(Served):
    def check(self, *steps):
        for author, counts in steps:
            output = self.roll_back(author)
            self.assertEqual({name: gold for name, gold in self.gold().items() if gold}, counts)
        return output

    def test_returned_goods_stay_with_their_owner(self):
        self.hold("mal", chest=0, mal=55)
        time.sleep(5.1)  # Past the time in which the two ends of a transfer may lie.
        self.hold("ana", eve=70)
        self.hold("eve", mal=0, pal=55)
        self.hold("pal", pal=0, eve=125)
        right = {"chest": 50, "mal": 5, "eve": 70}
        self.check(("mal", {"chest": 50, "eve": 75}), ("eve", right), ("mal", right))

    def test_either_order_after_taking_back(self):
        self.hold("ana", eve=70)
        self.hold("mal", chest=0, mal=55)
        self.hold("eve", mal=25, eve=100)
        right = {"chest": 50, "mal": 5, "eve": 70}
        first = self.check(("mal", {"chest": 50, "eve": 75}))
        self.take_back(self.check(("eve", right)))
        self.take_back(first)
        self.check(("eve", {"mal": 55, "eve": 70}), ("mal", right), ("eve", right), ("mal", right))


class Live(Served):
    def test_passed_goods_return_again_after_taking_back(self):
        self.hold("mal", chest=0, mal=55)
        self.hold("pal", mal=0, pal=55)
        for _ in range(3):
            output = self.roll_back("mal")
            self.assertEqual(self.gold(), {"chest": 50, "mal": 0, "pal": 5, "miner": 0})
            self.take_back(output)
            self.assertEqual(self.gold(), {"chest": 0, "mal": 0, "pal": 55, "miner": 0})

    def test_goods_return_from_those_they_were_passed_to(self):
        self.server.call("terrain.set", room="farm", edits=[[0, 0, 5]], by="mal")
        self.hold("mal", chest=0, mal=55)
        self.hold("mal", mal=25, pal=30)
        self.hold("miner", miner=30)
        self.hold("pal", pal=10, stash=20)
        before = self.gold()
        output = self.roll_back("mal")
        self.assertEqual(self.server.event("room.edited")["edits"], [[0, 0, None]])
        after = {"chest": 50, "mal": 5, "pal": 0, "miner": 30, "stash": 0}
        self.assertEqual(self.gold(), after)
        self.roll_back("mal")
        self.assertEqual(self.gold(), after)
        self.take_back(output)
        self.assertEqual(self.gold(), before)

    def test_what_was_burnt_is_not_minted_or_taken_from_others(self):
        self.hold("mal", chest=0, mal=55)
        self.hold("mal", mal=35)
        self.assertEqual(self.gold()["mal"], 35)
        self.hold("miner", miner=20)
        self.assertIn("20 × “gold” not returned", self.roll_back("mal", status=1))
        self.assertEqual(self.gold(), {"chest": 30, "mal": 5, "pal": 0, "miner": 20})

    def test_what_was_duplicated_is_listed(self):
        self.hold("mal", chest=0, mal=105)
        self.hold("mal", mal=75, pal=30)
        self.hold("ana", chest=50, bank=0)
        self.assertIn("50 × “gold” left there", self.roll_back("mal", status=1))
        self.assertEqual(self.gold(), {"chest": 100, "mal": 55, "pal": 0, "miner": 0, "bank": 0})


class LiveDatabase(Live):
    store = "sqlite"


if __name__ == "__main__":
    unittest.main()
