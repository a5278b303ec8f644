"""Groups, image layers and object layers, through the commands and every store."""
import copy
import json
import unittest

from harness import Case
from server import Server

LAYERS = [{"id": "sky", "type": "image", "image": "sky", "repeatX": True, "group": "far"},
          {"id": "far", "type": "group", "parallax": {"x": 0.5, "y": 1}},
          {"id": "terrain"},
          {"id": "things", "type": "objects", "drawOrder": "topdown"},
          {"id": "roof", "offset": {"x": 0, "y": -8}, "terrain": [[1, 1, 2]]}]
ROOM = {"v": 1, "id": "yard", "seed": 1, "tilekeep": {"background": "#102030"},
        "terrain": [[0, 0, 1]], "layers": LAYERS,
        "entities": [{"pos": {"x": 8, "y": 8}, "persist": True, "tilekeep": {"layer": "things"}}]}


class LayerTypes(Case):
    def layers(self, room):
        out = self.home / "out.json"
        self.run_command("convert", room, out, "--force")
        return json.loads(out.read_text())["layers"]

    def build(self, room):
        for name, sort in ("sky", "image"), ("far", "group"), ("things", "objects"):
            self.out("layer", "add", room, name, "--type", sort)
        self.out("layer", "set", room, "sky", "--image=sky", "--repeat=x", "--group=far")
        self.out("layer", "set", room, "far", "--parallax=0.5,1")
        self.out("layer", "set", room, "things", "--draw-order=topdown")
        self.out("layer", "move", room, "far", "back")
        self.out("layer", "add", room, "roof")
        self.out("layer", "set", room, "roof", "--offset=0,-8")
        self.out("paint", room, "--layer=roof", "--rect=1,1,1,1", "--tile=2")

    def plain(self, suffix):
        source = self.home / "plain.json"
        source.write_text(json.dumps({key: ROOM[key] for key in ROOM if key != "layers"}))
        room = self.folder / f"yard.{suffix}"
        self.run_command("convert", source, room)
        return room

    def test_a_database_holds_them(self):
        room = self.plain("sqlite")
        self.build(room)
        self.assertEqual(self.layers(room), LAYERS)

    def test_a_live_room_holds_them(self):
        room = self.plain("json")
        server = Server(self, "--save-delay=0")
        server.call("terrain.set", room="yard", edits=[[2, 2, 5]])
        self.build(room)
        self.assertIn("“sky”  image, in far", self.out("layer", "list", room))
        server.kill()
        self.assertEqual(self.layers(room), LAYERS)

    def test_refusals_change_nothing(self):
        room = self.write("yard.json", ROOM)
        before = room.read_text()
        for words, message in (
                (("set", room, "far", "--group=far"), "within itself"),
                (("set", room, "sky", "--group=roof"), "not a group"),
                (("set", room, "roof", "--offset=1"), "two numbers"),
                (("set", room, "roof", "--parallax=1e9,1"), "two numbers"),
                (("set", room, "roof", "--tint=red"), "#rrggbb"),
                (("set", room, "roof", "--blend=mix"), "multiply"),
                (("set", room, "roof", "--image=sky"), "has no “image”"),
                (("rename", room, "things", "stuff"), "is fixed"),
                (("add", room, "new", "--type=sound"), "group, image")):
            self.assertIn(message, self.err("layer", *words, status=2))
        self.assertIn("not a tile layer", self.err("paint", room, "--layer=sky", "--rect=0,0,1,1",
                                                   "--tile=1", status=2))
        self.assertEqual(room.read_text(), before)

    def test_members_follow_their_group(self):
        room = self.write("yard.json", ROOM)
        self.out("layer", "rename", room, "far", "distant")
        self.assertEqual(self.layers(room)[0]["group"], "distant")
        self.out("layer", "remove", room, "distant")
        self.assertNotIn("group", self.layers(room)[0])

    def test_a_repair_keeps_those_beyond_a_hole(self):
        roof = {"id": "roof", "terrain": [[x, 1, 2] for x in range(60)]}
        text = json.dumps({**ROOM, "layers": [roof, *LAYERS[:4]]})
        hole = text.index("[30, 1")
        room = self.write("yard.json", text[:hole] + "\0" * 40 + text[hole + 40:])
        self.run_command("repair", room, "-o", self.home / "mended.json", status=1)
        self.assertEqual(self.layers(self.home / "mended.json")[1:], LAYERS[:4])

    def test_diff_and_merge(self):
        base, ours, theirs = (self.write(f"{name}.json", ROOM) for name in "abc")
        self.out("layer", "set", ours, "far", "--tint=#ff0000")
        self.out("layer", "add", ours, "fog", "--type=image")
        self.out("layer", "set", theirs, "far", "--hide")
        self.out("layer", "remove", theirs, "things")
        self.out("layer", "add", theirs, "more", "--type=group")
        self.out("set", theirs, "/tilekeep/background", '"#000000"')
        self.assertRegex(self.out("diff", base, ours, status=1), "far.*tint.*#ff0000")
        self.out("merge", base, ours, theirs)
        wanted = {entry["id"]: entry for entry in copy.deepcopy(LAYERS) if entry["id"] != "things"}
        wanted["far"].update(tint="#ff0000", visible=False)
        wanted.update(fog={"id": "fog", "type": "image"}, more={"id": "more", "type": "group"})
        self.assertEqual({entry["id"]: entry for entry in self.layers(ours)}, wanted)
        self.assertEqual(self.get(ours, "/tilekeep/background"), "#000000")


if __name__ == "__main__":
    unittest.main()
