"""Meshes with known answers."""

import base64
import json
import struct

OUTWARD_SIDES = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]


def quad(*corners):
    return "".join("v {} {} {}\n".format(*corner) for corner in corners) + "f -4 -3 -2 -1\n"


def box(low, high, inward=False, sides=range(6)):
    """Two triangles for each side, in the order -x, +x, -y, +y, -z, +z."""
    corners = [[(low, high)[i >> axis & 1][axis] for axis in range(3)] for i in range(8)]
    order = -1 if inward else 1
    return "".join(quad(*(corners[i] for i in OUTWARD_SIDES[side][::order])) for side in sides)


ROOM = box((0, 0, 0), (4, 3, 5), inward=True)
INSIDE_OUT_ROOM = box((0, 0, 0), (4, 3, 5))

# The room, with a hole of 1 x 1 m about (4, 0.5, 0.5).
HOLED_ROOM = (
    box((0, 0, 0), (4, 3, 5), inward=True, sides=[0, 2, 3, 4, 5])
    + "o wall\n"
    + box((0, 1, 0), (4, 3, 5), inward=True, sides=[1])
    + box((0, 0, 1), (4, 1, 5), inward=True, sides=[1])
)

# A hall of 12 x 3 x 6 m, divided at x = 6 by a partition with a doorway.
HOUSE = (
    "o hall\n"
    + box((0, 0, 0), (12, 3, 6), inward=True)
    + "o partition\n"
    + box((5.9, 0, 0), (6.1, 3, 2.5))
    + box((5.9, 0, 3.5), (6.1, 3, 6))
    + box((5.9, 2, 2.5), (6.1, 3, 3.5))
    + "o gate\n"
    + quad((6, 0, 2.5), (6, 2, 2.5), (6, 2, 3.5), (6, 0, 3.5))
    + "o step\n"
    + box((3, 0, 4), (5, 0.25, 6))
)
HOUSE_SETTINGS = {"rules": [{"object": "gate", "kind": "door"}], "seeds": [[2, 1, 3]]}

# Each of the rest holds the triangle (0, 0, 0) (4, 0, 0) (0, 3, 0), in metres with Y up.
CORNERS = struct.pack("<9f", 0, 0, 0, 4, 0, 0, 0, 3, 0)
CORNERS_URI = "data:application/octet-stream;base64," + base64.b64encode(CORNERS).decode()


def gltf(**buffer):
    marker = {"name": "spawn", "translation": [1, 2, 3], "extras": {"team": "red", "lives": 3}}
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "sign", "mesh": 0}, marker],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{**accessor, "min": [0, 0, 0], "max": [4, 3, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, **buffer}],
    }
    return json.dumps(document)


def glb():
    text = gltf().encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", 36, b"BIN") + CORNERS
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def three_ds():
    def chunk(kind, contents):
        return struct.pack("<HI", kind, len(contents) + 6) + contents

    points = chunk(0x4110, struct.pack("<H9f", 3, 0, 0, 0, 4, 0, 0, 0, 0, 3))
    faces = chunk(0x4120, struct.pack("<5H", 1, 0, 1, 2, 0))
    return chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, b"sign\0" + chunk(0x4100, points + faces))))


PLY = """ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
0 0 0
4 0 0
0 3 0
3 0 1 2
"""

COLLADA = """<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
  <library_geometries><geometry id="mesh"><mesh>
    <source id="points">
      <float_array id="numbers" count="9">0 0 0 400 0 0 0 0 300</float_array>
      <technique_common><accessor source="#numbers" count="3" stride="3">
        <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
      </accessor></technique_common>
    </source>
    <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
    <triangles count="1">
      <input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p>
    </triangles>
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id="scene">
    <node id="sign"><instance_geometry url="#mesh"/></node>
  </visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
"""

FBX = """; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,400,0,0,0,300,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::sign", "Mesh" {
    Version: 232
  }
}
Connections: {
  C: "OO",1,2
  C: "OO",2,0
}
"""

TRIANGLES = {
    "sign.obj": "v 0 0 0\nv 4 0 0\nv 0 3 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n",
    "sign.gltf": gltf(uri=CORNERS_URI),
    "sign.glb": glb(),
    "sign.fbx": FBX,
    "sign.dae": COLLADA,
    "sign.ply": PLY,
    "sign.stl": struct.pack("<80xI3f", 1, 0, 0, 1) + CORNERS + bytes(2),
    "sign.3ds": three_ds(),
}

# A wall of 4 x 3 x 1 m about the up axis, in millimetres with Z up.
IFC = """ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCPROJECT('a',#14,'Project',$,$,$,$,(#2),#3);
#2=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#5,$);
#3=IFCUNITASSIGNMENT((#4));
#4=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#5=IFCAXIS2PLACEMENT3D(#6,$,$);
#6=IFCCARTESIANPOINT((0.,0.,0.));
#7=IFCSITE('b',#14,'Site',$,$,$,$,$,.ELEMENT.,$,$,$,$,$);
#8=IFCRELAGGREGATES('c',#14,$,$,#1,(#7));
#9=IFCRELCONTAINEDINSPATIALSTRUCTURE('d',#14,$,$,(#20),#7);
#10=IFCRECTANGLEPROFILEDEF(.AREA.,$,#11,4000.,1000.);
#11=IFCAXIS2PLACEMENT2D(#12,$);
#12=IFCCARTESIANPOINT((0.,0.));
#13=IFCDIRECTION((0.,0.,1.));
#14=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);
#20=IFCWALL('e',#14,'Wall',$,$,$,#21,$);
#21=IFCPRODUCTDEFINITIONSHAPE($,$,(#22));
#22=IFCSHAPEREPRESENTATION(#2,'Body','SweptSolid',(#23));
#23=IFCEXTRUDEDAREASOLID(#10,#5,#13,3000.);
ENDSEC;
END-ISO-10303-21;
"""
