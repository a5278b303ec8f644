"""Layers, a game's own kinds and a game's own layout, on the server."""
import gzip
import json
import unittest

from harness import Case
from server import Failure, Server

GUILDS = {"layout": {"extends": "tilekeep", "records": [{"kind": "guilds"}, {"kind": "mobs"}]}}
LAYOUT = {
    "layers": [{"at": "/map/{y}/{x}"}, {"id": "roof", "at": "/roofs/{x},{y}"}],
    "records": [{"kind": "players", "at": "/Players/*", "id": "/PlayerId", "x": "/At/X",
                 "y": "/At/Y", "unitsPerTile": 100},
                {"kind": "mobs", "at": "/Mobs/{id}", "position": "/place", "unitsPerTile": 1}],
}
SAVE = """{
  "id": "not-ours", "persistent": false, "hours": 5,
  "map": [["grass", "grass"], ["sand", "water"]],
  "roofs": {"0,0": "straw"},
  "Players": [
    {"PlayerId": 7, "At": {"X": 150.50, "Y": 50}, "Gold": 1}
  ],
  "Mobs": {"wolf": {"place": "(1, 1)", "hp": 3}}
}
"""


class OurFormat(Case):
    store = "json"

    def setUp(self):
        super().setUp()
        self.file = self.folder / f"farm.{self.store}"

    def farm(self):
        server = Server(self, "--store", self.store)
        server.call("room.create", room={"id": "farm", "gen": "empty"})
        return server

    def test_layers(self):
        server = self.farm()
        server.call("terrain.set", room="farm", edits=[[1, 2, 3]])
        server.call("window.move", room="farm", window="w", x=0, y=0)
        server.call("terrain.set", room="farm", layer="decor", window="w", edits=[[65, 64, 40]])
        self.assertEqual(server.call("chunks.get", room="farm", x=0, y=0)["dirty"], ["tiles"])
        self.assertRaises(Failure, server.call, "terrain.set", room="farm", layer="", edits=[])
        self.assertRaisesRegex(Failure, "a layer", server.call, "room.set", room="farm",
                               pointer="/layers", value=[])
        self.assertEqual(server.stop(), 0)

        server = Server(self)
        terrain = server.event("room.terrain")
        self.assertEqual((terrain["edits"], terrain["layers"]),
                         ([[1, 2, 3]], [{"layer": "decor", "edits": [[1, 0, 40]]}]))
        self.assertEqual(terrain["header"]["layers"][-1], {"id": "decor"})
        self.assertEqual(server.call("terrain.edits", room="farm", layer="decor"), [[1, 0, 40]])
        chunks = server.call("window.move", room="farm", window="w", x=0, y=0)["chunks"]
        self.assertEqual([[(layer["layer"], layer["tiles"][:3]) for layer in chunk["layers"]]
                          for chunk in chunks[3:5]], [[], [("decor", [None, 40, None])]])

    def test_layers_of_a_live_room(self):
        server = self.farm()
        server.call("save")
        server.call("terrain.set", room="farm", layer="decor", edits=[[0, 0, 40]])
        self.assertEqual(self.out("tiles", self.file, "--layer=decor", "--rect=0,0,1,1"), "40\n")
        self.run_command("layer", "add", self.file, "roof")
        self.assertEqual(server.event("room.edited")["header"]["layers"][-1], {"id": "roof"})
        self.run_command("paint", self.file, "--layer=roof", "--rect=2,1,1,1", "--tile=6")
        edited = server.event("room.edited")
        self.assertEqual((edited["edits"], edited["layers"]),
                         ([], [{"layer": "roof", "edits": [[2, 1, 6]]}]))
        self.run_command("layer", "remove", self.file, "decor")
        self.assertEqual(server.event("room.edited")["layers"],
                         [{"layer": "decor", "edits": [[0, 0, None]]}])
        server.kill()
        self.assertEqual(self.get(self.file, "/layers")[-1], {"id": "roof", "terrain": [[2, 1, 6]]})

    def test_a_games_own_kinds(self):
        many = [{"kind": f"k{number}"} for number in range(70)]
        self.write("tilekeep.profile",
                   {"layout": {**GUILDS["layout"], "records": GUILDS["layout"]["records"] + many}})
        server = self.farm()
        wolf = {"id": "a", "pos": {"x": 32, "y": 32}}
        for kind in "guilds", "mobs", "mobs", "k68", "k69":
            self.assertTrue(server.put("farm", kind, wolf)["saved"])
        self.assertEqual(server.records("farm", "k68"), [wolf])
        with self.assertRaisesRegex(Failure, 'called “pets”.*"extends": "tilekeep".*"pets"'):
            server.put("farm", "pets", wolf)
        server.call("save")
        stale = server.call("records.list", room="farm", kind="mobs")[0]["handle"]
        server.call("room.load", room="farm")
        self.assertRaises(Failure, server.call, "records.remove", room="farm", handle=stale)
        entries = server.call("window.move", room="farm", window="w", x=0, y=0)["records"]
        self.assertEqual([(entry["kind"], entry["record"]["pos"]["x"]) for entry in entries],
                         [(kind, 65 * 32) for kind in ("guilds", "mobs", "k68", "k69")])
        self.assertLess(entries[3]["handle"], 2**53)
        server.call("records.remove", room="farm", handle=entries[0]["handle"])
        server.put("farm", "mobs", {**wolf, "hp": 1}, handle=entries[1]["handle"])
        server.stop()
        self.assertEqual((self.get(self.file, "/guilds"), self.get(self.file, "/mobs")),
                         ([], [{**wolf, "hp": 1}]))

    def test_a_profile_that_changed_since_the_start(self):
        self.write("tilekeep.profile", GUILDS)
        server = self.farm()
        server.put("farm", "guilds", {"id": "g"})
        server.put("farm", "mobs", {"id": "m"})
        server.call("save")
        for number, profile in enumerate(
                [{"layout": {**GUILDS["layout"], "records": [{"kind": "mobs"}]}}, {}]):
            self.write("tilekeep.profile", profile)
            self.run_command("set", self.file, "/mobs/0/hp", number)
            entry, = server.event("room.edited")["records"]
            self.assertEqual((entry["kind"], entry["record"]), ("mobs", {"id": "m", "hp": number}))
        self.assertEqual(server.records("farm", "guilds"), [{"id": "g"}])


