"""Groups, object layers and layers that lie elsewhere, in the real window."""
import json
import unittest

from driver import WindowCase, xdotool

TERRAIN = [[x, 4, 3] for x in range(10, 15)]


class LayerTypes(WindowCase):
    def open_room(self, **members):
        self.room = self.write("yard.json", {"v": 1, "terrain": TERRAIN, **members})
        self.start(self.room)
        self.aim()

    def saved(self, member):
        self.save()
        return json.loads(self.room.read_text()).get(member)

    def test_tools_land_where_a_moved_layer_is_shown(self):
        box = {"layer": "things", "shape": "rectangle", "size": {"w": 64, "h": 64}}
        self.open_room(
            layers=[{"id": "roof", "offset": {"x": 64, "y": -32}, "terrain": []},
                    {"id": "things", "type": "objects", "offset": {"x": -96, "y": 0}}],
            entities=[{"pos": {"x": 400, "y": 48}, "tilekeep": box}])
        self.drag((10, 2), (11, 2))
        self.click("roof", "label")
        self.fill("Tile", "7\n")
        self.drag((13, 2))
        self.assertEqual(self.saved("layers")[0]["terrain"], [[11, 3, 7]])
        self.assertEqual(self.get(self.room, "/entities/0/pos"), {"x": 432, "y": 48})

    def test_a_layer_that_does_not_pan_stays_under_the_pointer(self):
        self.open_room(layers=[{"id": "sky", "parallax": {"x": 0, "y": 0}, "terrain": []}])
        self.click("sky", "label")
        self.fill("Tile", "7\n")
        self.drag((12, 2))
        xdotool("click", "--repeat", 3, 5)
        self.drag((12, 2))
        self.assertEqual(len(self.saved("layers")[0]["terrain"]), 1)

    def test_properties_and_undo(self):
        self.open_room(layers=[{"id": "far", "type": "group"}])
        self.click("far", "label")
        self.key("b")
        self.drag((12, 2))
        self.find_toast("“far” has no tiles. Choose a tile layer")
        self.click("Layer Properties")
        self.find("Offset Down, in Pixels")
        self.find("Tint", "button")
        self.key("Tab", "Tab")
        self.type("12\t")
        self.key("Escape")
        self.click("Hide far")
        group = {"id": "far", "type": "group"}
        self.assertEqual(self.saved("layers"),
                         [{**group, "offset": {"x": 0, "y": 12}, "visible": False}])
        self.key("ctrl+z", "ctrl+z")
        self.assertEqual(self.saved("layers"), [group])

    def test_a_group_folds_and_becomes_current(self):
        self.open_room(layers=[{"id": "hills", "group": "far", "terrain": []},
                               {"id": "far", "type": "group"}])
        self.click("hills", "label")
        self.click("Close far")
        self.find("Open far")
        self.key("b")
        self.drag((12, 2))
        self.find_toast("“far” has no tiles. Choose a tile layer")
        self.click("Open far")
        self.click("Hide hills")
        self.assertIs(self.saved("layers")[0]["visible"], False)

    def test_the_inspector_sets_the_background(self):
        self.open_room(tilekeep={"renderOrder": "left-up"})
        self.pick("Background", "#27b99a")
        self.assertEqual(self.saved("tilekeep"),
                         {"renderOrder": "left-up", "background": "#27b99a"})


if __name__ == "__main__":
    unittest.main()
