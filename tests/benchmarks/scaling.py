"""Loading, saving and converting JSON at ten times the size."""

import shutil

from measure import FOLDER, MIB, TILEKEEP, at_most, compare, finish
from rooms import large_room, make_room

work = FOLDER / "scaling"
rooms = large_room(), make_room("tenfold", 10_000_000, 500_000, 5000)


def start_afresh():
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    for room in rooms:
        (work / room.name).hardlink_to(room)


for name, words in (("loading", lambda room: ["info", room]),
                    ("saving", lambda room: ["paint", room, "--rect=1,1,1,1", "--tile", 3]),
                    ("converting", lambda room: ["convert", room, work / "out.sqlite"])):
    small, big = compare(*([TILEKEEP, *words(work / room.name)] for room in rooms), rounds=5,
                         before_each=start_afresh)
    at_most(f"{name}, time", big.seconds, small.seconds, 12)
    at_most(f"{name}, memory", big.peak / MIB, small.peak / MIB, 12, "MiB")
shutil.rmtree(work)
finish()
