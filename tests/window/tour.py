"""A trip through every page and dialog of the editor, in any language. It is what the test of
accessible names checks, and what build-aux/screenshots takes pictures of."""
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from driver import WindowCase
from harness import TESTS
from test_games import make_save
from test_terrain_brush import POND, draw_sheet
from test_settings import draw_sheet as draw_town

PAGES = ("Objects", "Builds", "Tiles", "Records", "Items", "Problems", "Changes", "History",
         "Statistics")
DIALOGS = ("New Room…", "Go To…", "Change the Seed, Generator or Floor…", "Add a Layer",
           "Preferences", "Keyboard Shortcuts", "About Tilekeep")
SETTINGS = ("Tilesets", "Tiles", "Auto-Tiles", "Decorations", "Terrain Sets", "Sprites",
            "Blueprints", "Stats", "Layers", "General", "Items")
GAME = {"tilesets": {"town": {"image": "town.png", "tileWidth": 16, "margin": 1, "spacing": 1,
                              "firstId": 1000}},
        "sprites": {"door": {"tileset": "town", "cell": 2}},
        "blueprints": {"door": {"record": {"sprite": "door"},
                                "fields": {"leadsTo": {"type": "reference"}}}},
        "items": {"key": {"stack": 1}}, "stats": {"survival": {"health": {"min": 0, "max": 100}}},
        "layers": [{"id": "terrain"}, {"id": "trees"}]}


