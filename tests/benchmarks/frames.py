"""The editor on SQLite worlds of one and ten million edits, and on the homestead."""

import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from measure import FOLDER, MIB, at_most, compare, finish
from rooms import as_database, huge_room, large_room
from served import serve

if "BENCHMARK_HAS_DISPLAY" not in os.environ:
    os.environ.update(BENCHMARK_HAS_DISPLAY="1", GDK_BACKEND="x11")
    sys.exit(subprocess.call(["xvfb-run", "--auto-servernum",
                              "--server-args=-screen 0 1600x1000x24", sys.executable, *sys.argv]))
os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = str(FOLDER / "home")


def figure(cost, name):
    return statistics.median(float(dict(line.split("\t") for line in output.splitlines())[name])
                             for output in cost.outputs)


def forget_drafts():
    shutil.rmtree(FOLDER / "home", ignore_errors=True)


large, huge = as_database(large_room()), as_database(huge_room())
homestead = shutil.copy(Path(__file__).parent.parent / "rooms/homestead.json", FOLDER)
small, big = compare([sys.argv[1], large, "open"], [sys.argv[1], huge, "open"],
                     before_each=forget_drafts)
at_most("first frame, 10 million edits against 1", figure(big, "first frame"),
        figure(small, "first frame"), 1.5)

with serve(huge) as server:
    on_file, on_live = ([sys.argv[1], path, "open"] for path in (huge, server.room))
    peak = server.peak_of(on_live, before_each=forget_drafts)
    stored, live = compare(on_file, on_live, before_each=forget_drafts)
at_most("first frame, live against the file", figure(live, "first frame"),
        figure(stored, "first frame"), 2)
at_most("its memory, with the server's", peak / MIB, stored.peak / MIB, 2, "MiB")

home, world = compare([sys.argv[1], homestead], [sys.argv[1], huge], rounds=3,
                      before_each=forget_drafts)
at_most("the editor's peak memory, against the limit", world.peak / MIB, 300, 1, "MiB")
for work in ("panning", "zooming", "painting"):
    at_most(f"{work} the large world, against panning the homestead", 1000 * figure(world, work),
            1000 * figure(home, "panning"), 1.5, "ms")
finish()
