"""The commands on SQLite rooms."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing

from harness import TILEKEEP, Case


class Database(Case):
    def setUp(self):
        super().setUp()
        self.source = shutil.move(self.copy("rooms/every-field.json"), self.home)
        self.room = self.folder / "farm.sqlite"
        self.run_command("convert", self.source, self.room)

    def test_the_first_layout_opens_whole(self):
        self.run_command("convert", self.copy("formats/v1.sqlite"), self.home / "out.json")
        self.assertEqual(json.loads((self.home / "out.json").read_text()),
                         json.loads(self.copy("formats/v1.json").read_text()))

    def sql(self, statement):
        with closing(sqlite3.connect(self.room, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    def test_conversion_is_exact_both_ways(self):
        for name in ("every-field.json", "awkward-values.json"):
            self.run_command("convert", self.copy(f"rooms/{name}"), "there.sqlite", "--force")
            self.run_command("convert", "there.sqlite", "back.json", "--force")
            self.run_command("convert", name, "direct.json", "--force")
            self.assertEqual(*((self.folder / end).read_text()
                               for end in ("back.json", "direct.json")))
        self.assertIn("--force", self.err("convert", self.source, self.room, status=3))

    def test_commands_answer_alike(self):
        for words in (["info", "--json"], ["tiles", "--rect=0,0,40,20"],
                      ["list", "players", "--csv"],
                      ["set", "/players/0/name", '"Zed"'], ["remove", "/entities/0"],
                      ["paint", "--rect=-3,-3,80,2", "--tile=7"], ["get", "/terrain"],
                      ["get", "/players"], ["get", "/entities"]):
            self.assertEqual(self.out(words[0], self.room, *words[1:]),
                             self.out(words[0], self.source, *words[1:]))

    def test_the_shell_can_query_it(self):
        query = "SELECT json ->> '$.name' FROM records WHERE kind = 'players' ORDER BY number"
        names = subprocess.check_output(["sqlite3", "-readonly", self.room, query], text=True)
        self.assertEqual(names.splitlines(), [p["name"] for p in self.get(self.room, "/players")])
        for test in ("kind = 'players'", "owner = 'p'", "x = 1 AND y = 2"):
            plan = self.sql(f"EXPLAIN QUERY PLAN SELECT json FROM records WHERE {test}")
            self.assertIn("USING INDEX", plan[0][-1])

    def test_reading_leaves_no_trace(self):
        shutil.rmtree(self.folder / ".tilekeep")
        before = self.room.read_bytes()
        self.home.chmod(0o755)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        for words in (["info"], ["get", ""], ["repair", "--dry-run"]):
            self.run_command(words[0], self.room, *words[1:], status=0)
        self.assertEqual((os.listdir(self.folder), self.room.read_bytes()),
                         (["farm.sqlite"], before))

    def test_a_changed_byte_is_found_and_named(self):
        self.run_command("set", self.room, "/players/-", '{"id":"removed"}')
        players = self.get(self.room, "/players")
        self.run_command("backup", "create", self.room)
        self.run_command("remove", self.room, "/players/1")
        name = players[0]["name"].encode()
        self.room.write_bytes(self.room.read_bytes().replace(name, name.swapcase()))
        self.assertIn(players[0]["id"], self.out("check", self.room, status=1))
        self.assertIn(f"Player “{players[0]['id']}”", self.out("repair", self.room, status=1))
        self.assertEqual(self.get(self.room, "/players"), players[2:])

        # The backup gives what was lost, and not the player who was removed.
        self.run_command("repair", self.room, "--again", "--fill", status=1)
        self.assertCountEqual(self.get(self.room, "/players"), [players[0], *players[2:]])

    def test_page_one_may_be_lost(self):
        whole = self.get(self.room, "")
        for size in (4096, 1024):
            self.sql(f"PRAGMA page_size = {size}")
            self.sql("VACUUM")
            self.room.write_bytes(bytes(size) + self.room.read_bytes()[size:])
            self.assertIn("tilekeep repair", self.err("info", self.room, status=3))
            self.run_command("repair", self.room)
            self.assertEqual(self.get(self.room, ""), whole)

    def test_another_programs_database_is_left_untouched(self):
        self.room.unlink()
        self.sql("CREATE TABLE mail (text)")
        before = self.room.read_bytes()
        for words in (["set", self.room, "/seed", 1], ["repair", self.room],
                      ["convert", self.source, self.room, "--force"]):
            self.assertIn("other program", self.err(*words, status=3))
        self.assertEqual(self.room.read_bytes(), before)

    def test_backups_come_every_half_hour_and_before_a_restore(self):
        def count():
            return len(json.loads(self.out("backup", "list", self.room, "--json"))["backups"])

        for number in range(3):
            self.run_command("set", self.room, "/players/0/rot", number)
        self.assertEqual(count(), 1)
        self.run_command("backup", "restore", self.room, "--player",
                         self.get(self.room, "/players/0/id"))
        self.assertEqual(count(), 2)
        self.write("tilekeep.profile", {"backups": {"intervalMinutes": 0}})
        self.run_command("set", self.room, "/mode", 1)
        self.assertEqual(count(), 3)
        self.run_command("backup", "create", self.folder)
        self.room.write_bytes(b"")
        self.run_command("backup", "restore", self.folder)
        self.assertEqual(self.get(self.room, "/mode"), 1)

    def state(self):
        self.assertNotIn("[damaged]", subprocess.run([TILEKEEP, "check", self.room], text=True,
                                                     capture_output=True).stdout)
        return self.out("tiles", self.room, "--rect=0,0,1,1"), self.out(
            "tiles", self.room, "--rect=1999,39,1,1")

    def test_a_fault_at_any_step_of_a_save(self):
        self.run_command("paint", self.room, "--rect=0,0,2000,40", "--tile=1")
        seen, tile = set(), 1
        for kills in ({"FAULT_KILLS": "1"}, {}):
            for number in range(1, 1000):
                done = subprocess.run(
                    [TILEKEEP, "paint", self.room, "--rect=0,0,2000,40", f"--tile={tile + 1}"],
                    capture_output=True, text=True, env={
                        **self.env, **kills, "LD_PRELOAD": os.environ["TILEKEEP_FAULTS"],
                        "FAULT_IN": str(self.folder), "FAULT_AT": str(number)})
                first, last = map(int, self.state())
                self.assertEqual(first, last)
                self.assertIn(first,
                              {0: [tile + 1], -9: [tile, tile + 1]}.get(done.returncode, [tile]))
                tile = first
                if "fault: " not in done.stderr:
                    break
                seen.add(done.stderr.split("fault: ")[1].split()[0])
        self.assertLessEqual({"pwrite64", "fdatasync"}, seen)

    def test_kills_at_random_moments(self):
        dice = random.Random(1)
        started = time.monotonic()
        self.run_command("paint", self.room, "--rect=0,0,2000,40", "--tile=1")
        duration = time.monotonic() - started
        for tile in range(2, 30):
            with subprocess.Popen([TILEKEEP, "paint", self.room, "--rect=0,0,2000,40",
                                   f"--tile={tile}"]) as writer:
                time.sleep(dice.uniform(0.5, 1.2) * duration)
                writer.kill()
            self.assertEqual(len(set(self.state())), 1)


if __name__ == "__main__":
    unittest.main()
