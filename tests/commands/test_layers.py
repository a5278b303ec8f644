"""Layers and games' own layouts, through the commands."""
import json
import unittest

from harness import Case

SAVE = '''{
    "map": [["air", "a,b"],
            ["=1+1", null]],
    "hero": {"name": "Ana"}
}
'''
LAYOUT = {"layers": [{"at": "/map/{y}/{x}"}], "records": [{"kind": "players", "at": "/hero"}]}


class Layers(Case):
    def test_adding_painting_and_ordering(self):
        room = self.write("a.json", {"terrain": [[0, 0, 1]], "players": [{"id": "a"}]})
        self.out("layer", "add", room, "walls")
        self.out("paint", room, "--layer", "walls", "--rect=-1,2,2,1", "--tile", 7)
        self.out("layer", "rename", room, "walls", "back")
        self.out("layer", "move", room, "back", "back")
        self.out("layer", "set", room, "back", "--opacity", 0.5, "--lock", "--name", "Wall")
        info = json.loads(self.out("info", room, "--json"))
        self.assertEqual(info["layers"], [{"id": "terrain", "edits": 1, "bounds": [0, 0, 1, 1]},
                                          {"id": "back", "edits": 2, "bounds": [-1, 2, 2, 1]}])
        self.assertEqual(info["records"], 1)
        self.assertEqual(self.out("tiles", room, "--layer", "Wall", "--rect=-1,2,3,1"), "7,7,0\n")
        self.assertIn("0  back  “Wall”  2 edits, locked, 50%", self.out("layer", "list", room))
        self.assertIn("it has back, terrain",
                      self.err("paint", room, "--layer=x", "--rect=0,0,1,1", "--tile=1", status=2))
        self.out("layer", "remove", room, "back")
        self.assertNotIn("layers", json.loads(room.read_text()))


class Layouts(Case):
    def test_text_tiles_are_csv_fields(self):
        save = self.write("save.json", SAVE)
        self.write("tilekeep.profile", {"layout": LAYOUT})
        self.assertEqual(self.out("tiles", save, "--rect=0,0,2,2"), 'air,"a,b"\n\'=1+1,\n')
        self.out("paint", save, "--rect=1,1,1,1", "--tile", 12)
        self.assertEqual(save.read_text(), SAVE.replace("null", '"12"'))
        self.assertIn("fixed size", self.err("paint", save, "--rect=2,0,1,1", "--tile=a", status=2))
        self.assertIn("its layout names", self.err("layer", "add", save, "walls", status=2))

    def test_an_uneven_grid_is_noted(self):
        save = self.write("save.json", {"map": [["a", "b"], ["a"]]})
        self.write("tilekeep.profile", {"layout": LAYOUT})
        self.assertIn("has 3 cells, but a whole grid would have 4",
                      self.out("check", save, "--all"))

    def test_a_byte_order_mark_is_no_damage(self):
        save = self.write("save.json", "\ufeff" + SAVE)
        self.write("tilekeep.profile", {"layout": LAYOUT})
        self.out("repair", save)
        self.assertEqual(save.read_text(), "\ufeff" + SAVE)

    def test_one_room_of_many(self):
        save = self.write("save.json", {"attic": [[1]], "cellar": [[2]]})
        self.write("tilekeep.profile", {"layout": {"rooms": {"at": "/*"},
                                                   "layers": [{"at": "{room}/{y}/{x}"}]}})
        self.assertIn("save.json#cellar", self.err("info", save))
        self.out("paint", f"{save}#cellar", "--rect=0,0,1,1", "--tile", 3)
        self.assertEqual(save.read_text(), '{"attic": [[1]], "cellar": [[3]]}')

    def test_any_json_is_a_tree(self):
        tree = self.write("list.json", '[\n\t{"a": 1.50},\n\t2\n]\n')
        self.out("set", tree, "/-", '{"b":true}')
        self.out("remove", tree, "/1")
        self.assertEqual(tree.read_text(), '[\n\t{"a": 1.50},\n\t{"b": true}\n]\n')
        self.assertIn("No terrain is understood",
                      self.err("tiles", tree, "--rect=0,0,1,1", status=2))


if __name__ == "__main__":
    unittest.main()
