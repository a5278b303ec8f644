"""The library as a script sees it, through introspection."""
import json

import gi

from harness import Case

gi.require_version("Keep", "0")
from gi.repository import GLib, GObject, Keep  # noqa: E402

__all__ = ["GLib", "GObject", "Keep", "ScriptCase", "rect"]

rect = Keep.Rect.new


class ScriptCase(Case):
    def load(self, path):
        store = Keep.Store.new(str(path))
        return store, store.load(None, None)

    def read(self, path):
        return self.load(path)[1].get_snapshot()

    def change(self, path, func):
        """Calls `func` with a transaction, saves the room, and returns what `func` did."""
        store, room = self.load(path)
        edit = Keep.Transaction.new(room, "Test")
        result = func(edit)
        edit.commit()
        store.save(room, Keep.SaveMode.CHANGES, None)
        return result

    def value(self, snapshot, pointer):
        return json.loads(snapshot.dup_value(pointer))

    def farm(self, name="farm.json"):
        return self.write(name, {
            "v": 1, "id": name.split(".")[0], "seed": 7, "gen": "flat", "genStamp": "tilekeep/1",
            "terrain": [[1, 1, 3], [2, 1, 4]],
            "players": [{"id": f"p-{name}", "pos": {"x": 32 * x, "y": 0},
                         "survival": {"health": health}}
                        for x, (name, health) in enumerate([("ana", 80), ("bo", 20), ("cy", 50)])],
            "structures": [{"id": "s-1", "type": "wall", "owner": "p-ana",
                            "pos": {"x": 40, "y": 40}}],
        })
