"""The table of records and the page of items in the real window."""
import csv
import unittest

from driver import CLICK, WindowCase


def player(number, name, health, wood):
    return {"id": f"p{number}", "name": name, "pos": {"x": 32 * number, "y": 0}, "rot": 90,
            "survival": {"health": health}, "inventory": [{"item": "wood", "count": wood}]}


ROOM = {
    "v": 1, "seed": 1, "gen": "empty", "genStamp": "tilekeep/1", "terrain": [],
    "entities": [{"pos": {"x": 64, "y": 64}, "sprite": {"shape": "crop"}, "owner": "p17"}],
    "players": [player(17, "Ana", 50, 3), player(2, "Bo", 9, 40), player(3, "Cy", 100, 7)],
}


class Table(WindowCase):
    def setUp(self):
        super().setUp()
        self.room = self.write("a.json", ROOM)
        self.start(self.room)
        self.find("Records", "tab")
        self.key("ctrl+f")

    def cells(self, table):
        """In the order of reading."""
        cells = [node for node in self.find(table).walk() if node.role == "label" and node.name]
        return sorted(cells, key=lambda node: (node.box[1], node.box[0]))

    def wait_for_rows(self, *names, table="Table of Records"):
        known = {"Ana", "Bo", "Cy", "Di", "crop"}
        self.wait(lambda: [cell.name for cell in self.cells(table) if cell.name in known]
                  == list(names), f"the rows {names}")

    def double_click(self, name, table="Table of Records"):
        cell = self.wait(lambda: next((c for c in self.cells(table) if c.name == name), None), name)
        self.point_at(cell, then=CLICK + CLICK)

    def test_a_row_has_the_context_menu(self):
        self.wait_for_rows("crop", "Ana", "Bo", "Cy")
        crop = next(cell for cell in self.cells("Table of Records") if cell.name == "crop")
        self.point_at(crop, then=("click", 3))
        self.press("Delete", "menu item")
        self.wait_for_rows("Ana", "Bo", "Cy")

    def test_find_choose_sort_and_edit(self):
        self.wait_for_rows("crop", "Ana", "Bo", "Cy")
        self.find(r"Ana\W+p17", "label")
        self.type("p17")
        self.wait_for_rows("Ana", "crop")

        self.key("ctrl+a")
        self.type("heal")
        self.find("survival.health", "label")
        self.key("Tab")
        self.type(" >")
        self.find("Filter Not Understood")
        self.type(" 0")
        self.wait_for_rows("Ana", "Bo", "Cy")
        self.click("Health", "label")
        self.wait_for_rows("Bo", "Ana", "Cy")

        self.double_click("9")
        self.find("Survival Health", "text box")
        self.type("1,5\n")
        self.find_toast("Write a number.*")
        self.key("ctrl+a")
        self.type("75\n")
        self.wait_for_rows("Ana", "Bo", "Cy")
        self.save()
        self.assertEqual(self.get(self.room, "/players/1/survival"), {"health": 75})
        self.key("ctrl+z")
        self.wait_for_rows("Bo", "Ana", "Cy")

        self.click("Choose Columns")
        self.find("Find a Column")
        self.type("rot\n")
        self.key("Escape")
        self.wait(lambda: [cell.name for cell in self.cells("Table of Records")].count("90") == 3,
                  "the new column")

        self.click("Sort and Export")
        self.press("Export as CSV…", "menu item")
        table = self.folder / "players.csv"
        self.choose_file("Export the List", table)
        self.wait(table.exists, "the table")
        rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
        self.assertEqual([row["id"] for row in rows], ["p2", "p17", "p3"])

    def test_items_and_a_whole_folder(self):
        self.show_page("Items")
        self.find("50", "label")
        self.wait_for_rows("Bo", "Cy", "Ana", table="Holders")
        self.double_click("Bo", table="Holders")
        self.key("Delete")
        self.find("10", "label")
        self.wait_for_rows("Cy", "Ana", table="Holders")

        other = self.write("b.json", {**ROOM, "terrain": [[x, 0, 3] for x in range(40)],
                                      "players": [player(3000, "Di", 1, 99)],
                                      "containers": [player(n, "", 1, 9) for n in range(20)]})
        self.write("cut.json", '{"v": 1, "terrain": [')
        self.key("ctrl+f")
        self.type("item:wood > 5")
        self.click("Search the Whole Folder")
        self.wait_for_rows("Cy", "Di")
        self.find("1 File Not Searched")
        self.double_click("Di")
        self.wait_for_title("b")
        self.find("Di")
        self.aim()
        self.assertAlmostEqual(self.middle[0], 3000, delta=2)
        self.key("Delete")
        self.save()
        self.assertEqual(self.get(other, "/players"), [])

        # The first tab has another size now that there are two. If it stayed blank, GTK would warn.
        self.click("• a.json", "label")
        self.wait_for_title("• a")
        self.wait_for_rows("Cy", "Di")


if __name__ == "__main__":
    unittest.main()
