"""Setting a game up in the real window: a tileset, the palette, and Game Settings."""
import json
import random
import unittest

from PIL import Image, ImageGrab

from driver import CLICK, WindowCase, xdotool
from test_games import LAYOUT, make_save

COLUMNS, ROWS = 6, 4


def get_color(cell):
    return 30 + cell * 67 % 200, 30 + cell * 113 % 200, 30 + cell * 41 % 200


def draw_sheet(path):
    """Cells of 16 pixels in a colour each, with speckles, and a margin and a spacing of 1."""
    image, speckles = Image.new("RGBA", (COLUMNS * 17 + 1, ROWS * 17 + 1)), random.Random(1)
    for cell in range(COLUMNS * ROWS):
        left, top = 1 + cell % COLUMNS * 17, 1 + cell // COLUMNS * 17
        image.paste(get_color(cell), (left, top, left + 16, top + 16))
        for _ in range(12):
            image.putpixel((left + speckles.randrange(16), top + speckles.randrange(16)),
                           tuple(part + 20 for part in get_color(cell)))
    image.save(path)
    return path


class SheetCase(WindowCase):
    """Steps with the sheet of draw_sheet()."""

    def read_profile(self):
        path = self.folder / "tilekeep.profile"
        return json.loads(path.read_text()) if path.exists() else {}

    def point_at_sheet(self, column, row, then=()):
        sheet = self.find("Sheet", "grid")
        width, height = sheet.box[2:]
        scale = width / (COLUMNS * 17 + 1)
        step = 17 * (int(scale) if scale >= 2 else scale)
        self.point_at(sheet, int((column + 0.5) * step) - width // 2,
                      int((row + 0.5) * step) - height // 2, then)

    def wait_for_canvas(self, cell):
        """Until the canvas shows a cell of the sheet."""
        def shows():
            x, y, width, height = self.canvas.box
            colors = ImageGrab.grab((x + 60, y, x + width - 60, y + height)).convert("RGB")
            return any(count > 100 and color == get_color(cell)
                       for count, color in colors.getcolors(1 << 24))
        self.wait(shows, f"cell {cell} on the canvas")

    def add_tileset(self):
        self.click("Add a Tileset…", "button")
        self.choose_file("Choose the Tileset’s Image", draw_sheet(self.home / "town.png"))
        self.find("6 × 4 cells.*")
        self.click("Add", "button")
        self.find("Sheet", "grid")


class Settings(SheetCase):
    def show_settings(self, page):
        self.click(page, "label")

    def name_it(self, title, name):
        self.wait_for_title(title)
        self.type(name + "\n")
        self.wait_for_title("Game Settings")

    def test_an_untitled_room_takes_its_tileset_along(self):
        self.start()
        self.click("Lakeside", "label")
        self.find("Room", "image")
        self.add_tileset()
        self.aim()
        x, y = self.middle

        self.point_at_sheet(1, 1, ("mousedown", 1))
        self.point_at_sheet(2, 2, ("sleep", 0.1, "mouseup", 1))
        self.find("Click to place it.*")
        self.drag((x, y))
        self.wait_for_canvas(14)

        self.point_at_sheet(0, 0, CLICK)
        self.click("Search Tiles", "button")
        self.type("1023\n")
        self.find("Tile 1023", "label")
        self.find(r"Tile 1000 \(1000\)", "image")
        self.drag((x + 3, y))

        other = self.write("../other/tilekeep.profile", "{}")
        self.key("ctrl+s")
        self.choose_file("Save Room As", other.with_name("town.json"))
        self.press("Save Elsewhere…")
        self.choose_file("Save Room As", self.folder / "town.json")
        self.wait((self.folder / "town.json").exists, "the save")
        self.assertEqual(list(other.parent.iterdir()), [other])
        self.assertEqual(self.read_profile()["tilesets"], {"town": {
            "image": "town.png", "tileWidth": 16, "margin": 1, "spacing": 1, "firstId": 1000}})
        self.assertEqual(set(self.read_profile()["tileFields"]), {"flipX", "flipY", "flipDiagonal"})
        self.assertEqual((self.folder / "town.png").read_bytes(),
                         (self.home / "town.png").read_bytes())
        self.assertEqual(
            sorted(edit for edit in self.get("town.json", "/terrain") if edit[2] >= 1000),
            [[x - 1, y - 1, 1007], [x - 1, y, 1013], [x, y - 1, 1008], [x, y, 1014],
             [x + 3, y, 1023]])
        self.wait(lambda: not any((self.home / ".local/state/tilekeep/untitled").iterdir()),
                  "the provisional profile to go")

    def test_settings_are_edited_and_undone(self):
        draw_sheet(self.folder / "town.png")
        before = ('{\n\t"hoursPerDay" : 2.50,\n\t"tilesets" : {"town" : {"image" : "town.png", '
                  '"tileWidth" : 16, "margin" : 1, "spacing" : 1, "firstId" : 1}}\n}\n')
        profile = self.write("tilekeep.profile", before)
        self.start(self.write("room.json", {"v": 1, "seed": 1, "terrain": [[0, 0, 2]]}))
        self.find("Sheet", "grid")
        self.key("ctrl+period")
        self.wait_for_title("Game Settings")

        self.show_settings("Tiles")
        self.point_at_sheet(0, 0, CLICK)
        self.key("Right")
        self.fill("Name", "Wall\n")
        self.fill("Groups", "stone, old")
        self.click("Solid", "switch")
        self.wait(lambda: self.read_profile().get("tiles") == [
            {"id": 2, "name": "Wall", "groups": ["stone", "old"], "solid": True}], "the tile")

        self.show_settings("Blueprints")
        self.click("Add a Blueprint", "button")
        self.name_it("Add a Blueprint", "door")
        self.click("Picture: Choose…")
        self.wait_for_title("Choose a Picture")
        self.key("Right", "Right", "shift+Down", "ctrl+Return")
        self.wait_for_title("Game Settings")
        self.click("New Field: Add…")
        self.name_it("Add a Field", "label")
        self.wait(lambda: self.read_profile()["blueprints"]["door"].get("fields"), "the field")
        self.assertEqual(self.read_profile()["sprites"], {"door": {
            "tileset": "town", "cell": 1, "span": {"w": 1, "h": 2}, "size": {"w": 32, "h": 64}}})

        self.show_settings("Items")
        self.click("Add an Item", "button")
        self.name_it("Add an Item", "key")
        self.fill("Stack Size", "0\n")
        self.find_toast(".*at least 1.*")
        self.fill("Stack Size", "5\n")
        self.wait(lambda: self.read_profile()["items"] == {"key": {"stack": 5}}, "the stack size")

        self.key(*["ctrl+z"] * 8)
        self.wait(lambda: profile.read_text() == before, "the very bytes")
        profile.write_text(before.replace("2.50,", '2.50, "items" : {"salt" : {}},'))
        self.find_toast("Another program has changed the settings.*")
        self.find("salt", "label")

    def test_records_follow_a_renamed_blueprint(self):
        self.write("tilekeep.profile", {"blueprints": {"gate": {"record": {}}}})
        gate = {"blueprint": "gate", "pos": {"x": 0, "y": 0}}
        room = self.write("room.json", {"v": 1, "seed": 1, "gen": "empty",
                                        "entities": [{**gate, "children": [gate]}]})
        self.start(room)
        self.find("Room", "image")
        self.key("ctrl+period")
        self.wait_for_title("Game Settings")
        self.show_settings("Blueprints")
        self.fill("Name", "door\n")
        self.find_toast("2 records now have their blueprint’s new name")
        self.fill("Name", "portal\n")
        self.wait(lambda: "portal" in self.read_profile()["blueprints"], "the second name")
        self.click("Undo.*", "button")
        self.wait(lambda: "door" in self.read_profile()["blueprints"], "the first name")
        self.click("Close", "button")
        self.save()
        door = {**gate, "blueprint": "door"}
        self.assertEqual(self.get(room, "/entities"), [{**door, "children": [door]}])

    def test_a_sheet_that_fits_follows_a_wide_one(self):
        Image.new("RGB", (768, 256), "teal").save(self.folder / "wide.png")
        self.write("tilekeep.profile", {"builtIn": ["tiles"], "tilesets": {
            "wide": {"image": "wide.png", "tileWidth": 16, "firstId": 100}}})
        self.start(self.write("room.json", {"v": 1, "seed": 1, "gen": "empty"}))
        self.find("Tile 100", "label")
        self.add_tileset()
        self.find("Tile 1000", "label")
        x, y, width, height = self.find("Sheet", "grid").box
        self.wait(lambda: any(color == get_color(7) for _, color in ImageGrab.grab(
            (x, y, x + width, y + height)).convert("RGB").getcolors(1 << 24)), "the new sheet")

    def test_a_dismissed_warning_stays_away(self):
        self.write("tilekeep.profile", '{"items": {}, "zzz": 1}')
        self.start(self.write("room.json", {"v": 1, "seed": 1, "gen": "empty"}))
        self.find("Room", "image")
        self.key("ctrl+period")
        self.wait_for_title("Game Settings")
        self.find(".*zzz.*", "label")
        self.click("Dismiss", "button")
        self.show_settings("Items")
        self.click("Add an Item", "button")
        self.name_it("Add an Item", "key")
        self.fill("Stack Size", "5\n")
        self.wait(lambda: self.read_profile()["items"] == {"key": {"stack": 5}}, "the stack size")
        self.assertFalse([node for node in self.widgets() if "zzz" in node.name])
        self.write("tilekeep.profile", {"yyy": 1})
        self.find(".*yyy.*", "label")

    def test_a_dragged_cell_gives_a_games_tile_its_look(self):
        self.write("tilekeep.profile", {"layout": LAYOUT})
        (self.folder / "island.json").write_bytes(make_save())
        self.start("island.json")
        self.find("Room", "image")
        self.key("b")
        self.add_tileset()
        self.aim()

        def drag(column, arrive):
            self.point_at_sheet(column, 0, ("mousedown", 1))
            self.point_at_sheet(column, 2)
            self.point_at_sheet(column, 3)
            for _ in range(2):
                arrive()
                xdotool("mousemove_relative", 1, 1, "sleep", 0.2)
            xdotool("mouseup", 1)
        drag(3, lambda: self.point_at_cell(11, 6))
        self.wait_for_canvas(3)
        drag(4, lambda: self.point_at(self.find("sand", "image", step=-1)))
        # A toast stays while the pointer is on it.
        self.point_at(self.find("Undo", "label"))
        self.wait_for_canvas(4)
        self.assertEqual(self.read_profile()["tiles"],
                         [{"id": "grass", "tileset": "town", "cell": 3},
                          {"id": "sand", "tileset": "town", "cell": 4}])
        self.click("Undo", "label")
        self.wait(lambda: len(self.read_profile()["tiles"]) == 1, "the undo")
        self.assertEqual((self.folder / "island.json").read_bytes(), make_save())


if __name__ == "__main__":
    unittest.main()
