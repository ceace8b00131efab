"""Writes square images with a palette as PNG."""

import struct
import zlib
from collections.abc import Sequence

Rgb = tuple[int, int, int]


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def stored(data: bytes) -> bytes:
    """A zlib stream of one plain block, since compressed bytes differ between libraries."""
    header = b"\x78\x01\x01" + struct.pack("<HH", len(data), len(data) ^ 0xFFFF)
    return header + data + struct.pack(">I", zlib.adler32(data))


def encode(rows: Sequence[Sequence[Rgb]], hole: Rgb | None = None) -> bytes:
    """The rows run from the top down. There may be 255 of them, with 256 colours in all.

    Pixels of the colour `hole` are transparent.
    """
    palette = {colour: index for index, colour in enumerate(sorted({c for r in rows for c in r}))}
    pixels = b"".join(bytes([0, *(palette[colour] for colour in row)]) for row in rows)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows), len(rows), 8, 3, 0, 0, 0))
        + chunk(b"PLTE", b"".join(map(bytes, palette)))
        + (chunk(b"tRNS", bytes(0 if c == hole else 255 for c in palette)) if hole else b"")
        + chunk(b"IDAT", stored(pixels))
        + chunk(b"IEND", b"")
    )
