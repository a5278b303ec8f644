"""The pictures of auto-tile sets, each for one mask."""
import math
from collections.abc import Callable
from functools import cache

import materials
from pixels import (CLEAR, CLOUD, DIRT, GRASS, LEAVES, LINEN, MEADOW, ROOF, SAND, SHADOW, SIDE,
                    WOOD, Color, Ramp, Shader, Shape, chance, color, depth, is_rim, mix, noise)

NORTH, EAST, SOUTH, WEST = 1, 4, 16, 64
ALL_EDGES, ALL_CORNERS = 85, 170
EDGE_MASKS = [mask for mask in range(256) if not mask & ALL_CORNERS]
CORNER_MASKS = [2 * mask for mask in EDGE_MASKS[1:]]
FOAM = color("f0f0d090")
Edging = Callable[[int], Shader]


def patch(mask: int, softness: float, level: float, roughness: float) -> Shape:
    """The joined part of a dual grid's picture. Up to a `level` of 0.25, it covers their cells."""
    @cache
    def is_inside(x: int, y: int) -> bool:
        across, down = (min(1, max(0, (place - 7.5) / softness + 0.5)) for place in (x, y))
        height = (bool(mask & 2) * across * (1 - down) + bool(mask & 8) * across * down
                  + bool(mask & 32) * (1 - across) * down
                  + bool(mask & 128) * (1 - across) * (1 - down))
        return height > max(0.01, level + roughness * (noise(x, y, "edge") - 0.6))
    return is_inside


