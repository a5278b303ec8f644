"""The record list, the library of builds, exports and the minimap in the real window."""
import unittest

from PIL import Image, ImageGrab

from driver import CLICK, WindowCase, xdotool

ROOM = {
    "v": 1, "seed": 1, "gen": "empty", "genStamp": "tilekeep/1", "size": {"w": 400, "h": 400},
    "terrain": [[0, 0, 3], [1, 0, 4]],
    "players": [
        {"id": "p1", "name": "Ana", "pos": {"x": 144, "y": 0}, "survival": {"health": 50}},
        {"id": "p2", "name": "Bo", "pos": {"x": 208, "y": 0}, "survival": {"health": 9}},
        {"id": "p3", "name": "Cy", "pos": {"x": 272, "y": 0}, "survival": {"health": 100}}],
}


class Sidebar(WindowCase):
    def setUp(self):
        super().setUp()
        self.room = self.write("a.json", ROOM)
        self.start(self.room)
        self.aim()

    def color_of_cell(self, x, y):
        self.point_at_cell(x, y)
        pointer = dict(line.split("=") for line in xdotool("getmouselocation", "--shell").split())
        return ImageGrab.grab().getpixel((int(pointer["X"]), int(pointer["Y"])))

    def test_a_search_dims_the_canvas_while_it_is_in_sight(self):
        plain = self.color_of_cell(0, 0)
        self.key("ctrl+f")
        self.type("ana")
        self.wait(lambda: self.color_of_cell(0, 0) != plain, "the dimming")
        self.click("Changes", "tab")
        self.wait(lambda: self.color_of_cell(0, 0) == plain, "the dimming to end")
        self.click("Records", "tab")
        self.wait(lambda: self.color_of_cell(0, 0) != plain, "the dimming to come back")

    def test_a_build_from_the_library_and_an_object_are_placed(self):
        self.key("r")
        self.drag((0, 0), (1, 0))
        self.click("Builds", "tab")
        self.click("Save the Selection.*", "button")
        self.wait_for_title("Save as a Build")
        self.type("<b>Wall/1\n")
        self.click("<b>Wall/1", "label")
        self.find("Flip Sideways")
        self.drag((4, 3))
        self.save()
        self.assertEqual(self.get(self.room, "/terrain"), [*ROOM["terrain"], [3, 3, 3], [4, 3, 4]])

        self.show_page("Objects")
        self.point_at(self.find("Add “Torch”"), then=("mousedown", 1))
        for x in range(-3, 3):  # A drag finds its target only as the pointer moves.
            self.point_at_cell(x, 3)
            xdotool("sleep", 0.2)
        xdotool("mouseup", 1)
        self.save()
        self.assertEqual(self.get(self.room, "/entities")[-1]["pos"], {"x": 80, "y": 128})
        self.key("b")
        self.wait(lambda: self.find("Tiles", "tab").is_selected, "the palette")

    def test_the_selection_is_exported_as_a_picture(self):
        self.key("r")
        self.drag((0, 0), (2, 1))
        self.click("View")
        self.press("Export the Selection…", "menu item")
        picture = self.folder / "wall.png"
        self.choose_file("Export a Picture", picture)
        self.wait(picture.exists, "the picture")
        with Image.open(picture) as image:
            self.assertEqual(image.size, (3 * 32, 2 * 32))

    def test_the_heat_map_comes_and_goes(self):
        plain = self.color_of_cell(0, 0)
        self.key("shift+h")
        self.wait(lambda: self.color_of_cell(0, 0) != plain, "the heat map")
        self.key("shift+h")
        self.wait(lambda: self.color_of_cell(0, 0) == plain, "the heat map to go")

    def test_the_minimap_moves_the_view(self):
        def visit(dx, dy):
            self.point_at(self.find("Minimap", "image"), dx, dy, then=CLICK)
            self.aim()
            return self.middle
        # It shows the room's 400 cells in 120 pixels.
        self.wait(lambda: tuple(self.find("Minimap", "image").box[2:]) == (120, 120), "the minimap")
        (x, y), (right, up) = visit(0, 0), visit(30, -15)
        self.assertAlmostEqual(right - x, 100, delta=2)
        self.assertAlmostEqual(up - y, -50, delta=2)


if __name__ == "__main__":
    unittest.main()
