"""What a returning map must not do to players' goods, to other designers' work, or in silence."""
import copy
import json
import unittest
import xml.etree.ElementTree as ET

from test_tiled_returns import LAYER, ReturnCase

BOX = {"id": "box", "name": "box", "pos": {"x": 0, "y": 0},
       "inventory": [{"item": "gold", "count": 10}]}


class Goods(ReturnCase):
    def setUp(self):
        super().setUp()
        self.run_command("set", "one.json", "/containers", json.dumps([BOX]))
        self.export()

    def boxes(self):
        return [(each["pos"]["x"], each["inventory"][0]["count"])
                for each in self.room().get("containers", [])]

    def delete_and_undo(self, box, status=0):
        self.find("containers").remove(box)
        self.bring_back("--take-as=later", status=status)
        self.bring_back()
        self.find("containers").append(box)
        return self.bring_back("--take-as=later", status=status)

    def test_a_box_returns_as_the_room_had_it(self):
        for count in 2, 1:
            self.run_command("set", "one.json", "/containers/0/inventory/0/count", str(count))
            box = self.find("box")
            self.find("containers").remove(box)
            self.bring_back("--take-as=later", status=(0, 1))
            self.bring_back()
            self.assertEqual(self.boxes(), [])
            box.set("x", str(8 * count))
            self.find("containers").append(box)
            self.bring_back("--take-as=later")
            self.assertEqual(self.boxes(), [(self.room()["containers"][0]["pos"]["x"], count)])
            self.export()
            self.assertEqual(float(self.find("box").get("x")), 8 * count)

    def test_so_does_one_that_the_map_added(self):
        second = copy.deepcopy(self.find("box"))
        second.set("id", "9")
        self.find("containers").append(second)
        self.bring_back()
        self.run_command("set", "one.json", "/containers/1/inventory/0/count", "2")
        self.delete_and_undo(second, status=(0, 1))
        self.assertEqual(self.boxes(), [(0, 10), (0, 2)])

    def test_one_that_a_player_took_stays_gone(self):
        self.run_command("remove", "one.json", "/containers/0")
        self.assertIn("stays deleted", self.delete_and_undo(self.find("box"), (0, 1)).stdout)
        self.assertEqual(self.boxes(), [])

    def test_a_conflict_says_where_the_room_won(self):
        self.move_what_a_player_took()

    def test_also_the_second_time(self):
        self.paint("ground", "2,2")
        self.bring_back()
        self.move_what_a_player_took()

    def move_what_a_player_took(self):
        self.run_command("remove", "one.json", "/containers/0")
        self.run_command("set", "one.json", "/players", json.dumps([
            {"id": "p", "inventory": BOX["inventory"]}]))
        self.run_command("set", "one.json", "/entities/0/pos/x", "6")
        self.find("box").set("x", "8")
        self.find("door").set("x", "8")
        lines = self.bring_back(status=1).stdout.splitlines()
        self.assertEqual((self.boxes(), self.places()), ([], [("door", 8)]))
        self.assertEqual(self.room()["players"][0]["inventory"], BOX["inventory"])
        self.assertEqual({"door" in line for line in lines if "ours was kept" in line}, {False})
        self.assertEqual({"door" in line for line in lines if "ours was kept" not in line}, {True})


class Designers(ReturnCase):
    def bring_back_both(self):
        bob = copy.deepcopy(self.map)
        self.paint("ground", "2,1")
        self.bring_back(name="alice.tmx")
        self.map = bob
        self.draw_object("chest")
        self.bring_back("--take-as=copy", name="bob.tmx")
        self.find("things").remove(self.find("chest"))
        self.paint("ground", "2,2")

    def test_a_later_version_follows_its_own_map(self):
        self.bring_back_both()
        self.assertIn("“bob.tmx”", self.bring_back(name="bob.tmx", status=2).stderr)
        self.bring_back("--take-as=later", name="bob.tmx")
        self.assertEqual((self.layers()["terrain"], self.places()), ([2, 1], [("door", 4)]))

    def test_the_user_says_which(self):
        self.bring_back_both()
        before = self.room()
        for options in [], ["--follows=carol.tmx"]:
            self.assertIn("bob.tmx (1), alice.tmx (2)",
                          self.bring_back("--take-as=later", *options, status=2).stderr)
            self.assertEqual(self.room(), before)
        for which in "1", "bob.tmx":
            self.write("one.json", before)
            self.bring_back("--take-as=later", f"--follows={which}")
            self.assertEqual((self.layers()["terrain"], self.places()), ([2, 1], [("door", 4)]))

    def test_a_name_that_the_content_contradicts(self):
        self.bring_back_both()
        self.paint("ground", "2,1")
        self.bring_back("--take-as=later", name="bob.tmx", status=2)

    def test_new_layers_of_one_name_stay_apart(self):
        self.map.append(ET.fromstring(LAYER.format(4, "new", "1,0")))
        self.bring_back(name="alice.tmx")
        self.paint("new", "0,2")
        self.find("new").set("offsety", "-8")
        self.bring_back("--take-as=copy", name="bob.tmx")
        self.assertEqual([(each["terrain"], "offset" in each)
                          for each in self.room()["layers"][3:]],
                         [([[0, 0, 1]], False), ([[1, 0, 2]], True)])
        self.map.remove(self.find("new"))
        self.bring_back("--take-as=later", name="bob.tmx")
        self.assertEqual(self.layers(), {"terrain": [1, 2], "deco": [1], "new": [1]})

    def test_a_first_setting_only_adds(self):
        for name, value in ("opacity", "0.5"), ("visible", "0"), ("locked", "1"):
            for layer in "deco", "things":
                self.find(layer).set(name, value)
                self.bring_back()
        self.assertEqual([self.room()["layers"][2][name]
                          for name in ("opacity", "visible", "locked")], [0.5, False, True])


