"""Whatever fails while the journal is written or purged, it agrees with the room or says so."""
import json
import os
import shutil
import time
import unittest

from harness import Case


class JournalFaults(Case):
    def paint(self, room, x, **options):
        return self.run_command("paint", room, f"--rect={x},0,1,1", "--tile=3", **options)

    def check(self, room, done, least_kept):
        """Reading must agree at once, and after a further save too."""
        is_painted = self.out("tiles", room, "--rect=2,0,1,1") == "3\n"
        for later in [], [9]:
            for x in later:
                self.paint(room, x)
            log = self.run_command("log", room, "--json", status=(0, 1))
            columns = [entry["x"] for entry in json.loads(log.stdout)]
            whole = later + [2] * is_painted + [1, 0]
            if "gap" in log.stderr:
                self.assertNotEqual(done.returncode, -9)
                self.assertLessEqual(set(columns), set(whole))
            else:
                self.assertEqual(columns, whole[:max(len(columns), len(whole) - 2 + least_kept)])

    def inject(self, name, purges=False):
        """Fails each file operation of a command in turn, and then kills it at each."""
        room = self.folder / name
        self.run_command("new", room, "--gen=empty")
        self.paint(room, 0)
        self.paint(room, 1)
        if purges:
            self.write("tilekeep.profile", {"journal": {"days": 1e-7}})
            time.sleep(0.02)
        start = shutil.copytree(self.folder, self.home / "start")
        seen = set()
        journals = self.folder / ".tilekeep/journals"
        for kills in {}, {"FAULT_KILLS": "1"}:
            for number in range(1, 1000):
                shutil.rmtree(self.folder)
                shutil.copytree(start, self.folder)
                done = self.paint(room, 2, status=(0, 3, -9), env={
                    **self.env, **kills, "LD_PRELOAD": os.environ["TILEKEEP_FAULTS"],
                    "FAULT_IN": str(journals if purges else self.folder),
                    "FAULT_AT": str(number)})
                if "fault: " not in done.stderr:
                    break
                seen.add(fault := done.stderr.split("fault: ")[1].split()[0])
                # A kill at a read leaves what one at the next write does.
                if kills and "read" in fault:
                    continue
                (self.folder / "tilekeep.profile").unlink(missing_ok=True)
                with self.subTest(number=number, said=done.stderr):
                    if purges:
                        self.assertNotEqual(done.returncode, 3, "The journal stopped the save")
                    self.check(room, done, -1 if purges else 2)
        return seen

    def test_a_json_room(self):
        self.assertLessEqual({"write", "fdatasync", "renameat2"}, self.inject("a.json"))

    def test_a_database(self):
        self.assertLessEqual({"write", "fdatasync", "pwrite64"}, self.inject("a.sqlite"))

    def test_a_purge(self):
        self.assertLessEqual({"write", "fsync", "renameat"}, self.inject("a.json", purges=True))


if __name__ == "__main__":
    unittest.main()
