"""Patterns that tile the unit square.

They use only arithmetic that IEEE 754 rounds exactly, so every platform draws the same pixels.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple


class Spot(NamedTuple):
    shade: float
    """From 0 to 1 along its material's colours."""
    height: float = 0
    """In centimetres."""


Pattern = Callable[[float, float], Spot]


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def ease(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


@cache
def chance(x: int, y: int) -> float:
    """From 0 to 1, and always the same for one pair."""
    bits = (x * 0x9E3779B1 + y * 0x85EBCA77 + 0x27D4EB2F) & 0xFFFFFFFF
    for _ in range(2):
        bits = (bits ^ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return bits / 0x100000000


def noise(u: float, v: float, across: int, down: int) -> float:
    """From -1 to 1, smooth between the points of a grid with so many columns and rows."""
    x, y = math.floor(u * across), math.floor(v * down)
    right = ease(u * across - x)
    upper, lower = (
        mix(chance(x % across, row % down), chance((x + 1) % across, row % down), right)
        for row in (y, y + 1)
    )
    return 2 * mix(upper, lower, ease(v * down - y)) - 1


def clouds(u: float, v: float, coarsest: int) -> float:
    total = 0.0
    for octave in (1, 2, 4, 8):
        total += noise(u + octave / 16, v, coarsest * octave, coarsest * octave) / (2 * octave)
    return total


def courses(u: float, v: float, across: int, down: int, stagger: float) -> tuple[float, float]:
    """Blocks in rows, each shifted by `stagger` of a block.

    Gives the distance to the nearest joint, and a number from 0 to 1 that is the block's own.
    """
    row = math.floor(v * down)
    along = u * across + row % down * stagger
    x, y = along % 1, v * down % 1
    to_joint = min(min(x, 1 - x) / across, min(y, 1 - y) / down)
    return to_joint, chance(math.floor(along) % across, row % down + 99)


def flagstone(u: float, v: float) -> Spot:
    to_joint, own = courses(u, v, 3, 4, 0.37)
    face = ease((to_joint + 0.003 * noise(u, v, 24, 24)) / 0.014)
    wear = clouds(u, v, 8)
    return Spot(face * (0.45 + 0.35 * own + 0.25 * wear), 1.2 * face + 0.9 * wear)


def brick(u: float, v: float) -> Spot:
    to_joint, own = courses(u, v, 4, 8, 0.5)
    face = ease((to_joint - 0.002 + 0.003 * noise(u, v, 32, 32)) / 0.012)
    pits = clouds(u, v, 16)
    return Spot(face * (0.65 + 0.3 * own + 0.15 * pits), 0.7 * face + 0.3 * pits)


def plaster(u: float, v: float) -> Spot:
    """Scored to look like dressed stone."""
    to_joint, own = courses(u, v, 3, 6, 0.5)
    face = ease(to_joint / 0.011)
    stains = clouds(u, v, 6)
    return Spot(0.1 + face * (0.45 + 0.25 * own) + 0.25 * stains, 0.8 * face + 0.8 * stains)


def oak(u: float, v: float) -> Spot:
    to_joint, own = courses(v, u, 1, 8, 0.38)
    face = ease(to_joint / 0.009)
    grain = noise(u + 0.012 * noise(u, v, 8, 5), v + own, 64, 3)
    return Spot(face * (0.4 + 0.35 * own + 0.2 * grain), 0.3 * face + 0.04 * grain)


def marble(u: float, v: float) -> Spot:
    to_vein = abs((2 * u + v + 0.9 * clouds(u, v, 3)) % 1 - 0.5)
    return Spot(0.3 + 0.55 * ease(to_vein / 0.09) + 0.2 * clouds(v, u, 5))


def cloth(u: float, v: float) -> Spot:
    """A lattice of lozenges."""
    from_middle = abs(u - 0.5) + abs(v - 0.5)
    return Spot(max(ease(1.5 - abs(from_middle - 0.5) / 0.035), ease(4 - from_middle / 0.035)))


def water(u: float, v: float) -> Spot:
    swell = noise(u, v, 5, 7) + 0.5 * noise(u + v, v, 9, 9)
    return Spot(0.5 + 0.2 * swell, 6 * swell)
