"""Auto-tiled looks and animations on the real canvas."""
import time
import unittest
from pathlib import Path

from PIL import Image, ImageGrab

from driver import WindowCase, xdotool

COLORS = [(200, 10 + 12 * cell, 40) for cell in range(16)]
PROFILE = {
    "tileSize": 8, "view": "top", "tilesets": {"s": {"image": "sheet.png"}},
    "tiles": [{"id": 1, "autoTile": "wall"},
              {"id": 2, "tileset": "s", "frames": [14, 15], "frameDuration": 150}],
    "autoTiles": {"wall": {"type": "edges", "tileset": "s", "cells": {"0": 0, "4": 1, "64": 2}}},
}


class Looks(WindowCase):
    def open(self, terrain, **options):
        sheet = Image.new("RGB", (16, 1))
        sheet.putdata(COLORS)
        sheet.resize((128, 8), Image.NEAREST).save(self.folder / "sheet.png")
        self.write("tilekeep.profile", PROFILE)
        self.start(self.write("a.json", {"seed": 1, "gen": "empty", "terrain": terrain}), **options)
        self.find("Room", "image")

    def cells_in_sight(self):
        """Which cells of the sheet the canvas shows. Smaller pictures are the panels'."""
        counts = ImageGrab.grab().convert("RGB").getcolors(1 << 24)
        return {COLORS.index(color) for count, color in counts if color in COLORS and count > 200}

    def count_wakeups(self):
        """How often the main thread wakes in a second."""
        def read():
            status = Path(f"/proc/{self.editor.pid}/status").read_text()
            return int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0])
        before = read()
        time.sleep(1)
        return read() - before

    def test_painting_redraws_the_neighbours_and_nothing_moves_unasked(self):
        self.open([[7, 0, 1], [9, 2, 2]])
        self.aim()
        self.wait(lambda: {0, 14} <= self.cells_in_sight(), "a lone wall")
        self.click("Tile 1", "button")
        self.key("b")
        self.drag((8, 0))
        xdotool("mousemove", 0, 0)
        self.wait(lambda: {1, 2} <= self.cells_in_sight(), "both ends of the wall")
        self.wait(lambda: self.count_wakeups() == 0, "the editor to rest")
        self.assertNotIn(15, self.cells_in_sight())

    def test_an_animation_plays_only_while_it_is_in_sight(self):
        self.open([[0, 0, 2]], animations=True)
        for _ in range(2):
            self.wait(lambda: 15 in self.cells_in_sight(), "the second frame")
            self.wait(lambda: 15 not in self.cells_in_sight(), "the first frame")
        self.key("ctrl+l")
        self.wait_for_title("Go To")
        self.type("100, 100\n")
        self.wait(lambda: "Tilekeep" in self.title(), "the dialog to close")
        self.wait(lambda: self.count_wakeups() == 0, "the editor to rest")


if __name__ == "__main__":
    unittest.main()
