"""Writes the games' files, and reads a .glb, with nothing but the formats' descriptions."""

import json
import struct
import zlib

PALETTE = bytes(channel for index in range(256) for channel in (index, 255 - index, 7))


def wad(version, textures):
    """Each texture is a width, a height and the indices of its pixels."""
    lumps, directory = b"", b""
    for name, (width, height, pixels) in textures.items():
        images = [pixels, *(bytes(width * height >> 2 * level) for level in (1, 2, 3))]
        offsets = [40 + sum(map(len, images[:level])) for level in range(4)]
        lump = struct.pack("<16s6I", name.encode(), width, height, *offsets) + b"".join(images)
        if version == 3:
            lump += struct.pack("<H", 256) + PALETTE
        kind = 0x44 if version == 2 else 0x43
        directory += struct.pack("<3IB3x16s", 12 + len(lumps), len(lump), len(lump), kind, name.encode())
        lumps += lump
    return struct.pack("<4s2I", b"WAD%d" % version, len(textures), 12 + len(lumps)) + lumps + directory


def pak(name, contents):
    header = struct.pack("<4s2I", b"PACK", 12 + len(contents), 64)
    return header + contents + struct.pack("<56s2I", name.encode(), 12, len(contents))


def tga(width, height, bgra):
    return struct.pack("<2xB9x2H2B", 2, width, height, 32, 0x28) + bytes(bgra) * (width * height)


def first_pixel(png):
    """Every filter of PNG leaves it as it is."""
    at = png.index(b"IDAT")
    (size,) = struct.unpack_from(">I", png, at - 4)
    return list(zlib.decompress(png[at + 4 : at + 4 + size])[1:5])


class Glb:
    def __init__(self, data):
        (size,) = struct.unpack_from("<I", data, 12)
        self.json, self.buffer = json.loads(data[20 : 20 + size]), data[28 + size :]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"] :][: view["byteLength"]]

    def accessor(self, index):
        accessor = self.json["accessors"][index]
        form = {"SCALAR": "<I", "VEC2": "<2f", "VEC3": "<3f"}[accessor["type"]]
        return list(struct.iter_unpack(form, self.view(accessor["bufferView"])))

    def named(self, kind, name):
        return next(entry for entry in self.json[kind] if entry["name"] == name)

    def image(self, name):
        return self.view(self.named("images", name)["bufferView"])

    def corners(self, node, attribute):
        """The attribute at each corner of each of the node's triangles."""
        corners = []
        for primitive in self.json["meshes"][node["mesh"]]["primitives"]:
            values = self.accessor(primitive["attributes"][attribute])
            corners += [values[index] for (index,) in self.accessor(primitive["indices"])]
        return corners

    def triangles(self):
        for node in self.json["nodes"]:
            offset = node.get("translation", [0, 0, 0])
            corners = self.corners(node, "POSITION") if "mesh" in node else []
            points = [tuple(map(sum, zip(corner, offset))) for corner in corners]
            yield from zip(points[::3], points[1::3], points[2::3])
