#!/usr/bin/env python3
"""Models the sample level, a small keep on two storeys. X runs east and Z south."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from glb import Glb
from materials import MATERIALS
from shapes import (
    Face,
    Opening,
    Outline,
    arch,
    at_height,
    band,
    block,
    circle,
    lintel,
    passage,
    rectangle,
    solid,
    turned,
    wall,
)

EAST, NORTH = 0, 90
UPSTAIRS = 4.0
STOREY = 3.6
"""From a floor to its ceiling."""
ROOF = 8.5


class Keep:
    """Passages come first, and a room then leaves a hole wherever one ends on its wall."""

    def __init__(self) -> None:
        self.file = Glb(MATERIALS)
        self._openings: list[Opening] = []

    def tunnel(self, name: str, sections: list[Opening]) -> None:
        floor, lining = passage(sections)
        self.file.add(name, flagstone=floor, brick=lining)
        self._openings += (sections[0], sections[-1])

    def doorway(self, name: str, start: Opening) -> list[Face]:
        """A passage through a wall. Returns a face that fills it half way."""
        self.tunnel(name, [start, start.advanced(1)])
        return [start.advanced(0.5).face()]

    def room(
        self,
        name: str,
        outline: Outline,
        floor: float,
        ceiling: float,
        boards: Sequence[Outline] = (),
    ) -> None:
        """It is floored with `boards`, or else all over."""
        ring = at_height(outline, floor)
        walls = [
            face
            for i in range(len(ring))
            for face in wall(ring[i - 1], ring[i], ceiling, self._openings)
        ]
        faces = [at_height(board, floor) for board in boards or [outline]]
        flooring = {"oak" if floor == UPSTAIRS else "flagstone": faces}
        self.file.add(name, None, plaster=[*walls, at_height(outline, ceiling)[::-1]], **flooring)
        title = f"the {name.replace('_', ' ')}"
        self.file.add_volume(title, block(outline, floor, ceiling), room="true")


def pillar(x: float, z: float, radius: float, top: float) -> list[Face]:
    foot = radius * 1.5
    radii = [(foot, 0.0), (foot, 0.3), (radius, 0.55), (radius, top - 0.5), (foot, top)]
    return turned(x, z, 8, radii)


def railing(west: float, north: float, east: float, south: float) -> list[Face]:
    faces = block(rectangle(west - 0.06, north - 0.06, east + 0.06, south + 0.06), 4.95, 5.05)
    gaps = round(math.hypot(east - west, south - north) / 0.8)
    for post in range(1, gaps):
        x, z = west + (east - west) * post / gaps, north + (south - north) * post / gaps
        faces += block(circle(x, z, 0.04, 4), UPSTAIRS, 4.95)
    return faces


def ramp(outline: Outline, west: float, east: float) -> list[Face]:
    """A wedge on a rectangle, with a height at each end."""
    top = [(x, y, z) for (x, z), y in zip(outline, (west, west, east, east))]
    return solid(at_height(outline, 0), top)


def add_passages(keep: Keep) -> None:
    wide, narrow, door = arch(3, 3.3), arch(2, 2.8), lintel(1.4, 2.3)
    keep.doorway("hall_arch", Opening((0, 0, 7), NORTH, wide))
    keep.doorway("rotunda_arch", Opening((11, 0, -13), EAST, narrow))
    keep.doorway("lower_ramp_arch", Opening((-2, 0, -14.5), EAST, narrow))
    keep.doorway("upper_ramp_arch", Opening((-2, UPSTAIRS, -9.5), EAST, narrow))
    keep.doorway("library_arch", Opening((4, UPSTAIRS, -6), NORTH, narrow))
    keep.doorway("tower_arch", Opening((11, UPSTAIRS, -13), EAST, narrow))
    keep.doorway("cellar_arch", Opening((0, 0, -6), NORTH, arch(1.6, 2.6)))

    keep.doorway("bath_arch", Opening((-5, 0, 9), EAST, narrow))

    # Each leaf reaches into its frame, so that no crack shows the room that it hides.
    keep.doorway("guardroom_doorway", Opening((4, 0, 9.5), EAST, door))
    leaf = block(rectangle(-0.03, -0.05, 0.03, 1.39), -0.02, 2.32)
    keep.file.add_part("guardroom_door", "door", (4.5, 0, 8.83), leaf, swing="85")
    keep.doorway("study_doorway", Opening((7.5, UPSTAIRS, 7), NORTH, door))
    leaf = block(rectangle(-0.05, -0.03, 1.39, 0.03), -0.02, 2.32)
    keep.file.add_part("study_door", "door", (6.83, UPSTAIRS, 6.5), leaf, swing="-85")
    pane = keep.doorway("window_frame", Opening((7, 1, 7), NORTH, lintel(2.4, 1.5)))
    keep.file.add("window", glass=pane)

    # A quarter of a circle of radius 8, from the hall to the rotunda.
    sections = [Opening((9, 0, 0), EAST, wide)]
    for _ in range(10):
        sections.append(sections[-1].advanced(16 * math.sin(math.pi / 40), turn=9))
    keep.tunnel("tunnel", sections)


def add_hall(keep: Keep) -> None:
    keep.room("hall", rectangle(-9, -6, 9, 6), 0, ROOF)
    for number, (x, z) in enumerate(((x, z) for z in (-3, 3) for x in (-6, -2, 2, 6)), 1):
        keep.file.add(f"hall_pillar_{number}", marble=pillar(x, z, 0.35, ROOF))
    decks = [rectangle(-9, -6, 9, -3), rectangle(6, -3, 9, 6)]
    keep.file.add("gallery", oak=[face for deck in decks for face in block(deck, 3.7, UPSTAIRS)])
    keep.file.add("railing", oak=railing(-6, -3.1, 6, -3.1) + railing(6.1, -3, 6.1, 3.9))
    platform = block(rectangle(-0.95, -0.95, 0.95, 0.95), 0, 0.1)
    keep.file.add_part("lift", "part", (5, 0, 5), platform, rise=str(UPSTAIRS))

    steps: list[Face] = []
    for step in range(20):
        north = -3 + 0.35 * step
        steps += block(rectangle(-9, north, -6.8, north + 0.35), 0, UPSTAIRS - 0.2 * step)
    keep.file.add("stairs", marble=steps)
    basin = [(1.5, 0.0), (1.6, 0.5), (1.35, 0.5), (1.3, 0.2), (0.25, 0.2), (0.15, 1.2), (0.6, 1.5)]
    keep.file.add("fountain", marble=turned(0, 0, 12, basin))

    pennant = [(-0.7, 8), (-0.7, 5.6), (0, 5), (0.7, 5.6), (0.7, 8)]
    banners = [[(middle + x, y, -5.9) for x, y in pennant] for middle in (-4, 0, 7.5)]
    keep.file.add("banners", "decoration", cloth=banners)


def add_south_wing(keep: Keep) -> None:
    keep.room("entrance", [(-4, 7), (-4, 11), (-2, 14), (2, 14), (4, 11), (4, 7)], 0, STOREY)
    angled: Outline = [(5, 7), (5, 14), (9, 14), (14, 9.5), (14, 7)]
    keep.room("guardroom", angled, 0, STOREY)
    keep.room("study", angled, UPSTAIRS, UPSTAIRS + STOREY)
    for name, floor in (("guardroom_table", 0), ("study_table", UPSTAIRS)):
        radii = [(0.4, 0.0), (0.12, 0.2), (0.12, 0.7), (0.9, 0.7), (0.9, 0.8)]
        keep.file.add(name, oak=turned(9, 10.2, 8, [(r, floor + y) for r, y in radii]))
    keep.file.mark("spawn", (0, 0, 11), team="visitors")


def add_bath(keep: Keep) -> None:
    west, north, east, south = -13, 9, -8, 13
    depth, surface = -2.4, -0.2
    rim = [
        rectangle(-15, 7, -5, north),
        rectangle(-15, south, -5, 15),
        rectangle(-15, north, west, south),
        rectangle(east, north, -5, south),
    ]
    keep.room("bath", rectangle(-15, 7, -5, 15), 0, STOREY, rim)
    pool = rectangle(west, north, east, south)
    lining = [at_height(pool, depth), *band(at_height(pool, 0), at_height(pool, depth))]
    for step in range(1, 8):
        edge = east - 0.35 * step
        lining += block(rectangle(edge, north, edge + 0.35, north + 1.5), depth, -0.3 * step)
    keep.file.add("basin", marble=lining)
    keep.file.add("water", "decoration", water=[at_height(pool, surface)])
    keep.file.add_volume("pool", block(pool, depth, surface), liquid="water")


def add_north_wing(keep: Keep) -> None:
    keep.room("cellar", rectangle(-1, -16, 11, -7), 0, STOREY)
    for number, (x, z) in enumerate([(4, -8), (5.2, -8), (9.8, -8.2), (9.8, -9.4), (6, -15)], 1):
        staves = [(0.4, 0.0), (0.5, 0.4), (0.5, 0.8), (0.4, 1.2)]
        keep.file.add(f"barrel_{number}", oak=turned(x, z, 8, staves))
    keep.file.add("cellar_pier", brick=block(rectangle(3, -12.2, 7, -11), 0, STOREY))

    keep.room("library", rectangle(-1, -16, 11, -7), UPSTAIRS, UPSTAIRS + STOREY)
    for number, x in enumerate((1.5, 4.5, 7.5), 1):
        shelf = block(rectangle(x, -16, x + 0.6, -11.5), UPSTAIRS, UPSTAIRS + 2.6)
        keep.file.add(f"bookcase_{number}", oak=shelf)

    keep.room("rotunda", circle(17, -13, 5, 8), 0, STOREY)
    for number, (x, z) in enumerate(circle(17, -13, 1.8, 4), 1):
        keep.file.add(f"rotunda_pillar_{number}", marble=pillar(x, z, 0.25, STOREY))
    keep.room("tower", circle(17, -13, 5, 8), UPSTAIRS, ROOF)
    dais = [(2.4, 4.0), (2.4, 4.2), (1.8, 4.2), (1.8, 4.4), (0.4, 4.4), (0.25, 5.4)]
    keep.file.add("dais", marble=turned(17, -13, 8, dais))
    keep.file.mark("treasure", (17, 5.6, -13), item="crown")
    wire = block(rectangle(11.49, -14, 11.51, -12), 4, 6.8)
    keep.file.add_volume("tripwire", wire, event="alarm")

    keep.room("ramp_hall", rectangle(-14, -16, -2, -8), 0, UPSTAIRS + STOREY)
    flights = ramp(rectangle(-11.5, -16, -4.5, -13), 2, 0)
    flights += block(rectangle(-14, -16, -11.5, -8), 0, 2)
    flights += ramp(rectangle(-11.5, -11, -4.5, -8), 2, UPSTAIRS)
    flights += block(rectangle(-4.5, -11, -2, -8), 0, UPSTAIRS)
    keep.file.add("ramp", brick=flights)


def add_lamps(keep: Keep) -> None:
    candle, flame, moon = (1, 0.78, 0.52), (1, 0.55, 0.25), (0.4, 0.65, 1)
    keep.file.add_lamp("hall_lamp", (0, 4.6, 0.6), candle, 80, 22)
    keep.file.add_lamp("entrance_lamp", (-2.6, 2.5, 9.2), candle, 22, 12)
    keep.file.add_lamp("guardroom_lamp", (9, 2.2, 10.2), flame, 30, 12)
    keep.file.add_lamp("study_lamp", (9, 6.2, 10.2), candle, 24, 12)
    keep.file.add_lamp("bath_lamp", (-11.5, 2.3, 11.5), moon, 20, 12)
    keep.file.add_lamp("tunnel_lamp", (14.6, 2.3, -2.4), flame, 20, 12)
    keep.file.add_lamp("cellar_lamp", (2.2, 2.3, -9.4), moon, 30, 14)
    keep.file.add_lamp("library_lamp", (6.2, 6.5, -9.8), candle, 30, 14)
    keep.file.add_lamp("rotunda_lamp", (17, 2.2, -13), flame, 36, 12)
    keep.file.add_lamp("tower_lamp", (17, 6.4, -13), moon, 36, 12)
    keep.file.add_lamp("ramp_lamp", (-8, 5.8, -12), candle, 50, 14)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .glb file to write")
    options = parser.parse_args()
    keep = Keep()
    add_passages(keep)
    add_hall(keep)
    add_south_wing(keep)
    add_north_wing(keep)
    add_bath(keep)
    add_lamps(keep)
    options.output.write_bytes(keep.file.to_bytes())


if __name__ == "__main__":
    main()
