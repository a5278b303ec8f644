"""Colours, noise, and pictures that are functions of a pixel's place."""
import math
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from PIL import Image

SIDE = 16
Color = tuple[int, int, int, int]
Shader = Callable[[int, int], Color]
Shape = Callable[[int, int], bool]
# Five shades: the outline, the shadow, the body, the light and the highlight.
Ramp = Sequence[Color]
Picture: TypeAlias = Image.Image

CLEAR = (0, 0, 0, 0)


def color(text: str) -> Color:
    red, green, blue, alpha = bytes.fromhex(text.ljust(8, "f"))
    return red, green, blue, alpha


def ramp(text: str) -> Ramp:
    return [color(word) for word in text.split()]


def mix(first: Color, second: Color, share: float) -> Color:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(first, second))
    return red, green, blue, alpha


INK = color("2b1d26")
SHADOW = color("14281e48")
BEDROCK = ramp("0e0d14 1c1a26 282533 332f40 4a4558")
BIRCH = ramp("24482a 3f7a30 64a038 8cc244 c4e268")
BRICK = ramp("35313f 6b6672 928c94 a8a2a6 c9c4c2")
CLAY = ramp("5a2e28 8a4a3c 9c5743 a8624a c27f64")
CLOUD = ramp("c4def3 d9eafa f2f8ff ffffff ffffff")
DEEP = ramp("1a4f96 2468b4 2a73bf 3c88cf 7cbcec")
DIRT = ramp("46291a 6a4229 7e5132 8b5d39 a87848")
FIELD = ramp("4a2e1c 5c3a22 74492a 875833 9c6c40")
GRASS = ramp("1f4d2e 2f7a36 4ba33c 74c648 a8e063")
LAVA = ramp("8c1c14 d03c14 f0661a fca028 ffe468")
LEAVES = ramp("153d2c 22633a 358a3e 56ad45 8bd05a")
LINEN = ramp("6e5a4a cdb896 eadcbc f5ebd2 fffaea")
MEADOW = ramp("3c8040 62ab49 6db74d 7ac154 98d266")
PATH = ramp("8f7444 b8955c c9a66b d3b37a e6cd9a")
PINE = ramp("10302e 1a4d40 256b4c 3a8a58 62ae6a")
ROOF = ramp("4a1a22 8a2c2e b8413a d25a44 ec8760")
SAND = ramp("9c7c48 dcc284 e6cf92 edd9a0 f7ebc0")
SANDSTONE = ramp("6c4c30 a58251 b4915c bf9d66 d8bb84")
SCREE = ramp("66625e 8a857c 99948a a5a096 c2beb2")
SLATE = ramp("1f2033 383b55 444865 4d5370 6a7192")
SNOW = ramp("4c5878 8c9cc0 c4d2ea e8f0fb ffffff")
STEPPE = ramp("8aa84e a6b45a b3bd62 bec66c d6d888")
STONE = ramp("33344a 5d6176 6f7487 7b8193 9ea4b4")
WATER = ramp("2a73bf 3689d2 3d94d9 62b4ea d4f1fc")
WOOD = ramp("3a2214 7a4a26 a86c36 c48846 e0ac66")


def chance(*keys: object) -> float:
    """From 0 to 1, and the same on every machine."""
    bits = zlib.crc32(repr(keys).encode())
    bits = (bits ^ bits >> 15) * 0x2c1b3c6d % 2**32
    return (bits ^ bits >> 13) * 0x297a2d39 % 2**32 / 2**32


def noise(x: float, y: float, seed: str, step: int = 4) -> float:
    """Smooth, from 0 to 1, and repeating with each tile."""
    column, across = divmod(x / step, 1)
    row, down = divmod(y / step, 1)
    count = SIDE // step
    return sum(chance(int(column + i) % count, int(row + j) % count, seed)
               * (across if i else 1 - across) * (down if j else 1 - down)
               for i in (0, 1) for j in (0, 1))


def paint(shader: Shader, width: int = SIDE, height: int = SIDE) -> Picture:
    picture = Image.new("RGBA", (width, height))
    picture.putdata([shader(x, y) for y in range(height) for x in range(width)])
    return picture


def stack(*pictures: Picture) -> Picture:
    """The first is at the back."""
    result = pictures[0]
    for picture in pictures[1:]:
        result = Image.alpha_composite(result, picture)
    return result


def moved(picture: Picture, x: int, y: int, width: int = SIDE, height: int = SIDE) -> Picture:
    result = Image.new("RGBA", (width, height))
    result.paste(picture, (x, y))
    return result


def is_rim(shape: Shape, x: int, y: int) -> bool:
    return not (shape(x - 1, y) and shape(x + 1, y) and shape(x, y - 1) and shape(x, y + 1))


def depth(shape: Shape, x: int, y: int, dy: int) -> int:
    """How many pixels of the shape lie above (-1) or below (1) this one, up to 8."""
    return next((step for step in range(8) if not shape(x, y + dy * (step + 1))), 8)


def outlined(picture: Picture, ink: Color = INK) -> Picture:
    def is_clear(x: int, y: int) -> bool:
        return not (0 <= x < picture.width and 0 <= y < picture.height
                    and picture.getpixel((x, y))[3] == 255)
    return stack(picture, paint(lambda x, y: ink if is_clear(x, y) and is_rim(is_clear, x, y)
                                else CLEAR, *picture.size))


def shadow(x: float, y: float, radius: float, width: int = SIDE, height: int = SIDE) -> Picture:
    return paint(lambda i, j: SHADOW if math.hypot(i - x, (j - y) * 2.6) < radius else CLEAR,
                 width, height)


@cache
def read_drawings() -> dict[str, list[str]]:
    """Each block of drawings.txt has a line of names, and under them their rows side by side."""
    drawings = {}
    for block in Path(__file__).with_name("drawings.txt").read_text().split("\n\n")[1:]:
        names, *rows = (line.split() for line in block.splitlines())
        for index, name in enumerate(names):
            drawings[name] = [row[index] for row in rows]
    return drawings


LETTERS = {".": CLEAR, "k": INK, **dict(zip("1234", WOOD[1:])), **dict(zip("5678", BRICK[1:])),
           **dict(zip("hgGH", GRASS[1:])), **dict(zip("qrRQ", ROOF[1:])),
           **dict(zip("lL", LINEN[1::2])), **dict(zip("oOyY", ramp("d9661e f59a2a fcd34a fff4b0"))),
           **dict(zip("nbB", ramp("2c5aa0 4a90d9 a8dcf5"))), "w": color("ffffff"),
           **dict(zip("vpP", ramp("5a34a0 9460e0 d8b4ff"))), "s": color("f0c090"),
           "i": color("f58ca8"), "d": color("3e3b4c")}


def drawing(name: str, width: int = SIDE, height: int = SIDE, lift: int = 0) -> Picture:
    """A drawing, centred and standing `lift` pixels above the bottom."""
    rows = [row for row in read_drawings()[name] if row.strip(".")]
    picture = paint(lambda x, y: LETTERS[rows[y][x]], len(rows[0]), len(rows))
    return moved(picture, (width - picture.width) // 2, height - picture.height - lift,
                 width, height)
