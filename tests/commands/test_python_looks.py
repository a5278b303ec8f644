"""The installed library and the JavaScript module give the same looks."""
import json
import random
import subprocess
import unittest

from bindings import Keep, ScriptCase
from harness import TESTS
from random_looks import list_edits, make_profile, make_rows, write_sheet

MODULE = TESTS.parent / "data/js/tilekeep-looks.mjs"
SCRIPT = """
import { readFileSync } from "node:fs";
const { createLooks } = await import(process.argv[1]);
const answers = JSON.parse(readFileSync(0, "utf8")).map(({ profile, rows, left, top, options }) => {
  const lookAt = createLooks(profile);
  const tileAt = (x, y) => rows[y - top]?.[x - left];
  return rows.map((row, y) => row.map((_, x) => lookAt(tileAt, left + x, top + y, options)));
});
console.log(JSON.stringify(answers));"""
SIDE = 12
FLIPS = {"flipX": {"shift": 31}, "flipY": {"shift": 30}, "flipDiagonal": {"shift": 29}}


def describe(part):
    tile = None if part.tile == Keep.TILE_NONE else part.tile
    if tile is not None and tile >= Keep.FIRST_TEXT_TILE:
        tile = Keep.tile_dup_text(tile)
    return {"tileset": part.tileset, "cell": part.cell, "tile": tile, "x": part.x, "y": part.y,
            "flipX": part.flip_x, "flipY": part.flip_y, "flipDiagonal": part.flip_diagonal}


class Looks(ScriptCase):
    def setUp(self):
        super().setUp()
        write_sheet(self.folder / "sheet.png")
        self.dice = random.Random(17)
        self.questions = []
        self.answers = []

    def ask(self, profile, rows, room, left=0, top=0, layer="terrain"):
        self.write("tilekeep.profile", profile)
        snapshot = self.read(self.write("a.json", room))
        self.assertEqual(snapshot.get_profile().get_problems(), [])
        time = self.dice.randrange(1 << 32)
        self.questions.append({"profile": profile, "rows": rows, "left": left, "top": top,
                               "options": {"layer": layer, "time": time}})
        self.answers.append(
            [[[describe(part) for part in
               snapshot.dup_look(Keep.layer_from_id(layer), left + x, top + y, time)]
              for x in range(SIDE)] for y in range(SIDE)])
        return snapshot

    def ask_in_our_format(self, profile, tiles):
        rows = make_rows(self.dice, tiles, SIDE)
        left, top = (self.dice.choice((-6, 58, 20 - (1 << 30), (1 << 30) - 20)) for _ in "xy")
        edits = list_edits(rows, left, top)
        room = {"terrain": edits, "layers": [{"id": "top", "terrain": edits}]}
        return self.ask(profile, rows, room, left, top, self.dice.choice(("terrain", "top")))

    def assert_javascript_agrees(self, least_cells=100):
        theirs = json.loads(subprocess.check_output(
            ["node", "--input-type=module", "-e", SCRIPT, MODULE.as_uri()], text=True,
            input=json.dumps(self.questions)))
        self.assertEqual(len(theirs), len(self.answers))
        for question, our_rows, their_rows in zip(self.questions, self.answers, theirs):
            for ours, their in zip(sum(our_rows, []), sum(their_rows, []), strict=True):
                self.assertEqual(ours, their, question["options"])
        self.assertGreater(len({part["cell"] for rows in theirs for row in rows
                                for look in row for part in look}), least_cells)

    def test_numbers(self):
        for _ in range(20):
            self.ask_in_our_format(make_profile(self.dice, [1, 2, 3, 4, 5]), [0, 1, 2, 3, 4, 5, 77])
        self.assert_javascript_agrees()

    def test_a_sheet_whose_cells_are_tiles(self):
        for first in 0, 1, 100:
            profile = make_profile(self.dice, [first + 1, first + 2, first + 3])
            profile["tilesets"]["s"]["firstId"] = first
            profile["tiles"].append({"id": first + 9, "frames": [9, 30]})
            self.ask_in_our_format(profile, [0, *(first + cell for cell in (1, 2, 3, 9, 77))])
        self.assert_javascript_agrees(least_cells=30)

    def test_packed_numbers(self):
        for fields, shift in [(FLIPS, 0), ({**FLIPS, "type": {"shift": 4, "bits": 8}}, 4)] * 4:
            self.ask_in_our_format(
                {**make_profile(self.dice, [1, 2, 3]), "tileFields": fields},
                [tile << shift | flips << 29 for tile in range(4) for flips in (0, 3, 5)])
        self.assert_javascript_agrees()

    def test_a_games_texts(self):
        for _ in range(8):
            profile = make_profile(self.dice, ["sea", "sand", "rock"])
            profile["layout"] = {"layers": [{"at": "/map/{y}/{x}"}]}
            rows = make_rows(self.dice, ["air", "sea", "sand", "rock", "zork", "None"], SIDE)
            self.ask(profile, rows, {"map": rows})
        self.assert_javascript_agrees()

    def test_a_game_that_keeps_its_own_tiles(self):
        for _ in range(8):
            profile = self.ask_in_our_format(make_profile(self.dice, [1, 2, 3]),
                                             [0, 1, 2, 3]).get_profile()
            rows, left, top, options = list(self.questions[-1].values())[1:]
            for i in range(SIDE - 4):
                parts = profile.dup_look(Keep.layer_from_id(options["layer"]), left + i + 2,
                                         top + 5, options["time"],
                                         [tile for row in rows[3:8] for tile in row[i:i + 5]])
                self.assertEqual([*map(describe, parts)], self.answers[-1][5][i + 2])


if __name__ == "__main__":
    unittest.main()
