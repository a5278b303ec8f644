"""The inspector in the real window: the inventory grid, several records, links and other views."""
import unittest

from driver import WindowCase, xdotool

WOOD = {"item": "wood", "count": 14}
AXE = {"item": "axe", "count": 1, "rune": [7]}
CHEST = {"type": "chest", "owner": "p1", "health": 10}
ROOM = {"v": 1, "seed": 1, "gen": "empty", "terrain": [],
        "players": [{"id": "p1", "name": "Ana", "pos": {"x": 16, "y": 32},
                     "inventory": [WOOD, AXE, {"item": "wood", "count": 9}]},
                    {"id": "p2", "name": "Bo", "pos": {"x": 80, "y": 32}}],
        "containers": [{"id": "c1", **CHEST, "pos": {"x": 144, "y": 32}},
                       {"id": "c2", **CHEST, "pos": {"x": 208, "y": 32}, "health": 20}]}


class Inspector(WindowCase):
    def setUp(self):
        super().setUp()
        self.write("tilekeep.profile", {"items": {"wood": {"stack": 20}, "rope": {}}})
        self.room = self.write("a.json", ROOM)
        self.start(self.room)
        self.find("Mode", "text box")

    def select(self, search):
        self.key("ctrl+f")
        self.type(search + "\n")

    def test_records_follow_a_new_id(self):
        self.select("name:Ana")
        self.wait(lambda: self.find("ID", "text box").text == "p1", "the player")
        self.fill("ID", "ana\n")
        self.find_toast("2 records still have the owner “p1”")
        self.find("Update", "button", step=-1).activate()
        self.find_toast("2 records now have the owner “ana”")
        self.save()
        self.assertEqual([chest["owner"] for chest in self.get(self.room, "/containers")],
                         ["ana", "ana"])

    def test_the_inventory_grid(self):
        self.key("ctrl+f", "ctrl+a")
        self.find("Mode", "text box")
        self.select("name:Ana")
        self.click("Slot 3: Wood × 9")
        self.point_at(self.find("Slot 3: Wood × 9"))
        xdotool("mousedown", 1)
        self.point_at(self.find("Slot 2: Axe.*"))
        for dx in (5, 0):
            self.point_at(self.find("Slot 1: Wood × 14"), dx)
        xdotool("sleep", 0.3, "mouseup", 1)
        self.find("Slot 3: Wood × 3")

        self.click("Slot 2: Axe.*")
        self.key("space", "Left", "space")
        self.find("Slot 1: Axe.*")
        self.pick("Add an Item", "ro")
        self.wait(lambda: self.find("Slot 4: Rope.*").has_focus, "the focus to come back")
        self.click("Remove the Stack")
        self.wait(lambda: self.find("Add an Item", "button").has_focus, "the focus to stay")
        self.pick("Add an Item", "ro")
        self.fill("Count", "12\n")
        self.find("Slot 4: Rope × 12")
        self.save()
        self.assertEqual(self.get(self.room, "/players/0/inventory"),
                         [AXE, {**WOOD, "count": 20}, {**WOOD, "count": 3},
                          {"item": "rope", "count": 12}])

    def test_several_records_links_and_text(self):
        self.select("type:chest")
        self.find("2 records")
        self.assertEqual(self.find("Health", "text box").text, "")
        self.fill("Health", "1,5\n")
        self.find("Write a number.*")
        self.fill("Health", "55\n")
        self.find("Health", "slider")
        self.pick("Owner", "bo")
        self.click("Go to Bo")
        self.find("Cell 2, 0")
        self.click("JSON")
        self.click("JSON Text")
        self.key("ctrl+Home", "Right")
        self.type('"level": 3,')
        self.click("Apply")
        self.click("Tree")
        self.fill("level", "4\n")
        self.click("Back to 2 records")
        self.find("2 records")
        self.save()
        self.assertEqual(self.get(self.room, "/players/1/level"), 4)
        self.assertEqual([(c["owner"], c["health"]) for c in self.get(self.room, "/containers")],
                         [("p2", 55)] * 2)
        self.key("ctrl+z", "ctrl+z", "ctrl+z")
        self.save()
        self.assertEqual([(c["owner"], c["health"]) for c in self.get(self.room, "/containers")],
                         [("p1", 55)] * 2)


if __name__ == "__main__":
    unittest.main()
