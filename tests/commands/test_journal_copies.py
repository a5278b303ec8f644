"""A room's journal goes along in `convert`, `merge -o` and zips."""
import shutil
import time
import unittest
import zipfile
from datetime import datetime, timezone

from harness import Case
from server import Server


def now():
    time.sleep(0.002)
    moment = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
    time.sleep(0.002)
    return moment


class Farm(Case):
    """Ana has painted a cell 1, and then Bo has painted it 2."""

    def setUp(self):
        super().setUp()
        self.journals = self.folder / ".tilekeep/journals"
        self.farm = self.write("farm.json", {"id": "farm", "seed": 1, "gen": "empty"})
        self.first = self.paint(self.farm, 1, "ana")
        self.second = self.paint(self.farm, 2, "bo")

    def paint(self, room, tile, author):
        self.run_command("paint", room, "--rect=0,0,1,1", f"--tile={tile}", "--as", author)
        return now()

    def tile(self, room, at):
        return int(self.out("tiles", room, "--rect=0,0,1,1", "--at", at))

    def count(self, room, author):
        return int(self.out("log", room, "--by", author, "--rect=0,0,1,1", "--count"))

    def assert_has_past(self, room):
        self.assertEqual([self.tile(room, self.first), self.tile(room, self.second)], [1, 2])

    def damage(self):
        file = next(self.journals.glob("farm.json.d/*.journal"))
        file.write_bytes(file.read_bytes()[:-9])


class Converting(Farm):
    def test_through_every_store(self):
        source = self.farm
        for number, name in enumerate(["a.sqlite", "b.json.gz", "c.json"], 3):
            self.run_command("convert", source, name)
            source = name
            self.paint(name, number, "cy")
            self.assert_has_past(name)
        self.assertEqual([self.count("c.json", by) for by in ("ana", "bo", "cy")], [1, 1, 3])

    def test_a_rollback_reaches_back(self):
        self.run_command("convert", self.farm, "a.sqlite")
        self.run_command("rollback", "a.sqlite", "--by=bo")
        self.assertEqual(self.tile("a.sqlite", "0s"), 1)

    def test_no_later_history_goes_along(self):
        self.run_command("convert", self.farm, "old.sqlite", "--at", self.first)
        self.paint("old.sqlite", 5, "cy")
        self.assertEqual([self.count("old.sqlite", by) for by in ("ana", "bo")], [1, 0])
        self.assertEqual(self.tile("old.sqlite", self.second), 1)

    def test_a_live_room_and_a_time_within_one_save(self):
        server = Server(self)
        server.call("terrain.set", room="farm", edits=[[0, 0, 3]], by="cy")
        third = now()
        server.call("terrain.set", room="farm", edits=[[0, 0, 4]], by="di")
        live, old = self.home / "live.json", self.home / "old.json"
        self.run_command("convert", self.farm, live)
        self.run_command("convert", self.farm, old, "--at", third)
        self.assertEqual([self.count(room, by) for room in (live, old) for by in ("cy", "di")],
                         [1, 1, 1, 0])
        self.assert_has_past(live)
        self.assert_has_past(old)

    def test_over_another_room(self):
        other = self.write("other.json", {"id": "other", "seed": 2, "gen": "empty"})
        self.paint(other, 9, "cy")
        own = [file.read_bytes() for file in self.journals.glob("other.json.d/*")]
        for _ in range(2):
            self.run_command("convert", self.farm, other, "--force")
        self.assert_has_past(other)
        self.assertEqual(self.count(other, "cy"), 0)
        self.assertEqual([file.read_bytes() for file in self.journals.glob("*.replaced-*/*")], own)

    def test_over_itself(self):
        self.run_command("convert", self.farm, self.farm, "--force", "--at", self.first, "--as=cy")
        self.assertEqual([self.count(self.farm, by) for by in ("bo", "cy")], [1, 1])
        self.assert_has_past(self.farm)

    def test_a_gap_stays_one(self):
        time.sleep(0.012)
        self.write("farm.json", {"id": "farm", "seed": 1, "gen": "empty", "terrain": [[0, 0, 7]]})
        self.run_command("convert", self.farm, "a.json")
        self.assertIn("not known", self.err("info", "a.json", "--at", self.first, status=2))

    def test_damage(self):
        self.damage()
        self.run_command("convert", self.farm, "a.json")
        self.assertIn("not known", self.err("info", "a.json", "--at", self.first, status=2))

    def test_merge(self):
        base = shutil.copyfile(self.farm, self.home / "base.json")
        theirs = shutil.copyfile(self.farm, self.home / "theirs.json")
        self.paint(theirs, 6, "cy")
        self.run_command("merge", base, self.farm, theirs, "-o", "merged.json", "--as=di")
        self.assert_has_past("merged.json")
        self.assertEqual(self.count("merged.json", "di"), 1)


