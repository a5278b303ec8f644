"""Random work on one room, against a model that knows only how much of each item there must be."""
import collections
import copy
import json
import random
import shutil
import unittest

from harness import Case
from server import Failure, Server

KINDS = "players", "containers"
STEPS = 40
TILE = 32


def totals(records):
    counts = collections.Counter()
    for record in records:
        for stack in record["inventory"]:
            counts[stack["item"]] += stack["count"]
    return +counts


def holders(room):
    return [(kind, record) for kind in KINDS for record in room[kind]]


def goods(room):
    return {record["id"]: totals([record]) for _, record in holders(room)}


class Totals(Case):
    def read(self, room=None):
        return self.get(room or self.room, "")

    def make_holder(self, name, **more):
        items = self.random.sample(self.items, 2)
        return {"id": name, **more,
                "pos": {"x": self.random.randrange(24) * TILE, "y": 2 * TILE},
                "inventory": [{"item": item, "count": self.random.randint(1, 30)}
                              for item in items]}

    def trade(self, room):
        """Moves some goods within the parsed room, and gives the two holders."""
        (_, giver), (_, taker) = pair = self.random.sample(holders(room), 2)
        if giver["inventory"]:
            stack = self.random.choice(giver["inventory"])
            count = self.random.randint(1, stack["count"])
            stack["count"] -= count
            giver["inventory"] = [each for each in giver["inventory"] if each["count"]]
            same = [each for each in taker["inventory"] if each["item"] == stack["item"]]
            if same:
                same[0]["count"] += count
            else:
                taker["inventory"].append({"item": stack["item"], "count": count})
        if self.random.random() < 0.3:
            giver["pos"]["x"] = self.random.randrange(24) * TILE
        return pair

    def edit(self):
        index, item = self.random.randrange(3), self.random.choice(self.items)
        self.out("set", self.room, f"/players/{index}/inventory/-",
                 json.dumps({"item": item, "count": 5}))
        self.out("paint", self.room, f"--rect={index},0,2,1", "--tile", index + 1)
        self.expected[item] += 5
        self.earlier.clear()

    def play(self):
        """Batches, some with a call that is refused; then a stop, or a kill at any point."""
        server = Server(self, "--save-delay", 0.01)
        room = self.read()
        durable = [goods(room)]
        for _ in range(self.random.randint(1, 6)):
            after = copy.deepcopy(room)
            calls = [("records.put", {"room": "a", "kind": kind, "record": record})
                     for kind, record in self.trade(after)]
            is_refused = self.random.random() < 0.4
            if is_refused:
                calls.insert(self.random.randrange(3), ("records.put", {
                    "room": "a", "kind": "players", "record": {"id": "x", "password": "hunter2"}}))
            failures = [isinstance(answer, Failure) for answer in server.batch(*calls)]
            self.assertEqual(failures, [is_refused] * len(calls))
            room = room if is_refused else after
            durable.append(goods(room))
            if self.random.random() < 0.3:
                server.call("save")
                durable = durable[-1:]
        if self.random.random() < 0.5:
            server.ask("save")
            server.kill()
        else:
            self.assertEqual(server.stop(), 0)
            durable = durable[-1:]
        self.assertIn(goods(self.read()), durable)

    def merge(self):
        """Two histories of trades. A conflict is a fair answer; another total is not."""
        base = self.read()
        sides = copy.deepcopy(base), copy.deepcopy(base)
        for side in sides:
            for _ in range(self.random.randint(1, 2)):
                self.trade(side)
        paths = [self.write(f"branches/{name}.json", room)
                 for name, room in zip(("base", "ours", "theirs"), (base, *sides))]
        if self.run_command("merge", *paths, status=(0, 1)).returncode == 0:
            self.out("convert", paths[1], self.room, "--force")
            self.done["clean merges"] += 1

    def restore(self):
        if not self.earlier:
            return
        before = self.read()
        what = self.random.choice([f"--rect={self.random.randrange(16)},0,10,5",
                                   f"--player=p{self.random.randrange(3)}"])
        self.out("backup", "restore", self.room, self.random.choice(self.earlier), what,
                 status=(0, 1))
        self.done["restores that changed goods"] += goods(self.read()) != goods(before)

    def build(self):
        """A copy has empty containers; what was taken has its goods, and is placed once."""
        is_taken = self.random.random() < 0.5
        owner = f"p{self.random.randrange(3)}"
        owned = [each for each in self.read()["containers"] if each["owner"] == owner]
        if not 0 < len(owned) < 4:
            return
        server = Server(self)
        server.call("builds.save", room="a", owner=owner, take=is_taken)
        self.assertEqual(server.stop(), 0)
        self.assert_totals(self.expected - totals(owned if is_taken else []))
        for is_first in True, False:
            server = Server(self)
            answer, = server.batch(("builds.place", {"room": "a", "owner": owner, "x": 12, "y": 3}))
            self.assertEqual(isinstance(answer, Failure), is_taken and not is_first)
            self.assertEqual(server.stop(), 0)
        self.done["builds"] += 1

    def migrate(self):
        """The game renames an item. The earlier copies still have the old name."""
        version = len(self.migrations) // len(KINDS) + 2
        old, new = self.items[0], f"item{version}"
        self.migrations += [{"for": kind, "to": version, "steps": [
            {"op": "map", "at": "/inventory/*/item", "values": {old: new}}]} for kind in KINDS]
        self.write("tilekeep.profile", {"migrations": self.migrations})
        self.out("migrate", self.room)
        self.items[0] = new
        self.expected[new] = self.expected.pop(old, 0)

    def assert_totals(self, expected):
        records = holders(self.read())
        self.assertEqual(totals(record for _, record in records), +expected, self.steps)
        self.assertEqual(len({record["id"] for _, record in records}), len(records), self.steps)

    def work(self, seed, suffix):
        self.random = random.Random(seed)
        self.items = ["wood", "gem", "egg"]
        self.migrations, self.earlier, self.steps = [], [], []
        self.done = collections.Counter()
        start = {"v": 1, "id": "a", "seed": 1, "terrain": [],
                 "players": [self.make_holder(f"p{n}") for n in range(3)],
                 "containers": [self.make_holder(f"c{n}", owner=f"p{n % 3}") for n in range(5)]}
        self.expected = totals(record for _, record in holders(start))
        self.room = self.folder / f"a{suffix}"
        self.out("convert", self.write("branches/start.json", start), self.room)
        steps = [self.edit, self.migrate, self.build, *[self.play, self.merge, self.restore] * 3]
        for number in range(STEPS):
            self.earlier.append(shutil.copyfile(self.room, self.home / f"{number}{suffix}"))
            step = self.random.choice(steps)
            self.steps.append(step.__name__)
            step()
            self.assert_totals(self.expected)
        self.assertEqual(len(+self.done), 3, self.done)

    def test_json(self):
        self.work(14, ".json")

    def test_sqlite(self):
        self.work(15, ".sqlite")


if __name__ == "__main__":
    unittest.main()
