"""Furniture, items, creatures, trees and houses."""
import materials
import pixels
from pixels import CLEAR, Color, Picture, Ramp, drawing, moved, outlined, paint, shadow, stack

SMALL = """chair stool crate anvil plant cauldron mushroom crystals mine_cart sheep hen slime bat
    stone_axe pickaxe sword fishing_rod fiber wheat apple bread fish coal copper gold gem coin key
    potion map"""
TALL = "door bookshelf stove lamp_post scarecrow banner"
WIDE = "bed table boat"


def house(roof: Ramp) -> Picture:
    """Seen from above and in front."""
    def shade(x: int, y: int) -> Color:
        if 42 <= x < 49 and 3 <= y < 16:
            return pixels.BRICK[4] if y < 5 else materials.courses(pixels.BRICK, 4, 3)(x, y)
        if 9 <= y < 37 and abs(x - 31.5) < 22 + (y - 9) / 3.2:
            return roof[4] if y < 11 else roof[1] if y > 34 else materials.shingles(roof)(x, y)
        if not (6 <= x < 58 and 37 <= y < 61):
            return CLEAR
        if y > 56:
            return materials.courses(pixels.BRICK, 8)(x, y - 1)
        if x in (6, 7, 23, 24, 39, 40, 56, 57) or y < 39:
            return pixels.WOOD[1]
        return pixels.LINEN[1] if y < 42 else pixels.LINEN[2]

    window = outlined(drawing("small_window", lift=1), pixels.WOOD[0])
    return stack(shadow(33, 59, 31, 64, 64), outlined(paint(shade, 64, 64)),
                 moved(window, 8, 39, 64, 64), moved(window, 41, 39, 64, 64),
                 outlined(drawing("house_door", 64, 64, lift=3)))


def tree(top: Picture) -> Picture:
    return stack(shadow(16, 44, 12, 32, 48),
                 moved(materials.with_stem(top, 32, 42, 4), 0, 6, 32, 48))


def make_sprites() -> dict[str, dict[str, Picture]]:
    """By sheet, each of which has one size, and then by name."""
    def draw(names: str, width: int, height: int) -> dict[str, Picture]:
        return {name: outlined(drawing(name, width, height, lift=1)) for name in names.split()}

    blossom = pixels.ramp("6a2c50 c05c88 e88cac f8b4c8 ffe4ec")
    return {
        "small": draw(SMALL, 16, 16),
        "tall": draw(TALL, 16, 32),
        "wide": draw(WIDE, 32, 16),
        "trees": {"oak": tree(materials.crown(pixels.LEAVES, 32, 32, 1)),
                  "cherry": tree(materials.crown(blossom, 32, 31, 2)),
                  "pine": tree(materials.conifer(pixels.PINE, 30, 36, 4)),
                  **draw("well", 32, 48)},
        "houses": {"cottage": house(pixels.ROOF),
                   "inn": house(pixels.ramp("1c2c4c 2c4c7c 3e68a0 5484bc 84b0dc"))},
    }
