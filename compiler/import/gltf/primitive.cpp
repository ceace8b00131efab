#include "compiler/import/gltf/primitive.hpp"

#include <numeric>

#include "compiler/import/gltf/draco.hpp"

namespace warren::gltf {
namespace {

enum class PrimitiveMode : uint32_t { Points, Lines, LineLoop, LineStrip, Triangles, Strip, Fan };

/// The places in the list of indices of a triangle's corners.
std::array<size_t, 3> cornersOf(size_t triangle, PrimitiveMode mode) {
  if (mode == PrimitiveMode::Triangles) return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
  if (mode == PrimitiveMode::Fan) return {0, triangle + 1, triangle + 2};
  const size_t odd = triangle % 2;
  return {triangle + odd, triangle + 1 - odd, triangle + 2};
}

/// How many points, lines or triangles that many indices make.
size_t shapeCount(size_t indices, PrimitiveMode mode) {
  if (mode == PrimitiveMode::Points || mode == PrimitiveMode::LineLoop) return indices;
  if (mode == PrimitiveMode::Lines) return indices / 2;
  if (mode == PrimitiveMode::Triangles) return indices / 3;
  return indices - std::min<size_t>(indices, mode == PrimitiveMode::LineStrip ? 1 : 2);
}

/// A primitive's arrays, wherever they are stored.
struct PrimitiveArrays {
  Components positions, textureCoordinates, indices;
};

PrimitiveArrays readArrays(Asset& asset, const JsonValue& primitive, const JsonValue& compression,
                           bool keepTextureCoordinates) {
  const auto compressed = compression ? std::make_unique<DracoMesh>(asset, compression) : nullptr;
  auto attribute = [&](std::string_view name, size_t width) {
    const JsonValue index = primitive["attributes"][name];
    const JsonValue id = compression["attributes"][name];
    if (!id) return readAccessor(asset, index, width);
    Components components = compressed->attribute(id, width);
    normalise(index.entryOf(asset["accessors"]), components);
    return components;
  };

  PrimitiveArrays arrays;
  arrays.positions = attribute("POSITION", 3);
  const size_t vertices = arrays.positions.size() / 3;
  if (keepTextureCoordinates && primitive["attributes"]["TEXCOORD_0"]) {
    arrays.textureCoordinates = attribute("TEXCOORD_0", 2);
    if (arrays.textureCoordinates.size() != 2 * vertices)
      throw primitive.error("has attributes of different lengths");
  }
  if (compressed) {
    arrays.indices = compressed->indices();
  } else if (const JsonValue indices = primitive["indices"]) {
    arrays.indices = readAccessor(asset, indices, 1);
  } else {
    arrays.indices.resize(vertices);
    std::iota(arrays.indices.begin(), arrays.indices.end(), 0.0);
  }
  return arrays;
}

Model::Mesh assemble(const PrimitiveArrays& arrays, PrimitiveMode mode,
                     const JsonValue& primitive) {
  Model::Mesh mesh;
  std::vector<uint32_t> kept(arrays.positions.size() / 3, kNone);
  auto keep = [&](size_t place) {
    const double index = arrays.indices[place];
    if (!(0 <= index && index < double(kept.size())))
      throw primitive.error(
          fmt::format("has the vertex index {}, and {} vertices", index, kept.size()));
    const auto vertex = size_t(index);
    if (kept[vertex] != kNone) return kept[vertex];
    const double* position = &arrays.positions[3 * vertex];
    mesh.vertices.push_back({position[0], position[1], position[2]});
    if (!arrays.textureCoordinates.empty()) {
      const double* uv = &arrays.textureCoordinates[2 * vertex];
      mesh.textureCoordinates.push_back({float(uv[0]), 1 - float(uv[1])});  // glTF's v runs down.
    }
    return kept[vertex] = uint32_t(mesh.vertices.size() - 1);
  };

  mesh.triangles.resize(shapeCount(arrays.indices.size(), mode));
  for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const auto [a, b, c] = cornersOf(triangle, mode);
    mesh.triangles[triangle] = {keep(a), keep(b), keep(c)};
  }
  return mesh;
}

}  // namespace

Model::Mesh readPrimitive(Asset& asset, const JsonValue& primitive, bool keepTextureCoordinates,
                          uint64_t& linesAndPoints) {
  const JsonValue positions = primitive["attributes"]["POSITION"];
  if (!positions) return {};
  const auto mode =
      PrimitiveMode(primitive["mode"].wholeNumberOr(uint32_t(PrimitiveMode::Triangles)));
  if (mode > PrimitiveMode::Fan) throw primitive["mode"].error("is no mode of a primitive");
  if (mode < PrimitiveMode::Triangles) {
    const JsonValue listed = primitive["indices"] ? primitive["indices"] : positions;
    linesAndPoints += shapeCount(listed.entryOf(asset["accessors"])["count"].wholeNumber(), mode);
    return {};
  }
  // Draco gives separate triangles, even for a strip.
  const JsonValue compression = primitive["extensions"]["KHR_draco_mesh_compression"];
  return assemble(readArrays(asset, primitive, compression, keepTextureCoordinates),
                  compression ? PrimitiveMode::Triangles : mode, primitive);
}

}  // namespace warren::gltf
