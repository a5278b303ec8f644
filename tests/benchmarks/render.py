"""Drawing whole worlds, against Tiled's tmxrasterizer and against a limit on memory."""

import os
import subprocess

from measure import FOLDER, MIB, TILEKEEP, at_least, at_most, compare, finish
from rooms import large_room

os.environ["QT_QPA_PLATFORM"] = "offscreen"
room, exported, picture = FOLDER / "caves.json", FOLDER / "caves.tmx", FOLDER / "picture.png"
room.unlink(missing_ok=True)
subprocess.run([TILEKEEP, "new", room, "--gen=caves", "--seed=7", "--size=8400x2400"], check=True)
subprocess.run([TILEKEEP, "convert", room, exported, "--force"], check=True)

ours, tiled, large = compare([TILEKEEP, "render", room, "-o", picture, "--size", 1024],
                             ["tmxrasterizer", "--size", 1024, exported, picture],
                             [TILEKEEP, "render", large_room(), "-o", picture, "--size", 1024],
                             rounds=3)
at_least("tmxrasterizer's time, against render's", tiled.seconds, ours.seconds, 50)
at_least("its memory, likewise", tiled.peak / MIB, ours.peak / MIB, 8, "MiB")
at_most("rendering the large room, against the limit", large.peak / MIB, 200, 1, "MiB")
finish()
