"""A live SQLite room of ten million edits against its file."""

from measure import FOLDER, MIB, TILEKEEP, at_most, compare, finish
from rooms import as_database, huge_room
from served import serve

room = as_database(huge_room())
picture = FOLDER / "live.png"
for command, *options in (["info"], ["tiles", "--rect=8900,8900,256,256"],
                          ["render", "--size=1024", "-o", picture]):
    with serve(room) as server:
        stored, live = compare([TILEKEEP, command, room, *options],
                               [TILEKEEP, command, server.room, *options],
                               before_each=lambda: picture.unlink(missing_ok=True))
        at_most(f"{command}, time", 1000 * live.seconds, 1000 * stored.seconds, 2, "ms")
        at_most(f"{command}, memory with the server's", (live.peak + server.growth()) / MIB,
                stored.peak / MIB, 2, "MiB")
finish()
