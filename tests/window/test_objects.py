"""Drawing and arranging shapes in the real window, by mouse."""
import json
import unittest

from driver import WindowCase

ROOM = {"v": 1, "seed": 1, "gen": "empty", "genStamp": "tilekeep/1", "size": {"w": 400, "h": 400},
        "terrain": [[20, 20, 3]]}


class Objects(WindowCase):
    def setUp(self):
        super().setUp()
        self.profile = self.write("tilekeep.profile", {})
        self.room = self.write("a.json", ROOM)
        self.start(self.room)
        self.show_page("Objects")
        self.aim()

    def point_at(self, node, dx=0, dy=0, then=()):
        """A busy editor may lose a click that comes with the jump from the canvas."""
        super().point_at(node, dx, dy, ("sleep", 0.15, *then) if then else ())

    def saved(self):
        self.save()
        return self.get(self.room, "/entities")

    def choose(self, cell, *items):
        self.drag(cell, button=3)
        for item in items:
            self.press(item, "menu item")

    def test_shapes_are_drawn_and_changed(self):
        self.click("Draw a Shape: Polygon")
        for cell in (22, 15), (27, 16), (25, 19), (22, 15):
            self.drag(cell)
        self.drag((25, 19), (25, 21))
        self.click("Draw a Shape: Rectangle")
        self.drag((14, 16), (18, 19))
        self.drag((18, 19), (18.5, 19.5), (19, 20))
        self.drag((16.5, 15.25), (20, 15), (22, 18))
        polygon, box = (entity["tilekeep"] for entity in self.saved())
        self.assertEqual(polygon["points"], [{"x": 0, "y": 0}, {"x": 160, "y": 32},
                                             {"x": 96, "y": 192}])
        self.assertEqual(box, {"shape": "rectangle", "size": {"w": 160, "h": 128}, "rotation": 90})
        self.key("ctrl+z")
        self.assertEqual(self.saved()[1]["tilekeep"].get("rotation"), None)

        self.choose((16, 17), "Arrange", "Lock")
        place = self.saved()[1]["pos"]
        self.drag((16, 17), (16, 22))
        self.choose((16, 17), "Save as a Blueprint…")
        self.wait_for_title("New Blueprint")
        self.click("Save", "button")
        self.find("Add “Rectangle”")
        self.assertEqual(self.saved()[1]["pos"], place)
        record = json.loads(self.profile.read_text())["blueprints"]["Rectangle"]["record"]
        self.assertEqual(record["tilekeep"], {"shape": "rectangle", "size": {"w": 160, "h": 128}})

    def test_a_click_narrows_the_selection(self):
        self.write("tilekeep.profile", {"blueprints": {
            "chest": {"kind": "containers", "record": {"type": "chest", "pos": {}}}}})
        self.click("Add “Chest”")
        self.drag((18, 18))
        self.drag((22, 18))
        self.key("v", "ctrl+a")
        self.find("2 [Rr]ecords.*")
        self.drag((22, 18))
        self.find("Cell 22, 18")
        self.key("Delete")
        self.save()
        self.assertEqual([chest["pos"] for chest in self.get(self.room, "/containers")],
                         [{"x": 18.5 * 32, "y": 19 * 32}])

    def test_turning_without_flips_leads_to_the_setting(self):
        self.key("r")
        self.drag((19, 19), (21, 20))
        self.key("x")
        self.find("Settings", "button", step=-1).activate()
        self.wait_for_title("Game Settings")
        self.click("Flipped and Turned Tiles: Allow")
        self.wait(lambda: "flipX" in self.profile.read_text(), "the flips")


if __name__ == "__main__":
    unittest.main()
