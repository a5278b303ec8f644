"""The journal of a game that writes its own files."""
import fcntl
import json
import shutil
import signal
import subprocess
import time
import unittest
from datetime import datetime, timezone

from harness import TESTS, TILEKEEP, Case
from server import Server

MOBS = {"kind": "mobs", "at": "/mobs/*", "x": "/x", "y": "/y", "unitsPerTile": 1}
CELLS = {"at": "/c/*", "x": "/x", "y": "/y", "tile": "/t"}
CHUNKS = {"at": "/c/*", "x": "/cx", "y": "/cy", "size": [2, 1]}
ROOMS = {"rooms": {"at": "/levels/*", "id": "/name"}, "layers": [{"at": "{room}/map/{y}/{x}"}],
         "records": [{**MOBS, "where": {"/level": "{room}"}}]}


def cell(x, tile, **more):
    return {"x": x, "y": 0, "t": tile, **more}


def chunk(x, tiles, **more):
    return {"cx": x, "cy": 0, "a": tiles, **more}


# A layer, and what the game has in it from save to save.
LAYERS = {
    "rows": ({"at": "/c/{y}/{x}"}, [[1, 2], [3, 4]], [[1, 5], [3, 4]], [[6, 5], [3, None]]),
    "flat": ({"at": "/c/{i}", "width": 2}, [1, 2, 3, 4], [1, 5, 3, 4], [6, 5, 3, 1]),
    "lines": ({"at": "/c/{y}/{x}"}, ["12", "34"], ["15", "34"], ["65", "31"]),
    "hex": ({"at": "/c/{i}", "encoding": "hex", "width": 2}, "01020304", "01050304", "06050301"),
    "runs": ({"at": "/c/{i}", "tile": "/0", "count": "/1", "width": 2},
             [[1, 4]], [[1, 1], [5, 3]], [[6, 2], [5, 2]]),
    "keyed": ({"at": "/c/{x},{y}"}, {"0,0": 1, "1,0": 2}, {"0,0": 1, "5,5": 2}, {"0,0": 3}),
    "cells": (CELLS, [cell(0, 1), cell(1, 2)], [cell(0, 1), cell(2, 2)], [cell(0, 3)]),
    "extras": (CELLS, [cell(0, 1, hp=1), cell(1, 2, items=["axe"])],
               [cell(0, 1, hp=2), cell(2, 2, on=True)], [cell(0, 3, hp=2)]),
    "places": ({"at": "/c/{tile}/*", "x": "/0", "y": "/1"}, {"1": [[0, 0]], "7": [[1, 0]]},
               {"1": [[0, 0], [1, 0]], "7": [[4, 4]]}, {"1": [[0, 0]], "7": []}),
    "rects": ({**CELLS, "w": "/w", "h": "/h"}, [cell(0, 1, w=3, h=2)],
              [cell(0, 1, w=2, h=2), cell(2, 5, w=1, h=1)], [cell(0, 2, w=4, h=1)]),
    "chunks": ({"chunks": CHUNKS, "at": "/a/{i}"}, [chunk(0, [1, 2], biome="sea")],
               [chunk(0, [1, 5], biome="sea"), chunk(1, [3, 4], biome="ice")],
               [chunk(0, [6, 5], biome="sea"), chunk(2, [3, 3], biome="fen")]),
    "keyed chunks": ({"chunks": {"at": "/c/{x},{y}", "size": [2, 1]}, "at": "/{y}/{x}"},
                     {"0,0": [[1, 2]]}, {"0,0": [[1, 5]], "1,0": [[3, 4]]},
                     {"0,0": [[1, 5]], "0,1": [[3, 3]]}),
    "sparse chunks": ({"chunks": CHUNKS, **CELLS, "at": "/a/*"}, [chunk(0, [cell(0, 1)])],
                      [chunk(0, [cell(0, 1)]), chunk(1, [cell(1, 4)])], [chunk(0, [cell(0, 2)])]),
}