def centred(shader: Shader) -> Shader:
    """A dual grid's pictures lie half a tile off the cells."""
    return lambda x, y: shader(x + SIDE // 2, y + SIDE // 2)


def lit(shape: Shape, body: Shader, shades: Ramp) -> Shader:
    """With an outline, light on top and shadow below."""
    def shade(x: int, y: int) -> Color:
        if not shape(x, y):
            return CLEAR
        if is_rim(shape, x, y):
            return shades[0]
        if depth(shape, x, y, -1) < 2:
            return shades[4]
        return shades[1] if depth(shape, x, y, 1) < 3 else body(x, y)
    return shade


def ground(body: Shader, shades: Ramp) -> Edging:
    return lambda mask: lit(patch(mask, 9, 0.27, 0.26), centred(body), shades)


def turf(mask: int) -> Shader:
    shape = patch(mask, 9, 0.27, 0.26)
    earth = ground(materials.soil(DIRT), DIRT)(mask)

    def shade(x: int, y: int) -> Color:
        below = depth(shape, x, y, -1)
        fringe = (5, 6, 6, 5, 4, 5, 6, 4)[x % 8]
        if not shape(x, y) or below > fringe + 1:
            return earth(x, y)
        if below > fringe:
            return DIRT[0]
        if is_rim(shape, x, y) or below == fringe:
            return GRASS[1]
        return GRASS[4 if below == 1 else 3 if below < fringe - 2 + x % 2 else 2]
    return shade


def puffs(mask: int, roughness: float) -> Shape:
    """A disc on each joined cell."""
    core = patch(mask, 16, 0.6, 0)
    middles = [middle for corner, middle in
               ((2, (SIDE, 0)), (8, (SIDE, SIDE)), (32, (0, SIDE)), (128, (0, 0))) if mask & corner]
    return lambda x, y: core(x, y) or any(
        math.hypot(x + 0.5 - i, y + 0.5 - j) < 11.4 + roughness * (noise(x, y, "puff", 2) - 0.5)
        for i, j in middles)


def leaves(mask: int) -> Shader:
    return lit(puffs(mask, 2.2), centred(materials.foliage(LEAVES)), LEAVES)


def cloud(mask: int) -> Shader:
    shape = puffs(mask, 0)
    return lambda x, y: (CLOUD[min(3, (depth(shape, x, y, 1) + 1) // 2)] if shape(x, y) else CLEAR)


def canvas(mask: int) -> Shader:
    """Taut, so a stair of cells becomes a straight line."""
    square = patch(mask, 1, 0.5, 0)
    count = mask.bit_count()

    def shape(x: int, y: int) -> bool:
        is_central = abs(x - 7.5) + abs(y - 7.5) < 8
        return count == 3 if is_central and count % 2 else square(x, y)
    return lit(shape, centred(materials.stripes), [ROOF[0], ROOF[1], *LINEN[2:]])


def blend(body: Shader, rim: Color) -> Edging:
    """Seen from above, one ground that lies flat on another."""
    def edging(mask: int) -> Shader:
        shape = patch(mask, 13, 0.23, 0.2)
        return lambda x, y: (CLEAR if not shape(x, y) else rim if is_rim(shape, x, y)
                             else centred(body)(x, y))
    return edging


def beach(mask: int) -> Shader:
    shape = patch(mask, 15, 0.23, 0.12)

    def shade(x: int, y: int) -> Color:
        if not shape(x, y):
            return FOAM if is_rim(lambda i, j: not shape(i, j), x, y) else CLEAR
        return centred(materials.soil(SAND))(x, y)
    return shade


def meadow(mask: int) -> Shader:
    """It lies on a beach of its own, which makes a shore wherever it meets water."""
    shape = patch(mask, 15, 0.48, 0.3)
    sand = beach(mask)

    def shade(x: int, y: int) -> Color:
        if not shape(x, y):
            return SAND[0] if shape(x, y - 1) else sand(x, y)
        return MEADOW[0] if is_rim(shape, x, y) else centred(materials.soil(MEADOW))(x, y)
    return shade


def block(mask: int) -> Shape:
    """A cell, and whichever neighbours it joins."""
    return lambda x, y: all(mask & side or not is_beyond for side, is_beyond in (
        (NORTH, y < 0), (EAST, x >= SIDE), (SOUTH, y >= SIDE), (WEST, x < 0)))


def masonry(body: Shader, shades: Ramp) -> Edging:
    return lambda mask: lit(block(mask), body, shades)


def roof(mask: int) -> Shader:
    """It slopes where it is open above and to a side."""
    def shape(x: int, y: int) -> bool:
        steepness = 1 if mask & (EAST | WEST) else 2
        return block(mask)(x, y) and bool(
            mask & NORTH or ((mask & WEST or y >= SIDE - 1 - steepness * x)
                             and (mask & EAST or y >= SIDE - 1 - steepness * (SIDE - 1 - x))))
    return lit(shape, materials.shingles(), ROOF)


def wall(body: Shader) -> Edging:
    """In the shade of whatever is above it."""
    def edging(mask: int) -> Shader:
        shape = block(mask)
        return lambda x, y: mix(body(x, y), color("14101c"), 0.55 if is_rim(shape, x, y)
                                else 0.3 if depth(shape, x, y, -1) < 4 else 0)
    return edging


def plaster(mask: int) -> Shader:
    """Between timbers."""
    def shade(x: int, y: int) -> Color:
        below = depth(block(mask), x, y, -1)
        if x == 0 or x == SIDE - 1 or below < 2 or depth(block(mask), x, y, 1) < 2:
            return WOOD[1]
        if not mask & NORTH and ((not mask & WEST and x + y in (11, 12))
                                 or (not mask & EAST and y - x in (-4, -3))):
            return WOOD[1]
        return LINEN[1] if below < 4 or x == 1 else mix(materials.soil(LINEN)(x, y), LINEN[1], 0.45)
    return shade


def timber(shape: Shape) -> Shader:
    def shade(x: int, y: int) -> Color:
        if not shape(x, y):
            return CLEAR
        if is_rim(shape, x, y):
            return WOOD[0]
        if not (shape(x, y - 2) and shape(x - 2, y)):
            return WOOD[3]
        return WOOD[1 if chance(x // 2, y // 2, "grain") < 0.2 else 2]
    return shade


def beam(mask: int) -> Shader:
    """A post, a joist, or both with a brace between them."""
    def shape(x: int, y: int) -> bool:
        has_post = mask & (NORTH | SOUTH) or not mask
        has_joist = mask & (WEST if x < 8 else EAST) or not has_post
        is_brace = has_post and has_joist and 10 < y + abs(x - 7.5) < 15 and y > 0
        return bool((has_post and 5 <= x < 11 and (y >= 0 or mask & NORTH))
                    or (has_joist and 0 <= y < 5) or is_brace)
    return timber(shape)


def fence(mask: int) -> Shader:
    def shape(x: int, y: int) -> bool:
        is_rail = mask & (WEST if x < 8 else EAST) and (5 <= y < 8 or 10 <= y < 13)
        return bool(is_rail or (5 <= x < 10 and 2 + (x in (5, 9)) <= y < SIDE)
                    or (6 <= x < 9 and mask & (NORTH if y < 8 else SOUTH)))
    return timber(shape)


def platform(mask: int) -> Shader:
    def shade(x: int, y: int) -> Color:
        if y > 5:
            return SHADOW if y == 6 else CLEAR
        if y in (0, 5) or not block(mask)(x - 1, y) or not block(mask)(x + 1, y):
            return WOOD[0]
        return WOOD[1 if x % 8 == 7 else 5 - y]
    return shade
