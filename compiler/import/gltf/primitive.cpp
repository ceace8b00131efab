#include "compiler/import/gltf/primitive.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/import/decoders/draco.hpp"
#include "compiler/import/gltf/appearance.hpp"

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

/// Reads a primitive's arrays, wherever they are stored.
class ArrayReader {
 public:
  ArrayReader(Asset& asset, const JsonValue& primitive, const JsonValue& compression)
      : asset_(asset),
        primitive_(primitive),
        compression_(compression),
        compressed_(compression ? std::make_unique<DracoMesh>(asset, compression) : nullptr) {
    const JsonValue id = compression_["attributes"]["POSITION"];
    vertexCount_ = id ? compressed_->attribute(id, 3).size() / 3
                      : Accessor(asset, primitive["attributes"]["POSITION"], 3).size();
  }

  size_t vertexCount() const { return vertexCount_; }

  std::vector<std::array<uint32_t, 3>> triangles(PrimitiveMode mode) const {
    const Components listed = indices();
    auto vertexAt = [&](size_t place) {
      const double index = listed[place];
      if (!(0 <= index && index < double(vertexCount_)))
        throw primitive_.error(
            fmt::format("has the vertex index {}, and {} vertices", index, vertexCount_));
      return uint32_t(index);
    };
    std::vector<std::array<uint32_t, 3>> triangles(shapeCount(listed.size(), mode));
    for (size_t triangle = 0; triangle < triangles.size(); ++triangle) {
      const auto [a, b, c] = cornersOf(triangle, mode);
      triangles[triangle] = {vertexAt(a), vertexAt(b), vertexAt(c)};
    }
    return triangles;
  }

  /// Gives a mesh those of the primitive's vertices that are `used`.
  void addVertices(std::vector<uint32_t> used, const Deformation& deformation,
                   bool keepTextureCoordinates, Model::Mesh& mesh) {
    used_ = std::move(used);
    Components positions = attribute("POSITION", 3);
    morph(deformation.weights, positions);
    if (deformation.skin != nullptr) pose(*deformation.skin, positions);
    mesh.vertices.reserve(used_.size());
    for (size_t at = 0; at < positions.size(); at += 3)
      mesh.vertices.push_back({positions[at], positions[at + 1], positions[at + 2]});
    if (!keepTextureCoordinates) return;
    const Components uvs = textureCoordinates();
    for (size_t at = 0; at < uvs.size(); at += 2)  // glTF's v runs down.
      mesh.textureCoordinates.push_back({float(uvs[at]), 1 - float(uvs[at + 1])});
  }

 private:
  bool has(std::string_view name) const { return bool(primitive_["attributes"][name]); }

  /// Returns an attribute of the used vertices.
  Components attribute(std::string_view name, size_t width) const {
    const JsonValue index = primitive_["attributes"][name];
    const JsonValue id = compression_["attributes"][name];
    if (!id) return readUsed(index, width);
    const Components all = compressed_->attribute(id, width);
    asset_.countDecoded(all.size());
    checkIsForEachVertex(all.size() / width);
    Components components;
    for (const uint32_t vertex : used_)
      std::copy_n(&all[vertex * width], width, back_inserter(components));
    normalise(index.entryOf(asset_["accessors"]), components);
    return components;
  }

  Components readUsed(const JsonValue& index, size_t width) const {
    const Accessor accessor(asset_, index, width);
    checkIsForEachVertex(accessor.size());
    return accessor.read(used_);
  }

  void checkIsForEachVertex(size_t elements) const {
    if (elements != vertexCount_) throw primitive_.error("has attributes of different lengths");
  }

  void morph(std::span<const double> weights, Components& positions) const {
    for (size_t target = 0; target < weights.size(); ++target) {
      const JsonValue accessor = primitive_["targets"].at(target)["POSITION"];
      if (weights[target] == 0 || !accessor) continue;
      const Components shifts = readUsed(accessor, 3);
      for (size_t i = 0; i < shifts.size(); ++i) positions[i] += weights[target] * shifts[i];
    }
  }

  /// Each vertex goes to the weighted mean of where its joints would take it. Dividing by the sum
  /// of the weights keeps their rounding from moving a vertex that is far from the origin.
  void pose(const Skin& skin, Components& positions) const {
    std::vector<Vec3d> sums(used_.size());
    std::vector<double> totals(used_.size());
    for (int set = 0; has(fmt::format("JOINTS_{}", set)); ++set) {
      const Components joints = attribute(fmt::format("JOINTS_{}", set), 4);
      const Components weights = attribute(fmt::format("WEIGHTS_{}", set), 4);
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
    Components coordinates = attribute(mapping.attribute(), 2);
    mapping.transform(coordinates);
    return coordinates;
  }

  Components indices() const {
    if (compressed_) return compressed_->indices();
    if (const JsonValue accessor = primitive_["indices"]) return readAccessor(asset_, accessor, 1);
    Components inOrder(vertexCount_);
    std::iota(inOrder.begin(), inOrder.end(), 0.0);
    return inOrder;
  }

  Asset& asset_;
  JsonValue primitive_, compression_;
  std::unique_ptr<DracoMesh> compressed_;
  size_t vertexCount_ = 0;
  std::vector<uint32_t> used_;
};

}  // namespace

Model::Mesh PrimitiveReader::read(const JsonValue& primitive, const Deformation& deformation) {
  const JsonValue positions = primitive["attributes"]["POSITION"];
  if (!positions) return {};
  const auto mode =
      PrimitiveMode(primitive["mode"].wholeNumberOr(uint32_t(PrimitiveMode::Triangles)));
  if (mode > PrimitiveMode::Fan) throw primitive["mode"].error("is no mode of a primitive");
  if (mode < PrimitiveMode::Triangles) {
    const JsonValue listed = primitive["indices"] ? primitive["indices"] : positions;
    linesAndPoints_ += shapeCount(listed.entryOf(asset_["accessors"])["count"].wholeNumber(), mode);
    return {};
  }
  // Draco gives separate triangles, even for a strip.
  const JsonValue compression = primitive["extensions"]["KHR_draco_mesh_compression"];
  ArrayReader arrays(asset_, primitive, compression);
  Model::Mesh mesh;
  mesh.triangles = arrays.triangles(compression ? PrimitiveMode::Triangles : mode);
  arrays.addVertices(renumber(mesh, arrays.vertexCount()), deformation, keepTextureCoordinates_,
                     mesh);
  return mesh;
}

std::vector<uint32_t> PrimitiveReader::renumber(Model::Mesh& mesh, size_t vertexCount) {
  if (newNumbers_.size() < vertexCount) newNumbers_.resize(vertexCount, kNone);
  std::vector<uint32_t> used;
  for (std::array<uint32_t, 3>& corners : mesh.triangles) {
    for (uint32_t& corner : corners) {
      if (newNumbers_[corner] == kNone) {
        newNumbers_[corner] = uint32_t(used.size());
        used.push_back(corner);
      }
      corner = newNumbers_[corner];
    }
  }
  for (const uint32_t vertex : used) newNumbers_[vertex] = kNone;
  return used;
}

}  // namespace warren::gltf
