"""A batch is all or nothing for each room, whatever a player has typed."""
import copy
import json
import random
import unittest

from harness import Case
from server import Failure, Server

INVALID, ROLLED_BACK = -32602, 1013
TOKEN = "ghp_" + "a1" * 18
GOLD = [{"item": "gold", "count": 9}]
LOCK = {"password": "swordfish"}


def put(kind, record, room="farm", **more):
    return "records.put", {"room": room, "kind": kind, "record": record, **more}


def codes(answers):
    return [answer.code if isinstance(answer, Failure) else 0 for answer in answers]


class Batches(Case):
    store = "json"

    def serve(self, **members):
        self.file = self.folder / f"farm.{self.store}"
        source = self.home / "source.json"
        source.write_text(members.pop("text", None) or json.dumps(
            {"v": 1, "id": "farm", "seed": 1, "gen": "empty", **members}))
        self.run_command("convert", source, self.file)
        return Server(self, "--save-delay=0")

    def test_each_way_of_being_refused_takes_the_batch_along(self):
        chest, ana = {"id": "c", "inventory": GOLD}, {"id": "ana", "inventory": []}
        server = self.serve(containers=[chest], players=[ana])
        server.call("room.create", room={"id": "other"})
        server.call("save")
        before = self.file.read_bytes()
        for tile, refused in enumerate([
            put("players", {**ana, "inventory": GOLD, "login": LOCK}),
            put("players", ana, handle=8 * 999 + 1),
            put("players", ana, window="nowhere"),
            put("guilds", ana),
            put("players", ana, dryRun=True),
            ("record.put", {"room": "farm"}),
            ("terrain.set", {"room": "farm", "edits": [[0, 0, "grass"]]}),
            ("room.set", {"room": "farm", "pointer": "/v", "value": 99}),
            ("window.move", {"room": "farm", "window": "w", "x": 2**40, "y": 0}),
            ("room.create", {"room": {"id": "farm"}}),
        ]):
            with self.subTest(refused):
                answers = server.batch(
                    put("containers", {"id": "c", "inventory": []}),
                    ("terrain.set", {"room": "other", "edits": [[0, 0, tile]]}),
                    ("records.list", {"room": "farm", "kind": "containers"}),
                    refused,
                    ("terrain.set", {"room": "farm", "layer": "decor", "edits": [[1, 1, 1]]}))
                self.assertEqual(codes(answers[:3] + answers[4:]), [ROLLED_BACK, 0, 0, ROLLED_BACK])
                self.assertIn(str(answers[3]), str(answers[0]))
                self.assertEqual(answers[2][0]["record"], chest)
                self.assertEqual(server.call("terrain.edits", room="other"), [[0, 0, tile]])
                self.assertEqual(server.call("chunks.get", room="farm", x=0, y=0)["dirty"], [])
        self.assertEqual((server.stop(), self.file.read_bytes()), (0, before))

    def test_lone_calls_and_reads_refuse_nothing(self):
        server = self.serve()
        calls = [put("players", {"id": "a"}), put("players", 5), put("players", {"id": "b"})]
        server.send("\n".join(json.dumps({"id": 1, "method": method, "params": params})
                              for method, params in calls))
        self.assertEqual(sum("error" in server.receive() for _ in calls), 1)
        answers = server.batch(put("players", {"id": "c"}),
                               ("terrain.edits", {"room": "farm", "layer": "none"}))
        self.assertEqual(codes(answers), [0, 1006])
        self.assertEqual(server.records("farm", "players"), [{"id": name} for name in "abc"])

    def test_random_batches_follow_a_model(self):
        luck = random.Random(14)
        town = {"id": "t", "origin": {"x": 0, "y": 0}, "size": {"w": 9, "h": 9}, "entities": []}
        server = self.serve(areas=[town])
        server.call("window.move", room="farm", window="w", x=64, y=64)
        model = {"players": {}, "entities": {}, "residents": {}, "tiles": {}, "hours": None}
        handles = {}
        for step in range(250):
            calls, after, touched = [], copy.deepcopy(model), []
            for _ in range(luck.randrange(1, 6)):
                dice, kind = luck.random(), luck.choice(["players", "entities", "residents"])
                name = kind[0] + str(luck.randrange(4))
                record = {"id": name, "n": step, "pos": {"x": 1, "y": 1},
                          "persist": kind != "entities" or luck.random() < 0.5}
                if dice < 0.45:
                    more = {"area": "t"} if kind == "residents" else {}
                    calls.append(put(kind.replace("residents", "entities"), record, **more))
                    after[kind][name] = record
                    touched.append(name)
                elif dice < 0.7 and name in after[kind] and name not in touched:
                    calls.append(("records.remove", {"room": "farm", "handle": handles[name]}))
                    del after[kind][name]
                elif dice < 0.85:
                    calls.append(("terrain.set", {"room": "farm", "edits": [[step % 5, 0, step]]}))
                    after["tiles"][step % 5] = step
                else:
                    calls.append(("room.set", {"room": "farm", "pointer": "/hours", "value": step}))
                    after["hours"] = step
            if luck.random() < 0.4:
                calls.insert(luck.randrange(len(calls) + 1), luck.choice([
                    ("records.remove", {"room": "farm", "handle": 8 * 10**6}),
                    put("players", {"lock": LOCK})]))
                self.assertNotIn(0, codes(server.batch(*calls)))
            else:
                answers, model = server.batch(*calls), after
                self.assertEqual(set(codes(answers)), {0}, (calls, answers))
                handles.update((params["record"]["id"], answer["handle"])
                               for (_, params), answer in zip(calls, answers) if "record" in params)
            found = {kind: server.records("farm", kind) for kind in ("players", "entities")}
            found["residents"] = server.records("farm", "areas")[0]["entities"]
            for kind, records in found.items():
                self.assertCountEqual(records, model[kind].values())
            self.assertEqual(server.call("terrain.edits", room="farm"),
                             [[x, 0, tile] for x, tile in sorted(model["tiles"].items())])
            self.assertEqual(server.call("room.get", room="farm").get("hours"), model["hours"])
            if step % 60 == 0:
                server.call("save")
        self.assertEqual(server.stop(), 0)
        self.assertCountEqual(self.get(self.file, "/players"), model["players"].values())

    def test_a_window_moves_once_in_a_refused_batch(self):
        server = self.serve()
        server.call("window.move", room="farm", window="w", x=0, y=0)
        wolf = server.put("farm", "entities", {"pos": {"x": 1, "y": 1}}, window="w")["handle"]
        move = "window.move", {"room": "farm", "window": "w", "x": 640, "y": 0}
        moved, _ = server.batch(move, ("records.remove", {"room": "farm", "handle": 8000}))
        self.assertEqual((moved["shift"], len(moved["chunks"]), moved["dropped"]),
                         ({"x": -640, "y": 0}, 9, [wolf]))

    def test_what_a_player_types_is_masked(self):
        server = self.serve()
        other = TOKEN.replace("a", "b")
        chat = ["hello", f"mine is {TOKEN}!", "ftp://ana:hunter22@example.org/x", "\ud800\0"]
        sign, header, chunk = server.batch(
            put("players", {"id": "ana", "chat": chat, "pets": {TOKEN: 1, other: 2}}),
            ("room.set", {"room": "farm", "pointer": "/motd", "value": {"text": TOKEN}}),
            ("chunks.set", {"room": "farm", "x": 0, "y": 0, "component": "sign", "value": TOKEN}))
        stored, = server.records("farm", "players")
        self.assertEqual(stored["chat"],
                         ["hello", "mine is ***!", "ftp://ana:***@example.org/x", chat[3]])
        self.assertEqual(list(stored["pets"].values()), [1, 2])
        self.assertEqual(sign["masked"],
                         ["/chat/1", "/chat/2", *(f"/pets/{name}" for name in stored["pets"])])
        self.assertEqual((header, chunk),
                         ({"masked": ["/motd/text"]}, {"masked": ["/components/sign"]}))
        self.assertNotIn("masked", server.put("farm", "players", stored))
        for name in TOKEN, other:
            server.put("farm", "players", {"id": name, "last": name[-2]})
        joined = server.call("players.join", room="farm", id=TOKEN)
        self.assertEqual(joined["record"]["last"], "a")
        made = server.call("room.create", room={"id": "b", "name": TOKEN})
        self.assertEqual((made["masked"], server.stop()), (["/name"], 0))
        self.assertNotIn("ghp_", self.out("get", self.file, "") + self.out("get", "b.json", ""))

    def test_a_secret_field_that_is_stored_already(self):
        safe = {"id": "c", "lock": LOCK, "inventory": [*GOLD, {"item": "key", **LOCK}]}
        server = self.serve(containers=[safe, {"id": "d"}], config=LOCK)
        emptied = {**safe, "inventory": safe["inventory"][1:]}
        answers = server.batch(put("containers", emptied),
                               put("players", {"id": "p", "inventory": GOLD}),
                               ("room.set", {"room": "farm", "pointer": "/config", "value": LOCK}))
        self.assertEqual(codes(answers), [0, 0, 0])
        for record in {**safe, "id": "d"}, {**safe, "id": "e"}, {**safe, "apiKey": "12345"}:
            self.assertRaisesRegex(Failure, "holds a password", server.put, "farm", "containers",
                                   record)
        self.run_command("set", self.file, "/containers/1/lock", json.dumps(LOCK))
        server.put("farm", "containers", {"id": "d", "lock": LOCK})
        server.stop()
        self.assertEqual(self.get(self.file, "/containers"), [emptied, {"id": "d", "lock": LOCK}])

    def test_a_number_and_a_text_are_two_ids(self):
        server = self.serve(players=[{"id": 7, "n": 0}, {"id": 8}])
        server.put("farm", "players", {"id": "7", "n": 1})
        server.put("farm", "players", {"id": 7, "n": 2})
        self.assertEqual([server.call("players.join", room="farm", id=name)["record"]
                          for name in (7, "7", "8")],
                         [{"id": 7, "n": 2}, {"id": "7", "n": 1}, {"id": 8}])
        self.assertEqual(len(server.records("farm", "players")), 3)

    def test_a_position_keeps_its_text(self):
        places = ['{"x":0.30000000000000004,"y":1e2}', '{"x":3.0,"y":-0.000000123456789}',
                  '{"x":10.123456789012345,"y":"12.50"}', '"(1.10, 2.123456789012345)"']
        things = ",".join(f'{{"n":0,"pos":{place}}}' for place in places)
        server = self.serve(text=f'{{"v":1,"id":"farm","seed":1,"entities":[{things}],"areas":'
                                 f'[{{"id":"t","origin":{{"x":3,"y":5}},"entities":[{things}]}}]}}')
        for x in 0, 70, -60:
            moved = server.call("window.move", room="farm", window="w", x=x, y=x // 2)
            seen = [entry for entry in moved["records"] if entry["kind"] == "entities"]
            self.assertEqual(len(seen), 8)
            for entry in seen:
                server.put("farm", "entities", {**entry["record"], "n": 1},
                           handle=entry["handle"], window="w")
        server.stop()
        for pointer in "/entities", "/areas/0/entities":
            self.assertEqual("".join(self.out("get", self.file, pointer).split()),
                             f"[{things}]".replace('"n":0', '"n":1').replace(" ", ""))

    def test_unknown_and_positional_params(self):
        server = self.serve(players=[{"id": "a"}])
        handle = server.call("records.list", room="farm")[0]["handle"]
        answers = server.batch(("save", ["farm"]), ("save", "farm"), ("status", {"all": True}),
                               ("records.remove", {"room": "farm", "handle": handle, "dry": True}),
                               ("save", {"roo": "farm"}), ("status", []))
        self.assertEqual(codes(answers), [INVALID] * 5 + [0])
        self.assertIn("has no param “dry”; it takes room, handle", str(answers[3]))
        self.assertEqual(server.records("farm", "players"), [{"id": "a"}])


class BatchesInDatabases(Batches):
    store = "sqlite"


if __name__ == "__main__":
    unittest.main()
