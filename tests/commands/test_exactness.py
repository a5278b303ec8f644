"""An edit leaves every other token as it was. The tokens are told apart here, not by Tilekeep."""
import difflib
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import TESTS, Case

TOKEN = re.compile(rb'"(?:\\.|[^"\\])*"|//[^\r\n]*|/\*.*?\*/|[-+.\w]+|\S', re.S)
# The valid files of nst/JSONTestSuite.
JSON_SUITE = Path(os.environ.get("TILEKEEP_JSON_SUITE", TESTS / "../../shared/json-valid"))


def split(room):
    """The overlay as a map, and every other token but the stamps."""
    text = b"\0".join(TOKEN.findall(room.read_bytes()))
    overlay = re.search(rb'"terrain"\0:\0(\[.*?\]\0\])', text)
    rest = text[:overlay.start(1)] + text[overlay.end(1):]
    rest = re.sub(rb'"v"\0:\0001\0,\0|"saved"\0:\0\{.*?\}', b"", rest)
    return {(x, y): tile for x, y, tile in json.loads(overlay[1].replace(b"\0", b""))}, rest


class Exactness(Case):
    def assert_painting_keeps_the_rest(self, room):
        overlay, rest = split(room)
        self.run_command("paint", room, "--rect=7,7,1,1", "--tile=9")
        self.assertEqual(split(room), ({**overlay, (7, 7): 9}, rest), room.name)

    def test_sample_rooms(self):
        sources = list((TESTS / "rooms").glob("*.json"))
        self.assertGreaterEqual(len(sources), 3)
        for source in sources:
            self.assert_painting_keeps_the_rest(self.copy(source))

    @unittest.skipUnless(JSON_SUITE.is_dir(), "TILEKEEP_JSON_SUITE names no folder of JSON files")
    def test_any_json_as_a_component(self):
        sources = list(JSON_SUITE.glob("*.json"))
        self.assertGreaterEqual(len(sources), 95)
        for source in sources:
            room = self.folder / source.name
            room.write_bytes(b'{"terrain":[[1,1,1]],"entities":[{"c":%s}]}' % source.read_bytes())
            self.assert_painting_keeps_the_rest(room)

    def test_one_tile_changes_one_line(self):
        room = self.copy("rooms/homestead.json")
        self.run_command("paint", room, "--rect=0,0,100,30", "--tile=1")
        before = room.read_text().splitlines()
        self.run_command("paint", room, "--rect=50,10,1,1", "--revert")
        changes = difflib.unified_diff(before, room.read_text().splitlines(), n=0)
        self.assertEqual(sum(line.startswith(("+ ", "- ")) for line in changes), 2)

    def test_a_german_locale_writes_the_same_bytes(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.home / "de_DE.UTF-8"],
                       check=True)
        german = {**self.env, "LOCPATH": str(self.home), "LC_ALL": "de_DE.UTF-8"}
        results = []
        for env in (self.env, german):
            room = self.copy("rooms/awkward-values.json")
            self.run_command("set", room, "/entities/0/pos/y", "48.5", env=env)
            found = self.out("list", room, "entities", "--where=pos.x > 36.5", "--csv", env=env)
            results.append((room.read_bytes(), found))
        self.assertEqual(results[0], results[1])
        self.assertIn("36.6,48.5", results[1][1])


if __name__ == "__main__":
    unittest.main()
