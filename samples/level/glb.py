"""Writes named objects, markers and lamps as binary glTF."""

import json
import struct
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

from materials import Material
from seams import Seams
from shapes import Face, Point
from vertices import Vertex, corners_of, vertices_on

FLOAT, UNSIGNED_SHORT = 5126, 5123
LIGHTS = "KHR_lights_punctual"


class Glb:
    def __init__(self, materials: Mapping[str, Material]) -> None:
        self._materials = materials
        self._lamps: list[dict[str, Any]] = []
        self._images: list[dict[str, Any]] = []
        self._nodes: list[dict[str, Any]] = []
        self._meshes: list[tuple[str, str | None, dict[str, list[Face]]]] = []
        self._accessors: list[dict[str, Any]] = []
        self._views: list[dict[str, int]] = []
        self._buffer = bytearray()

    def add(self, name: str, kind: str | None = None, **faces: Iterable[Face]) -> None:
        """Adds an object with faces for each material, and a surface kind if it is not solid."""
        extras = {"extras": {"warren_kind": kind}} if kind else {}
        self._nodes.append({"name": name, "mesh": len(self._meshes), **extras})
        parts = {material: list(map(corners_of, part)) for material, part in faces.items()}
        self._meshes.append((name, kind, parts))

    def add_volume(self, name: str, faces: Iterable[Face], **properties: str) -> None:
        """Adds a named region, which is never drawn."""
        self.add(name, "volume", glass=faces)
        self._nodes[-1]["extras"].update(properties)

    def add_part(
        self, name: str, kind: str, pivot: Point, oak: Iterable[Face], **properties: str
    ) -> None:
        """Adds something that the game moves. Its faces are measured from its pivot."""
        self.add(name, kind, oak=oak)
        self._nodes[-1]["translation"] = pivot
        self._nodes[-1]["extras"].update(properties)

    def mark(self, name: str, position: Point, **properties: str) -> None:
        self._nodes.append({"name": name, "translation": position, "extras": properties})

    def add_lamp(
        self, name: str, position: Point, colour: Point, candela: float, reach: float
    ) -> None:
        """Adds a point light, whose colour is linear, and whose reach is in metres."""
        extensions = {LIGHTS: {"light": len(self._lamps)}}
        self._nodes.append({"name": name, "translation": position, "extensions": extensions})
        self._lamps.append({"type": "point", "color": colour, "intensity": candela, "range": reach})

    def to_bytes(self) -> bytes:
        solids = [part for _, kind, parts in self._meshes if not kind for part in parts.values()]
        seams = Seams(corner for part in solids for face in part for corner in face)
        meshes = [
            self._mesh(name, parts, Seams([]) if kind else seams)
            for name, kind, parts in self._meshes
        ]
        materials = [self._material(name, material) for name, material in self._materials.items()]
        document = {
            "asset": {"version": "2.0"},
            "extensionsUsed": [LIGHTS],
            "extensions": {LIGHTS: {"lights": self._lamps}},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self._nodes)))}],
            "nodes": self._nodes,
            "meshes": meshes,
            "materials": materials,
            "textures": [{"source": image} for image in range(len(self._images))],
            "images": self._images,
            "accessors": self._accessors,
            "bufferViews": self._views,
            "buffers": [{"byteLength": len(self._buffer)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._buffer), b"BIN") + self._buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _material(self, name: str, material: Material) -> dict[str, Any]:
        record = {
            "name": name,
            "pbrMetallicRoughness": {
                "baseColorFactor": (1, 1, 1, material.opacity),
                "baseColorTexture": self._texture(material.colour_map()),
                "metallicFactor": 0,
                "roughnessFactor": material.roughness,
            },
            "alphaMode": "BLEND" if material.opacity < 1 else "OPAQUE",
            "doubleSided": material.is_sheet,
            "extras": material.properties,
        }
        if material.has_relief:
            record["normalTexture"] = self._texture(material.normal_map())
        return record

    def _texture(self, image: bytes) -> dict[str, int]:
        self._images.append({"bufferView": self._view(image), "mimeType": "image/png"})
        return {"index": len(self._images) - 1}

    def _mesh(self, name: str, parts: Mapping[str, list[Face]], seams: Seams) -> dict[str, Any]:
        primitives = [self._primitive(material, faces, seams) for material, faces in parts.items()]
        return {"name": name, "primitives": primitives}

    def _primitive(self, material: str, faces: Iterable[Face], seams: Seams) -> dict[str, Any]:
        vertices: dict[Vertex, int] = {}
        indices: list[int] = []
        for face in faces:
            for second, third in pairwise(face[1:]):
                points = chain(*seams.split((face[0], second, third)))
                for vertex in vertices_on(face, points, self._materials[material].metres):
                    indices.append(vertices.setdefault(vertex, len(vertices)))
        positions, normals, coordinates = zip(*vertices)
        attributes = {
            "POSITION": self._vectors(
                positions,
                min=[min(axis) for axis in zip(*positions)],
                max=[max(axis) for axis in zip(*positions)],
            ),
            "NORMAL": self._vectors(normals),
            "TEXCOORD_0": self._vectors(coordinates),
        }
        triangles = self._accessor(
            struct.pack(f"<{len(indices)}H", *indices),
            type="SCALAR",
            componentType=UNSIGNED_SHORT,
            count=len(indices),
        )
        return {
            "attributes": attributes,
            "indices": triangles,
            "material": list(self._materials).index(material),
        }

    def _vectors(self, vectors: Sequence[Sequence[float]], **description: object) -> int:
        width = len(vectors[0])
        data = b"".join(struct.pack(f"<{width}f", *vector) for vector in vectors)
        return self._accessor(
            data, type=f"VEC{width}", componentType=FLOAT, count=len(vectors), **description
        )

    def _accessor(self, data: bytes, **description: object) -> int:
        self._accessors.append({"bufferView": self._view(data), **description})
        return len(self._accessors) - 1

    def _view(self, data: bytes) -> int:
        self._views.append({"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data)})
        self._buffer += data + bytes(-len(data) % 4)
        return len(self._views) - 1
