"""Maps that come back more than once, or to a room that has changed."""
import json
import shutil
import unittest
import xml.etree.ElementTree as ET

from test_tiled_projects import BLUE, LIME, RED, ProjectCase

LAYER = '<layer id="{}" name="{}" width="2" height="1"><data encoding="csv">{}</data></layer>'


class ReturnCase(ProjectCase):
    def setUp(self):
        super().setUp()
        (self.maps / "one.tmx").write_text(
            '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
            '<properties><property name="music" value="calm"/></properties>'
            '<tileset firstgid="1" source="a.tsx"/>'
            + LAYER.format(1, "ground", "1,2") + LAYER.format(2, "deco", "0,1")
            + '<objectgroup id="3" name="things"><object id="1" name="door" x="4" y="0"/>'
            '</objectgroup></map>')
        self.run_command("convert", self.maps / "one.tmx", "one.json")
        self.export()

    def export(self):
        self.run_command("convert", "one.json", self.maps / "out.tmx", "--force")
        self.map = ET.parse(self.maps / "out.tmx").getroot()

    def find(self, name):
        return self.map.find(f".//*[@name='{name}']")

    def paint(self, name, cells):
        self.find(name).find("data").text = cells

    def draw_object(self, name):
        ET.SubElement(self.find("things"), "object", id="2", name=name, x="3", y="3")

    def bring_back(self, *options, name="out.tmx", status=0):
        ET.ElementTree(self.map).write(self.maps / name)
        return self.run_command("convert", self.maps / name, "--onto", "one.json", *options,
                                status=status)

    def room(self):
        return json.loads((self.folder / "one.json").read_text())

    def layers(self):
        room = self.room()
        return {each["id"]: [tile for _, _, tile in each.get("terrain", room["terrain"])]
                for each in room["layers"] if "type" not in each}

    def places(self):
        return [(each["name"], each["pos"]["x"]) for each in self.room()["entities"]]


class SecondTime(ReturnCase):
    def test_corrections_are_made(self):
        self.paint("ground", "2,2")
        self.paint("deco", "0,0")
        self.find("deco").set("opacity", "0.5")
        self.find("music").set("value", "loud")
        self.find("door").set("x", "12")
        self.draw_object("oops")
        self.map.append(ET.fromstring(LAYER.format(4, "new", "1,2")))
        self.bring_back()
        self.assertEqual((self.layers(), self.places()),
                         ({"terrain": [2, 2], "deco": [], "new": [1, 2]},
                          [("door", 12), ("oops", 3)]))
        self.paint("ground", "1,2")
        self.paint("deco", "0,1")
        self.find("deco").set("opacity", "1")
        self.find("music").set("value", "calm")
        self.find("door").set("x", "4")
        self.find("things").remove(self.find("oops"))
        self.paint("new", "0,2")
        self.find("new").set("name", "roof")
        self.bring_back("--take-as=later")
        self.assertEqual((self.layers(), self.places()),
                         ({"terrain": [1, 2], "deco": [1], "new": [2]}, [("door", 4)]))
        self.assertEqual([(each.get("name"), each.get("opacity"))
                          for each in self.room()["layers"]],
                         [("ground", None), (None, None), (None, None), ("roof", None)])
        self.assertEqual(self.get("one.json", "/tiled/properties"), {"music": "calm"})
        self.map.remove(self.find("roof"))
        self.bring_back("--take-as=later")
        self.assertEqual(list(self.layers()), ["terrain", "deco"])

    def test_what_the_room_did_since_stays(self):
        self.draw_object("chest")
        self.paint("ground", "2,2")
        self.bring_back()
        self.run_command("set", "one.json", "/entities/1/properties", '{"loot":7}')
        self.run_command("set", "one.json", "/entities/1/pos/x", "50")
        self.run_command("paint", "one.json", "--rect=0,0,1,1", "--tile=1")
        before = (self.folder / "one.json").read_text()
        self.bring_back()
        self.assertEqual((self.folder / "one.json").read_text(), before)
        self.find("chest").set("x", "9")
        self.assertIn("ours has 50, theirs 9", self.bring_back("--take-as=later", status=1).stdout)
        self.assertEqual(self.get("one.json", "/entities/1/properties"), {"loot": 7})

    def test_what_a_player_took_is_not_added_again(self):
        self.draw_object("chest")
        self.bring_back()
        self.write("one.json", {**self.room(), "entities": self.room()["entities"][:1]})
        self.bring_back()
        self.assertEqual(self.places(), [("door", 4)])

    def test_a_deleted_layer_can_be_put_back(self):
        deco = self.find("deco")
        self.map.remove(deco)
        for _ in range(2):
            self.bring_back()
            self.assertEqual(self.layers(), {"terrain": [1, 2]})
        self.map.append(deco)
        self.bring_back("--take-as=later")
        self.assertEqual(self.layers(), {"terrain": [1, 2], "deco": [1]})


