"""How long a designer's steps hold the main thread, in a large game with 500,000 records.

A second argument is a regular expression for the tours to make, such as "brush".
"""
import json
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image

from editor import Editor
from measure import FOLDER, finish
from rooms import make_room

TOURS = (sys.argv[2:] + [""])[0]
PAGES = ("Tilesets", "Tiles", "Auto-Tiles", "Decorations", "Terrain Sets", "Sprites", "Blueprints",
         "Items", "Stats", "Layers", "General")
N_TERRAINS = 4


def large_sheet():
    """4096 × 4096 pixels in cells of 16, on magenta."""
    path = FOLDER / "large-sheet.png"
    if not path.exists():
        dice, image = random.Random(1), Image.new("RGB", (4096, 4096), "#ff00ff")
        for cell in range(256 * 240):
            x, y = cell % 256 * 16, cell // 256 * 16
            image.paste(tuple(dice.randbytes(3)), (x, y, x + 16, y + 16))
        image.save(path)
    return path


def large_profile():
    """Each terrain meets only the next, and the first meets none."""
    land = [{"id": 1000 + i, "terrains": [n for corner in range(4)
                                          for n in (0, i // 16 + (i >> corner & 1))]}
            for i in range(1, 16 * N_TERRAINS)]
    return {
        "builtIn": ["tiles", "sprites"],
        "tilesets": {"art": {"image": "art.png", "tileWidth": 16, "firstId": 1000}},
        "tiles": [{"id": 100_000 + i, "name": f"Wall {i}", "tileset": "art", "cell": i,
                   "groups": [f"group{i % 40}"]} for i in range(5000)],
        "sprites": {f"thing{i}": {"tileset": "art", "cell": i} for i in range(500)},
        "blueprints": {f"thing{i}": {"record": {"sprite": f"thing{i}"}, "fields": {
            "next": {"type": "reference", "to": "thing0"}, "hp": {"type": "number"}}}
            for i in range(500)},
        "terrainSets": {"Land": {"terrains": [{"name": f"Land {i + 1}"} for i in range(N_TERRAINS)],
                                 "tiles": land}},
    }


def brush(editor):
    editor.step("click", "KeepTerrainList", f"Land {N_TERRAINS}")
    for size in (1, 64):
        editor.step("type", "KeepOptionBar", 0, size)
        editor.do("room.focus-canvas")
        editor.drag(-0.5, 0.5)
        editor.do("room.fit")
        editor.drag(-0.9, 0.9)
        editor.undo_all()
    for tool in ("shape", "fill"):
        editor.do(f"room.tool::{tool}")
        editor.drag(-0.1, 0.1)
        editor.undo_all()


def sheet(editor):
    editor.do("win.add-tileset")
    editor.choose("_Open", large_sheet())
    for button in ("Double", "Halve", "Zoom In", "Zoom Out", "_Add"):
        editor.step("click", "KeepDialog", button)
    editor.step("scroll", "KeepTileChooser", 0.5)
    for button in ("Make the Tiles Larger", "Make the Tiles Smaller", "Search Tiles"):
        editor.step("click", "KeepTileChooser", button)
    for words in ("w", "wall 49", "nothing", "2", "group7 wall"):
        editor.step("type", "KeepTileChooser", 0, words)


def settings(editor):
    def show(page):
        editor.step("row", "GtkStackSidebar", PAGES.index(page))

    def rename(name):
        """Leaving the field applies it."""
        editor.step("type", "KeepSettingsForm", 0, name)
        editor.step("type", "KeepSettingsPage", 0, "")

    editor.do("room.list::objects", "win.game-settings")
    for page in reversed(PAGES):
        show(page)
    for page in ("Blueprints", "Sprites", "Tilesets"):
        show(page)
        rename("other")
    editor.step("click", "KeepSettingsPage", "Remove the Tileset")
    editor.step("click", "AdwMessageDialog", "_Remove")
    editor.step("click", "KeepGameWindow", "Undo")
    show("Tiles")
    editor.step("click", "KeepSettingsPage", "Add a Tile")
    editor.fill_in("_Add", 200_000)
    rename("Gate")


for tour in (brush, sheet, settings):
    if re.search(TOURS, tour.__name__):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(large_sheet(), Path(folder, "art.png"))
            Path(folder, "tilekeep.profile").write_text(json.dumps(large_profile(), indent=1))
            driven = Editor(sys.argv[1], folder)
            driven.scene = tour.__name__
            driven.step("open", shutil.copy(make_room("thronged", 10_000, 499_500, 500), folder))
            tour(driven)
            driven.close()
        print(f"{tour.__name__}: {len(driven.holds)} steps, the longest {max(driven.holds)} ms\n")
finish()
