"""Whatever fails, and whenever the process dies, the room is the old one or the new."""
import json
import os
import random
import shutil
import subprocess
import time
import unittest
import zipfile

from harness import TILEKEEP, Case


class Faults(Case):
    def setUp(self):
        super().setUp()
        self.room = self.copy("rooms/homestead.json")
        self.whole_backups = set()
        for number in range(6):
            self.run_command("set", self.room, "/mode", number)

    def assert_backups_are_whole(self):
        for backup in self.folder.glob(".tilekeep/backups/*/*.bak"):
            content = backup.read_bytes()
            if "damaged" not in backup.name and content not in self.whole_backups:
                self.run_command("info", backup)
                self.whole_backups.add(content)
        for archive in self.folder.glob(".tilekeep/zips/*.zip"):
            with zipfile.ZipFile(archive) as opened:
                self.assertIsNone(opened.testzip())

    def inject(self, *words, least):
        """Fails each file operation of the command in turn, and then kills it at each."""
        start = self.home / "start"
        shutil.copytree(self.folder, start)
        old = self.room.read_bytes()
        done = subprocess.run([TILEKEEP, *words], env=self.env, capture_output=True)
        new, success = self.room.read_bytes(), done.returncode
        seen = set()
        for kills in ({}, {"FAULT_KILLS": "1"}):
            for number in range(1, 1000):
                shutil.rmtree(self.folder)
                shutil.copytree(start, self.folder)
                done = subprocess.run([TILEKEEP, *words], capture_output=True, text=True, env={
                    **self.env, **kills, "LD_PRELOAD": os.environ["TILEKEEP_FAULTS"],
                    "FAULT_IN": str(self.folder), "FAULT_AT": str(number)})
                if "fault: " not in done.stderr:
                    break
                seen.add(done.stderr.split("fault: ")[1].split()[0])
                with self.subTest(number=number, said=done.stderr):
                    self.check_outcome(done, old, new, success)
        self.assertLessEqual(set(least), seen)

    def check_outcome(self, done, old, new, success):
        if done.returncode == -9:
            self.assertIn(self.room.read_bytes(), (old, new))
        elif done.returncode != 3:
            self.assertIn(done.returncode, (success, 1))
            self.assertEqual(self.room.read_bytes(), new)
        else:
            self.assertEqual(self.room.read_bytes(), old)
            self.assertIn("tilekeep: ", done.stderr)
        if self.room.read_bytes() != old:
            kept = self.folder.glob(".tilekeep/backups/*/*.bak")
            self.assertIn(old, [backup.read_bytes() for backup in kept])
        self.assertEqual(list(self.folder.rglob("*.json")), [self.room])
        self.assert_backups_are_whole()

    WRITING = ("openat64", "write", "fsync", "renameat")

    def test_a_save(self):
        self.inject("set", self.room, "/mode", "9", least=(*self.WRITING, "pread64", "flock"))

    def test_a_first_save(self):
        shutil.rmtree(self.folder / ".tilekeep")
        self.inject("set", self.room, "/mode", "9", least=(*self.WRITING, "mkdirat"))

    def test_a_backup(self):
        self.inject("backup", "create", self.room, least=self.WRITING)

    def test_a_zip(self):
        self.inject("backup", "create", self.folder, least=self.WRITING)

    def test_a_restore(self):
        self.inject("backup", "restore", self.room, "3", least=self.WRITING)

    def test_a_repair(self):
        shutil.rmtree(self.folder / ".tilekeep")
        self.room.write_text(self.room.read_text()[:-30])
        self.inject("repair", self.room, least=self.WRITING)

    def test_kills_at_random_moments(self):
        self.room.write_text(json.dumps({"v": 1, "seed": 0, "terrain": [
            [x, y, 1] for x in range(500) for y in range(200)]}))
        started = time.monotonic()
        self.run_command("set", self.room, "/seed", "1")
        duration, dice, seed = time.monotonic() - started, random.Random(1), 1
        for next_seed in range(2, 42):
            with subprocess.Popen([TILEKEEP, "set", self.room, "/seed", str(next_seed)]) as writer:
                time.sleep(dice.uniform(0, 1.2 * duration))
                writer.kill()
            room = json.loads(self.room.read_text())
            self.assertIn(room["seed"], (seed, next_seed))
            self.assertEqual(len(room["terrain"]), 100_000)
            seed = room["seed"]
        self.run_command("set", self.room, "/seed", "0")
        self.assertEqual(list(self.folder.rglob("*.tmp")), [])
        self.assert_backups_are_whole()


if __name__ == "__main__":
    unittest.main()
