"""Painting and editing in the real window."""
import unittest

from driver import WindowCase, xdotool

ORIGINAL = [[12, 4, 3], [13, 4, 0], [12, 5, 3]]


class Editing(WindowCase):
    def setUp(self):
        super().setUp()
        self.room = self.copy("rooms/homestead.json")
        self.start(self.room)
        self.aim()

    def test_paint_edit_save_and_undo(self):
        self.find("Version 0")
        self.find("Base is a preview")
        self.key("b")
        self.drag((14, 1), (18, 1))
        self.show_page("Records")
        self.click("crop", "label")
        self.fill("Stage", "5\n")
        self.save()
        stroke = [[x, 1, 3] for x in range(14, 19)]
        self.assertEqual(self.get(self.room, "/terrain"), stroke + ORIGINAL)
        self.assertEqual(self.get(self.room, "/entities/1/crop"), {"stage": 5})
        self.assertIn("// two tiles built", self.room.read_text())
        self.find("Version 1")

        self.key("ctrl+z")
        self.save()
        self.assertEqual(self.get(self.room, "/entities/1/crop"), {"stage": 2})
        self.assertEqual(self.get(self.room, "/terrain"), stroke + ORIGINAL)
        self.key("ctrl+z")
        self.save()
        self.assertEqual(self.get(self.room, "/terrain"), ORIGINAL)

    def test_erase_revert_and_pick(self):
        self.key("e")
        self.drag((15, 5))
        self.key("u")
        self.drag((12, 4), (13, 4))
        self.drag((16, 4), button=3)
        self.find("Grass", "label")
        self.drag((16, 0))
        self.save()
        self.assertEqual(self.get(self.room, "/terrain"), [[16, 0, 1], [12, 5, 3], [15, 5, 0]])

    def test_add_move_and_delete_records(self):
        self.drag((22, 3), (24, 2))
        self.wait(lambda: self.find("X", "text box").text == "776", "the new position")
        self.show_page("Records")
        self.click("cooking.campfire", "label")
        self.key("Delete")
        self.show_page("Objects")
        self.click("Add “Campfire”")
        self.drag((20, 1))
        self.find("Fuel", "text box")
        self.save()
        crop, campfire = self.get(self.room, "/entities")
        self.assertEqual(crop["pos"], {"x": 776, "y": 88})
        self.assertEqual(campfire["campfire"], {"fuel": 10})

    def test_letters_in_a_field_are_not_shortcuts(self):
        self.fill("Name", "Bev <b> & huh")
        self.key("ctrl+s")
        self.wait(lambda: self.get(self.room, "/name") == "Bev <b> & huh", "the save")
        self.wait_for_title("Bev <b> & huh")

    def test_pan_and_zoom(self):
        x, y = self.middle
        self.drag((x, y), (x - 3, y), button=2)
        self.key("ctrl+Down")
        self.aim()
        self.assertEqual(self.middle, [x + 3, y + 2])
        self.point_at_cell(x, y)
        xdotool("keydown", "ctrl", "click", 4, "click", 4, "keyup", "ctrl")
        self.find("64 px a tile")
        self.find(f"Cell: {x}, {y}")


if __name__ == "__main__":
    unittest.main()