class Zips(Farm):
    def zip(self):
        return self.out("backup", "create", self.folder).strip()

    def restore_afresh(self, archive):
        fresh = self.home / "fresh"
        fresh.mkdir()
        self.run_command("backup", "restore", fresh, archive)
        return fresh

    def test_into_an_empty_folder(self):
        self.run_command("convert", self.farm, self.home / "a.sqlite")
        self.farm.unlink()
        self.run_command("convert", self.home / "a.sqlite", "farm.sqlite")
        (self.folder / "farm.sqlite").chmod(0o600)
        fresh = self.restore_afresh(self.zip())
        self.paint(fresh / "farm.sqlite", 3, "cy")
        self.assert_has_past(fresh / "farm.sqlite")
        self.assertEqual({file.stat().st_mode & 0o777 for file in fresh.rglob("*.journal")},
                         {0o600})

    def check_live_room(self, make_zip, author):
        server = Server(self, "--save-delay=0")
        server.call("terrain.set", room="farm", edits=[[0, 0, 3]], by="cy")
        farm = self.restore_afresh(make_zip(server)) / "farm.json"
        self.assertEqual([self.tile(farm, "0s"), self.count(farm, author)], [3, 1])
        self.assert_has_past(farm)

    def test_a_live_room(self):
        self.check_live_room(lambda server: self.zip(), "game")

    def test_a_servers_own_zip(self):
        self.check_live_room(lambda server: server.call("backup")["path"], "cy")

    def test_a_longer_journal_stays(self):
        archive = self.zip()
        third = self.paint(self.farm, 3, "cy")
        self.run_command("backup", "restore", self.folder, archive, "--as=di")
        self.assertEqual([self.tile(self.farm, third), self.tile(self.farm, "0s")], [3, 2])
        self.assertEqual(self.count(self.farm, "di"), 1)
        self.assert_has_past(self.farm)

    def test_a_shorter_or_lost_one_is_replaced(self):
        fresh = self.restore_afresh(self.zip())
        self.paint(self.farm, 3, "cy")
        archive = self.zip()
        shutil.rmtree(self.journals)
        for folder in fresh, self.folder:
            self.run_command("backup", "restore", folder, archive)
            self.assertEqual(self.count(folder / "farm.json", "cy"), 1)
            self.assert_has_past(folder / "farm.json")
            self.assertEqual(list(folder.rglob("*.replaced-*")), [])

    def test_a_damaged_journal(self):
        self.damage()
        farm = self.restore_afresh(self.zip()) / "farm.json"
        self.assertIn("not known", self.err("info", farm, "--at", self.first, status=2))

    def test_members_that_are_no_journals(self):
        altered = self.home / "altered.zip"
        with zipfile.ZipFile(self.zip()) as source, zipfile.ZipFile(altered, "w") as archive:
            archive.writestr("farm.json", source.read("farm.json"))
            name = source.namelist()[-1]
            archive.writestr(f"{name}/../../../../../../out.journal", source.read(name))
            archive.writestr(name, b"\x89TKJ" * 99)
        fresh = self.restore_afresh(altered)
        self.assertEqual(self.tile(fresh / "farm.json", "0s"), 2)
        self.assertEqual([*fresh.rglob("*.journal"), *self.home.rglob("out.journal")], [])


if __name__ == "__main__":
    unittest.main()
