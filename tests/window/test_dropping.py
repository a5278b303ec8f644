"""A file that is dragged from another program onto the real window."""
import subprocess
import sys
import unittest

from driver import WindowCase, xdotool
from harness import TESTS
from test_settings import draw_sheet


class Dropping(WindowCase):
    def drop(self, path, title):
        """Drops a file until a window with that title is there."""
        command = [sys.executable, TESTS / "window/drag-source.py", path]
        source = subprocess.Popen(command, env={**self.env, "GSK_RENDERER": "cairo",
                                                "GTK_A11Y": "none"})
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        self.wait_for_title("Drag Source")
        window = xdotool("getactivewindow").strip()
        xdotool("windowmove", window, 100, 100)

        # Two programs must answer each other during a drag, so on a busy machine one may be lost.
        def drop():
            xdotool("mousemove", "--window", window, 100, 100, "sleep", 0.2, "mousedown", 1)
            for x in (250, 300, 600, 700, 710):
                xdotool("sleep", 0.3, "mousemove", x, 400 if x > 300 else 200)
            xdotool("sleep", 0.3, "mouseup", 1, "sleep", 1)
            return xdotool("search", "--name", title)
        self.wait(drop, title)

    def test_a_dropped_room_opens(self):
        self.start()
        self.drop(self.copy("rooms/homestead.json"), "^Homestead")

    def test_a_dropped_image_is_offered_as_a_tileset(self):
        self.start()
        self.drop(draw_sheet(self.folder / "town.png"), "^Add a Tileset")
        self.find("6 × 4 cells.*")


if __name__ == "__main__":
    unittest.main()
