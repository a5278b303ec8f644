"""A designer builds a village in the real window, from a sheet and by mouse."""
import json
import unittest

from PIL import ImageGrab

from driver import CLICK, xdotool
from test_settings import COLUMNS, SheetCase, draw_sheet

TOWN = {"image": "town.png", "tileWidth": 16, "margin": 1, "spacing": 1, "firstId": 1000}
PROFILE = {"tilesets": {"town": TOWN}, "blueprints": {
    "door": {"record": {"sprite": "sign"}, "fields": {
        "leadsTo": {"type": "reference", "to": "door"},
        "key": {"type": "item"}}},
    "guard": {"record": {"sprite": "npc"}, "fields": {
        "speed": {"type": "number", "min": 0, "max": 10, "default": 2},
        "mood": {"type": "choice", "choices": ["calm", "wary"], "default": "calm"},
        "patrol": {"type": "point", "list": True}}},
}}
ROOM = {"v": 1, "seed": 1, "gen": "empty", "genStamp": "tilekeep/1", "size": {"w": 400, "h": 400},
        "terrain": [[20, 20, 3]]}
# Cells of the sheet, whose first 4 × 4 are the pond.
GRASS, FLOWER = 4, 10
FIRST_TILE, POND = 1000, 2000


class Village(SheetCase):
    def point_at(self, node, dx=0, dy=0, then=()):
        """A busy editor may lose a click that comes with the jump from the canvas."""
        super().point_at(node, dx, dy, ("sleep", 0.15, *then) if then else ())

    def point_at_picture(self, cell, then):
        self.point_at_sheet(cell % COLUMNS, cell // COLUMNS, then)

    def around_pointer(self):
        pointer = dict(line.split("=") for line in xdotool("getmouselocation", "--shell").split())
        x, y = int(pointer["X"]), int(pointer["Y"])
        return ImageGrab.grab((x - 24, y - 24, x + 24, y + 24)).tobytes()

    def make_the_pond_and_flowers(self):
        self.click("Game Settings…", "button")
        self.click("Auto-Tiles", "label")
        self.click("Add an Auto-Tile", "button")
        self.wait_for_title("New Auto-Tile")
        self.point_at(self.find("Cells of the Set"), then=CLICK)
        self.key("Home", "Up", "Up", "Up", *["shift+Right", "shift+Down"] * 3)
        self.find("These cells have no inner corners.*|Every shape has its picture")
        self.fill("Name", "Pond\n")
        self.wait_for_title("Game Settings")

        self.click("Decorations", "label")
        self.click("Add a Decoration", "button")
        self.wait_for_title("Choose a Picture")
        self.key(*["Right"] * 5, "Down", "ctrl+Return")
        self.wait_for_title("Game Settings")
        self.pick("Add a Tile by Name", str(FIRST_TILE + GRASS))
        self.wait(lambda: self.read_profile()["tileRules"][0].get("key"))
        self.click("Close", "button")
        self.wait_for_title("a.json")

    def paint_the_ground(self):
        self.point_at_picture(GRASS, CLICK)
        self.key("p")
        self.drag((14, 15), (27, 25))
        self.wait_for_canvas(FLOWER)
        self.click("Pond", "button")
        self.drag((22, 19), (24, 21))

    def place_doors_and_a_guard(self):
        self.show_page("Objects")
        self.key("Escape")
        self.point_at_cell(15, 17)
        bare = self.around_pointer()
        self.click("Add “Door”")
        self.point_at_cell(15, 17)
        self.wait(lambda: self.around_pointer() != bare, "the preview")
        self.drag((15, 17))
        self.drag((25, 16))
        self.click("Add “Guard”")
        self.drag((16, 23))
        self.click("Add to Patrol", "label")
        for cell in (20, 25), (24, 25):
            self.drag(cell)
        self.drag((26, 22), button=3)
        self.point_at(self.find("Mood", "combo box"), then=CLICK)
        self.find("wary", "label")
        xdotool("mousemove_relative", 0, 72, "sleep", 0.2, *CLICK)

        self.point_at_cell(20, 16.5)
        self.drag((15, 17))
        self.click("Pick Leads To on the Canvas", "button")
        self.drag((16, 23))
        self.find_toast("This field takes only a “Door”")
        self.point_at_cell(20, 16.5)
        self.drag((25, 16))
        self.find("Go to door", "button")

    def test_a_village_is_built_from_a_sheet(self):
        self.write("tilekeep.profile", PROFILE)
        draw_sheet(self.folder / "town.png")
        room = self.write("a.json", ROOM)
        self.start(room)
        self.aim()
        self.make_the_pond_and_flowers()
        self.paint_the_ground()
        self.place_doors_and_a_guard()
        self.save()

        saved = json.loads(room.read_text())
        ground = {(x, y): tile for x, y, tile in saved["terrain"]}
        self.assertEqual([ground[18, 21], ground[23, 20]], [FIRST_TILE + GRASS, POND])
        first, second, guard = saved["entities"]
        self.assertEqual(first["leadsTo"], second["id"])
        self.assertEqual(guard["mood"], "wary")
        self.assertEqual([point["x"] - guard["patrol"][0]["x"] for point in guard["patrol"]],
                         [0, 128])


if __name__ == "__main__":
    unittest.main()