class BothSides(ReturnCase):
    def test_a_layer_that_was_renamed_here(self):
        self.run_command("layer", "rename", "one.json", "deco", "roof")
        for cells, tiles in ("2,1", [2, 1]), ("0,2", [2]):
            self.paint("deco", cells)
            self.bring_back("--take-as=later")
            self.assertEqual(self.layers(), {"terrain": [1, 2], "roof": tiles})
        self.assertNotIn("name", self.room()["layers"][1])

    def test_one_that_never_was_in_tiled(self):
        self.run_command("layer", "add", "one.json", "own")
        self.run_command("paint", "one.json", "--layer=own", "--rect=0,0,1,1", "--tile=1")
        self.export()
        self.run_command("layer", "rename", "one.json", "own", "roof")
        self.paint("own", "1,2")
        self.bring_back()
        self.assertEqual(self.layers(), {"terrain": [1, 2], "deco": [1], "roof": [1, 2]})

    def test_settings_conflict(self):
        self.run_command("set", "one.json", "/tiled/properties/music", '"ours"')
        self.run_command("layer", "set", "one.json", "deco", "--opacity=0.3")
        self.find("music").set("value", "theirs")
        self.find("deco").set("opacity", "0.7")
        self.find("ground").set("opacity", "0.7")
        lines = self.bring_back(status=1).stdout.splitlines()
        self.assertEqual([line.split("(")[-1] for line in lines],
                         ["/layers/deco/opacity)", "/tiled/properties/music)"])

    def test_tilesets_merge_by_tile_and_property(self):
        self.write("tilekeep.profile", {**self.profile(), "tiles": [
            {"id": 1, "name": "Grass", "properties": {"speed": 2}}, {"id": 2, "name": "Ice"}]})
        wet = '<tile id="0"><properties><property name="wet" value="no"/></properties></tile>'
        self.make_tileset("a", RED, LIME, more=wet + '<tile id="1" type="Lava"/>')
        self.assertIn("Ice", self.bring_back(status=1).stdout)
        grass = {"id": 1, "name": "Grass", "properties": {"speed": 2, "wet": "no"}}
        self.assertEqual(self.profile()["tiles"], [grass, {"id": 2, "name": "Lava"}])
        self.make_tileset("a", RED, LIME)
        self.bring_back("--take-as=later")
        self.assertEqual(self.profile()["tiles"],
                         [{**grass, "properties": {"speed": 2}}, {"id": 2}])
        self.assertEqual(self.colors("one.json")[1], RED)
        self.assertTrue(any("Ice" in path.read_text() for path in
                            self.folder.glob(".tilekeep/backups/tilekeep.profile.d/*")))

    def test_a_terrain_set_of_ours_is_not_doubled(self):
        self.write("tilekeep.profile", {**self.profile(), "terrainSets": {"Land": {
            "terrains": [{"name": "Lava"}], "tiles": [{"id": 1, "terrains": [0, 1] * 4}]}}})
        self.export()
        self.find("Lava").set("name", "Mud")
        self.bring_back()
        self.assertEqual([(name, each["terrains"][0]["name"])
                          for name, each in self.profile()["terrainSets"].items()],
                         [("Land", "Mud")])

    def test_a_terrain_set_may_span_tilesets(self):
        self.run_command("convert", self.make_map("two.tmx", "ab", "1,3"), "one.json", "--force")
        self.write("tilekeep.profile", {**self.profile(), "terrainSets": {"Land": {
            "terrains": [{"name": "Lava"}, {"name": "Ice"}],
            "tiles": [{"id": 1, "terrains": [0, 1] * 4}, {"id": 3, "terrains": [0, 2] * 4}]}}})

        def land():
            ((name, only),) = self.profile()["terrainSets"].items()
            return name, {tile["id"]: only["terrains"][tile["terrains"][1] - 1]["name"]
                          for tile in only["tiles"]}

        self.export()
        self.find("Lava").set("name", "Mud")
        self.map.findall("tileset")[1].set("class", "cold")
        self.bring_back()
        self.assertEqual(land(), ("Land", {1: "Mud", 3: "Ice"}))
        self.export()
        second = self.map.findall(".//wangset")[1]
        second.remove(second.find("wangcolor"))
        second.find("wangtile").set("wangid", "0,1,0,1,0,1,0,1")
        self.bring_back()
        self.assertEqual(land(), ("Land", {1: "Mud", 3: "Ice"}))

    def test_a_new_layer_leaves_our_order(self):
        self.write("one.json", {**self.room(), "layers": self.room()["layers"][::-1]})
        self.map.append(ET.fromstring(LAYER.format(4, "new", "1,2")))
        self.bring_back()
        self.assertEqual(list(self.layers()), ["deco", "terrain", "new"])
        self.map.append(self.find("ground"))
        self.map.remove(self.find("ground"))
        self.assertIn("(/layers)", self.bring_back("--take-as=later", status=1).stdout)

    def test_a_deleted_layer_that_has_our_new_object_stays(self):
        self.run_command("set", "one.json", "/entities/-", json.dumps(
            {"id": "n", "name": "new", "pos": {"x": 1, "y": 1}, "tilekeep": {"layer": "things"}}))
        self.map.remove(self.find("things"))
        self.bring_back()
        self.assertEqual(self.places(), [("new", 1)])
        self.assertIn("things", [each["id"] for each in self.room()["layers"]])

    def test_the_background_can_be_removed(self):
        self.run_command("set", "one.json", "/tilekeep", '{"background":"#102030"}')
        self.export()
        del self.map.attrib["backgroundcolor"]
        self.bring_back()
        self.assertNotIn("background", self.room().get("tilekeep", {}))

    def test_another_tile_size_is_refused(self):
        self.map.set("tileheight", "16")
        self.assertIn("tile size", self.bring_back(status=3).stderr)

    def test_the_lowest_layer_stays_deleted(self):
        self.map.remove(self.find("ground"))
        self.bring_back()
        self.export()
        self.assertEqual([each.get("name") for each in self.map.iter("layer")], ["deco"])


