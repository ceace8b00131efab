"""What the keep is made of, and the textures that show it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import patterns
import png
from patterns import Pattern, Spot, mix
from png import Rgb

SHADES = 48
SLOPES = 7
"""A normal leans by this many steps either way, so that all normals fit in a palette."""


@dataclass(frozen=True)
class Material:
    colours: Sequence[Rgb]
    """In sRGB, evenly spaced from shade 0 to shade 1."""
    roughness: float
    pattern: Pattern = lambda u, v: Spot(0)
    metres: float = 1
    """How wide one tile of the pattern is."""
    pixels: int = 128
    has_relief: bool = True
    opacity: float = 1
    is_sheet: bool = False
    """It is seen from both sides."""
    properties: Mapping[str, str] = field(default_factory=dict)

    def colour_map(self) -> bytes:
        return png.encode([[self._colour_of(spot) for spot in row] for row in self._spots])

    def normal_map(self) -> bytes:
        spots, places = self._spots, range(self.pixels)
        return png.encode(
            [
                [self._normal_of(spots[y][x], spots[y][x - 1], spots[y - 1][x]) for x in places]
                for y in places
            ]
        )

    @cached_property
    def _spots(self) -> list[list[Spot]]:
        centres = [(index + 0.5) / self.pixels for index in range(self.pixels)]
        return [[self.pattern(u, v) for u in centres] for v in centres]

    def _colour_of(self, spot: Spot) -> Rgb:
        shade = min(max(round(spot.shade * SHADES) / SHADES, 0), 1)
        place = shade * (len(self.colours) - 1)
        ends = zip(self.colours[math.floor(place)], self.colours[math.ceil(place)])
        red, green, blue = (round(mix(start, end, place % 1)) for start, end in ends)
        return (red, green, blue)

    def _normal_of(self, spot: Spot, left: Spot, above: Spot) -> Rgb:
        def lean(fall: float) -> float:
            slope = fall / (100 * self.metres / self.pixels)
            return min(max(round(slope * 2 * SLOPES), -SLOPES), SLOPES) / (2 * SLOPES)

        # A normal map's y runs up the image.
        x, y = lean(left.height - spot.height), lean(spot.height - above.height)
        length = math.sqrt(x * x + y * y + 1)
        red, green, blue = (round(127.5 + 127.5 * part / length) for part in (x, y, 1))
        return (red, green, blue)


MATERIALS = {
    "flagstone": Material(
        colours=[(34, 33, 34), (98, 100, 104), (150, 146, 138)],
        roughness=0.55,
        pattern=patterns.flagstone,
        metres=2.4,
        properties={"footstep": "stone"},
    ),
    "brick": Material(
        colours=[(150, 140, 124), (104, 50, 38), (176, 96, 62)],
        roughness=0.9,
        pattern=patterns.brick,
        metres=1.2,
        properties={"footstep": "stone"},
    ),
    "plaster": Material(
        colours=[(112, 100, 84), (224, 210, 182)],
        roughness=0.9,
        pattern=patterns.plaster,
        metres=2.7,
    ),
    "oak": Material(
        colours=[(36, 22, 12), (112, 72, 38), (168, 122, 72)],
        roughness=0.5,
        pattern=patterns.oak,
        metres=1.6,
        properties={"footstep": "wood"},
    ),
    "marble": Material(
        colours=[(112, 118, 126), (238, 234, 226)],
        roughness=0.3,
        pattern=patterns.marble,
        metres=1.7,
        has_relief=False,
        properties={"footstep": "stone"},
    ),
    "glass": Material(
        colours=[(170, 218, 243)],
        roughness=0.1,
        pixels=1,
        has_relief=False,
        opacity=0.2,
        is_sheet=True,
    ),
    "cloth": Material(
        colours=[(120, 18, 30), (226, 178, 72)],
        roughness=1,
        pattern=patterns.cloth,
        metres=0.5,
        pixels=32,
        has_relief=False,
        is_sheet=True,
    ),
    "water": Material(
        colours=[(8, 84, 112), (40, 150, 164)],
        roughness=0.2,
        pattern=patterns.water,
        metres=2.5,
        pixels=64,
        opacity=0.7,
        is_sheet=True,
        properties={"liquid": "water"},
    ),
}