class OurDatabases(OurFormat):
    store = "sqlite"


class GamesLayout(Case):
    def setUp(self):
        super().setUp()
        self.write("tilekeep.profile", {"layout": LAYOUT})
        self.write("package.json", {"name": "game", "version": "1.0.0"})
        self.file = self.write("isle.json", SAVE)

    def test_only_what_changed_changes(self):
        server = Server(self, "--save-new-chunks", "--build=7")
        self.assertEqual(server.call("status")["failed"], [])
        terrain = server.event("room.terrain")
        self.assertEqual((terrain["room"], terrain["edits"][2], terrain["layers"]),
                         ("isle", [0, 1, "sand"], [{"layer": "roof", "edits": [[0, 0, "straw"]]}]))
        moved = server.call("window.move", room="isle", window="w", x=0, y=0)
        self.assertEqual(moved["chunks"][4]["tiles"][:3], ["grass", "grass", None])
        ana, wolf = (entry["record"] for entry in moved["records"])
        self.assertEqual((ana["At"], wolf["place"]), ({"X": 6550.5, "Y": 6450}, "(65, 65)"))
        self.assertEqual(server.call("players.join", room="isle", id=7)["record"]["Gold"], 1)
        server.put("isle", "players", {**ana, "Gold": 2}, window="w")
        server.put("isle", "mobs", {**wolf, "place": "(64, 65)"}, window="w")
        server.call("terrain.set", room="isle", edits=[[1, 0, "stone"]])
        server.call("room.set", room="isle", pointer="/hours", value=6)
        self.assertEqual(server.stop(), 0)
        self.assertEqual(self.file.read_text(), SAVE.replace('"Gold": 1', '"Gold": 2')
                         .replace("(1, 1)", "(0, 1)").replace('"grass"]', '"stone"]')
                         .replace('"hours": 5', '"hours": 6'))

    def test_refusals_give_their_reason(self):
        server = Server(self)
        wolf, = server.call("records.list", room="isle", kind="mobs")
        bear = server.put("isle", "mobs", {"@key": "bear", "hp": 9})["handle"]
        for words, method, params in [
            ("fixed size", "terrain.set", {"edits": [[2, 0, "sand"]]}),
            ("cannot be removed", "terrain.set", {"edits": [[0, 0, None]]}),
            ("are texts", "terrain.set", {"edits": [[0, 0, 3]]}),
            ("no layer “decor”", "terrain.set", {"edits": [[0, 0, "a"]], "layer": "decor"}),
            ("players, mobs. Or declare", "records.put", {"kind": "entities", "record": {}}),
            ("Another record", "records.put", {**wolf, "handle": bear}),
            ("JSON object", "records.put", {"kind": "mobs", "record": [1]}),
            ("no place", "chunks.set", {"x": 0, "y": 0, "component": "heat", "value": 1}),
            ("member of the header", "room.set", {"pointer": "/Players/0/Gold", "value": 5}),
            ("member of the header", "room.set", {"pointer": "/map", "value": []}),
        ]:
            self.assertRaisesRegex(Failure, words, server.call, method, room="isle", **params)
        self.assertEqual(server.stop(), 0)
        wanted = json.loads(SAVE)
        wanted["Mobs"]["bear"] = {"hp": 9}
        self.assertEqual(json.loads(self.file.read_text()), wanted)

    def test_live_editing(self):
        server = Server(self, "--save-delay=0")
        server.call("terrain.set", room="isle", layer="roof", edits=[[0, 0, "slate"]])
        self.write("tilekeep.profile", {})
        self.assertEqual(self.out("tiles", self.file, "--layer=roof", "--rect=0,0,1,1"), "slate\n")
        self.run_command("paint", self.file, "--rect=0,1,1,1", "--tile=mud")
        self.assertEqual(server.event("room.edited")["edits"], [[0, 1, "mud"]])
        self.run_command("set", self.file, "/Players/0/Gold", 8)
        self.assertEqual(server.event("room.edited")["records"][0]["record"]["Gold"], 8)
        self.run_command("set", self.file, "/hours", 9)
        self.assertEqual(server.event("room.edited")["header"]["hours"], 9)
        server.kill()
        self.assertEqual(self.file.read_text(), SAVE.replace("straw", "slate")
                         .replace("sand", "mud").replace('"Gold": 1', '"Gold": 8')
                         .replace('"hours": 5', '"hours": 9'))

    def test_a_packed_save(self):
        packed = self.folder / "cove.json.gz"
        packed.write_bytes(gzip.compress(SAVE.encode()))
        server = Server(self)
        server.call("terrain.set", room="cove", edits=[[0, 1, "mud"]])
        self.assertEqual(server.stop(), 0)
        self.assertEqual(gzip.decompress(packed.read_bytes()).decode(), SAVE.replace("sand", "mud"))

    def test_a_guess_is_not_served(self):
        self.write("tilekeep.profile", {})
        server = Server(self, "--start-afresh")
        self.assertEqual((server.call("rooms.list"), server.stop()), ([], 0))
        self.assertIn("profile init", server.log)
        self.assertEqual(self.file.read_text(), SAVE)


if __name__ == "__main__":
    unittest.main()
