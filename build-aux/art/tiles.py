"""The built-in tiles, with their auto-tile sets and rules. Saves hold the tiles' numbers."""
import math
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any

import edges
import materials
import pixels
from edges import ALL_CORNERS, ALL_EDGES, CORNER_MASKS, EAST, EDGE_MASKS, NORTH, WEST, Edging
from materials import N_FRAMES
from pixels import Picture, Ramp, Shader, drawing, moved, outlined, paint, shadow, stack
from sheet import Sheet

Json = dict[str, Any]
# As in src/lib/terrain/keep-tiles-private.h.
Tile = IntEnum("Tile", """
    GRASS DIRT PLANKS STONE BRICKS SAND CLAY SLATE COAL COPPER GOLD CRYSTAL BEDROCK WATER LAVA TRUNK
    LEAVES TUFT FLOWERS GLASS ROOF LADDER SANDSTONE DEEP_WATER MEADOW BLOSSOMS STEPPE FOREST PINES
    SCREE MOUNTAIN SNOW BEACH DIRT_WALL STONE_WALL PLANK_WALL BRICK_WALL PLASTER_WALL WINDOW FENCE
    BEAM PLATFORM RAIL ROPE CANVAS CLOUD VINE BUSH LANTERN PATH FIELD LILY_PADS""")
SOLID = {*range(Tile.GRASS, Tile.WATER), Tile.GLASS, Tile.ROOF, Tile.SANDSTONE, Tile.MOUNTAIN,
         Tile.SNOW}
WOODS = [Tile.FOREST, Tile.PINES]
FRAME_DURATION = 280
DETAIL_CHANCE = 0.2


class Tiles:
    def __init__(self) -> None:
        self.looks = Sheet("looks", 16)
        self.pictures: dict[Tile, Picture] = {}
        self.members: dict[Tile, str] = {}
        self.sets: Json = {}
        self.rules: list[Json] = []

    def add_set(self, tile: Tile, kind: str, cells: dict[int, Any], **more: Any) -> None:
        self.members[tile] = name = tile.name.lower().replace("_", "-")
        self.sets[name] = {"type": kind, "tileset": "looks", **more, "cells": cells}

    def animate(self, frames: Sequence[Picture]) -> Json:
        cells = [self.looks.add(frame) for frame in frames]
        return {"cell": cells[0], "frames": cells}

    def add_dual_grid(self, tile: Tile, edging: Edging, details: Sequence[Picture] = (),
                      **more: Any) -> None:
        """A later one lies over an earlier one."""
        self.pictures[tile] = paint(edges.centred(edging(ALL_CORNERS)))
        self.add_set(tile, "dualGrid",
                     {mask: self.looks.add(paint(edging(mask))) for mask in CORNER_MASKS}, **more)
        # As variants, four details would meet in each cell, and an export would need a tile for
        # each such meeting.
        if details:
            self.add_rule(f"Details of {self.members[tile]}", ["aaa"] * 3, {"a": [tile]}, details,
                          chance=DETAIL_CHANCE)

    def add_edges(self, tile: Tile, edging: Edging, shown: int = ALL_EDGES, **more: Any) -> None:
        self.pictures[tile] = paint(edging(shown))
        self.add_set(tile, "edges",
                     {mask: self.looks.add(paint(edging(mask))) for mask in EDGE_MASKS}, **more)

    def add_liquid(self, tile: Tile, variants: Sequence[Sequence[Shader]], shades: Ramp) -> None:
        body = [self.animate([paint(frame) for frame in frames]) for frames in variants]
        top = self.animate([paint(materials.surface(shader, shades, frame))
                            for frame, shader in enumerate(variants[0])])
        self.pictures[tile] = paint(variants[-1][0])
        self.add_set(tile, "edges",
                     {mask: top for mask in EDGE_MASKS if not mask & NORTH}
                     | {mask: body if mask == ALL_EDGES else body[0]
                        for mask in EDGE_MASKS if mask & NORTH},
                     joins=["*"], frameDuration=FRAME_DURATION)

    def add_rule(self, name: str, pattern: list[str], key: Json, pictures: Sequence[Picture],
                 **more: Any) -> None:
        self.rules.append({"name": name, "pattern": pattern, "key": key, **more, "tileset": "looks",
                           "cells": [self.looks.add(picture) for picture in pictures]})

    def add_feature(self, tile: Tile, ground: Tile, pictures: Sequence[Picture]) -> None:
        """One of several pictures, on a ground whose edges it shares."""
        self.pictures[tile] = stack(self.pictures[ground], pictures[0])
        self.members[tile] = self.members[ground]
        self.add_rule(tile.name.capitalize(), ["a"], {"a": [tile]}, pictures)

    def add_variants(self, tile: Tile, pictures: Sequence[Picture]) -> None:
        """For a tile that lies in rows."""
        self.pictures[tile] = pictures[0]
        cells = [self.looks.add(picture) for picture in pictures]
        self.add_set(tile, "edges", {mask: cells for mask in (0, EAST, WEST, EAST | WEST)})


