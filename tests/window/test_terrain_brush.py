"""Painting with terrains in the real window."""
import json
import unittest

from PIL import Image

from driver import CLICK, WindowCase, xdotool

# A tile's number is 1 more than the sum of its corners that have water.
TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT, TOP_LEFT = CORNERS = 1, 2, 4, 8
PLACES = dict(zip(CORNERS, ((1, 0), (1, 1), (0, 1), (0, 0))))
GRASS = 1
POND = {"terrains": [{"name": "Grass"}, {"name": "Water"}], "tiles": [
    {"id": 1 + wet, "terrains": [n for corner in CORNERS for n in (0, 2 if wet & corner else 1)]}
    for wet in range(16)]}
# And a road's is 100 more than the sum of its edges.
NORTH, EAST, SOUTH, WEST = EDGES = 1, 2, 4, 8
ROAD = {"type": "edge", "terrains": [{"name": "Road"}], "tiles": [
    {"id": 100 + sides, "terrains": [n for edge in EDGES for n in (int(sides & edge > 0), 0)]}
    for sides in range(1, 16)]}


def draw_sheet(path):
    sheet = Image.new("RGB", (64, 64), "#6db74d")
    for wet in range(16):
        for corner, (dx, dy) in PLACES.items():
            x, y = wet % 4 * 16 + 8 * dx, wet // 4 * 16 + 8 * dy
            if wet & corner:
                sheet.paste("#3d94d9", (x, y, x + 8, y + 8))
    sheet.save(path)


class TerrainBrush(WindowCase):
    def open_room(self, **profile):
        draw_sheet(self.folder / "land.png")
        self.profile = self.write("tilekeep.profile", {
            "tilesets": {"land": {"image": "land.png", "tileWidth": 16, "firstId": 1}}, **profile})
        self.room = self.write("yard.json", {
            "v": 1, "terrain": [[x, y, GRASS] for y in range(9) for x in range(12)]})
        self.start(self.room)
        self.aim()

    def saved_tiles(self):
        self.save()
        return {(x, y): tile for x, y, tile in self.get(self.room, "/terrain") if tile != GRASS}

    def pond(self, left, top, right, bottom):
        """The tiles of a pond whose corners reach from one grid point to another."""
        return {(x, y): 1 + sum(corner for corner, (dx, dy) in PLACES.items()
                                if left <= x + dx <= right and top <= y + dy <= bottom)
                for x in range(left - 1, right + 1) for y in range(top - 1, bottom + 1)}

    def test_brush_shape_and_fill(self):
        self.open_room(terrainSets={"Land": POND})
        self.click("Water", "button")
        self.drag((2, 2), (4, 2))
        self.assertEqual(self.saved_tiles(), self.pond(2, 2, 5, 3))
        self.key("ctrl+z")
        self.assertEqual(self.saved_tiles(), {})

        self.key("p")
        self.drag((3, 3), (6, 5))
        self.assertEqual(self.saved_tiles(), self.pond(3, 3, 7, 6))
        self.drag((10, 7), button=3)
        self.key("f")
        self.drag((4, 4))
        self.assertEqual(self.saved_tiles(), {})

    def test_a_road_follows_the_stroke(self):
        self.open_room(terrainSets={"Roads": ROAD})
        self.click("Road", "button")
        self.drag((2, 2), (4, 2))
        xdotool("keydown", "shift")
        self.drag((4, 3))
        xdotool("keyup", "shift")
        self.assertEqual(self.saved_tiles(), {(2, 2): 100 + EAST, (3, 2): 100 + EAST + WEST,
                                              (4, 2): 100 + WEST + SOUTH, (4, 3): 100 + NORTH})

    def mark(self, wet, corner):
        """Clicks a corner of a tile on the sheet, whose cells are shown 64 pixels wide."""
        sheet = self.find("Tiles to Mark")
        width, height = sheet.box[2:]
        dx, dy = PLACES[corner]
        self.point_at(sheet, wet % 4 * 64 + dx * 32 + 16 - width // 2,
                      wet // 4 * 64 + dy * 32 + 16 - height // 2, then=CLICK)

    def test_a_set_is_made_by_mouse(self):
        self.open_room()
        self.run_action("Game Settings")
        self.click("Terrain Sets", "label")
        self.click("Add a Terrain Set.*", "button")
        self.wait_for_title("Terrain Set")
        pond = self.pond(4, 4, 5, 5)
        marked = [0, *(tile - 1 for tile in pond.values())]
        xdotool("keydown", "shift")
        for wet in marked:
            self.mark(wet, TOP_LEFT)
        xdotool("keyup", "shift")
        self.click("Mark with Terrain 2")
        for wet in marked:
            for corner in CORNERS:
                if wet & corner:
                    self.mark(wet, corner)
        self.mark(0, TOP_LEFT)
        self.click("Undo", "button")
        self.key("Escape")
        self.click("Keep Editing", "button")
        self.wait_for_title("Terrain Set")
        self.click("Save", "button")
        made = self.wait(lambda: json.loads(self.profile.read_text()).get("terrainSets"), "the set")
        self.assertEqual(made["Terrain Set 1"]["tiles"], [POND["tiles"][wet] for wet in marked])

        self.wait_for_title("Game Settings")
        self.key("ctrl+w")
        self.wait_for_title("yard")
        self.click("Terrain 2", "button")
        self.drag((4, 4))
        self.assertEqual(self.saved_tiles(), pond)

        before = self.profile.read_text()
        self.click("Edit the Terrain Set.*", "button")
        self.mark(5, TOP_LEFT)
        self.key("Escape")
        self.click("Discard", "button")
        self.wait_for_title("yard")
        self.assertEqual(self.profile.read_text(), before)


if __name__ == "__main__":
    unittest.main()