class OtherFiles(ProjectCase):
    def test_a_room_never_replaces_a_map(self):
        path = self.resave(self.make_map("one.tmx", "a", "1,2"), "maps/one.json")
        before = path.read_text()
        self.run_command("convert", path, "one.json")
        for source in path, "one.json":
            self.assertIn("never replaces", self.err("convert", source, path, "--force", status=2))
        self.assertEqual(path.read_text(), before)

    def test_a_sheet_replaces_only_a_sheet(self):
        shutil.copy(self.maps / "b.png", self.maps / "own.tmx.png")
        self.write("own.json", {"seed": 1, "gen": "empty", "terrain": [[0, 0, 1]]})
        for _ in range(2):
            self.run_command("convert", "own.json", self.maps / "own.tmx", "--force")
        self.assertEqual((self.maps / "own.tmx.png").read_bytes(),
                         (self.maps / "b.png").read_bytes())
        self.assertEqual(sorted(path.name for path in self.maps.glob("own*")),
                         ["own.tmx", "own.tmx.2.png", "own.tmx.png"])
        self.run_command("convert", self.maps / "own.tmx", self.home / "new/own.json")
        (copy,) = (self.home / "new").glob("image-*.png")
        self.assertEqual(copy.read_bytes(), (self.maps / "own.tmx.2.png").read_bytes())

    def test_an_infinite_map_without_chunks(self):
        path = self.make_map("one.tmx", "ab", "1,3")
        path.write_text(path.read_text().replace("<map ", '<map infinite="1" '))
        self.run_command("convert", path, "one.json")
        self.assertEqual(self.colors("one.json"), [RED, BLUE])

    def test_a_folder_knows_its_world_and_a_room_its_size(self):
        self.make_map("hall.tmx", "a", "1,2")
        (self.maps / "z.world").write_text('{"maps": [{"fileName": "hall.tmx", "x": 5, "y": 8}]}')
        self.run_command("convert", self.maps, self.folder)
        self.assertEqual(self.get("hall.json", "/tiled/world/x"), 5)
        self.run_command("set", "hall.json", "/size/w", "9")
        self.run_command("convert", "hall.json", self.maps / "out.tmx")
        self.assertEqual(ET.parse(self.maps / "out.tmx").getroot().get("width"), "9")

    def test_fields_that_are_mixed_or_handwritten(self):
        def add_map(name, kind):
            path = self.make_map(f"{name}.tmx", "a", "1,2")
            path.write_text(path.read_text().replace("</map>", (
                '<objectgroup><object id="1" type="Door"><properties>'
                f'<property name="key" type="{kind}" value="1"/><property name="loot" value="gem"/>'
                '</properties></object></objectgroup></map>')))
            self.run_command("convert", path, f"{name}.json")

        add_map("one", "int")
        profile, loot = self.profile(), {"type": "item", "at": "/properties/loot"}
        profile["blueprints"]["Door"]["fields"]["loot"] = loot
        self.write("tilekeep.profile", profile)
        add_map("two", "string")
        add_map("three", "int")
        self.assertEqual(self.profile()["blueprints"]["Door"]["fields"], {"loot": loot})

    def test_an_enum_is_a_choice(self):
        (self.maps / "game.tiled-project").write_text(json.dumps({"propertyTypes": [
            {"type": "enum", "name": "Mood", "storageType": "string",
             "values": ["calm", "wary"]}]}))
        path = self.make_map("caves/one.tmx", "a", "1,2")
        path.write_text(path.read_text().replace("</map>", (
            '<objectgroup><object id="1" type="Guard"><properties>'
            '<property name="mood" propertytype="Mood" value="mad"/>'
            '</properties></object></objectgroup></map>')))
        self.run_command("convert", path, "one.json")
        self.assertEqual(self.profile()["blueprints"]["Guard"]["fields"]["mood"], {
            "type": "choice", "choices": ["calm", "wary", "mad"], "at": "/properties/mood"})

    def test_a_tileset_keeps_its_columns_without_its_image(self):
        self.run_command("convert", self.make_map("one.tmx", "a", "1,2"), "one.json")
        for name in "a.png", "a.tsx":
            (self.maps / name).unlink()
        self.assertIn("a.png", self.err("convert", "one.json", self.maps / "out.tmx", status=1))
        self.assertEqual(ET.parse(self.maps / "out.tmx").find("tileset").get("columns"), "1")

    def test_a_missing_image_is_a_finding(self):
        path = self.make_map("one.tmx", "a", "1,2")
        (self.maps / "a.png").unlink()
        self.assertIn("a.png is missing", self.err("convert", path, "one.json", status=3))
        sheet = self.maps / "a.tsx"
        sheet.write_text(sheet.read_text().replace("<image ", '<image width="8" height="16" '))
        for source, target in (path, "one.json"), (self.maps, self.home / "all"):
            self.assertIn("a.png", self.err("convert", source, target, status=1))
        self.assertEqual(self.out("tiles", "one.json", "--rect=0,0,2,1"), "1,2\n")

    def test_a_number_is_read_or_refused(self):
        path = self.resave(self.make_map("one.tmx", "a", "1,2"), "maps/one.json")
        sound = json.loads(path.read_text())

        def write(x):
            path.write_text(json.dumps({**sound, "layers": [
                {"type": "objectgroup", "objects": [{"id": 1, "x": x, "y": 0}]}]}))

        write(" 1.5")
        self.run_command("convert", path, "one.json")
        self.assertEqual(self.get("one.json", "/entities/0/pos/x"), 1.5)
        for x, words in ("1,5", "“x” must be a number, and is “1,5”"), (float("nan"), "NaN"):
            write(x)
            self.assertIn(words, self.err("convert", self.maps, self.home / "all", status=(1, 3)))

    def test_a_faulty_pattern_of_a_world(self):
        (self.maps / "z.world").write_text('{"patterns": [{"regexp": "m(.*"}]}')
        self.assertIn("two groups", self.err("convert", self.maps / "z.world", ".", status=3))

    def test_too_many_layers(self):
        path = self.make_map("one.tmx", "a", "1,2")
        path.write_text(path.read_text().replace("</map>", "<group/>" * 2048 + "</map>"))
        self.assertIn("2048 layers", self.err("convert", path, "one.json", status=3))


if __name__ == "__main__":
    unittest.main()
