"""A diff of two 20 MB rooms against one load, and its growth when every entity has moved."""

import json
import math
import random

from measure import FOLDER, TILEKEEP, at_most, compare, finish
from rooms import large_room


def write(name, room):
    (FOLDER / name).write_text(json.dumps(room, separators=(",", ":")))
    return FOLDER / name


def herd(count):
    """The same entities before and after a step each, all alike and close together."""
    dice = random.Random(count)
    side = 32 * math.isqrt(count)
    before = [{"x": dice.uniform(0, side), "y": dice.uniform(0, side)} for _ in range(count)]
    after = [{axis: at + dice.uniform(1, 90) for axis, at in place.items()} for place in before]
    dice.shuffle(after)
    return [write(f"herd-{count}-{side}.json",
                  {"seed": 1, "entities": [{"pos": place, "sheep": {}} for place in places]})
            for side, places in enumerate((before, after))]


played = json.loads(large_room().read_text())
for entity in played["entities"][::100]:
    entity["pos"]["x"] += 40
del played["entities"][::97], played["terrain"][::1000]
load, diff = compare([TILEKEEP, "info", large_room()],
                     [TILEKEEP, "diff", large_room(), write("played.json", played)])
at_most("diff, against one load", diff.seconds, load.seconds, 4)

few, many = compare([TILEKEEP, "diff", *herd(5000)], [TILEKEEP, "diff", *herd(50_000)])
at_most("50,000 moved entities, against 5,000", many.seconds, few.seconds,
        round(10 * math.log(50_000) / math.log(5000), 1))
finish()
