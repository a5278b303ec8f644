"""The JavaScript generators give the same tiles as the C ones."""
import json
import subprocess
import unittest

from harness import TESTS, Case

MODULE = TESTS.parent / "data/js/tilekeep-generators.mjs"
SCRIPT = """
const { createWorld } = await import(process.argv[1]);
const [room, [left, top, width, height], layer] = JSON.parse(process.argv[2]);
const tileAt = createWorld(room, layer);
for (let y = top; y < top + height; y++) {
  console.log(Array.from({ length: width }, (_, x) => tileAt(left + x, y)).join());
}"""
EDGE = 1 << 30

# Over a million cells for each generator. Seeds are texts here, since JSON.parse would round them.
WORLDS = (
    ({"seed": "18446744073709551615"}, (-100, -50, 700, 400)),
    ({"seed": "-9223372036854775808", "size": {"w": 700, "h": 500}, "floor": "water"},
     (-20, -20, 740, 540)),
    ({"seed": "81985529216486895", "size": {"w": 20480, "h": 20480}}, (9000, 0, 16, 20500)),
    ({"seed": "höhle 玲", "size": {"w": 97, "h": 61}, "floor": "bedrock"}, (-5, -5, 110, 70)),
    ({"seed": "1.2e1", "size": {"w": EDGE, "h": EDGE}}, (EDGE - 99, EDGE - 99, 100, 100)),
    ({"seed": "18446744073709551616", "floor": "none"}, (-EDGE, -10, 50, 400)),
)


class JavaScript(Case):
    def assert_same(self, gen, layer, worlds):
        for header, rect in worlds:
            room = {**header, "gen": gen}
            ours = self.out("tiles", self.write("a.json", room), "--layer", layer,
                            "--rect=" + ",".join(map(str, rect)))
            theirs = subprocess.check_output(
                ["node", "--input-type=module", "-e", SCRIPT, MODULE.as_uri(),
                 json.dumps([room, rect, layer])], text=True)
            self.assertTrue(ours == theirs, f"{room} differs in {rect}")

    def test_the_same_tiles(self):
        self.assertGreater(sum(w * h for _, (_, _, w, h) in WORLDS), 1_000_000)
        for gen in ("one ground", "islands", "caves", "overworld", "flat", "empty"):
            self.assert_same(gen, "terrain", WORLDS)

    def test_the_same_backdrops(self):
        for gen in ("one ground", "islands", "caves", "flat"):
            self.assert_same(gen, "backdrop", WORLDS[3:])


if __name__ == "__main__":
    unittest.main()