class Watched(Case):
    def setUp(self):
        super().setUp()
        self.moments = []

    def start_watch(self, path):
        watcher = subprocess.Popen([TILEKEEP, "backup", "watch", path, "--interval=0"], text=True,
                                   env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(watcher.stdout.close)
        self.addCleanup(watcher.wait)
        self.addCleanup(watcher.send_signal, signal.SIGINT)
        return watcher

    def watch_once(self, n_files=1):
        """From then on, whoever reads or writes the journal finds the game's saves."""
        watcher = self.start_watch(self.folder)
        for _ in range(n_files):
            self.assertIn("Backed up", watcher.stdout.readline())
        watcher.kill()

    def note(self, file):
        """Keeps the file as it is now. The pauses outlast the tick of a file's clock."""
        time.sleep(0.002)
        now = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        copy = shutil.copyfile(file, self.home / f"{len(self.moments)}.json")
        self.moments.append((file, now, copy))
        time.sleep(0.012)

    def save(self, file, content):
        self.write(file.name, content)
        self.run_command("info", file, "--at=0s")
        self.note(file)

    def check_moments(self, room="", is_exact=True):
        profile = self.folder / "tilekeep.profile"
        options = ["--profile", profile] if profile.exists() else []
        for file, at, copy in self.moments:
            with self.subTest(f"{file.name}{room}", copy=copy.name):
                past = self.home / "past.json"
                self.run_command("convert", f"{file}{room}", past, "--at", at, "--force")
                self.run_command("diff", copy, past, *options)
                if is_exact:
                    self.assertEqual(json.loads(past.read_text()), json.loads(copy.read_text()))


class Layouts(Watched):
    def test_each_form_of_terrain(self):
        for name, (layer, *versions) in LAYERS.items():
            self.moments = []
            self.folder = self.home / name
            self.write("tilekeep.profile", {"layout": {"layers": [layer], "records": [MOBS]}})
            mobs = [{"x": 1, "y": 1, "hp": 3}, {"x": 0, "y": 1}]
            file = self.write(f"{name}.json", {"day": 0, "c": versions[0], "mobs": mobs})
            self.watch_once()
            self.note(file)
            self.save(file, {"day": 1, "c": versions[1], "mobs": [{"x": 2, "y": 1, "hp": 3}]})
            self.run_command("paint", file, "--rect=0,0,1,1", "--tile=7")
            self.note(file)
            self.save(file, {"day": 2, "c": versions[2], "mobs": mobs, "won": True})
            self.check_moments(is_exact=name not in ("runs", "rects", "places"))

    def test_a_grid_that_has_shrunk_is_refused(self):
        self.write("tilekeep.profile", {"layout": {"layers": [{"at": "/c/{y}/{x}"}]}})
        file = self.write("w.json", {"day": 0, "c": [[1, 2]]})
        self.watch_once()
        self.note(file)
        self.save(file, {"day": 1, "c": [[1]]})
        self.assertIn("resized", self.err("info", file, "--at", self.moments[0][1], status=2))

    def test_guessed_layouts(self):
        files = [self.copy(source) for source in sorted((TESTS / "saves").iterdir())]
        self.watch_once(len(files))
        for file in files:
            self.note(file)
            self.save(file, file.read_text().replace("Ana", "Anna").replace("planks", "stone"))
            self.run_command("set", file, "/note", "1")
            self.note(file)
            self.save(file, file.read_text().replace("12", "13").replace("140", "7"))
        self.check_moments()

    def test_a_removed_cell_keeps_its_members(self):
        self.write("tilekeep.profile", {"layout": {"layers": [CELLS]}})
        file = self.write("w.json", {"c": [cell(0, 1, hp=1), cell(1, 2, items=["axe"]),
                                           cell(2, 2, gold=5)]})
        self.note(file)
        self.run_command("paint", file, "--rect=1,0,1,1", "--revert")
        self.note(file)
        server = Server(self)
        server.call("terrain.set", room="w", edits=[[2, 0, None]], by="ana")
        between = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        time.sleep(0.01)
        self.assertEqual(server.stop(), 0)
        self.note(file)
        self.assertEqual(self.get(file, "/c"), [cell(0, 1, hp=1)])
        self.check_moments()
        self.assertEqual(self.out("tiles", file, "--rect=0,0,1,1", "--at", between), "1\n")
        past = json.loads(self.out("get", file, "/c", "--at", self.moments[0][1]))
        self.assertIn(cell(1, 2, items=["axe"]), past)
        self.assertIn(cell(2, 2, gold=5), past)
        self.run_command("rollback", file, "--by=ana")
        self.assertIn(cell(2, 2, gold=5), self.get(file, "/c"))


class Saves(Watched):
    def setUp(self):
        super().setUp()
        self.write("tilekeep.profile", {"layout": {"layers": [{"at": "/c/{y}/{x}"}]}})
        self.file = self.write("w.json", {"c": [[1, 2]]})
        self.journal = self.folder / ".tilekeep/journals/w.json.d"
        self.watch_once()
        self.note(self.file)

    def read_journal(self):
        return [file.read_bytes() for file in sorted(self.journal.glob("*.journal"))]

    def test_a_command_or_a_server_right_after_a_save(self):
        self.write("w.json", {"c": [[3, 2]]})
        self.note(self.file)
        self.run_command("paint", self.file, "--rect=1,0,1,1", "--tile=7")
        self.note(self.file)
        self.write("w.json", {"c": [[4, 7]]})
        self.note(self.file)
        server = Server(self)
        server.call("terrain.set", room="w", edits=[[1, 0, 8]])
        self.assertEqual(server.stop(), 0)
        self.note(self.file)
        self.save(self.file, {"c": [[5, 5]]})
        self.check_moments()

    def test_a_half_written_file_is_no_save(self):
        before = self.read_journal()
        for text in '{"c": [[3,', "", "null", "{}":
            self.write("w.json", text)
            self.run_command("log", self.file, status=(0, 2))
            self.assertEqual(self.read_journal(), before, text)
        self.save(self.file, {"c": [[3, 2]]})
        self.check_moments()

    def test_a_save_is_journalled_once(self):
        self.write("w.json", {"c": [[3, 2]]})
        with open(next((self.folder / ".tilekeep").glob("w.json*lock")), "rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            readers = [self.start_command("render", self.file, "--rect=0,0,1,1", "--at",
                                          self.moments[0][1], "-o", self.home / f"{number}.png")
                       for number in range(3)]
            time.sleep(0.1)
        self.assertEqual([reader.wait() for reader in readers], [0, 0, 0])
        self.assertEqual(self.out("log", self.file, "--count"), "1\n")


