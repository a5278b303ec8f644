"""tilekeep serve, as a game sees it."""
import json
import random
import re
import signal
import subprocess
import unittest
import zipfile
from pathlib import Path

from harness import TESTS, TILEKEEP, Case
from server import Failure, Server

PROFILE = {
    "mapRegistry": "maps.txt",
    "blueprints": {"campfire": {"persist": True}},
    "components": {"body": {"runtime": True}},
    "stats": {"survival": {"health": {"min": 0, "max": 100}}},
}
MAP = {"id": "valley", "version": 3, "schema": 1, "checksum": "aa"}
FIRE = {"pos": {"x": 64, "y": 96}, "campfire": {"fuel": 9}}


class Serving(Case):
    store = "json"

    def setUp(self):
        super().setUp()
        self.write("tilekeep.profile", PROFILE)
        self.write("maps.txt", [{**MAP, "location": "maps/3", "nodes": ["oak", "elm"]}])
        self.file = self.folder / f"farm.{self.store}"

    def serve(self, *options, **more):
        return Server(self, "--store", self.store, *options, **more)

    def farm(self, *options, **members):
        server = self.serve(*options)
        server.call("room.create", room={"id": "farm", "seed": 7, "gen": "overworld", **members})
        return server

    def stored(self, room):
        """Writes a room in the store that is being tested."""
        source = self.home / "source.json"
        source.write_text(json.dumps(room))
        self.run_command("convert", source, self.file)

    def trip(self, end):
        server = self.farm(map=MAP)
        self.assertIsNone(server.call("players.join", room="farm", id="ana")["record"])
        ana = {"id": "ana", "survival": {"health": 100}, "inventory": []}
        handle = server.put("farm", "players", ana)["handle"]
        ana.update(survival={"health": 140.5}, inventory=[{"item": "wood", "count": 3}])
        self.assertEqual(server.put("farm", "players", ana)["handle"], handle)
        self.assertTrue(server.put("farm", "entities", {**FIRE, "body": {"v": 1}})["saved"])
        self.assertFalse(server.put("farm", "entities", {"pos": FIRE["pos"], "wolf": {}})["saved"])
        for node in "oak", "felled":
            server.put("farm", "resources", {"id": node, "remaining": 0})
        server.call("terrain.set", room="farm", edits=[[5, -2, 3], [1, -2, 0], [9, 9, 1]])
        server.call("terrain.set", room="farm", edits=[[9, 9, None]])
        server.call("room.set", room="farm", pointer="/world/weather",
                    value={"state": "rain", "inputs": {"temperature": 4}})
        server.call("save", room="farm")
        end(server)

        server = self.serve()
        self.assertEqual([event["method"] for event in server.events],
                         ["room.terrain", "room.placed", "room.players"])
        terrain = server.event("room.terrain")
        self.assertEqual(terrain["edits"], [[1, -2, 0], [5, -2, 3]])
        self.assertEqual((terrain["weather"]["from"], terrain["weather"]["inputs"]),
                         ("inputs", {"temperature": 4}))
        self.assertEqual(terrain["header"]["saved"]["rev"], 1)
        self.assertEqual([entry["record"] for entry in server.event("room.placed")["records"]],
                         [FIRE, {"id": "oak", "remaining": 0}])
        joined = server.call("players.join", room="farm", id="ana")
        self.assertEqual(joined["record"], {**ana, "survival": {"health": 100}})
        self.assertEqual(joined["map"], {"id": "valley", "version": 3, "location": "maps/3"})
        self.assertEqual(len(server.call("resources.match", room="farm", nodes=["felled"])), 1)
        self.assertEqual(server.stop(), 0)
        self.assertIn("/survival/health was 140.5, and is clamped to 100", server.log)
        self.assertIn("no such node", server.log)
        self.assertEqual(len(self.get(self.file, "/resources")), 2)

    def test_the_whole_trip(self):
        self.trip(lambda server: self.assertEqual(server.stop(), 0))

    def test_the_trip_with_a_kill_after_the_save(self):
        self.trip(Server.kill)

    def test_signals_and_the_end_of_input_save(self):
        self.stored({"id": "farm", "seed": 1})
        for tile, number in enumerate([signal.SIGINT, signal.SIGTERM, None]):
            server = self.serve()
            server.call("terrain.set", room="farm", edits=[[0, 0, tile]])
            if number:
                server.process.send_signal(number)
            self.assertEqual(server.process.wait(30) if number else server.stop(), 0)
            self.assertEqual(self.get(self.file, "/terrain"), [[0, 0, tile]])

    def test_a_changed_map(self):
        self.stored({"v": 1, "id": "farm", "seed": 1, "map": MAP})
        before = self.file.read_bytes()
        self.write("maps.txt", [{**MAP, "version": 4, "checksum": "bb", "location": "maps/4"}])
        server = self.serve()
        self.assertEqual(server.call("players.join", room="farm", id="a")["map"]["version"], 4)
        self.assertIn("registry has 4", server.log)
        server.stop()
        for registry in [{**MAP, "checksum": "bb"}], [{**MAP, "schema": 2}], [], "{":
            self.write("maps.txt", registry)
            server = self.serve()
            self.assertEqual(server.call("rooms.list"), [])
            with self.assertRaisesRegex(Failure, "did not load.*registry"):
                server.call("room.create", room={"id": "farm"})
            self.assertEqual((server.stop(), self.file.read_bytes()), (0, before))

    def test_a_room_of_version_0(self):
        self.stored({"id": "farm", "seed": 1, "terrain": [[1, 2, 3]]})
        server = self.serve()
        self.assertEqual(server.event("room.terrain")["edits"], [[1, 2, 3]])
        self.assertEqual((server.stop(), self.get(self.file, "/v")), (0, 1))
        self.assertIn("Migrated format to version 1", server.log)
        self.assertIn("migration", self.out("backup", "list", self.file))

    def test_the_filter_is_only_for_the_games_entities(self):
        wolf = {"wolf": {}}
        self.stored({"id": "farm", "seed": 1, "persist": "terrain", "entities": [wolf]})
        server = self.serve()
        old = server.event("room.placed")["records"][0]["handle"]
        self.assertTrue(server.put("farm", "entities", {"wolf": 1}, handle=old)["saved"])
        self.run_command("set", self.file, "/entities/-", '{"sign":1}')
        sign = server.event("room.edited")["records"][0]["handle"]
        self.assertTrue(server.put("farm", "entities", {"sign": 2}, handle=sign)["saved"])
        fire = server.put("farm", "entities", FIRE)
        self.assertFalse(fire["saved"])
        server.call("room.set", room="farm", pointer="/persist", value="all")
        self.assertTrue(server.put("farm", "entities", FIRE, handle=fire["handle"])["saved"])
        arrow = server.put("farm", "entities", {"arrow": {}})["handle"]
        server.call("room.set", room="farm", pointer="/persist", value="placed")
        self.assertTrue(server.put("farm", "entities", {"arrow": 1}, handle=arrow)["saved"])
        self.assertFalse(server.put("farm", "entities", {"arrow": 2})["saved"])
        self.assertEqual(len(server.records("farm", "entities")), 5)
        server.stop()
        self.assertEqual(self.get(self.file, "/entities"),
                         [{"wolf": 1}, {"sign": 2}, FIRE, {"arrow": 1}])

    def test_a_random_walk_moves_no_resident(self):
        luck = random.Random(8)
        towns = [{"id": f"t{n}", "origin": {"x": x, "y": y}, "size": {"w": 90, "h": 90},
                  "entities": [{"who": f"{n}-{i}", "pos": {"x": luck.randrange(2880) + 0.25,
                                                           "y": luck.randrange(2880)}}
                               for i in range(12)]}
                 for n, (x, y) in enumerate([(-100, -30), (40, 70), (300, 10)])]
        self.stored({"id": "farm", "seed": 1, "areas": towns})

        def places(areas):
            return {npc["who"]: [npc["pos"][axis] + 32 * area["origin"][axis] for axis in "xy"]
                    for area in areas for npc in area["entities"]}

        world, server, cell, wolves = places(towns), self.serve(), [0, 0], {}
        for _ in range(150):
            dice = luck.random()
            if dice < 0.06:
                server.call("save")
                server.kill()
                server, wolves = self.serve(), {}
            cell = ([luck.randrange(-150, 400), luck.randrange(-60, 170)] if dice > 0.75
                    else [number + luck.randrange(-50, 51) for number in cell])
            moved = server.call("window.move", room="farm", window="w", x=cell[0], y=cell[1])
            corner = [32 * moved["origin"][axis] for axis in "xy"]

            def inside(things):
                return {key: [at[0] - corner[0], at[1] - corner[1]] for key, at in things.items()
                        if all(0 <= at[i] - corner[i] < 192 * 32 for i in (0, 1))}

            seen = [entry for entry in moved["records"] if entry["kind"] == "entities"]
            self.assertEqual({entry["record"].get("who", entry["handle"]):
                              list(entry["record"]["pos"].values()) for entry in seen},
                             inside({**world, **wolves}))
            self.assertEqual(set(moved["dropped"]), set(wolves) - set(inside(wolves)))
            wolves = {handle: wolves[handle] for handle in inside(wolves)}
            at = [luck.randrange(192 * 32) for _ in "xy"]
            wolf = server.put("farm", "entities", {"pos": dict(zip("xy", at))}, window="w")
            wolves[wolf["handle"]] = [at[0] + corner[0], at[1] + corner[1]]
            for entry in [entry for entry in seen if "area" in entry][:3]:
                entry["record"]["pos"]["x"] += 40
                world[entry["record"]["who"]][0] += 40
                server.put("farm", "entities", entry["record"], handle=entry["handle"], window="w")
        server.stop()
        self.assertEqual(places(self.get(self.file, "/areas")), world)
        self.assertNotEqual(places(towns), world)

    def test_visited_chunks_are_frozen_on_request(self):
        server = self.farm(config={"saveNewChunks": True})
        moved = server.call("window.move", room="farm", window="w", x=10000, y=10000)
        self.assertIn("newlyGenerated", moved["chunks"][0]["flags"])
        server.call("room.set", room="farm", pointer="/seed", value=8)
        server.call("save")
        self.assertEqual(len(server.event("chunks.saved")["chunks"]), 9)
        first = moved["chunks"][0]
        again = server.call("chunks.load", room="farm", x=first["x"], y=first["y"])
        self.assertEqual((again["tiles"], again["flags"]),
                         (first["tiles"], ["ready", "onDisk", "ticking"]))

    def test_a_save_that_fails(self):
        server = self.farm()
        server.call("save")
        away = self.file.rename(self.home / "away")
        server.call("terrain.set", room="farm", edits=[[0, 0, 1]])
        with self.assertRaisesRegex(Failure, "moved or deleted"):
            server.call("save")
        self.assertEqual(server.event("save.failed")["room"], "farm")
        self.assertTrue(server.call("rooms.list")[0]["dirty"])
        server.events.clear()
        away.rename(self.file)
        server.event("chunks.saved")
        self.file.rename(away)
        server.call("terrain.set", room="farm", edits=[[0, 0, 2]])
        self.assertEqual(server.stop(), 3)
        self.assertEqual(self.get(away, "/terrain"), [[0, 0, 1]])
        away.rename(self.file)
        self.run_command("backup", "restore", self.file)
        self.assertEqual(self.get(self.file, "/terrain"), [[0, 0, 2]])

    def test_a_load_waits_for_a_save_that_was_asked_for(self):
        server = self.farm()
        server.call("save")
        server.put("farm", "players", {"id": "ana"})
        server.send([{"id": method, "method": method, "params": {"room": "farm"}}
                     for method in ("save", "room.load")])
        server.answer()
        self.assertEqual(server.records("farm", "players"), [{"id": "ana"}])

    def test_an_id_names_one_record(self):
        bob = {"id": "bob", "pos": {"x": 1, "y": 1}}
        self.stored({"id": "farm", "seed": 1, "containers": [{"id": "c", "gems": 5}],
                     "areas": [{"id": "t", "origin": {"x": 0, "y": 0}, "entities": [bob]}]})
        server = self.serve()
        server.put("farm", "entities", {**bob, "persist": True}, area="t")
        server.call("window.move", room="farm", window="w", x=0, y=0)
        server.put("farm", "entities", bob)
        self.assertEqual(server.records("farm", "areas")[0]["entities"], [bob])
        chest, = server.call("records.list", room="farm", kind="containers")
        chest["record"]["id"] = "old"
        server.send([{"id": 1, "method": "records.put", "params": {"room": "farm", **params}}
                     for params in (chest, {"kind": "containers", "record": {"id": "c"}})])
        server.answer()
        self.assertEqual(server.records("farm", "containers"), [chest["record"], {"id": "c"}])

    def test_nothing_keeps_a_room_from_its_next_start(self):
        server = self.farm(map=MAP)
        with self.assertRaisesRegex(Failure, "registry has no map"):
            server.call("room.set", room="farm", pointer="/map/id", value="moon")
        for name in "farm.json", "farm.sqlite":
            self.assertIn("has a room “farm” already", self.err("new", name, status=4))


