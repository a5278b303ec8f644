"""A database as its users treat it: WAL mode, their own tables, triggers and indexes, and FTP."""
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import unittest
from contextlib import closing
from itertools import permutations, product
from pathlib import Path

from harness import TILEKEEP, Case
from server import Server

ROOM = {"v": 1, "id": "r", "seed": 1, "gen": "empty", "terrain": [[0, 0, 1], [10, 10, 10]],
        "entities": [{"id": "a", "owner": "ana", "name": "Chest", "pos": {"x": 32, "y": 32}},
                     {"id": "b", "owner": "bo", "name": "A\r\nB", "pos": {"x": 64, "y": 32}}]}
TICK = 0.02  # longer than a tick of the clock that stamps files
OWN = """
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, text);
CREATE TABLE "odd ""name" (key PRIMARY KEY, twice AS (key * 2)) WITHOUT ROWID;
CREATE TABLE log (what);
CREATE VIEW names AS SELECT json ->> '$.name' AS name FROM records;
ALTER TABLE records ADD COLUMN title AS (json ->> '$.name');
CREATE INDEX by_title ON records (title);
CREATE INDEX by_name ON records (json ->> '$.name');
CREATE UNIQUE INDEX one_each ON records (kind, owner);
CREATE TRIGGER changed AFTER UPDATE ON records BEGIN INSERT INTO log VALUES (new.id); END;
INSERT INTO notes (text) VALUES ('mine');
INSERT INTO "odd ""name" VALUES (21);
"""