def pebbles(shades: Ramp) -> list[Picture]:
    def pebble(x: int, y: int, width: int) -> Picture:
        return moved(paint(lambda i, j: pixels.CLEAR if i in (0, width - 1) and j != 1
                           else shades[(4, 3, 1)[j]], width, 3), x, y)
    return [pebble(3, 4, 4), pebble(8, 9, 5), stack(pebble(9, 2, 3), pebble(4, 11, 4))]


def blades(shades: Ramp) -> list[Picture]:
    def tuft(x: int, y: int) -> Picture:
        return moved(paint(lambda i, j: shades[4 if j == abs(i - 2) // 2 else 0]
                           if i % 2 == 0 and j >= abs(i - 2) // 2 else pixels.CLEAR, 5, 3), x, y)
    return [tuft(2, 3), tuft(8, 10), tuft(9, 4), tuft(3, 9)]


def ore(shades: Ramp, seed: int) -> Picture:
    rows = (".43.", "4321", ".21.")
    nugget = paint(lambda x, y: pixels.CLEAR if rows[y][x] == "." else shades[int(rows[y][x])],
                   4, 3)
    return outlined(stack(*(
        moved(nugget, x + int(3 * pixels.chance(x, seed)), y + int(3 * pixels.chance(y, seed)))
        for x, y in ((1, 1), (9, 3), (4, 10)))), shades[0])


def add_earth(tiles: Tiles) -> None:
    grounds: list[tuple[Tile, Callable[[Ramp], Shader], Ramp]] = [
        (Tile.BEDROCK, materials.rock, pixels.BEDROCK), (Tile.SLATE, materials.rock, pixels.SLATE),
        (Tile.STONE, materials.rock, pixels.STONE),
        (Tile.SANDSTONE, materials.strata, pixels.SANDSTONE),
        (Tile.CLAY, materials.strata, pixels.CLAY), (Tile.SAND, materials.soil, pixels.SAND)]
    for tile, material, shades in grounds:
        tiles.add_dual_grid(tile, edges.ground(material(shades), shades), pebbles(shades))
    tiles.add_dual_grid(Tile.DIRT, edges.ground(materials.soil(pixels.DIRT), pixels.DIRT),
                        [*pebbles(pixels.DIRT), pebbles(pixels.SCREE)[0]], joins=[Tile.GRASS])
    tiles.add_dual_grid(Tile.GRASS, edges.turf, joins=[Tile.DIRT])
    tiles.pictures[Tile.GRASS] = paint(lambda x, y: edges.turf(8 | 32)(x, y + 7))
    for tile, ground, colors in ((Tile.COAL, Tile.STONE, "14131c 1c1a26 282533 3c384a 77738a"),
                                 (Tile.COPPER, Tile.STONE, "4a2a28 a04c24 d0702e ee9a4c ffd8a0"),
                                 (Tile.GOLD, Tile.SLATE, "3a2a20 b07818 e8b02c fcd84e fffac8"),
                                 (Tile.CRYSTAL, Tile.SLATE, "241a48 5a34a0 9460e0 c49cfa f8ecff")):
        tiles.add_feature(tile, ground, [ore(pixels.ramp(colors), seed) for seed in range(3)])
    tiles.add_rule("Stalactites", ["a", ".", "?"], {"a": [Tile.STONE, Tile.SLATE]},
                   [moved(outlined(drawing(name, lift=1), pixels.STONE[0]), 0, -shift)
                    for name, shift in (("stalactite", 5), ("stalactites", 8))],
                   chance=0.3, flipX=True)
    tiles.add_rule("Roots", ["a", ".", "?"], {"a": [Tile.DIRT, Tile.GRASS]},
                   [drawing("roots", lift=7)], chance=0.4, flipX=True)


def add_plants(tiles: Tiles) -> None:
    tiles.pictures[Tile.TRUNK] = paint(materials.trunk)
    tiles.add_rule("Foot of a tree", ["?", "a", "b"], {"a": [Tile.TRUNK], "b": [Tile.GRASS]},
                   [drawing("foot")])
    tiles.add_dual_grid(Tile.LEAVES, edges.leaves,
                        [outlined(drawing("fruit", lift=6), pixels.LEAVES[0])])
    tiles.add_variants(Tile.TUFT, [drawing("tuft", lift=2), drawing("reeds", lift=2)])
    tiles.add_variants(Tile.FLOWERS, [drawing("flowers", lift=2), drawing("poppy", lift=2)])
    tiles.pictures[Tile.VINE] = drawing("vine")
    tiles.pictures[Tile.BUSH] = moved(materials.crown(pixels.LEAVES, 16, 13, 5), 0, 4)
    tiles.pictures[Tile.LILY_PADS] = drawing("lilies", lift=3)


def add_country(tiles: Tiles) -> None:
    """What is seen from above."""
    def blend(shades: Ramp) -> Edging:
        return edges.blend(materials.soil(shades), shades[0])

    tiles.add_dual_grid(Tile.DEEP_WATER, edges.blend(lambda x, y: pixels.DEEP[2], pixels.WATER[1]),
                        frameDuration=FRAME_DURATION)
    ripples = [[paint(materials.water(pixels.DEEP, frame, variant)) for frame in range(N_FRAMES)]
               for variant in range(3)]
    tiles.sets["deep-water"]["cells"][ALL_CORNERS] = [tiles.animate(frames) for frames in ripples]
    tiles.pictures[Tile.DEEP_WATER] = ripples[2][0]

    inland = [Tile.STEPPE, Tile.SCREE, Tile.MOUNTAIN, Tile.SNOW, Tile.PATH, Tile.FIELD, Tile.DIRT,
              Tile.PLANKS, Tile.BRICKS]
    tiles.add_dual_grid(Tile.BEACH, edges.beach, pebbles(pixels.SAND))
    tiles.add_dual_grid(Tile.MEADOW, edges.meadow, blades(pixels.MEADOW), joins=inland)
    tiles.add_dual_grid(Tile.STEPPE, blend(pixels.STEPPE), blades(pixels.STEPPE))
    tiles.add_dual_grid(Tile.SCREE, blend(pixels.SCREE), pebbles(pixels.SCREE))
    tiles.add_dual_grid(Tile.PATH, blend(pixels.PATH), pebbles(pixels.PATH))
    tiles.add_dual_grid(Tile.FIELD, edges.blend(materials.furrows(pixels.FIELD), pixels.FIELD[0]))

    oaks = [materials.with_stem(materials.crown(shades, width, 14, seed), 16, 16, 2)
            for seed, (shades, width) in enumerate((
                (pixels.LEAVES, 16), (pixels.LEAVES, 16), (pixels.LEAVES, 14), (pixels.BIRCH, 16),
                (pixels.PINE, 16), (pixels.LEAVES, 15)))]
    pines = [materials.with_stem(materials.conifer(pixels.PINE, width, 14, 3), 16, 16, 2)
             for width in (16, 14)]
    thicket = paint(lambda x, y: pixels.PINE[1] if math.hypot(x - 7.5, y - 7.5) < 8.6
                    else pixels.SHADOW)
    tiles.add_feature(Tile.BLOSSOMS, Tile.MEADOW,
                      [drawing("daisies", lift=2), drawing("clover", lift=4)])
    for tile, trees in ((Tile.FOREST, oaks), (Tile.PINES, pines)):
        tiles.add_rule("Deep in the woods", ["www", "waw", "www"], {"a": [tile], "w": WOODS},
                       [stack(thicket, tree) for tree in trees])
        tiles.add_feature(tile, Tile.MEADOW, [stack(shadow(8, 13.5, 7), tree) for tree in trees])
    for tile, shades in ((Tile.MOUNTAIN, pixels.BRICK), (Tile.SNOW, pixels.SNOW)):
        tiles.add_feature(tile, Tile.SCREE, [
            materials.peak(shades, 7, 1),
            stack(materials.peak(shades, 9, 1), materials.peak(shades, 5, 7)),
            stack(materials.peak(shades, 6, 3), materials.peak(shades, 10, 7))])


def add_buildings(tiles: Tiles) -> None:
    planks = materials.courses(pixels.WOOD, 16)
    bricks = materials.courses(pixels.BRICK, 8)
    tiles.add_edges(Tile.PLANKS, edges.masonry(planks, pixels.WOOD))
    tiles.add_edges(Tile.BRICKS, edges.masonry(bricks, pixels.BRICK))
    tiles.add_edges(Tile.ROOF, edges.roof)
    tiles.add_edges(Tile.PLANK_WALL, edges.wall(materials.darkened(planks, 0.5)))
    tiles.add_edges(Tile.BRICK_WALL, edges.wall(materials.darkened(bricks, 0.5)))
    tiles.add_edges(Tile.PLASTER_WALL, edges.plaster)
    tiles.add_edges(Tile.FENCE, edges.fence, EAST | WEST)
    tiles.add_edges(Tile.BEAM, edges.beam, ALL_EDGES - NORTH)
    tiles.add_edges(Tile.PLATFORM, edges.platform)
    tiles.add_dual_grid(Tile.CANVAS, edges.canvas)
    tiles.add_dual_grid(Tile.CLOUD, edges.cloud)
    tiles.pictures |= {
        Tile.DIRT_WALL: paint(materials.darkened(materials.soil(pixels.DIRT), 0.58)),
        Tile.STONE_WALL: paint(materials.darkened(materials.rock(pixels.STONE), 0.8)),
        Tile.GLASS: paint(materials.glass),
        Tile.LADDER: paint(materials.ladder),
        Tile.WINDOW: outlined(drawing("window", lift=1), pixels.WOOD[0]),
        Tile.RAIL: drawing("rail"),
        Tile.ROPE: paint(lambda x, y: pixels.PATH[4 * ((x + y) % 3 > 0)] if x in (7, 8)
                         else pixels.CLEAR),
        Tile.LANTERN: stack(paint(lambda x, y: (255, 214, 110, max(0, 130 - 2 * round(
            (x - 7.5)**2 + (y - 8)**2)))), outlined(drawing("lantern", lift=4))),
    }


def make_tiles() -> Tiles:
    tiles = Tiles()
    tiles.add_liquid(Tile.WATER, [[materials.water(pixels.WATER, frame, variant)
                                   for frame in range(N_FRAMES)] for variant in (1, 0, 2)],
                     pixels.WATER)
    tiles.add_liquid(Tile.LAVA, [[materials.lava(frame, variant) for frame in range(N_FRAMES)]
                                 for variant in range(4)], pixels.LAVA)
    add_buildings(tiles)
    add_country(tiles)
    add_earth(tiles)
    add_plants(tiles)
    return tiles
