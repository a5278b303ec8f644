"""Loading the 20 MB room, against Node."""
from measure import MIB, TILEKEEP, at_most, compare, finish, node_parse, parse_seconds
from rooms import large_room

room = large_room()
info, check, node = compare([TILEKEEP, "info", room], [TILEKEEP, "check", room], node_parse(room))

at_most("info, against the whole of Node", info.seconds, node.seconds, 0.25)
at_most("info, against JSON.parse alone", info.seconds, parse_seconds(node), 0.25)
at_most("info's peak memory, against the file", info.peak / MIB, room.stat().st_size / MIB, 3,
        "MiB")
at_most("check, against JSON.parse alone", check.seconds, parse_seconds(node), 1)
finish()
