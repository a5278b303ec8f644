"""SQLite at ten million edits against one million, and its size against JSON's."""

from measure import MIB, TILEKEEP, at_most, compare, finish
from rooms import as_database, huge_room, large_room, make_room

rooms = as_database(large_room()), as_database(huge_room())
small, big = compare(*([TILEKEEP, "info", room] for room in rooms))
at_most("info", 1000 * big.seconds, 1000 * small.seconds, 1.5, "ms")

# Each run paints the tile anew. The first takes the backup, so that none is due after it.
paints = [["sh", "-c", 'exec "$0" paint "$1" --rect=9000,9000,1,1 --tile $$', TILEKEEP, room]
          for room in rooms]
compare(*paints, rounds=1)
small, big = compare(*paints)
at_most("a one-tile paint", 1000 * big.seconds, 1000 * small.seconds, 1.5, "ms")

terrain = make_room("terrain", 1_000_000, 0, 0)
at_most("the file, against compact JSON", as_database(terrain).stat().st_size / MIB,
        terrain.stat().st_size / MIB, 0.25, "MiB")
finish()
