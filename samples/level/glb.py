"""Writes named objects and markers as binary glTF."""

import json
import struct
from collections.abc import Iterable, Mapping
from typing import Any

from shapes import Face, Point

Colour = tuple[float, float, float, float]
"""Linear red, green and blue, and opacity."""

FLOAT, UNSIGNED_SHORT = 5126, 5123


def snapped(point: Point) -> Point:
    """On a grid that floats hold exactly, so that no platform's sine shows in the file."""
    x, y, z = (round(coordinate * 16384) / 16384 for coordinate in point)
    return (x, y, z)


class Glb:
    def __init__(self, materials: Mapping[str, Colour], extras: Mapping[str, object]) -> None:
        """`extras` has the custom properties of some of the materials."""
        self._materials = materials
        self._extras = extras
        self._nodes: list[dict[str, Any]] = []
        self._meshes: list[dict[str, Any]] = []
        self._accessors: list[dict[str, Any]] = []
        self._views: list[dict[str, int]] = []
        self._buffer = bytearray()

    def add(self, name: str, kind: str | None = None, **faces: Iterable[Face]) -> None:
        """Adds an object with faces for each material, and a surface kind if it is not solid."""
        extras = {"extras": {"warren_kind": kind}} if kind else {}
        self._nodes.append({"name": name, "mesh": len(self._meshes), **extras})
        primitives = [self._primitive(material, part) for material, part in faces.items()]
        self._meshes.append({"name": name, "primitives": primitives})

    def add_volume(self, name: str, faces: Iterable[Face], **properties: str) -> None:
        """Adds a named region, which is never drawn."""
        self.add(name, "volume", glass=faces)
        self._nodes[-1]["extras"].update(properties)

    def mark(self, name: str, position: Point, **properties: str) -> None:
        self._nodes.append({"name": name, "translation": position, "extras": properties})

    def to_bytes(self) -> bytes:
        materials = [
            {
                "name": name,
                "pbrMetallicRoughness": {"baseColorFactor": colour, "metallicFactor": 0},
                "alphaMode": "BLEND" if colour[3] < 1 else "OPAQUE",
                "extras": self._extras.get(name, {}),
            }
            for name, colour in self._materials.items()
        ]
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self._nodes)))}],
            "nodes": self._nodes,
            "meshes": self._meshes,
            "materials": materials,
            "accessors": self._accessors,
            "bufferViews": self._views,
            "buffers": [{"byteLength": len(self._buffer)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._buffer), b"BIN") + self._buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _primitive(self, material: str, faces: Iterable[Face]) -> dict[str, Any]:
        vertices: dict[Point, int] = {}
        indices: list[int] = []
        for face in faces:
            corners = dict.fromkeys(map(snapped, face))
            first, *rest = (vertices.setdefault(corner, len(vertices)) for corner in corners)
            for second, third in zip(rest, rest[1:]):
                indices += (first, second, third)
        positions = self._accessor(
            b"".join(struct.pack("<3f", *vertex) for vertex in vertices),
            type="VEC3",
            componentType=FLOAT,
            count=len(vertices),
            min=[min(axis) for axis in zip(*vertices)],
            max=[max(axis) for axis in zip(*vertices)],
        )
        triangles = self._accessor(
            struct.pack(f"<{len(indices)}H", *indices),
            type="SCALAR",
            componentType=UNSIGNED_SHORT,
            count=len(indices),
        )
        return {
            "attributes": {"POSITION": positions},
            "indices": triangles,
            "material": list(self._materials).index(material),
        }

    def _accessor(self, data: bytes, **description: object) -> int:
        self._accessors.append({"bufferView": len(self._views), **description})
        self._views.append({"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data)})
        self._buffer += data + bytes(-len(data) % 4)
        return len(self._accessors) - 1