class Removed(ReturnCase):
    def test_a_painted_layer_returns_whole(self):
        group = ET.SubElement(self.map, "group", id="4", name="house")
        group.append(ET.fromstring(LAYER.format(5, "roof", "0,1")))
        self.bring_back()
        self.export()
        order = [(each["id"], each.get("name"), each.get("group"))
                 for each in self.room()["layers"]]
        for layer in "house/roof", "house", "deco":
            self.run_command("layer", "remove", "one.json", layer)
        self.paint("roof", "2,1")
        self.assertIn("removed the layer “house/roof”", self.bring_back(status=1).stdout)
        self.assertEqual(self.layers(), {"terrain": [1, 2], "house/roof": [2, 1]})
        self.assertEqual([(each["id"], each.get("name"), each.get("group"))
                          for each in self.room()["layers"]], order[:1] + order[2:])

    def test_a_new_object_brings_its_layer_back(self):
        self.run_command("layer", "remove", "one.json", "things")
        self.bring_back()
        self.assertEqual(len(self.room()["layers"]), 2)
        self.draw_object("chest")
        self.assertIn("removed the layer “things”", self.bring_back(status=1).stdout)
        self.assertEqual(self.room()["layers"][2]["id"], "things")

    def test_a_missing_template_or_tileset_is_named(self):
        (self.maps / "c.tx").write_text('<template><object name="coin"/></template>')
        path = self.maps / "one.tmx"
        path.write_text(path.read_text().replace('name="door"', 'template="c.tx"'))
        self.run_command("convert", path, "one.json", "--force")
        for name in "c.tx", "a.tsx":
            (self.maps / name).unlink()
            self.assertIn(f"{name} is missing", self.err(
                "convert", "one.json", self.maps / "out.tmx", "--force", status=1))


class Others(ReturnCase):
    def test_a_games_own_tiled_is_kept_and_nothing_repeats(self):
        self.write("one.json", {**self.room(), "tiled": True})
        self.export()
        self.draw_object("chest")
        self.bring_back()
        self.write("one.json", {**self.room(), "entities": self.room()["entities"][:1]})
        self.bring_back()
        self.assertEqual((self.places(), self.room()["tiled"]), ([("door", 4)], True))
        ET.SubElement(self.map.find("properties"), "property", name="music", value="loud")
        self.assertIn("the game’s own", self.bring_back(status=2).stderr)

    def test_terrain_sets_of_one_name_merge_apart(self):
        def make_sets(*names):
            sets = "".join(f'<wangset name="Land" type="corner"><wangcolor name="{name}" '
                           f'color="#00ff00"/><wangtile tileid="{i}" wangid="0,1,0,1,0,1,0,1"/>'
                           '</wangset>' for i, name in enumerate(names))
            self.make_tileset("b", (0, 0, 1), (0, 0, 2), more=f"<wangsets>{sets}</wangsets>")

        make_sets("Lava", "Ice")
        self.run_command("convert", self.make_map("two.tmx", "b", "1,2"), "one.json", "--force")
        self.export()
        renamed = json.dumps(self.profile()).replace("Lava", "Mud")
        self.write("tilekeep.profile", json.loads(renamed))
        make_sets("Lava", "Snow")
        self.bring_back()
        self.assertEqual([[terrain["name"] for terrain in each["terrains"]]
                          for each in self.profile()["terrainSets"].values()], [["Mud"], ["Snow"]])


if __name__ == "__main__":
    unittest.main()
