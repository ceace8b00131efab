"""Draws the kit's icon and tool textures, and the sample's textures. Usage: draw_textures.py FOLDER"""

import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "samples/level"))

import patterns
import png
from png import Rgb

Painter = Callable[[int, int], Rgb]

HOLE = (58, 60, 66)
"""A cut-out's holes are near the colour of its bars, since filtering mixes the two."""

LETTERS = {
    "A": ".#. #.# ### #.# #.#",
    "C": ".## #.. #.. #.. .##",
    "E": "### #.. ##. #.. ###",
    "G": ".## #.. #.# #.# .##",
    "I": "### .#. .#. .#. ###",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "N": "##. #.# #.# #.# #.#",
    "O": ".#. #.# #.# #.# .#.",
    "P": "##. #.# ##. #.. #..",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
}
SIDE = 64


def label(word: str, colour: Rgb) -> Painter:
    """A word in the middle of a framed square. Each dot of a letter is two pixels wide."""

    def paint(x: int, y: int) -> Rgb:
        letter, column = divmod((x + 4 * len(word) - SIDE // 2 - 1) // 2, 4)
        row = (y + 5 - SIDE // 2) // 2
        is_in_word = 0 <= letter < len(word) and column < 3 and 0 <= row < 5
        is_ink = is_in_word and LETTERS[word[letter]].split()[row][column] == "#"
        is_frame = min(x, y) == 0 or max(x, y) == SIDE - 1
        return (255, 255, 255) if is_ink or is_frame else colour

    return paint


def shaded(pattern: patterns.Pattern, dark: Rgb, light: Rgb) -> Painter:
    def paint(x: int, y: int) -> Rgb:
        shade = round(31 * min(max(pattern((x + 0.5) / SIDE, (y + 0.5) / SIDE).shade, 0), 1)) / 31
        red, green, blue = (round(patterns.mix(a, b, shade)) for a, b in zip(dark, light))
        return red, green, blue

    return paint


def haze(u: float, v: float) -> patterns.Spot:
    return patterns.Spot(0.4 + 0.6 * patterns.clouds(u, v, 2))


def grate(x: int, y: int) -> Rgb:
    across = min(x % 16, y % 16)
    return HOLE if across > 2 else (120, 124, 132) if across == 0 else (70, 73, 80)


def icon(x: int, y: int) -> Rgb:
    """The mouth of a burrow."""
    from_middle = (2 * x - SIDE + 1) ** 2 + (2 * min(y - 34, 0)) ** 2
    is_mouth = from_middle < 36**2 and y < 56
    return (34, 28, 26) if is_mouth else (201, 130, 106)


IMAGES: dict[str, Painter] = {
    "warren/icon": icon,
    "warren/assets/textures/tools/areaportal": label("PORTAL", (190, 60, 140)),
    "warren/assets/textures/tools/caulk": label("CAULK", (110, 110, 120)),
    "warren/assets/textures/tools/clip": label("CLIP", (170, 50, 50)),
    "warren/assets/textures/tools/origin": label("ORIGIN", (40, 140, 90)),
    "warren/assets/textures/tools/skip": label("SKIP", (60, 100, 170)),
    "warren/assets/textures/tools/trigger": label("TRIGGER", (200, 120, 20)),
    "sample/textures/base/brick": shaded(patterns.brick, (84, 72, 66), (196, 112, 84)),
    "sample/textures/base/flagstone": shaded(patterns.flagstone, (58, 58, 62), (178, 176, 168)),
    "sample/textures/base/lozenges": shaded(patterns.cloth, (30, 96, 104), (226, 190, 96)),
    "sample/textures/base/oak": shaded(patterns.oak, (50, 32, 20), (186, 134, 80)),
    "sample/textures/base/plaster": shaded(patterns.plaster, (128, 116, 98), (238, 226, 200)),
    "sample/textures/base/{grate": grate,
    "sample/textures/liquids/water": shaded(patterns.water, (10, 60, 96), (90, 180, 200)),
    "sample/textures/skies/day": shaded(haze, (120, 170, 226), (214, 230, 246)),
}


def main() -> None:
    for name, paint in IMAGES.items():
        rows = [[paint(x, y) for x in range(SIDE)] for y in range(SIDE)]
        file = Path(sys.argv[1]) / f"{name}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(png.encode(rows, HOLE if "{" in name else None))


main()
