"""Copies and versions of one export, under whatever names they come back."""
import copy
import random
import unittest
import xml.etree.ElementTree as ET

from test_tiled_returns import LAYER, ReturnCase


class Copies(ReturnCase):
    def assert_asks(self, words, **options):
        before = (self.folder / "one.json").read_text()
        message = self.bring_back(status=2, **options).stderr
        self.assertIn(words, message)
        self.assertIn("--take-as=copy", message)
        self.assertEqual((self.folder / "one.json").read_text(), before)

    def content(self):
        room = self.room()
        del room["tiled"]["returns"]
        return room

    def test_no_kind_of_change_is_undone_by_another_copy(self):
        def raise_ground():
            self.map.append(self.find("ground"))
            self.map.remove(self.find("ground"))

        start, exported = self.room(), self.map
        for number, change in enumerate([
                lambda: self.paint("ground", "2,2"),
                lambda: self.find("door").set("x", "12"),
                lambda: self.find("things").remove(self.find("door")),
                lambda: self.draw_object("chest"),
                lambda: self.find("music").set("value", "loud"),
                lambda: self.find("deco").set("opacity", "0.5"),
                lambda: self.map.remove(self.find("deco")),
                lambda: self.map.append(ET.fromstring(LAYER.format(4, "new", "0,0"))),
                raise_ground]):
            with self.subTest(number):
                self.write("one.json", start)
                self.map = copy.deepcopy(exported)
                change()
                self.bring_back()
                changed = self.content()
                self.bring_back(name="renamed.tmx")
                self.map = exported
                self.assert_asks("lacks changes that were brought back from “out.tmx”")
                self.bring_back("--take-as=copy")
                self.assertEqual(self.content(), changed)

    def test_a_moved_map_repeats_nothing(self):
        start = self.room()
        self.draw_object("chest")
        self.paint("ground", "2,2")
        self.find("door").set("x", "12")
        self.bring_back()
        self.write("one.json", {**start, "tiled": self.room()["tiled"]})
        fork = copy.deepcopy(self.map)
        self.paint("deco", "1,1")
        self.find("door").set("y", "5")
        self.bring_back(name="moved.tmx")
        self.map = fork
        self.paint("ground", "2,1")
        self.find("door").set("name", "gate")
        self.assert_asks("“moved.tmx”")
        self.bring_back("--take-as=copy")
        self.assertEqual(self.layers(), {"terrain": [1, 1], "deco": [1, 1]})
        self.assertEqual([(each["name"], each["pos"]) for each in self.room()["entities"]],
                         [("gate", {"x": 4, "y": 5})])

    def test_the_other_format_is_the_same_map(self):
        self.draw_object("chest")
        self.map.append(ET.fromstring(LAYER.format(4, "new", "1,2")))
        self.bring_back()
        before = self.content()
        self.run_command("convert", self.resave(self.maps / "out.tmx", "saved.tmj"), "--onto",
                         "one.json")
        self.assertEqual(self.content(), before)

    def test_two_copies_keep_their_objects(self):
        self.draw_object("chest")
        self.bring_back()
        first = copy.deepcopy(self.map)
        self.find("chest").set("x", "5")
        self.bring_back("--take-as=copy", name="other.tmx")
        self.find("chest").set("x", "7")
        self.bring_back("--take-as=later", name="other.tmx")
        self.map = first
        self.bring_back(name="other.tmx")
        self.assertEqual(self.places(), [("door", 4), ("chest", 3), ("chest", 7)])

    def test_an_old_copy_does_not_undo_a_correction(self):
        self.paint("ground", "2,1")
        self.bring_back()
        self.paint("ground", "2,2")
        self.bring_back("--take-as=later")
        self.paint("ground", "2,1")
        self.paint("deco", "1,1")
        self.assert_asks("corrected since")
        self.bring_back("--take-as=copy")
        self.assertEqual(self.layers(), {"terrain": [2, 2], "deco": [1, 1]})

    def test_one_layer_is_noted_too(self):
        self.paint("ground", "2,2")
        self.paint("deco", "1,1")
        self.bring_back("--layer=deco")
        self.run_command("paint", "one.json", "--layer=deco", "--rect=0,0,1,1", "--tile=2")
        self.bring_back("--layer=ground")
        self.bring_back()
        self.assertEqual(self.layers(), {"terrain": [2, 2], "deco": [2, 1]})

    def test_a_forgotten_map_is_not_taken_for_a_first(self):
        self.draw_object("chest")
        self.bring_back()
        old = self.map
        for number in range(16):
            self.export()
            self.find("door").set("x", str(20 + number))
            self.bring_back()
        self.map = old
        self.assert_asks("long ago")

    def test_designers_who_trade_names_lose_no_cell(self):
        self.run_command("set", "one.json", "/size", '{"w":3,"h":4}')
        self.run_command("paint", "one.json", "--rect=0,0,3,4", "--tile=1")
        self.export()
        rand = random.Random(1)
        versions = [set()]
        for _ in range(14):
            cells = rand.choice(versions) | {rand.randrange(12)}
            versions.append(cells)
            self.paint("ground", ",".join("2" if i in cells else "1" for i in range(12)))
            self.bring_back("--take-as=copy", name=rand.choice(["a.tmx", "b.tmx"]))
            made = set().union(*versions)
            tiles = self.out("tiles", "one.json", "--rect=0,0,3,4").replace("\n", ",")
            self.assertEqual(tiles, "".join("2," if i in made else "1," for i in range(12)))


if __name__ == "__main__":
    unittest.main()
