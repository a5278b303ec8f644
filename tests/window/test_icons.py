"""No icon means two things."""
import re
import unittest
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
ICON = re.compile(r'"([a-z-]+)-symbolic"')
# An icon with more than one use is listed here. The label of each use in a template, and the name
# of each source file that has it, must fit its meaning.
SHARED = {
    "dialog-error": "problem|summary",  # An error.
    "dialog-information": "problem|notice|guess",  # A note.
    "dialog-warning": "Nothing|Cannot|repair|version|problem|banner|notice|summary",  # A fault.
    "document-edit": "Rename|terrain-list",  # Change what it stands beside.
    "document-open": "File|Copy",  # Choose a file.
    "edit-redo": "^Redo$",
    "edit-undo": "^Undo$",
    "emblem-default": "version|summary",  # Sound.
    "go-previous": "Show the Room|inspector|Previous",  # Back.
    "keep-build": "[Bb]uild",
    "keep-eraser": "Eraser|terrain-list",
    "keep-json": "json-view|button-row",
    "list-add": "^Add |slot|button-row",
    "list-remove": "button-row|picker-row|control-row",  # Take a value out.
    "object-select": "Chosen|drop-down",
    "pan-down": "value-button|tree-row|layer-row|layer-drawer",  # Unfolds below.
    "pan-end": "tree-row|layer-row",  # Folded.
    "system-search": "Search|Found",
    "user-trash": "^(Delete|Remove) |build-list|terrain-set-dialog|setting-row",
    "view-conceal": "layer-row|text-row",  # Hidden.
    "view-more": "Sort and Export|Edit and View|More for Layers|field-row|control-list",  # A menu.
    "view-reveal": "layer-row|text-row",  # Shown.
    "window-close": "Dismiss|No Colouring",  # Put away what it stands in.
    "zoom-in": "Zoom In|Larger",
    "zoom-out": "Zoom Out|Smaller",
}


def list_uses():
    """Maps each icon to the labels of its widgets, or else to the names of its files."""
    uses = defaultdict(set)
    for path in ROOT.glob("ui/**/*.ui"):
        for widget in ElementTree.parse(path).iter("object"):
            icon = widget.findtext("property[@name='icon-name']", "")
            if icon.endswith("-symbolic"):
                label = (widget.findtext("accessibility/property[@name='label']")
                         or widget.findtext("property[@name='title']"))
                uses[icon.removesuffix("-symbolic")].add(label or path.stem)
    for path in ROOT.glob("src/editor/**/*.c"):
        for icon in ICON.findall(path.read_text()):
            uses[icon].add(path.stem)
    return uses


class Icons(unittest.TestCase):
    def test_each_icon_has_one_meaning(self):
        self.assertEqual([(icon, use) for icon, uses in list_uses().items() if len(uses) > 1
                          for use in uses if not re.search(SHARED.get(icon, "^$"), use)], [])

    def test_our_icons_are_all_there_and_all_used(self):
        drawn = {path.name.removesuffix("-symbolic.svg") for path in ROOT.glob("ui/icons/*.svg")}
        self.assertEqual({icon for icon in list_uses() if icon.startswith("keep-")}, drawn)


if __name__ == "__main__":
    unittest.main()
