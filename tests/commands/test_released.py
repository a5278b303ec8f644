"""What Tilekeep 0.1 wrote opens whole: rooms, backups, zips, builds and exported maps.

TILEKEEP_RELEASED may name another archive with the same kinds of files.
"""

import gzip
import json
import os
import shutil
import unittest
import zipfile

from harness import TESTS, Case

ARCHIVE = os.environ.get("TILEKEEP_RELEASED", TESTS / "formats" / "written-by-0.1.tar.gz")


class Released(Case):
    def setUp(self):
        super().setUp()
        shutil.unpack_archive(ARCHIVE, self.home / "old")
        (self.old,) = (self.home / "old").iterdir()
        self.rooms = self.old / "rooms"
        self.farm = self.rooms / "river-farm.json"
        (self.database,) = self.rooms.glob("*.sqlite")
        self.expected = json.loads((self.old / f"{self.database.stem}.expected.json").read_text())

    def test_rooms_have_every_value(self):
        self.assertEqual(self.get(self.farm, ""), json.loads(self.farm.read_text()))
        self.assertEqual(self.get(self.database, ""), self.expected)

    def test_a_database_is_whole_after_its_first_save(self):
        self.run_command("set", self.database, "/name", '"Renamed"')
        saved = self.get(self.database, "")
        self.assertEqual(saved, {**self.expected, "name": "Renamed"})
        self.assertIn("migration", self.out("backup", "list", self.database))

    def test_each_backup_is_listed_and_restores_exactly(self):
        for room in (self.farm, self.database):
            (backup,) = (self.rooms / ".tilekeep" / "backups" / f"{room.name}.d").glob("*.bak")
            self.assertIn(backup.name, self.out("backup", "list", room))
            self.run_command("backup", "restore", room, backup)
            self.assertEqual(room.read_bytes(), backup.read_bytes())

    def test_the_zip_brings_back_a_lost_folder(self):
        (archive,) = (self.rooms / ".tilekeep" / "zips").glob("*.zip")
        self.run_command("backup", "restore", self.folder, archive)
        with zipfile.ZipFile(archive) as members:
            for room in (self.farm, self.database):
                self.assertEqual((self.folder / room.name).read_bytes(), members.read(room.name))

    def test_builds_are_placed_with_all_their_parts(self):
        for number, build in enumerate(sorted(self.old.glob("**/*.build.json*"))):
            opener = gzip.open if build.suffix == ".gz" else open
            with opener(build) as file:
                content = json.load(file)
            room = self.folder / f"plot{number}.json"
            self.run_command("new", room, "--gen", "empty")
            self.run_command("build", "place", room, build, "--at=50,50")
            placed = self.get(room, "")
            for part in ("terrain", "entities", "structures", "containers"):
                self.assertEqual(len(placed.get(part, [])), len(content.get(part, [])), part)
        self.assertEqual(number, 1)

    def test_an_unedited_map_changes_nothing(self):
        before = self.farm.read_bytes()
        self.run_command("convert", self.old / "farm.tmx", "--onto", self.farm)
        self.assertEqual(self.farm.read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
