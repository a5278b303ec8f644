"""Writes games' saves of a given size, one in each form, each in a folder of its own."""
import json
import random
from pathlib import Path

NAMES = ["air", "grass", "dirt", "stone", "water", "sand", "oak_log"]
CHUNK = 16


class Land:
    """Stretches of tiles that run on from row to row, as a landscape's do."""

    def __init__(self, width):
        self.random = random.Random(13)
        self.row = []
        while len(self.row) < width:
            self.row += [self.random.randrange(len(NAMES))] * self.random.randint(1, 24)
        del self.row[width:]

    def next_row(self):
        self.row = row = self.row[:]
        for _ in range(len(row) // 12):
            x = self.random.randrange(1, len(row) - 1)
            row[x] = row[x + self.random.choice((-1, 1))]
        for _ in range(len(row) // 200):
            row[self.random.randrange(len(row))] = self.random.randrange(len(NAMES))
        return row


def rows(width, height):
    land = Land(width)
    return (land.next_row() for _ in range(height))


def join(items):
    return ",".join(items)


def numbers(row):
    return join(map(str, row))


def texts(row):
    return join(f'"{NAMES[tile]}"' for tile in row)


def runs(row):
    start = 0
    for x in range(1, len(row) + 1):
        if x == len(row) or row[x] != row[start]:
            yield start, x - start, row[start]
            start = x


def flat(width, height):
    return "[" + join(map(numbers, rows(width, height))) + "]"


def nested(width, height):
    return "[" + join(f"[{texts(row)}]" for row in rows(width, height)) + "]"


def objects(width, height):
    return "[" + join("[" + join(f'{{"type":{tile},"light":15}}' for tile in row) + "]"
                      for row in rows(width, height)) + "]"


def chunks(width, height):
    land = Land(width)
    bands = ([land.next_row() for _ in range(CHUNK)] for _ in range(height // CHUNK))
    return "{" + join(
        f'"{x // CHUNK},{y}":{{"blocks":['
        + join(f"[{numbers(row[x:x + CHUNK])}]" for row in band) + "]}"
        for y, band in enumerate(bands) for x in range(0, width, CHUNK)) + "}"


def each_cell(pattern, width, height):
    return join(join(pattern % (x, y, tile) for x, tile in enumerate(row))
                for y, row in enumerate(rows(width, height)))


def cells(width, height):
    return "[" + each_cell('{"x":%d,"y":%d,"type":%d}', width, height) + "]"


def triples(width, height):
    return "[" + each_cell("[%d,%d,%d]", width, height) + "]"


def keyed(width, height):
    return "{" + each_cell('"%d,%d":%d', width, height) + "}"


def rectangles(width, height):
    return "[" + join(f'{{"x":{x},"y":{y},"w":{count},"h":1,"type":{tile}}}'
                      for y, row in enumerate(rows(width, height))
                      for x, count, tile in runs(row)) + "]"


def run_lengths(width, height):
    return "[" + join(f'["{NAMES[tile]}",{count}]' for row in rows(width, height)
                      for _, count, tile in runs(row)) + "]"


def levels(width, height):
    """Many rooms in one file, each a text of digits."""
    digits = "".join("".join(map(str, row)) for row in rows(50, 50))
    return "[" + join(f'{{"room":"W{n}","terrain":"{digits}"}}'
                      for n in range(width * height // len(digits))) + "]"


FORMS = {
    chunks: {"chunks": {"at": "/map/{x},{y}", "size": [CHUNK, CHUNK]}, "at": "/blocks/{y}/{x}"},
    flat: {"at": "/map/{i}", "width": "/width"},
    nested: {"at": "/map/{y}/{x}"},
    objects: {"at": "/map/{y}/{x}", "tile": "/type"},
    cells: {"at": "/map/*", "x": "/x", "y": "/y", "tile": "/type"},
    triples: {"at": "/map/*", "x": "/0", "y": "/1", "tile": "/2"},
    keyed: {"at": "/map/{x},{y}"},
    rectangles: {"at": "/map/*", "x": "/x", "y": "/y", "w": "/w", "h": "/h", "tile": "/type"},
    run_lengths: {"at": "/map/{i}", "tile": "/0", "count": "/1", "width": "/width"},
    levels: {"at": "{room}/terrain/{i}"},
}


def make_save(folder: Path, form, size: int) -> tuple[Path, Path]:
    """The save, with no profile near it, and a profile with its layout."""
    save = folder / f"{form.__name__}-{size}" / "world.json"
    profile = save.parent / "layout.profile"
    if not save.exists():
        width = 2048
        height = round(size / len(form(width, 4 * CHUNK)) * 4 * CHUNK)
        text = form(width, height)
        if abs(len(text) / size - 1) > 0.02:
            text = form(width, round(height * size / len(text)))
        layout = {"layers": [FORMS[form]]}
        if form is levels:
            layout["rooms"] = {"at": "/map/*", "id": "/room"}
        save.parent.mkdir(parents=True, exist_ok=True)
        profile.write_text(json.dumps({"layout": layout}))
        save.write_text(f'{{"width":{width},"map":{text}}}')
    return save, profile
