"""The journal of a made-up server's play: its size, its cost, look-ups, and a rollback."""
import csv
import json
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from itertools import islice

from measure import FOLDER, TILEKEEP, at_most, compare, finish

HOME = FOLDER / "journal"
MILLION = 1_000_000


def walk(dice):
    """One player digs and builds in strokes, and now and then goes elsewhere."""
    x, y = dice.randrange(2000, 18000), dice.randrange(2000, 18000)
    while True:
        leap = 200 if dice.random() < 0.05 else 0
        x, y = x + dice.randint(-leap, leap), y + dice.randint(-leap, leap)
        tile = dice.randrange(1, 30) if dice.random() < 0.4 else 0
        heading = 1j ** dice.randrange(4)
        for _ in range(dice.randrange(3, 40)):
            x += round(heading.real) + dice.choices((-1, 0, 1), (1, 3, 1))[0]
            y += round(heading.imag) + dice.choices((-1, 0, 1), (1, 3, 1))[0]
            yield x, y, dice.randrange(30) if dice.random() < 0.1 else tile


def write_events(path, count):
    dice, world = random.Random(1), {}
    walks = [walk(dice) for _ in range(100)]
    with path.open("w") as out:
        while count > 0:
            player = dice.randrange(100)
            x, y, tile = next(walks[player])
            if (before := world.get(x << 32 | y & 0xffffffff, "")) != tile:
                out.write(f"p{player},{x},{y},{before},{tile}\n")
                world[x << 32 | y & 0xffffffff] = tile
                count -= 1


def read_events(path):
    with path.open() as lines:
        for by, x, y, before, after in csv.reader(lines):
            yield by, int(x), int(y), int(before or 0), int(after)


def write_requests(events, path):
    with path.open("w") as out:
        print(json.dumps({"method": "room.create", "params": {"room": {"id": "play", "seed": 1}}}),
              file=out)
        while batch := [*islice(events, 100)]:
            print(json.dumps([{"method": "terrain.set",
                               "params": {"room": "play", "by": by, "edits": [[x, y, tile]]}}
                              for by, x, y, _, tile in batch]), file=out)


def make_folder(name):
    shutil.rmtree(HOME / name, ignore_errors=True)
    (HOME / name).mkdir(parents=True)
    return HOME / name


def serve(requests, has_journal):
    """Gives the room, and the server's processor time."""
    folder = make_folder("served")
    (folder / "tilekeep.profile").write_text(json.dumps({"journal": {"enabled": has_journal}}))
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with requests.open() as lines:
        subprocess.run([TILEKEEP, "serve", folder, "--store=sqlite"], stdin=lines,
                       stdout=subprocess.DEVNULL, check=True)
    return folder / "play.sqlite", sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure_table(events):
    path = make_folder("table") / "events.sqlite"
    with sqlite3.connect(path) as table:
        table.executescript("""
            CREATE TABLE events (time, user, x, y, before, type);
            CREATE INDEX by_place ON events (x, y, time);
            CREATE INDEX by_user ON events (user, time);
            CREATE INDEX by_type ON events (type, time)""")
        start = int(time.time())
        table.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
                          ((start + i // 100, int(by[1:]), *rest)
                           for i, (by, *rest) in enumerate(events)))
    print(f"A table with three indexes: {path.stat().st_size / MILLION:.1f} bytes an event")


def measure_journal(what, room, events, count):
    size = sum(file.stat().st_size for file in room.parent.glob(".tilekeep/journals/*/*"))
    at_most(f"{what}: bytes an event", size / 1e6, count / 1e6, 4, "million")
    _, x, y, _, _ = next(islice(read_events(events), count // 2, None))
    info, place, player = compare([TILEKEEP, "info", room],
                                  [TILEKEEP, "log", room, f"--rect={x - 32},{y - 32},64,64"],
                                  [TILEKEEP, "log", room, "--by=p7", "--since=5m"], rounds=15)
    for name, cost in ("a place", place), ("a player's last 5 minutes", player):
        lines = len(cost.outputs[0].splitlines())
        assert lines > 0
        at_most(f"{what}: {name}, {lines} lines", cost.seconds, info.seconds, 2)


def measure_long_run(events, count):
    room = make_folder("long") / "play.sqlite"
    subprocess.run([TILEKEEP, "new", room], check=True)
    with events.open() as lines:
        subprocess.run([sys.argv[1], room, str(count // 100)], stdin=lines, check=True)
    measure_journal(f"{count} events at 100 a second", room, events, count)


def measure_rollback(suffix):
    room = HOME / f"rollback/a.{suffix}"

    def start_over():
        make_folder("rollback")
        subprocess.run([TILEKEEP, "new", room], check=True)

    paints, rollbacks = [], []
    for _ in range(5):
        paints += compare([TILEKEEP, "paint", room, "--rect=0,0,2000,1000", "--tile=3", "--as=eve"],
                          rounds=1, before_each=start_over)
        rollbacks += compare([TILEKEEP, "rollback", room, "--by=eve"], rounds=1)
    assert json.loads(subprocess.check_output([TILEKEEP, "info", room, "--json"]))["edits"] == 0
    at_most(f"Rolling back two million cells in {suffix}",
            sorted(cost.seconds for cost in rollbacks)[2],
            sorted(cost.seconds for cost in paints)[2], 3)


inputs = make_folder("inputs")
write_events(inputs / "events.csv", MILLION)
write_requests(read_events(inputs / "events.csv"), inputs / "requests")
measure_table(read_events(inputs / "events.csv"))
_, without = serve(inputs / "requests", False)
served, seconds = serve(inputs / "requests", True)
at_most("The server's processor time, against that without a journal", seconds, without, 1.2)
measure_journal("A million events at full speed", served, inputs / "events.csv", MILLION)
measure_long_run(inputs / "events.csv", MILLION)
write_events(inputs / "events.csv", 10 * MILLION)
measure_long_run(inputs / "events.csv", 10 * MILLION)
for store in "json", "sqlite":
    measure_rollback(store)
shutil.rmtree(HOME)
finish()
