"""Commands, readers and a game that use one file at the same time, and the order of backups."""
import fcntl
import json
import os
import re
import shutil
import sqlite3
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from harness import TILEKEEP, Case

ROOM = {"v": 1, "id": "r", "seed": 1, "gen": "empty", "gold": 0,
        "players": [{"id": "a", "gold": 0}], "containers": [{"id": "c", "inventory": []}]}


class Writers(Case):
    def make(self, name):
        self.run_command("convert", self.write("../source.json", ROOM), name)

    def test_equal_appends_all_arrive_and_readers_do_not_fail(self):
        for name in "r.json", "r.sqlite":
            self.make(name)
            append = ("set", name, "/containers/0/inventory/-", '{"item":"gold","count":5}')
            with ThreadPoolExecutor(24) as pool:
                list(pool.map(lambda words: self.run_command(*words),
                              [append, ("get", name, "")] * 48))
            self.assertEqual(len(self.get(name, "/containers/0/inventory")), 48)

    def test_a_command_waits_for_the_lock_but_not_for_ever(self):
        self.make("r.json")
        with open(self.folder / ".tilekeep/r.json.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertEqual(self.get("r.json", "/gold"), 0)
            self.run_command("set", "r.json", "/gold", "1", status=4)
            waiting = self.start_command("set", "r.json", "/gold", "2")
            time.sleep(0.5)
        self.assertEqual(waiting.wait(), 0)
        self.assertEqual(self.get("r.json", "/gold"), 2)

    def test_a_slow_reader_neither_fails_nor_stops_a_writer(self):
        self.make("r.sqlite")
        self.run_command("paint", "r.sqlite", "--rect=0,0,1000,1200", "--tile", "1")
        with subprocess.Popen([TILEKEEP, "tiles", "r.sqlite", "--rect=0,0,1000,1200"], env=self.env,
                              cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as reader:
            reader.stdout.read(1)
            self.run_command("paint", "r.sqlite", "--rect=0,1100,10,100", "--tile", "2")
            self.assertNotIn(b"2", reader.stdout.read())
        self.assertEqual(reader.returncode, 0)
        with closing(sqlite3.connect(self.folder / "r.sqlite")) as db:
            self.assertEqual(db.execute("SELECT rev FROM header").fetchall(), [(3,)])

    def test_a_games_save_just_before_the_rename_is_kept(self):
        room = self.write("r.json", ROOM)
        self.run_command("backup", "create", room)
        self.write("r.json", dict(ROOM, gold=1))
        theirs = self.write("../theirs.json", dict(ROOM, gold=99))
        done = subprocess.run([TILEKEEP, "set", room, "/seed", "2"], capture_output=True,
                              env=dict(self.env, LD_PRELOAD=os.environ["TILEKEEP_FAULTS"],
                                       ASAN_OPTIONS="verify_asan_link_order=0",
                                       FAULT_SAVES_FROM=str(theirs)))
        self.assertFalse(theirs.exists())
        self.assertEqual(self.get(room, "/gold"), 99)
        self.assertEqual((done.returncode, self.get(room, "/seed")), (0, 2))


class Order(Case):
    def setUp(self):
        super().setUp()
        self.room = self.write("r.json", ROOM)

    def backups(self):
        listed = json.loads(self.out("backup", "list", self.room, "--json"))
        return [self.folder / each["path"] for each in listed["backups"]]

    def test_the_order_needs_no_file_times(self):
        for gold in 1, 2, 3:
            self.run_command("set", self.room, "/gold", gold)
            if gold == 1:
                self.run_command("backup", "create", ".")
        before = self.backups()
        for age, path in enumerate(reversed(before)):
            os.utime(path, (time.time() + 100 - age,) * 2)
        self.assertEqual(self.backups(), before)
        self.run_command("backup", "restore", self.room)
        self.assertEqual(self.get(self.room, "/gold"), 2)

    def test_a_zip_from_a_clock_that_was_ahead_is_not_the_latest(self):
        for settings in {}, {"folder": "../elsewhere"}:
            self.write("tilekeep.profile", {"backups": settings})
            shutil.rmtree(self.folder / ".tilekeep", ignore_errors=True)
            first = self.folder / self.out("backup", "create", ".").strip()
            first.rename(first.with_name(re.sub(r"-\d{4}(\d{4}T)", r"-2900\1", first.name)))
            self.run_command("backup", "create", ".")
            for gold in 1, 2:
                self.run_command("set", self.room, "/gold", gold)
            self.assertEqual([path.suffix for path in self.backups()],
                             [".bak", ".bak", ".zip", ".zip"])

    def test_a_folder_of_saves_comes_back_from_nothing(self):
        self.write("tilekeep.profile", {"layout": {"layers": [{"at": "/m/{y}/{x}"}]}})
        self.write("w.json", {"m": [[1]]})
        kept = self.out("backup", "create", ".", "--dir", self.home / "zips").strip()
        (self.home / "new").mkdir()
        self.run_command("backup", "restore", self.home / "new", kept)
        self.assertEqual(self.out("tiles", self.home / "new/w.json", "--rect=0,0,1,1"), "1\n")

    def test_a_restore_keeps_its_source(self):
        for part in [], ["--player=a"]:
            for gold in range(1, 10):
                self.run_command("set", self.room, "/players/0/gold", gold)
            source = self.backups()[4]
            self.run_command("backup", "restore", self.room, "5", *part)
            self.assertEqual(self.get(self.room, "/players/0/gold"), 4)
            self.assertTrue(source.exists())


if __name__ == "__main__":
    unittest.main()
