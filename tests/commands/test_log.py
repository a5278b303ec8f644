"""Asking a room's journal."""
import json
import shutil
import unittest

from harness import Case


class Log(Case):
    def setUp(self):
        super().setUp()
        self.room = self.folder / "farm.json"
        self.run_command("new", self.room)

    def change(self, author, command, *words):
        self.run_command(command, self.room, *words, "--as", author)

    def log(self, *words):
        return json.loads(self.out("log", self.room, "--json", *words))

    def test_tiles_by_author_place_and_time(self):
        self.change("ana", "paint", "--rect=-1,0,3,2", "--tile=3")
        self.change("mal", "paint", "--rect=0,0,1,1", "--revert")
        newest, older = self.log("--rect=0,0,1,1")
        self.assertEqual([newest[name] for name in ("by", "layer", "x", "y", "before", "after")],
                         ["mal", "terrain", 0, 0, 3, None])
        self.assertEqual((older["by"], older["before"], older["after"]), ("ana", None, 3))
        self.assertEqual(self.out("log", self.room, "--by=ana", "--count"), "6\n")
        self.assertEqual(self.log("--since", newest["at"]), [newest])
        self.assertEqual(len(self.log("--until", older["at"], "--by=ana")), 6)
        self.assertEqual(self.log("--limit=3"), self.log()[:3])
        self.assertEqual(self.log("--by=nobody"), [])
        self.assertIn("ana  Tiles 0,0 to 1,1: no edit → 3", self.out("log", self.room))
        for wrong in ["--limit=0"], ["--since=soon"], ["--json", "--count"], ["--record=/name"]:
            self.run_command("log", self.room, *wrong, status=2)

    def test_a_record_with_an_id_and_one_without(self):
        self.change("ana", "set", "/containers/-", '{"id":7,"name":"Bank"}')
        for x in 32, 64:
            self.change("ana", "set", "/entities/-", json.dumps({"pos": {"x": x, "y": 0}, "hp": 9}))
        self.change("mal", "set", "/entities/1/hp", 1)
        self.change("bo", "set", "/entities/1/hp", 2)
        self.change("bo", "remove", "/entities/0")
        self.assertEqual([c["by"] for c in self.log("--record=/entities/0")], ["bo", "mal", "ana"])
        change, = self.log("--record=/entities/0", "--by=mal")
        self.assertEqual(change["fields"], [{"pointer": "/hp", "before": 9, "after": 1}])
        self.assertEqual([change["label"] for change in self.log("--record=7")], ["Bank"])
        self.assertEqual(self.log("--record=/containers/0"), self.log("--record=7"))

    def test_an_item_shows_where_its_total_rose(self):
        def hold(author, *counts):
            self.change(author, "set", "/containers", json.dumps([
                {"id": f"c{i}", "inventory": [{"item": "gold", "count": count}]}
                for i, count in enumerate(counts)]))

        hold("ana", 50, 1)
        hold("bo", 20, 31)
        hold("mal", 10, 51)
        changes = self.log("--item=gold")
        self.assertEqual([(c["by"], c["rose"]) for c in changes if "rose" in c],
                         [("mal", 10), ("ana", 51)])
        self.assertNotIn("rose", self.out("log", self.room, "--item=gold", "--by=bo"))
        self.assertIn("the total rose by 10", self.out("log", self.room, "--item=gold"))
        self.assertEqual(self.log("--item=wood"), [])

    def test_secrets_are_masked_and_texts_are_printable(self):
        self.change("ana", "set", "/players/-", '{"id":"p","credentials":{"pin":"hunter2"}}')
        self.change("e\x1b[2Jve", "set", "/players/0/credentials/pin", '"hunter3"')
        self.change("ana", "set", "/password", '"hunter4"')
        for text in self.out("log", self.room), self.out("log", self.room, "--json"):
            self.assertIn("***", text)
            self.assertNotIn("hunter", text)
            self.assertNotIn("\x1b", text)

    def test_gaps_and_a_missing_journal_are_said(self):
        self.change("ana", "paint", "--rect=0,0,1,1", "--tile=3")
        self.room.write_text(json.dumps({**json.loads(self.room.read_text()), "name": "Other"}))
        self.assertIn("gap", self.err("log", self.room))
        self.assertEqual(len(self.log("--by=ana")), 1)
        shutil.rmtree(self.folder / ".tilekeep/journals")
        self.assertIn("no journal", self.err("log", self.room))


if __name__ == "__main__":
    unittest.main()