class Users(Case):
    def setUp(self):
        super().setUp()
        self.room = self.folder / "r.sqlite"
        self.text = self.write("../r.json", ROOM)
        self.run_command("convert", self.text, self.room)

    def change(self, script, room=None):
        with closing(sqlite3.connect(room or self.room)) as db:
            db.executescript(script)

    def ask(self, query, room=None):
        with closing(sqlite3.connect(room or self.room)) as db:
            return [row[0] for row in db.execute(query)]

    def assert_own_objects_work(self, room=None):
        room = room or self.room
        self.assertIn("mine", self.ask("SELECT text FROM notes", room))
        self.assertEqual(self.ask('SELECT twice FROM "odd ""name"', room), [42])
        self.run_command("set", room, "/entities/0/name", '"Box"')
        self.assertIn("Box", self.ask("SELECT name FROM names", room))
        self.assertIn("Box", self.ask("SELECT title FROM records INDEXED BY by_title", room))
        self.assertEqual(self.ask("SELECT what FROM log", room)[-1], "a")
        self.run_command("set", room, "/entities/-", '{"owner":"ana"}', status=3)
        self.run_command("check", room)

    def leave_log(self, script):
        """As a program that crashes does."""
        crash = ("import os, sqlite3, sys, time; db = sqlite3.connect(sys.argv[1]);"
                 f"db.execute('PRAGMA schema_version').fetchall(); time.sleep({TICK});"
                 "db.executescript(sys.argv[2]); os._exit(0)")
        subprocess.run([sys.executable, "-c", crash,
                        self.room, "PRAGMA journal_mode = WAL;" + script], check=True)
        self.assertGreater(os.path.getsize(f"{self.room}-wal"), 0)

    def test_own_objects_outlast_saves_and_another_profile(self):
        self.change(OWN)
        self.write("tilekeep.profile", {"tileSize": 16})
        self.run_command("paint", self.room, "--rect=0,0,1,1", "--tile", "3")
        self.assertEqual(self.ask("SELECT x FROM records ORDER BY id"), [2, 4])
        self.assert_own_objects_work()

    def test_own_objects_outlast_a_new_file(self):
        self.change(OWN + "CREATE VIRTUAL TABLE search USING fts5 (text);"
                    "INSERT INTO search VALUES ('an axe');")
        self.run_command("convert", "--force", self.text, self.room)
        self.assertEqual(self.ask("SELECT text FROM search WHERE search MATCH 'axe'"), ["an axe"])
        self.assert_own_objects_work()

    def test_own_objects_outlast_a_repair(self):
        for mode in "DELETE", "WAL":
            self.change(f"PRAGMA journal_mode = {mode};" + (OWN if mode == "DELETE" else ""))
            self.change("UPDATE summaries SET rev = 99 WHERE number = 0")
            (self.home / mode).mkdir()
            self.run_command("repair", self.room, "--output", self.home / mode / "r.sqlite")
            self.assert_own_objects_work(self.home / mode / "r.sqlite")
            self.run_command("repair", self.room)
            self.assertEqual(self.ask("PRAGMA journal_mode"), [mode.lower()])
            self.assertEqual(self.ask("SELECT text FROM notes"), ["mine"])
        self.assert_own_objects_work()

    def test_repair_names_a_table_that_it_cannot_read(self):
        self.change(OWN)
        page = self.ask("SELECT rootpage FROM sqlite_schema WHERE name = 'notes'")[0]
        with open(self.room, "r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        self.assertIn("“notes”", self.out("repair", self.room, status=1))
        self.assertEqual(self.ask('SELECT twice FROM "odd ""name"'), [42])

    def lose_first_page(self):
        with open(self.room, "r+b") as file:
            file.write(bytes(4096))

    def test_a_restore_leaves_own_tables_as_they_are(self):
        self.change(OWN)
        self.run_command("backup", "create", self.room)
        self.run_command("set", self.room, "/seed", "2")
        self.change("INSERT INTO notes (text) VALUES ('later'); CREATE TABLE bans (who);"
                    "INSERT INTO bans VALUES ('x'); DROP VIEW names")
        self.assertIn("“names”", self.err("backup", "restore", self.room))
        self.assertEqual(self.get(self.room, "/seed"), 1)
        self.assertEqual(self.ask("SELECT text FROM notes"), ["mine", "later"])
        self.assertEqual(self.ask("SELECT who FROM bans"), ["x"])
        self.assert_own_objects_work()
        self.lose_first_page()
        self.assertIn("“notes”", self.err("backup", "restore", self.room))

    def test_own_tables_are_filled_in_from_a_backup(self):
        self.change(OWN)
        self.run_command("backup", "create", self.room)
        self.lose_first_page()
        self.assertIn("notes", self.out("repair", self.room, "--dry-run", status=1))
        self.run_command("repair", self.room, "--fill")
        self.assert_own_objects_work()

    def test_own_tables_without_a_backup_are_a_loss(self):
        sound = self.room.read_bytes()
        self.lose_first_page()
        self.run_command("repair", self.room, "--dry-run")
        self.room.write_bytes(sound)
        self.change(OWN)
        self.lose_first_page()
        self.assertIn("list of tables", self.out("repair", self.room, status=1))

    def test_an_index_may_need_its_own_program(self):
        with closing(sqlite3.connect(self.room)) as db:
            db.create_collation("backwards", lambda a, b: (a < b) - (a > b))
            db.executescript("CREATE TABLE notes (t);"
                             "CREATE INDEX mine ON notes (t COLLATE backwards)")
        self.run_command("paint", self.room, "--rect=0,0,1,1", "--tile", "3")
        self.run_command("check", self.room)

    def test_another_programs_database_in_its_place_is_damage(self):
        self.run_command("backup", "create", self.room)
        self.room.unlink()
        self.change("CREATE TABLE mail (t)")
        self.assertIn("once held a room", self.err("info", self.room, status=3))
        self.assertIn("once held a room", self.out("check", ".", status=1))

    def test_a_refusal_changes_nothing(self):
        for rule in ("UNIQUE INDEX rule ON records (kind, owner)",
                     "TRIGGER rule BEFORE UPDATE ON records BEGIN SELECT RAISE (ABORT, 'no'); END",
                     "TRIGGER rule BEFORE UPDATE ON records BEGIN SELECT RAISE (FAIL, 'no'); END",
                     "TRIGGER rule BEFORE INSERT ON header BEGIN SELECT RAISE (IGNORE); END",
                     "TRIGGER rule AFTER UPDATE ON records BEGIN DELETE FROM records; END"):
            with self.subTest(rule):
                self.change("CREATE " + rule)
                before = self.room.read_bytes()
                said = self.err("set", self.room, "/entities/1/owner", '"ana"', status=3)
                self.assertIn("refuses the change", said)
                self.assertEqual(self.room.read_bytes(), before)
                self.change("DROP INDEX IF EXISTS rule; DROP TRIGGER IF EXISTS rule")

    def test_unique_values_may_be_swapped(self):
        self.change(OWN)
        swapped = dict(ROOM, entities=[dict(ROOM["entities"][0], owner="bo"),
                                       dict(ROOM["entities"][1], owner="ana")])
        self.run_command("merge", self.text, self.room, self.write("../swapped.json", swapped))
        self.assertEqual(self.ask("SELECT owner FROM records ORDER BY id"), ["bo", "ana"])
        self.run_command("check", self.room)

    def merge(self, ours, theirs, status=0, in_git=True, options=(), before=""):
        self.change(OWN + before)
        sides = [shutil.copy(self.room, self.home / name) for name in ("base", "ours", "theirs")]
        self.change(ours, sides[1])
        self.change(theirs, sides[2])
        self.run_command("set", sides[2], "/entities/1/name", '"Barrel"')
        words = (["git", "merge", "--", *sides, "r.sqlite"] if in_git
                 else ["merge", *options, *sides])
        said = self.err(*words, status=status)
        shutil.copy(sides[1], self.room)
        self.assertEqual(self.get(self.room, "/entities/1/name"), "Barrel")
        self.assertEqual(self.ask("SELECT what FROM log"), ["b"])
        self.assert_own_objects_work()
        return said

    def test_merge_merges_own_tables(self):
        self.test_git_merges_own_tables(in_git=False)

    def test_git_merges_own_tables(self, in_git=True):
        self.merge("INSERT INTO notes VALUES (5, 'ours')",
                   "INSERT INTO notes VALUES (6, 'theirs'); CREATE TABLE more AS SELECT 1 AS t",
                   in_git=in_git)
        self.assertEqual(self.ask("SELECT text FROM notes"), ["mine", "ours", "theirs"])
        self.assertEqual(self.ask("SELECT t FROM more"), [1])

    def test_git_reports_a_clash_in_an_own_table(self):
        said = self.merge("INSERT INTO notes VALUES (5, 'ours')",
                          "INSERT INTO notes VALUES (5, 'theirs')", status=1)
        self.assertIn("notes", said)
        self.assertEqual(self.ask("SELECT text FROM notes"), ["mine", "ours"])

    def merge_clashing_rows(self, *options, status=0):
        self.merge("INSERT INTO notes VALUES (5, 'ours'), (6, 'only ours');"
                   "INSERT INTO search VALUES ('axe')",
                   "INSERT INTO notes VALUES (5, 'theirs'), (7, 'only theirs');"
                   "INSERT INTO search VALUES ('bow'), ('cup')",
                   status, False, options, "CREATE VIRTUAL TABLE search USING fts5 (text);")
        self.change("INSERT INTO search (search) VALUES ('integrity-check')")
        return (self.ask("SELECT text FROM notes WHERE id >= 5"),
                self.ask("SELECT text FROM search WHERE search MATCH 'axe OR bow OR cup'"))

    def test_a_clash_costs_only_its_row(self):
        self.assertEqual(self.merge_clashing_rows(status=1),
                         (["ours", "only ours", "only theirs"], ["axe"]))

    def test_their_side_settles_a_clash_in_an_own_table(self):
        self.assertEqual(self.merge_clashing_rows("--theirs"),
                         (["theirs", "only ours", "only theirs"], ["bow", "cup"]))

    def test_a_live_room_that_breaks_an_index_is_backed_up(self):
        self.change(OWN)
        server = Server(self)
        server.call("saving.set", on=False)
        server.call("records.put", room="r", kind="players", record={"id": "cy", "owner": "x"})
        server.call("records.put", room="r", kind="players", record={"id": "di", "owner": "x"})
        self.run_command("backup", "create", self.room)
        self.run_command("backup", "create", ".")
        server.stop()
        backups = list(self.folder.glob(".tilekeep/backups/*/*.bak"))
        self.assertEqual(sorted(path.name.split(".")[-2] for path in backups),
                         ["recent", "unsaved"])
        for backup in backups:
            self.assertEqual(self.ask("SELECT id FROM records ORDER BY id", backup),
                             ["a", "b", "cy", "di"])
            self.assertEqual(self.ask("SELECT text FROM notes", backup), ["mine"])
        self.assertIn("one_each", self.err("backup", "restore", self.room))

    def test_a_room_that_is_rescued_from_a_removed_folder_keeps_them(self):
        self.change(OWN)
        server = Server(self)
        server.call("terrain.set", room="r", edits=[[2, 1, 4]])
        server.call("terrain.edits", room="r")
        shutil.rmtree(self.folder)
        server.stop()
        [kept] = self.home.glob(".local/state/tilekeep/unsaved-*/r.sqlite")
        self.assertEqual(self.ask("SELECT text FROM notes", kept), ["mine"])

    def test_diff_tells_that_they_differ(self):
        self.change(OWN)
        copy = shutil.copy(self.room, self.home / "copy.sqlite")
        self.run_command("diff", copy, self.room)
        self.change("DELETE FROM notes")
        self.assertIn("added to the database", self.err("diff", copy, self.room, status=1))

    def test_wal_mode_stays_and_a_closed_room_is_one_file(self):
        self.change("PRAGMA journal_mode = WAL")
        self.run_command("paint", self.room, "--rect=0,0,1,1", "--tile", "3")
        self.assertEqual(self.out("tiles", self.room, "--rect=0,0,1,1"), "3\n")
        self.run_command("backup", "restore", self.room)
        self.assertEqual(self.out("tiles", self.room, "--rect=0,0,1,1"), "1\n")
        self.assertEqual([path.name for path in self.folder.rglob("*-[ws][ah][lm]")], [])
        self.assertEqual(self.ask("PRAGMA journal_mode"), ["wal"])

    def test_another_program_keeps_it_open_in_wal_mode(self):
        with closing(sqlite3.connect(self.room, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = WAL;" + OWN)
            self.run_command("backup", "create", self.room)
            self.run_command("set", self.room, "/entities/0/id", '"c"')
            self.assertEqual(db.execute("SELECT what FROM log").fetchall(), [("c",)])
            self.run_command("backup", "restore", self.room)
            self.assertEqual(db.execute("SELECT min(id) FROM records").fetchall(), [("a",)])
            db.execute("INSERT INTO notes (text) VALUES ('later')")
        self.assertEqual(self.ask("SELECT text FROM notes"), ["mine", "later"])
        self.run_command("check", self.room)

    def test_its_own_log_is_played(self):
        self.leave_log(OWN)
        self.run_command("convert", self.room, self.home / "r.sqlite")
        self.assert_own_objects_work(self.home / "r.sqlite")

    def test_a_stale_log_is_not_played_into_a_new_room(self):
        self.leave_log(OWN)
        self.room.unlink()
        self.run_command("new", self.room)
        self.assertEqual(self.ask("SELECT count(*) FROM sqlite_schema WHERE name = 'notes'"), [0])

    def test_a_stale_log_is_not_played_into_a_copy(self):
        old = self.room.read_bytes()
        self.run_command("paint", self.room, "--rect=0,0,1,1", "--tile", "3")
        self.leave_log("VACUUM")
        self.room.write_bytes(old)
        self.assertEqual(self.out("tiles", self.room, "--rect=0,0,1,1"), "1\n")
        self.assertEqual(len(list(self.folder.glob("r.sqlite-wal.*.stale"))), 1)

    def leave_log_and_keep_copy(self):
        """The copy has the same save and the same pages, so the log would fit it."""
        self.change("PRAGMA journal_mode = WAL;" + OWN)
        copy = shutil.copy2(self.room, self.home / "copy.sqlite")
        self.change("UPDATE notes SET text = 'copied'", copy)
        self.leave_log("INSERT INTO notes (text) VALUES ('crashed')")
        time.sleep(TICK)
        return copy

    def assert_log_is_left_to_the_user(self, room, expected):
        before = [path.read_bytes() for path in (room, Path(f"{room}-wal"))]
        for command in ("info", "check", "repair"):
            done = self.run_command(command, room, status=3)
            self.assertIn("may have been replaced", done.stderr + done.stdout)
        self.assertEqual([path.read_bytes() for path in (room, Path(f"{room}-wal"))], before)
        if "crashed" not in expected:
            os.rename(f"{room}-wal", self.home / "elsewhere")
        self.assertEqual(self.ask("SELECT text FROM notes", room), expected)
        self.run_command("check", room)

    def test_a_log_of_own_tables_is_not_played_into_a_file_written_over_it(self):
        shutil.copyfile(self.leave_log_and_keep_copy(), self.room)
        self.assert_log_is_left_to_the_user(self.room, ["copied"])

    def test_a_log_of_own_tables_is_not_played_into_a_file_moved_over_it(self):
        os.replace(self.leave_log_and_keep_copy(), self.room)
        self.assert_log_is_left_to_the_user(self.room, ["copied"])

    def test_a_log_of_own_tables_is_not_played_in_an_archive_of_a_replaced_file(self):
        shutil.copyfile(self.leave_log_and_keep_copy(), self.room)
        os.utime(self.room, (time.time() + 60,) * 2)
        archive = shutil.copytree(self.folder, self.home / "archive")
        self.assert_log_is_left_to_the_user(archive / "r.sqlite", ["copied"])

    def test_a_log_of_own_tables_is_not_taken_from_a_file_that_was_touched(self):
        self.leave_log_and_keep_copy()
        self.room.touch()
        self.assert_log_is_left_to_the_user(self.room, ["mine", "crashed"])

    def test_a_log_of_own_tables_travels_with_its_file_in_any_order(self):
        self.leave_log_and_keep_copy()
        for n, (copy, order) in enumerate(product((shutil.copy, shutil.copy2),
                                                  permutations(("", "-wal", "-shm")))):
            room = self.home / f"{n}.sqlite"
            for suffix in order:
                copy(f"{self.room}{suffix}", f"{room}{suffix}")
            self.run_command("info", room)
            self.assertEqual(self.ask("SELECT text FROM notes", room), ["mine", "crashed"], order)

    def test_a_file_that_was_copied_with_a_log_of_own_tables_is_backed_up_without_it(self):
        copy = self.leave_log_and_keep_copy()
        for n, words in enumerate((("paint", "--rect=0,0,1,1", "--tile", 5), ("backup", "create"),
                                   ("backup", "restore", "--from", copy), ("repair",))):
            room = shutil.copy(copy, self.home / f"{n}.sqlite")
            shutil.copy(f"{self.room}-wal", f"{room}-wal")
            self.run_command(*words, room)
            kept = self.home / f".tilekeep/{n}.sqlite.without-log.bak"
            self.assertEqual(kept.read_bytes(), Path(copy).read_bytes(), words)
            self.assertIn(kept.name, self.out("backup", "list", room))

    def test_the_backup_without_the_log_is_written_only_if_it_differs(self):
        copy = Path(self.leave_log_and_keep_copy())
        room = shutil.copy(copy, self.home / "other.sqlite")
        shutil.copy(f"{self.room}-wal", f"{room}-wal")
        kept = self.home / ".tilekeep/other.sqlite.without-log.bak"
        self.run_command("info", room)
        os.utime(kept, (0, 0))
        self.run_command("info", room)
        self.assertEqual(kept.stat().st_mtime, 0)
        kept.write_bytes(bytes(copy.stat().st_size))
        self.run_command("info", room)
        self.assertEqual(kept.read_bytes(), copy.read_bytes())

    def test_an_old_journal_beside_a_new_file_is_left_to_the_user(self):
        self.change(OWN)
        copy = shutil.copy(self.room, self.home / "copy.sqlite")
        self.change("UPDATE notes SET text = 'copied'", copy)
        crash = """import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE notes SET text = 'half done';"
                 "INSERT INTO log VALUES (randomblob(999999))")
os._exit(0)"""
        subprocess.run([sys.executable, "-c", crash, self.room], check=True)
        time.sleep(1.1)
        shutil.copyfile(copy, self.room)
        self.assertIn("“-journal”", self.run_command("info", self.room, status=3).stderr)
        self.assertEqual(self.room.read_bytes(), copy.read_bytes())

    def test_a_log_that_was_half_checkpointed_is_played(self):
        self.change("PRAGMA journal_mode = WAL;" + OWN)
        crash = """import os, sqlite3, sys
writer, reader = (sqlite3.connect(sys.argv[1], isolation_level=None) for _ in range(2))
writer.execute("INSERT INTO log VALUES ('first')")
reader.executescript("BEGIN; SELECT * FROM log")
writer.executescript("INSERT INTO notes (text) VALUES ('second'); PRAGMA wal_checkpoint")
os._exit(0)"""
        subprocess.run([sys.executable, "-c", crash, self.room], check=True)
        self.run_command("info", self.room)
        self.assertEqual(self.ask("SELECT text FROM notes"), ["mine", "second"])

    def read_humbly(self):
        """Root may write any file, until it gives up that right."""
        humble = [shutil.which("setpriv"), "--bounding-set=-dac_override"] * (os.geteuid() == 0)
        self.room.chmod(0o444)
        done = subprocess.run([*humble, TILEKEEP, "tiles", self.room, "--rect=0,0,1,1"],
                              env=self.env, capture_output=True, text=True)
        self.room.chmod(0o644)
        return done

    def test_a_log_beside_a_read_only_file_is_examined(self):
        self.change("PRAGMA journal_mode = WAL")
        old = self.room.read_bytes()
        self.run_command("paint", self.room, "--rect=0,0,1,1", "--tile", "3")
        self.leave_log("VACUUM")
        self.assertEqual(self.read_humbly().stdout, "3\n")
        self.room.write_bytes(old)
        done = self.read_humbly()
        self.assertEqual((done.returncode, done.stdout), (3, ""), done.stderr)
        self.assertIn("another database has left", done.stderr)
        self.assertEqual(self.out("tiles", self.room, "--rect=0,0,1,1"), "1\n")

    def test_a_reader_who_may_not_write_leaves_no_log(self):
        self.change("PRAGMA journal_mode = WAL")
        self.assertEqual(self.read_humbly().stdout, "1\n")
        self.assertEqual(list(self.folder.glob("r.sqlite-*")), [])

    def test_a_transfer_as_text_keeps_what_the_log_holds(self):
        self.change(OWN)
        self.leave_log("INSERT INTO notes (text) VALUES ('a\r\nb\n'); REINDEX")
        for n, as_text in enumerate((("", "-wal"), ("",), ("-wal",))):
            room = self.home / f"{n}.sqlite"
            for suffix in ("", "-wal"):
                data = Path(f"{self.room}{suffix}").read_bytes()
                Path(f"{room}{suffix}").write_bytes(
                    data.replace(b"\n", b"\r\n") if suffix in as_text else data)
            self.assertIn("as text", self.run_command("info", room, status=3).stderr)
            self.run_command("repair", room)
            self.assertEqual(self.ask("SELECT text FROM notes", room), ["mine", "a\r\nb\n"])
            self.run_command("check", room)

    def test_a_transfer_that_spares_cr_lf_costs_only_the_pages_with_one(self):
        self.change("CREATE TABLE \"a\r\nb\" (c)")
        records = self.out("get", self.room, "/entities")
        self.room.write_bytes(re.sub(rb"(?<!\r)\n", b"\r\n", self.room.read_bytes()))
        done = self.run_command("repair", self.room, status=(0, 1))
        self.assertIn("as a binary file", done.stdout)
        self.assertEqual(self.out("get", self.room, "/entities"), records)

    def test_a_transfer_as_text_is_undone(self):
        self.change(OWN + "INSERT INTO notes (text) VALUES ('a\r\nb\n');")
        self.room.write_bytes(self.room.read_bytes().replace(b"\n", b"\r\n"))
        self.run_command("check", self.room, status=1)
        self.assertIn("transferred as text", self.out("repair", self.room))
        self.assertEqual(self.get(self.room, ""), ROOM)
        self.assertEqual(self.ask("SELECT text FROM notes"), ["mine", "a\r\nb\n"])
        self.assert_own_objects_work()


if __name__ == "__main__":
    unittest.main()