class ServingDatabases(Serving):
    store = "sqlite"

    def test_memory_stays_flat_across_the_world(self):
        rows = [[x, y, 3] for y in range(0, 20480, 64) for x in range(0, 20480, 64)]
        self.stored({"v": 1, "id": "farm", "seed": 1, "terrain": rows})
        # Which of malloc's arenas a thread gets is chance, and each keeps its own peak.
        server = self.serve("--save-delay", 0.2, env={"MALLOC_ARENA_MAX": "1"})

        def walk(start, end):
            for step in range(start, end):
                server.call("window.move", room="farm", window="w",
                            x=step % 106 * 192 + 64, y=step // 106 * 1280 + 64)
                server.call("terrain.set", room="farm", window="w", edits=[[5, 5, 4]])
                server.put("farm", "entities", FIRE, window="w")
                server.put("farm", "entities", {"pos": FIRE["pos"]}, window="w")
            server.call("save")
            return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * 4096

        warm = walk(0, 848)
        self.assertLess(walk(848, 1696), warm * 1.15)


class Rules(Case):
    def test_rooms_that_fail_leave_the_others_alone(self):
        broken = self.write("broken.json", '{"id": "broken", "seed": 4, "name": ')
        self.write("newer.json", {"v": 9, "seed": 1})
        self.write("maps.json", [])
        for name in "a", "b":
            self.write(f"{name}.json", {"id": "twin", "seed": 1})
        self.write("fine.json", {"v": 1, "seed": 1})
        server = Server(self)
        self.assertEqual(server.call("rooms.list"),
                         [{"id": "fine", "persistent": True, "dirty": False}])
        self.assertIn("Both a.json and b.json claim the id “twin”", server.log)
        for name in "broken", "newer", "twin", "fine", "maps", "a":
            with self.assertRaises(Failure):
                server.call("room.create", room={"id": name, "seed": 2})
        self.assertIn("broken: did not load", self.out("ctl", ".", "status"))
        self.assertEqual(broken.read_text(), '{"id": "broken", "seed": 4, "name": ')
        self.run_command("repair", broken, status=1)
        self.run_command("ctl", ".", "load", "broken")
        self.assertEqual(server.call("room.get", room="broken")["seed"], 4)
        self.run_command("ctl", ".", "load", "twin", status=4)
        (self.folder / "a.json").unlink()
        self.run_command("ctl", ".", "load", "twin")

    def test_starting_afresh_puts_the_file_aside(self):
        self.write("broken.json", "{")
        server = Server(self, "--start-afresh")
        server.call("room.create", room={"id": "broken"})
        server.stop()
        self.assertEqual([path.read_text() for path in self.folder.glob(".tilekeep/**/*damaged*")],
                         ["{"])

    def test_ids_stay_in_the_folder(self):
        server = Server(self)
        for name in "../x", "/tmp/x", "a/b", "..", ".hidden", "", "a\0b", "x.build", "a" * 300, 5:
            with self.assertRaisesRegex(Failure, "must be a text that can name its file"):
                server.call("room.create", room={"id": name})
        server.call("room.create", room={"id": "lobby", "persistent": False})
        self.assertFalse(server.put("lobby", "players", {"id": "a"})["saved"])
        server.call("save")
        self.assertIn("not persistent", self.err("paint", "lobby.json", "--rect=0,0,1,1",
                                                 "--tile=1", status=3))
        server.stop()
        self.assertEqual([path.name for path in self.folder.iterdir()], [".tilekeep"])

    def test_what_cannot_be_saved_is_refused(self):
        server = Server(self)
        server.call("room.create", room={"id": "a"})
        for method, params in [
            ("records.put", {"kind": "players", "record": {"identity": {"password": "hunter22"}}}),
            ("room.set", {"pointer": "/config/password", "value": "hunter22"}),
            ("chunks.set", {"x": 0, "y": 0, "component": "door", "value": {"password": "hunter22"}})
        ]:
            with self.assertRaisesRegex(Failure, "password: This field holds a password"):
                server.call(method, room="a", **params)
        for number, words in ("1e999", "/hp: This number is not finite"), ("NaN", "NaN"):
            server.send('{"id":1,"method":"records.put","params":{"room":"a","kind":"entities",'
                        f'"record":{{"hp":{number}}}}}}}')
            self.assertRaisesRegex(Failure, words, server.answer)
        self.assertEqual((server.call("records.list", room="a"), server.stop()), ([], 0))

    def test_bad_messages_get_errors(self):
        server = Server(self)
        server.call("room.create", room={"id": "a"})
        for line, code in [("{", -32700), ("[]", -32600), ("7", -32600),
                           ('{"id":1,"method":"nap"}', -32601), ("x" * (65 << 20), -32600)]:
            server.send(line)
            with self.assertRaises(Failure) as caught:
                server.answer()
            self.assertEqual(caught.exception.code, code)
        luck = random.Random(1)
        rows = [line.split("|") for line in (TESTS / "../docs/server.md").read_text()
                .split("## Methods")[1].split("##")[0].splitlines() if line.startswith("| `")]
        values = [None, -1, 0, 8, 2**30, 2**63, 1.5, "", "a", "/x", "entities", True, [], [[1]], {},
                  [0, 0, 2**30, 2**30], [[0, 0, 1]], {"pos": {"x": 1e300, "y": 0}}]
        names = "x y kind record handle window area edits rect pointer value id nodes component"
        for _ in range(3000):
            _, method, params, *_ = luck.choice(rows)
            server.ask(method.split("`")[1], room="a",
                       **{name: luck.choice(values) for name in names.split() + ["owner", "layer"]
                          if re.search(rf"`{name}\b", params) and luck.random() < 0.8})
            try:
                server.answer()
            except Failure as failure:
                self.assertNotEqual(failure.code, -32601)
        self.assertEqual(server.stop(), 0)
        self.assertNotIn("CRITICAL", server.log)

    def test_a_veto_postpones_the_save(self):
        server = Server(self, "--save-delay=0")
        server.call("room.create", room={"id": "a"})
        server.call("chunks.ask", on=True)
        server.call("terrain.set", room="a", edits=[[64, -1, 1]])
        for veto in True, False:
            server.ask("save")
            question = server.event("chunks.saving")
            self.assertEqual(question["params"], {"room": "a", "chunks": [[1, -1]]})
            self.assertFalse((self.folder / "a.json").exists())
            server.send({"id": question["id"], "result": {"veto": veto}})
            if veto:
                self.assertRaisesRegex(Failure, "vetoed", server.answer)
        server.answer()
        self.assertEqual(self.get("a.json", "/terrain"), [[64, -1, 1]])

    def test_a_build_is_placed_once_in_a_later_run(self):
        server = Server(self)
        server.call("room.create", room={"id": "a"})
        server.put("a", "structures", {"id": "hut", "owner": "../ana", "pos": {"x": 0, "y": 0}})
        server.call("builds.save", room="a", owner="../ana")
        with self.assertRaisesRegex(Failure, "run that saved it"):
            server.call("builds.place", room="a", owner="../ana", x=50, y=5)
        server.stop()
        server = Server(self)
        placed = server.call("builds.place", room="a", owner="../ana", x=50, y=5)["records"]
        self.assertEqual([entry["record"]["pos"] for entry in placed], [{"x": 1600, "y": 128}])
        with self.assertRaisesRegex(Failure, "placed in this run"):
            server.call("builds.place", room="a", owner="../ana", x=50, y=5)

    def test_a_chunk_is_seen_while_it_is_fetched(self):
        server = Server(self)
        server.call("room.create", room={"id": "a"})
        chunk = {"room": "a", "x": 1, "y": -1}
        _, early, late = server.batch(("window.move", {"room": "a", "window": "w", "x": 0, "y": 0}),
                                      ("chunks.get", {**chunk, "wait": False}),
                                      ("chunks.get", chunk))
        self.assertEqual(early, {"flags": ["initialising"], "dirty": []})
        self.assertEqual(late["flags"], ["ready", "newlyGenerated", "ticking"])
        self.assertEqual(server.call("chunks.get", wait=False, **chunk), late)

    def test_the_controls(self):
        server = Server(self, "--save-delay=0", "--backup-max-count=2", "--backup-dir", self.home)
        server.call("room.create", room={"id": "a"})
        self.assertIn("Another server", self.err("serve", ".", status=4, input=""))
        self.assertIn("a: dirty", self.out("ctl", ".", "status"))
        self.run_command("ctl", ".", "save", "--all")
        self.run_command("ctl", ".", "mark", "a", -3, 4)
        self.assertEqual(server.call("chunks.get", room="a", x=-3, y=4)["dirty"],
                         ["tiles", "records"])
        self.run_command("ctl", ".", "save", "a")
        self.assertEqual(self.get("a.json", "/saved/rev"), 2)
        for tile in range(4):
            server.call("terrain.set", room="a", edits=[[0, 0, tile]])
            with zipfile.ZipFile(self.out("ctl", ".", "backup").strip()) as copy:
                self.assertEqual(json.loads(copy.read("a.json"))["terrain"], [[0, 0, tile]])
        self.assertEqual(len(list(self.home.glob("*.zip"))), 2)

        handle = server.put("a", "players", {"id": "unsaved"})["handle"]
        self.run_command("ctl", ".", "load", "a")
        self.assertEqual(server.event("room.players")["records"], [])
        server.put("a", "players", {"id": "later"})
        with self.assertRaisesRegex(Failure, "no record with that handle"):
            server.put("a", "players", {"id": "unsaved"}, handle=handle)
        self.run_command("backup", "restore", "a.json")
        self.assertEqual(server.records("a", "players"), [{"id": "unsaved"}])

        self.run_command("ctl", ".", "saving", "off")
        server.call("terrain.set", room="a", edits=[[0, 0, 9]])
        self.assertIn("switched off", self.err("ctl", ".", "save", "a", status=4))
        self.run_command("ctl", ".", "save", status=2)
        self.assertEqual((server.stop(), self.get("a.json", "/terrain")), (0, [[0, 0, 3]]))
        self.assertIn("Warning: saving is off", server.log)
        self.assertIn("No server runs", self.err("ctl", ".", "status", status=3))

    def test_the_examples_go_on_where_they_stopped(self):
        script = ["node", TESTS / "../data/examples/game.mjs", self.folder, "70"]
        program = [Path(TILEKEEP).parent / "../../tests/example-game", self.folder]
        printed = [subprocess.run(command, env=self.env, check=True, stdout=subprocess.PIPE,
                                  text=True).stdout for command in (script, program) * 2]
        self.assertEqual(printed[2:], ["Ana is at column 10380; campfires: 2\n",
                                       "Ana is at column 60\n"])
        self.assertEqual(len(self.get("path.json", "/terrain")), 60)


if __name__ == "__main__":
    unittest.main()
