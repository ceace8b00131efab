// One room, from (1, 0, 2) to (5, 3, 6) and facing inwards, written in every format.
#pragma once

#include <fmt/format.h>

#include <array>
#include <bit>
#include <nlohmann/json.hpp>
#include <string>

#include "warren/geometry/vector.hpp"

namespace warren::mesh_files {

using Json = nlohmann::json;

inline constexpr std::array<Vec3d, 8> kCorners = {
    {{1, 0, 2}, {5, 0, 2}, {5, 3, 2}, {1, 3, 2}, {1, 0, 6}, {5, 0, 6}, {5, 3, 6}, {1, 3, 6}}};
inline constexpr std::array<int, 36> kIndices = {0, 1, 2, 0, 2, 3, 7, 6, 5, 7, 5, 4,
                                                 4, 5, 1, 4, 1, 0, 3, 2, 6, 3, 6, 7,
                                                 0, 3, 7, 0, 7, 4, 5, 6, 2, 5, 2, 1};

inline std::string littleEndian(uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += char(value >> 8 * i);
  return bytes;
}

inline std::string floats(Vec3d v) {
  std::string bytes;
  for (const double x : {v.x, v.y, v.z})
    bytes += littleEndian(std::bit_cast<uint32_t>(float(x)), 4);
  return bytes;
}

inline Vec3d zUp(Vec3d v) { return {v.x, -v.z, v.y}; }

/// Formats x, y and z of each corner.
inline std::string corners(std::string_view pattern, double scale = 1, bool isZUp = false) {
  std::string text;
  for (const Vec3d corner : kCorners) {
    const Vec3d v = (isZUp ? zUp(corner) : corner) * scale;
    text += fmt::format(fmt::runtime(pattern), v.x, v.y, v.z);
  }
  return text;
}

/// Joins what `spell` makes of each triangle's three indices.
inline std::string triangles(auto spell) {
  std::string text;
  for (size_t i = 0; i < kIndices.size(); i += 3)
    text += spell(kIndices[i], kIndices[i + 1], kIndices[i + 2]);
  return text;
}

inline std::string obj() {
  return corners("v {:.1f} {:.1f} {:.1f}\n") + triangles([](int a, int b, int c) {
           return fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
         });
}

inline std::string gltfBuffer() {
  std::string bytes;
  for (const Vec3d corner : kCorners) bytes += floats(corner);
  for (const int index : kIndices) bytes += littleEndian(uint64_t(index), 2);
  return bytes;
}

/// The room is mesh 0, and the scene holds each of `nodes` that is no other's child.
inline Json gltf(std::string_view nodes = R"([{"name": "Room", "mesh": 0}])") {
  Json document = Json::parse(R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5123, "count": 36, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 96},
                    {"buffer": 0, "byteOffset": 96, "byteLength": 72}],
    "buffers": [{"byteLength": 168}]})");
  document["nodes"] = Json::parse(nodes);
  std::vector<bool> isChild(document["nodes"].size());
  for (const Json& node : document["nodes"])
    for (const Json& child : node.value("children", Json::array())) isChild[child] = true;
  for (size_t i = 0; i < isChild.size(); ++i)
    if (!isChild[i]) document["scenes"][0]["nodes"].push_back(i);
  return document;
}

inline std::string glb(const Json& document = gltf(), const std::string& buffer = gltfBuffer()) {
  std::string text = document.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  return "glTF" + littleEndian(2, 4) + littleEndian(28 + text.size() + buffer.size(), 4) +
         littleEndian(text.size(), 4) + "JSON" + text + littleEndian(buffer.size(), 4) + "BIN" +
         '\0' + buffer;
}

/// In centimetres with Z up. The room is model 2.
inline std::string fbx(std::string_view objects = "", std::string_view connections = "") {
  std::string points = corners("{},{},{},", 100, true);
  std::string faces =
      triangles([](int a, int b, int c) { return fmt::format("{},{},{},", a, b, ~c); });
  points.pop_back();
  faces.pop_back();
  return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
  FBXVersion: 7400
}}
GlobalSettings: {{
  Properties70: {{
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",1
  }}
}}
Objects: {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *24 {{
      a: {}
    }}
    PolygonVertexIndex: *36 {{
      a: {}
    }}
  }}
  Model: 2, "Model::Room", "Mesh" {{
    Version: 232
  }}
  {}
}}
Connections: {{
  C: "OO",1,2
  C: "OO",2,0
  {}
}}
)",
                     points, faces, objects, connections);
}

inline std::string fbxNode(int id, std::string_view name, std::string_view type,
                           std::string_view fields) {
  return fmt::format(
      "Model: {}, \"Model::{}\", \"{}\" {{\nVersion: 232\nProperties70: {{\n{}\n}}\n}}\n", id, name,
      type, fields);
}

