"""What fills a tile. Each shader repeats with the tile, so that no seams show."""
import math
from functools import cache

from pixels import (CLEAR, LAVA, LINEN, ROOF, SIDE, WOOD, Color, Picture, Ramp, Shader, chance,
                    color, mix, moved, noise, outlined, paint, stack)

N_FRAMES = 4
STONES = ((3, 2), (11, 4), (6, 9), (14, 12), (5, 14))


@cache
def find_stone(x: int, y: int) -> tuple[int, int]:
    """The middle of the stone that a pixel belongs to."""
    return min(((i + dx, j + dy) for i, j in STONES
                for dx in (-SIDE, 0, SIDE) for dy in (-SIDE, 0, SIDE)),
               key=lambda middle: math.hypot(middle[0] - x, (middle[1] - y) * 1.3))


def rock(shades: Ramp) -> Shader:
    def shade(x: int, y: int) -> Color:
        x, y = x % SIDE, y % SIDE
        stone = find_stone(x, y)
        if stone != find_stone(x, y + 1) or stone != find_stone(x + 1, y):
            return shades[1]
        return shades[3] if stone != find_stone(x - 1, y - 2) else shades[2]
    return shade


def soil(shades: Ramp, seed: str = "soil") -> Shader:
    def shade(x: int, y: int) -> Color:
        if chance(x % SIDE // 2, y % SIDE, seed) < 0.07:
            return shades[1]
        return shades[3] if chance(x % SIDE // 2, (y + 1) % SIDE, seed) < 0.11 else shades[2]
    return shade


def strata(shades: Ramp) -> Shader:
    def shade(x: int, y: int) -> Color:
        level = (y + round(3 * noise(x, y // 8 * 8, "strata", 8))) % 8
        if level == 0 and noise(x, y, "gaps") < 0.62:
            return shades[1]
        return shades[3] if level in (1, 2) else shades[2]
    return shade


def furrows(shades: Ramp) -> Shader:
    return lambda x, y: shades[(3, 2, 2, 1)[(y + (noise(x, y, "furrow") > 0.7)) % 4]]


def courses(shades: Ramp, length: int, height: int = 4) -> Shader:
    """Bricks or boards, each row half a length further."""
    def shade(x: int, y: int) -> Color:
        along = (x + y // height % 2 * length // 2) % SIDE
        if y % height == height - 1 or along % length == length - 3:
            return shades[1]
        if y % height == 0:
            return shades[3]
        return mix(shades[2], shades[3], 0.6 * chance(along // 3, y % SIDE // height))
    return shade


def shingles(shades: Ramp = ROOF) -> Shader:
    rows = ("1111", "2332", "2332", "1221")
    return lambda x, y: shades[int(rows[y % 4][(x + y // 4 % 2 * 2) % 4]) + (y % 4 == 0 and x % 2)]


def foliage(shades: Ramp) -> Shader:
    def shade(x: int, y: int) -> Color:
        x, y = x % SIDE, y % SIDE
        height = find_stone(x, y)[1] - y + 3 * chance(x, y, "leaf") - 1.5
        return shades[3 if height > 1.4 else 2 if height > -2 else 1]
    return shade


def stripes(x: int, y: int) -> Color:
    shades = ROOF if (x + 4) % SIDE < 8 else LINEN
    return shades[2] if x % 8 in (2, 3) else shades[3]


def darkened(shader: Shader, share: float) -> Shader:
    """Further back: darker, cooler and with less contrast."""
    return lambda x, y: mix(shader(x, y), color("1e1a2c"), share)


def water(shades: Ramp, frame: int, variant: int) -> Shader:
    """Ripples that grow and fade, each in its own time."""
    def shade(x: int, y: int) -> Color:
        for index in range(variant):
            left = 2 + int(8 * chance(index, variant, "ripple"))
            row = 2 + 7 * index + int(5 * chance(index, variant, "row"))
            age = (frame + 2 * index + variant) % N_FRAMES
            length = (2, 4, 5, 3)[age]
            if y == row and 0 <= x - left - age // 2 < length:
                return shades[4] if age == 2 and x - left == 3 else shades[3]
            if y == row + 1 and 0 < x - left - age // 2 < length:
                return shades[1]
        return shades[2]
    return shade


def lava(frame: int, variant: int) -> Shader:
    """Its hot spots fade towards the tile's sides, so that all variants fit together."""
    turn = 2 * math.pi * frame / N_FRAMES

    def shade(x: int, y: int) -> Color:
        reach = min(1, (min(x, y, SIDE - 1 - x, SIDE - 1 - y) + 1) / 3)
        swirl = noise(x + 1.2 * math.cos(turn), 1.5 * y + math.sin(turn), f"lava {variant}")
        heat = reach * (swirl - 0.5)
        return LAVA[1 + (heat > -0.24) + (heat > 0.14) + (heat > 0.33)]
    return shade


def surface(body: Shader, shades: Ramp, frame: int) -> Shader:
    """A liquid from the side, with a wave that travels one tile in its frames."""
    def shade(x: int, y: int) -> Color:
        top = round(2.5 + math.sin(2 * math.pi * (x / SIDE - frame / N_FRAMES)))
        if y < top:
            return CLEAR
        return shades[4] if y == top else shades[3] if y < top + 3 else body(x, y)
    return shade


def trunk(x: int, y: int) -> Color:
    if not 4 <= x < 12:
        return CLEAR
    level = (0, 2, 2, 1, 2, 1, 1, 0)[x - 4]
    return WOOD[1 if level == 2 and chance(x, y // 3, "bark") < 0.3 else level]


def ladder(x: int, y: int) -> Color:
    if x in (2, 3, 12, 13):
        return WOOD[3 - 2 * (x % 2)]
    return (CLEAR, WOOD[4], WOOD[1], CLEAR)[y % 4] if 3 < x < 12 else CLEAR


def glass(x: int, y: int) -> Color:
    if x in (0, 15) or y in (0, 15):
        return color("e4f4fc")
    return color("ffffffc0") if x + y in (9, 10, 13) and 2 < x < 11 else color("b4e0f880")


def crown(shades: Ramp, width: int, height: int, seed: int) -> Picture:
    """A tree's leaves: clumps that are each lit from the top left, the lower ones in front."""
    radius = width / 4.4
    clumps = [(width / 2 + (width / 2 - radius - 1) * reach * math.cos(angle),
               height / 2 + (height / 2 - radius - 1) * reach * math.sin(angle))
              for reach, count in ((1, 8), (0.35, 3))
              for angle in (2 * math.pi * (i + chance(i, seed) / 2) / count for i in range(count))]

    def shade(x: int, y: int) -> Color:
        for i, j in reversed(clumps):
            if math.hypot(x + 0.5 - i, y + 0.5 - j) < radius:
                light = ((i - x + 2 * (j - y)) / radius / 2.6 + 1.9 * (0.5 - y / height)
                         + 0.5 * chance(x, y, seed))
                return shades[1 + (light > -0.2) + (light > 0.6) + (light > 1.35)]
        return CLEAR
    return outlined(paint(shade, width, height), shades[0])


def conifer(shades: Ramp, width: int, height: int, tiers: int) -> Picture:
    def shade(x: int, y: int) -> Color:
        tier, down = divmod((y - 1) * tiers / (height - 2), 1)
        across = (x + 0.5 - width / 2) / (width / 2 - 1)
        if not 0 <= tier < tiers or abs(across) > (tier * 0.9 + down * 1.5 + 0.3) / (tiers + 0.7):
            return CLEAR
        light = down - 1.3 * across + 0.4 * chance(x, y)
        return shades[1 + (light > 0.3) + (light > 0.9) + (light > 1.6)]
    return outlined(paint(shade, width, height), shades[0])


def with_stem(top: Picture, width: int, height: int, thickness: int) -> Picture:
    stem = paint(lambda x, y: WOOD[2 if x < thickness / 2 else 1], thickness, height // 2 - 2)
    return stack(outlined(moved(stem, (width - thickness) // 2, height // 2, width, height)),
                 moved(top, (width - top.width) // 2, 0, width, height))


def peak(shades: Ramp, middle: int, top: int) -> Picture:
    def shade(x: int, y: int) -> Color:
        if y > 14 or not 0 < x < 15 or abs(x - middle) > (y - top) * 0.62:
            return CLEAR
        is_lit = x < middle + (y // 3 % 2)
        return shades[(3 if is_lit else 1) + (y < top + 5 + x % 2)]
    return outlined(paint(shade), shades[0])