class ManyRooms(Watched):
    def test_each_room_has_every_save(self):
        def world(attic, cellar, rat):
            return {"levels": [{"name": "attic", "map": [[attic, 1]]},
                               {"name": "cellar", "map": [[cellar, 2]]}],
                    "mobs": [{"level": "cellar", "x": rat, "y": 0},
                             {"level": "attic", "x": 0, "y": 0}]}

        self.write("tilekeep.profile", {"layout": ROOMS})
        file = self.write("w.json", world(1, 2, 0))
        self.watch_once()
        self.note(file)
        self.save(file, world(1, 3, 1))
        self.run_command("paint", f"{file}#cellar", "--rect=1,0,1,1", "--tile=7", "--as=ana")
        self.note(file)
        self.run_command("paint", f"{file}#attic", "--rect=1,0,1,1", "--tile=8", "--as=bo")
        self.note(file)
        self.save(file, world(4, 3, 1))
        self.check_moments("#attic")
        archive = self.out("backup", "create", self.folder).strip()
        shutil.move(archive, self.home / "rooms.zip")
        shutil.rmtree(self.folder / ".tilekeep")
        self.run_command("backup", "restore", self.folder, self.home / "rooms.zip")
        self.check_moments("#cellar")
        for room, own, other in ("attic", "bo", "ana"), ("cellar", "ana", "bo"):
            self.assertEqual([self.out("log", f"{file}#{room}", "--by", by, "--count")
                              for by in (own, other)], ["1\n", "0\n"])


if __name__ == "__main__":
    unittest.main()