/// In centimetres with Z up. The room is the geometry "room".
inline std::string collada(
    std::string_view nodes = R"(<node id="n" name="Room"><instance_geometry url="#room"/></node>)",
    std::string_view library = "") {
  return fmt::format(R"(<?xml version="1.0"?>
<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="room"><mesh>
<source id="points"><float_array id="numbers" count="24">{}</float_array><technique_common>
<accessor source="#numbers" count="8" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
<triangles count="12"><input semantic="VERTEX" source="#corners" offset="0"/><p>{}</p></triangles>
</mesh></geometry></library_geometries><library_nodes>{}</library_nodes>
<library_visual_scenes><visual_scene id="main">{}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#main"/></scene></COLLADA>)",
                     corners("{} {} {} ", 100, true), fmt::join(kIndices, " "), library, nodes);
}

inline std::string plyHeader(std::string_view format) {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\n"
      "element face 12\nproperty list uchar int vertex_indices\nend_header\n",
      format);
}

inline std::string textPly() {
  return plyHeader("ascii") + corners("{} {} {}\n") +
         triangles([](int a, int b, int c) { return fmt::format("3 {} {} {}\n", a, b, c); });
}

inline std::string binaryPly() {
  return plyHeader("binary_little_endian") + gltfBuffer().substr(0, 96) +
         triangles([](uint64_t a, uint64_t b, uint64_t c) {
           return '\3' + littleEndian(a, 4) + littleEndian(b, 4) + littleEndian(c, 4);
         });
}

inline std::string textStl() {
  return "solid\n" + triangles([](size_t a, size_t b, size_t c) {
           std::string facet = "facet normal 0 0 0\nouter loop\n";
           for (const Vec3d v : {kCorners[a], kCorners[b], kCorners[c]})
             facet += fmt::format("vertex {} {} {}\n", v.x, v.y, v.z);
           return facet + "endloop\nendfacet\n";
         }) +
         "endsolid\n";
}

inline std::string binaryStl() {
  return fmt::format("{:80}", "solid, as some binary files start") + littleEndian(12, 4) +
         triangles([](size_t a, size_t b, size_t c) {
           return floats({}) + floats(kCorners[a]) + floats(kCorners[b]) + floats(kCorners[c]) +
                  littleEndian(0, 2);
         });
}

inline std::string chunk(uint64_t type, const std::string& contents) {
  return littleEndian(type, 2) + littleEndian(contents.size() + 6, 4) + contents;
}

/// The room has a material if that is given, as the chunks that follow its name.
inline std::string threeDs(const std::string& keyframer = "",
                           const std::optional<std::string>& material = {}) {
  std::string points = littleEndian(8, 2);
  for (const Vec3d corner : kCorners) points += floats(zUp(corner));
  std::string faces = littleEndian(12, 2) + triangles([](uint64_t a, uint64_t b, uint64_t c) {
                        return littleEndian(a | b << 16 | c << 32, 8);
                      });
  std::string materials;
  if (material) {
    const std::string name = std::string("paper") + '\0';
    materials =
        chunk(0xafff, chunk(0xa000, name) + *material + chunk(0xa010, chunk(0x0011, "rgb")));
    std::string everyFace = littleEndian(12, 2);
    for (uint64_t face = 0; face < 12; ++face) everyFace += littleEndian(face, 2);
    faces += chunk(0x4130, name + everyFace);
  }
  const std::string mesh = chunk(0x4100, chunk(0x4110, points) + chunk(0x4120, faces));
  return chunk(0x4d4d, chunk(0x3d3d, materials + chunk(0x4000, std::string("Room") + '\0' + mesh)) +
                           keyframer);
}

/// The room as a solid wall in millimetres, and a space of twice its height.
inline std::string ifc(std::string_view moreEntities = "") {
  return fmt::format(R"(ISO-10303-21;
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
#10=IFCRECTANGLEPROFILEDEF(.AREA.,$,#11,4000.,4000.);
#11=IFCAXIS2PLACEMENT2D(#12,$);
#12=IFCCARTESIANPOINT((3000.,-4000.));
#13=IFCDIRECTION((0.,0.,1.));
#14=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);
#20=IFCWALL('e',#14,'Wall #20',$,$,$,#21,$);
#21=IFCPRODUCTDEFINITIONSHAPE($,$,(#22));
#22=IFCSHAPEREPRESENTATION(#2,'Body','SweptSolid',(#23));
#23=IFCEXTRUDEDAREASOLID(#10,#5,#13,3000.);
#30=IFCSPACE('f',#14,'Air',$,$,$,#31,$,.ELEMENT.,.INTERNAL.,$);
#31=IFCPRODUCTDEFINITIONSHAPE($,$,(#32));
#32=IFCSHAPEREPRESENTATION(#2,'Body','SweptSolid',(#33));
#33=IFCEXTRUDEDAREASOLID(#10,#5,#13,6000.);
#34=IFCRELAGGREGATES('g',#14,$,$,#7,(#30));
{}ENDSEC;
END-ISO-10303-21;
)",
                     moreEntities);
}

}  // namespace warren::mesh_files
