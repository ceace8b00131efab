#include "compiler/import/gltf/primitive.hpp"

#include <numeric>

#include "compiler/import/gltf/appearance.hpp"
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

class ArrayReader {
 public:
  ArrayReader(Asset& asset, const JsonValue& primitive, const JsonValue& compression)
      : asset_(asset),
        primitive_(primitive),
        compression_(compression),
        compressed_(compression ? std::make_unique<DracoMesh>(asset, compression) : nullptr) {}

  PrimitiveArrays read(const Deformation& deformation, bool keepTextureCoordinates) {
    PrimitiveArrays arrays;
    arrays.positions = attribute("POSITION", 3);
    vertices_ = arrays.positions.size() / 3;
    morph(deformation.weights, arrays.positions);
    if (deformation.skin != nullptr) pose(*deformation.skin, arrays.positions);
    if (keepTextureCoordinates) arrays.textureCoordinates = textureCoordinates();
    arrays.indices = indices();
    return arrays;
  }

 private:
  bool has(std::string_view name) const { return bool(primitive_["attributes"][name]); }

  Components attribute(std::string_view name, size_t width) const {
    const JsonValue index = primitive_["attributes"][name];
    const JsonValue id = compression_["attributes"][name];
    if (!id) return readAccessor(asset_, index, width);
    Components components = compressed_->attribute(id, width);
    normalise(index.entryOf(asset_["accessors"]), components);
    return components;
  }

  Components forEachVertex(Components components, size_t width) const {
    if (components.size() != width * vertices_)
      throw primitive_.error("has attributes of different lengths");
    return components;
  }

  void morph(std::span<const double> weights, Components& positions) const {
    for (size_t target = 0; target < weights.size(); ++target) {
      const JsonValue accessor = primitive_["targets"].at(target)["POSITION"];
      if (weights[target] == 0 || !accessor) continue;
      const Components shifts = forEachVertex(readAccessor(asset_, accessor, 3), 3);
      for (size_t i = 0; i < shifts.size(); ++i) positions[i] += weights[target] * shifts[i];
    }
  }

  /// Each vertex goes to the weighted mean of where its joints would take it. Dividing by the sum
  /// of the weights keeps their rounding from moving a vertex that is far from the origin.
  void pose(const Skin& skin, Components& positions) const {
    std::vector<Vec3d> sums(vertices_);
    std::vector<double> totals(vertices_);
    for (int set = 0; has(fmt::format("JOINTS_{}", set)); ++set) {
      const Components joints = forEachVertex(attribute(fmt::format("JOINTS_{}", set), 4), 4);
      const Components weights = forEachVertex(attribute(fmt::format("WEIGHTS_{}", set), 4), 4);
      for (size_t i = 0; i < joints.size(); ++i) {
        if (weights[i] == 0) continue;
        if (!(0 <= joints[i] && joints[i] < double(skin.joints.size())))
          throw primitive_.error(fmt::format("has the joint index {}, and its skin has {} joints",
                                             joints[i], skin.joints.size()));
        const Mat4d& joint = skin.joints[size_t(joints[i])];
        const double* p = &positions[3 * (i / 4)];
        sums[i / 4] += (joint.direction({p[0], p[1], p[2]}) + joint.column(3)) * weights[i];
        totals[i / 4] += weights[i];
      }
    }
    for (size_t i = 0; i < positions.size(); ++i)
      if (totals[i / 3] != 0) positions[i] = sums[i / 3][int(i % 3)] / totals[i / 3];
  }

  Components textureCoordinates() const {
    const JsonValue material = primitive_["material"];
    const TextureMapping mapping(material ? material.entryOf(asset_["materials"]) : material);
    if (!has(mapping.attribute())) return {};
    Components coordinates = forEachVertex(attribute(mapping.attribute(), 2), 2);
    mapping.transform(coordinates);
    return coordinates;
  }

  Components indices() const {
    if (compressed_) return compressed_->indices();
    if (const JsonValue accessor = primitive_["indices"]) return readAccessor(asset_, accessor, 1);
    Components inOrder(vertices_);
    std::iota(inOrder.begin(), inOrder.end(), 0.0);
    return inOrder;
  }

  Asset& asset_;
  JsonValue primitive_, compression_;
  std::unique_ptr<DracoMesh> compressed_;
  size_t vertices_ = 0;
};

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

Model::Mesh readPrimitive(Asset& asset, const JsonValue& primitive, const Deformation& deformation,
                          bool keepTextureCoordinates, uint64_t& linesAndPoints) {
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
  return assemble(
      ArrayReader(asset, primitive, compression).read(deformation, keepTextureCoordinates),
      compression ? PrimitiveMode::Triangles : mode, primitive);
}

}  // namespace warren::gltf
