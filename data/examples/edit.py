"""Opens a room, lays a floor, heals its players and saves it: python3 edit.py ROOM"""
import json
import sys

import gi

gi.require_version("Keep", "0")
from gi.repository import Keep  # noqa: E402


def main(path: str) -> None:
    store = Keep.Store.new(path)
    room = store.load(None, None)
    edit = Keep.Transaction.new(room, "Tidy up")
    edit.paint_cells(0, 0, 8, 1, 3)
    for player in room.get_snapshot().dup_records(Keep.Kind.PLAYERS):
        print("Healing", json.loads(player.dup_text())["id"])
        edit.set_field(player.get_handle(), "/survival/health", "100")
    edit.commit()
    store.save(room, Keep.SaveMode.CHANGES, None)


main(sys.argv[1])