class Tour(WindowCase):
    translations: dict[str, str] = {}

    def tr(self, text: str) -> str:
        return self.translations.get(text, text)

    def see(self, text: str, role: str | None = None) -> None:
        self.find(re.escape(self.tr(text)), role)

    def do(self, action: str) -> None:
        """Words stop before a letter that is not ASCII, which xdotool loses on a busy machine."""
        self.run_action(re.sub(r"[^ -~]\S*", "", self.tr(action)), self.tr("Search Actions"))

    def dialog(self, name: str) -> Iterator[str]:
        """Visits the dialog that is opening, and closes it."""
        self.wait(lambda: re.fullmatch("(?!.*– Tilekeep$).+", self.title()), name)
        yield name
        self.key("Escape")
        self.wait(lambda: self.title().endswith("– Tilekeep"), f"{name} to close")

    def open(self, path: Path) -> None:
        before = self.title()
        self.editor_opens(path)
        self.wait(lambda: self.title() not in ("", before), path.name)

    def select(self, name: str) -> None:
        self.do("Go To…")
        self.wait_for_title(self.tr("Go To"))
        self.type(name + "\n")
        self.wait(lambda: self.title().endswith("– Tilekeep"), "the room")

    def visit_room(self, room: Path) -> Iterator[str]:
        self.open(room)
        self.see("Room", "image")
        yield "Room"
        self.select("Farmer")
        for view in "Tree", "JSON", "Form":
            self.click(re.escape(self.tr(view)), "label")
            yield f"Inspector {view}"
        self.do("Save as a Blueprint…")
        yield from self.dialog("Save as a Blueprint…")
        self.click(re.escape(self.tr("Room")), "image")
        self.key("ctrl+a")
        self.see("Change a Field in Each…", "button")
        yield "Several Records"
        self.key("Escape", "b")
        # A low window folds the layers away.
        if self.find(re.escape(self.tr("Room")), "image").box[3] <= 480:
            self.click(re.escape(self.tr("Show the Layers")))
        self.click(re.escape(self.tr("Layer Properties")))
        self.see("Tint", "label")
        yield "Layer Properties"
        self.key("Escape")
        for page in PAGES:
            self.show_page(re.escape(self.tr(page)))
            yield page
        self.key("ctrl+F9", "p")
        yield "Shape"
        self.key("r", "ctrl+a")
        yield "Selection"
        for action in "Replace a Tile…", "Save as a Build…", *DIALOGS:
            self.do(action)
            yield from self.dialog(action)
        self.key("ctrl+shift+p")
        yield from self.dialog("Search Actions")
        self.do("Versions")
        self.see("Migrate", "button")
        yield "Versions"
        self.key("Escape")

    def visit_journal(self) -> Iterator[str]:
        self.key("Escape", "i")
        self.show_page(re.escape(self.tr("History")))
        self.click(re.escape(self.tr("Room")), "image")
        yield "Inspect"
        self.do("Colour by Author")
        self.press(re.escape(self.tr("One Change Back")))
        self.see("The past, read-only")
        yield "Past"
        self.press(re.escape(self.tr("No Colouring")))
        self.press(re.escape(self.tr("Roll Back…")))
        self.see("After the rollback")
        yield "Rollback"
        self.press(re.escape(self.tr("Cancel")))

    def visit_comparison(self, room: Path) -> Iterator[str]:
        other = self.write("other.json", room.read_text())
        self.run_command("paint", other, "--rect=136,0,3,2", "--tile=5")
        self.run_command("set", other, "/players/0/survival/health", 20)
        self.key("Escape", "v", "ctrl+k")
        self.choose_file(self.tr("Compare With"), other, "Cancel|" + self.tr("Cancel"))
        self.see("Take All Theirs", "button")
        yield "Comparison"

    def visit_auto_tiles(self) -> Iterator[str]:
        self.click(re.escape(self.tr("Auto-Tiles")), "label")
        self.press(re.escape(self.tr("Add an Auto-Tile")))
        cells = self.find(re.escape(self.tr("Cells of the Set")))
        left, top = (8 - side // 2 for side in cells.box[2:])
        self.point_at(cells, left, top, then=("mousedown", 1))
        self.point_at(cells, left + 20, top + 20)
        self.point_at(cells, left + 160, top + 160, then=("sleep", 0.1, "mouseup", 1))
        yield "New Auto-Tile Set"
        self.key("ctrl+Return")
        self.wait_for_title(self.tr("Game Settings"))
        self.find(re.escape(self.tr("Tile to Paint With")))
        yield "Auto-Tile"
        self.click(re.escape(self.tr("Decorations")), "label")
        self.press(re.escape(self.tr("Add a Decoration")))
        self.see("Sheet", "grid")
        self.key("Right", "ctrl+Return")
        self.wait_for_title(self.tr("Game Settings"))
        self.find(re.escape(self.tr("Must Be")))
        yield "Decoration"
        self.point_at(self.find(re.escape(self.tr("Must Be")), "label"),
                      then=("click", "--repeat", 24, "--delay", 20, 5))
        yield "Weights"
        self.click(re.escape(self.tr("General")), "label")

    def visit_settings(self) -> Iterator[str]:
        self.write("../game/tilekeep.profile", GAME)
        sheet = draw_town(self.home / "game/town.png")
        self.open(self.write("../game/town.json", {"v": 1, "name": "Town", "seed": 1}))
        self.see("Sheet", "grid")
        self.key("ctrl+F9", "b")
        yield "Sheet"
        self.key("x")
        self.find(re.escape(self.tr("Settings")), "button", step=-1)
        yield "No Flips"
        self.key("Escape")
        self.do("Add a Tileset…")
        self.choose_file(self.tr("Choose the Tileset’s Image"), sheet,
                         "Cancel|" + self.tr("Cancel"))
        self.find("6 × 4.*")
        yield from self.dialog("Add a Tileset")
        self.do("Game Settings…")
        self.wait_for_title(self.tr("Game Settings"))
        for page in SETTINGS:
            self.click(re.escape(self.tr(page)), "label")
            yield f"Settings {page}"
        self.press(re.escape(f"{self.tr('Icon')}: {self.tr('Choose…')}"))
        self.see("Sheet", "grid")
        yield "Choose a Picture"
        self.key("Escape")
        self.wait_for_title(self.tr("Game Settings"))
        yield from self.visit_auto_tiles()
        self.key("Escape")
        self.wait(lambda: self.title().endswith("– Tilekeep"), "the settings to close")

    def visit_other_files(self) -> Iterator[str]:
        self.editor_opens(self.folder)
        yield from self.dialog("Open Folder")
        self.open(self.copy("damaged/nan.json"))
        self.see("Save the Repaired Room")
        yield "Repair"
        island = self.write("../saves/island.json", make_save().decode())
        self.open(island)
        self.see("Keep This Layout")
        yield "Guess"
        self.open(self.write("../other/settings.json", {"volume": 0.5, "keys": {"jump": "Space"}}))
        self.find("Space|keys/jump")
        yield "Tree"
        self.open(self.folder / "missing.json")
        self.see("Cannot Open This File")
        yield "Failure"

    def visit_map(self) -> Iterator[str]:
        maps = shutil.copytree(TESTS / "maps", self.home / "maps")
        draw_town(maps / "sheet.png")
        self.open(maps / "everything.tmx")
        self.see("Room", "image")
        yield "Map"

    def visit_terrains(self) -> Iterator[str]:
        room = self.write("../pond/pond.json", {"v": 1, "terrain": [[0, 0, 1]]})
        draw_sheet(room.with_name("land.png"))
        self.write("../pond/tilekeep.profile", {
            "tilesets": {"land": {"image": "land.png", "tileWidth": 16, "firstId": 1}},
            "terrainSets": {"Land": POND}})
        self.open(room)
        self.see("Room", "image")
        self.key("b")
        self.find("Water", "button")
        yield "Terrains"
        self.press(re.escape(self.tr("Edit the Terrain Set “%s”") % "Land"))
        yield from self.dialog("Terrain Set")

    def visit_map_question(self) -> Iterator[str]:
        room = self.write("../yard/yard.json", {"v": 1, "gen": "empty", "terrain": [[0, 0, 1]]})
        exported, edited = room.with_name("yard.tmx"), room.with_name("dark.tmx")
        self.run_command("convert", room, exported)
        edited.write_text(exported.read_text().replace("<map ", '<map backgroundcolor="#102030" '))
        self.run_command("convert", edited, "--onto", room)
        self.open(room)
        self.see("Room", "image")
        self.do("Bring Back from Tiled…")
        self.choose_file(self.tr("Bring Back from Tiled"), exported, "Cancel|" + self.tr("Cancel"))
        self.see("Add What Is New", "button")
        yield from self.dialog("Earlier Changes")

    def scenes(self) -> Iterator[str]:
        """Yields the name of each scene, while that is on the screen."""
        room = Path(shutil.copy(TESTS.parent / "data/samples/hillside.json", self.folder))
        self.run_command("backup", "create", room)
        self.run_command("set", room, "/containers/0/owner", '"nobody"')
        self.start()
        yield "Start"
        yield from self.visit_room(room)
        yield from self.visit_journal()
        yield from self.visit_comparison(room)
        yield from self.visit_terrains()
        yield from self.visit_settings()
        yield from self.visit_map_question()
        yield from self.visit_other_files()
        yield from self.visit_map()

    def manual_scenes(self) -> Iterator[str]:
        """Yields the name of each picture in docs/."""
        self.start(shutil.copy(TESTS.parent / "data/samples/hillside.json", self.folder))
        self.see("Room", "image")
        self.select("Farmer")
        yield "editor"
        self.stop(self.editor)
        self.start(self.write("../saves/island.json", make_save().decode()))
        self.wait(lambda: self.find("Keep This Layout", "button").is_sensitive, "the guess")
        yield "your-game-guess"
        self.press("Keep This Layout")
        self.see("Room", "image")
        self.show_page("Records")
        self.key("ctrl+slash")
        self.click("Ana", "label")
        yield "your-game-editing"
