"""The server when descriptors are few, its folder goes, or its game does not read."""
import fcntl
import json
import re
import resource
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from harness import TESTS, TILEKEEP, Case
from server import Failure, Server

N_ROOMS = 150


def allow_few_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))


class Limits(Case):
    store = "json"

    def serve(self, *options, **more):
        return Server(self, "--store", self.store, "--save-delay=0", *options, **more)

    def farm(self, **more):
        server = self.serve(**more)
        server.call("room.create", room={"id": "farm", "gen": "empty"})
        server.call("terrain.set", room="farm", edits=[[900, 0, 1]])
        server.call("save")
        server.call("terrain.set", room="farm", edits=[[1, 1, 777]])
        return server

    def kept(self, server, room="farm"):
        """The terrain of the last copy that the log names."""
        path = re.findall(rf"^tilekeep: {room}: .*kept.* (/\S+)$", server.log, re.M)[-1]
        return self.get(path, "/terrain")

    def crowd(self):
        server = self.serve(preexec_fn=allow_few_files)
        answers = server.batch(*(call for n in range(N_ROOMS) for call in [
            ("room.create", {"room": {"id": f"r{n}", "gen": "empty"}}),
            ("terrain.set", {"room": f"r{n}", "edits": [[900, 0, n]]})]))
        self.assertFalse([answer for answer in answers if isinstance(answer, Failure)])
        self.assertEqual(server.stop(), 0)
        server = self.serve(preexec_fn=allow_few_files)
        server.batch(*(("terrain.set", {"room": f"r{n}", "edits": [[1, 1, 777]]})
                       for n in range(N_ROOMS)))
        return server

    def test_more_rooms_than_descriptors(self):
        server = self.crowd()
        with open(self.folder / f".tilekeep/r0.{self.store}.lock") as lock:
            self.assertRaises(BlockingIOError, fcntl.flock, lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        self.assertEqual((server.stop(), server.log), (0, ""))
        server = self.serve()
        self.assertEqual({event["params"]["room"]: event["params"]["edits"]
                          for event in server.events if event["method"] == "room.terrain"},
                         {f"r{n}": [[900, 0, n], [1, 1, 777]] for n in range(N_ROOMS)})

    def test_a_crowded_folder_that_is_renamed(self):
        server = self.crowd()
        self.folder = self.folder.rename(self.home / "moved")
        self.assertEqual(server.stop(), 3)
        for n in 0, 99:
            self.assertEqual(self.kept(server, f"r{n}"), [[900, 0, n], [1, 1, 777]])

    def test_a_crowded_folder_that_is_removed(self):
        server = self.crowd()
        shutil.rmtree(self.folder)
        self.assertEqual(server.stop(), 3)
        self.folder.mkdir()
        for n in 0, 99:
            self.assertIn([1, 1, 777], self.kept(server, f"r{n}"))

    def test_a_renamed_folder_gets_the_unsaved_work(self):
        server = self.farm()
        self.folder = self.folder.rename(self.home / "moved")
        self.assertEqual(server.stop(), 3)
        self.assertEqual(self.kept(server), [[900, 0, 1], [1, 1, 777]])
        self.run_command("backup", "restore", f"farm.{self.store}")
        self.assertEqual(self.get(f"farm.{self.store}", "/terrain"), [[900, 0, 1], [1, 1, 777]])

    def test_a_removed_folder_and_then_a_kill(self):
        server = self.farm()
        shutil.rmtree(self.folder)
        self.assertRaises(Failure, server.call, "save")
        server.call("room.get", room="farm")
        server.kill()
        self.folder.mkdir()
        self.assertEqual(self.kept(server), [[900, 0, 1], [1, 1, 777]])

    def test_a_folder_that_comes_back(self):
        server = self.farm()
        away = self.folder.rename(self.home / "away")
        self.assertRaises(Failure, server.call, "save")
        home, self.folder = self.folder, away
        self.assertIn("its last save failed: ", self.out("ctl", ".", "status", status=1))
        self.run_command("ctl", ".", "status", "--json", status=1)
        self.folder = away.rename(home)
        server.call("save")
        self.run_command("ctl", ".", "status")
        self.assertEqual(list(self.home.glob(".local/**/farm.*")), [])

    def test_a_stop_with_saving_off(self):
        server = self.farm()
        server.call("saving.set", on=False)
        self.assertEqual(server.stop(), 0)
        self.assertEqual(self.get(f"farm.{self.store}", "/terrain"), [[900, 0, 1]])
        self.assertEqual(self.kept(server), [[900, 0, 1], [1, 1, 777]])


class LimitsOfDatabases(Limits):
    store = "sqlite"


class Health(Case):
    def test_a_file_that_has_lost_its_room_is_not_passed_over(self):
        self.run_command("new", "farm.json")
        self.write("farm.json", "null")
        self.write("package.json", {"name": "game"})
        failed, = Server(self).call("status")["failed"]
        self.assertEqual(failed["id"], "farm")
        self.assertIn("once held a room", failed["message"])


class Answers(Case):
    def setUp(self):
        super().setUp()
        self.write("r.json", {"v": 1, "seed": 1, "players": [{"id": "p", "log": "x" * 2**22}]})
        self.list = {"id": 1, "method": "records.list", "params": {"room": "r"}}

    def test_unread_answers_wait(self):
        with subprocess.Popen([TILEKEEP, "serve", self.folder], env=self.env,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
            run.stdin.write((json.dumps(self.list) + "\n").encode() * 80)
            run.stdin.close()
            stat, spent = Path(f"/proc/{run.pid}/stat"), []
            while len(spent) < 10 or spent[-10] != spent[-1]:
                time.sleep(0.2)
                spent.append(stat.read_text().split()[13:15])
            peak = re.search(r"VmHWM:\s*(\d+)", stat.with_name("status").read_text())[1]
            self.assertEqual(sum(b'"result"' in line[:40] for line in run.stdout), 80)
        self.assertLess(int(peak) // 1024, 250)

    def test_the_answers_to_a_batch_have_a_limit(self):
        server = Server(self)
        answers = server.batch(*[("records.list", {"room": "r"})] * 40,
                               ("terrain.set", {"room": "r", "edits": [[0, 0, 1]]}))
        self.assertEqual([isinstance(answer, Failure) and answer.code for answer in answers],
                         [False] * 16 + [1003] * 24 + [False])


class NodeClient(Case):
    def play(self, script):
        client = json.dumps(str(TESTS / "../data/js/tilekeep-client.mjs"))
        game = self.home / "game.mjs"
        game.write_text(f"import {{ Tilekeep, Window }} from {client};\n"
                        f"const server = new Tilekeep('.'); const room = 'r';\n{script}\n"
                        "await server.stop();")
        return subprocess.run(["node", game], cwd=self.folder, env=self.env, check=True, timeout=60,
                              stdout=subprocess.PIPE, text=True).stdout

    def test_integers_and_names_come_back_as_they_went(self):
        ana = {"id": "p", "name": "A\u2028n\u2029a\x85\r \U0001f600" * 9000, "n": 2**53 - 1,
               "steam": 76561198012345679, "ends": [-2**63, 2**64 - 1], "ratio": 0.1234567890123456,
               "said": 'a":76561198012345679\\'}
        self.write("r.json", json.dumps({"v": 1, "seed": 2**53 + 1, "players": [ana]},
                                        ensure_ascii=False))
        printed = self.play("""
            server.on("room.terrain", ({ header }) => console.log(header.seed));
            await server.ready;
            const { record } = await server.call("players.join", { room, id: "p" });
            console.log(typeof record.n, typeof record.ratio);
            record.a = 1;
            await server.call("records.put", { room, kind: "players", record });
        """)
        self.assertEqual(printed, "9007199254740993n\nnumber number\n")
        self.assertEqual(json.loads((self.folder / "r.json").read_text())["players"],
                         [{**ana, "a": 1}])

    def test_a_call_that_is_never_sent_refuses_its_batch(self):
        self.write("r.json", {"v": 1, "seed": 1, "gen": "empty"})
        printed = self.play("""
            await server.ready;
            const window = new Window(server, room, "w");
            await window.follow({ x: 64, y: 64 });
            await window.paint([[1, 1, 5]], "decor");
            const settled = await Promise.allSettled(
              [window.paint([[1, 1, 6]], "decor"), window.put("players", { id: "p", hp: NaN })]);
            console.log(...settled.map(({ reason }) => reason.code));
        """)
        self.assertEqual(printed, "1013 -32602\n")
        self.assertEqual(self.get("r.json", "/layers")[-1]["terrain"], [[1, 1, 5]])


if __name__ == "__main__":
    unittest.main()
