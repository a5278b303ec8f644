"""A live SQLite room of ten million edits against its file."""

from measure import FOLDER, MIB, TILEKEEP, at_most, compare, finish
from rooms import as_database, huge_room
from served import serve

room = as_database(huge_room())
picture = FOLDER / "live.png"


def remove_picture():
    picture.unlink(missing_ok=True)


for command, *options in (["info"], ["tiles", "--rect=8900,8900,256,256"],
                          ["render", "--size=1024", "-o", picture]):
    with serve(room) as server:
        on_file, on_live = ([TILEKEEP, command, path, *options] for path in (room, server.room))
        peak = server.peak_of(on_live, before_each=remove_picture)
        stored, live = compare(on_file, on_live, before_each=remove_picture)
    at_most(f"{command}, time", 1000 * live.seconds, 1000 * stored.seconds, 2, "ms")
    at_most(f"{command}, memory with the server's", peak / MIB, stored.peak / MIB, 2, "MiB")
finish()
