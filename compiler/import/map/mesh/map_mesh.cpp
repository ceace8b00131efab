#include "compiler/import/map/mesh/map_mesh.hpp"

#include <algorithm>

#include "compiler/import/map/mesh/junctions.hpp"
#include "compiler/import/map/mesh/lights.hpp"
#include "compiler/import/map/mesh/materials.hpp"
#include "compiler/import/map/mesh/normals.hpp"
#include "compiler/import/map/mesh/void_faces.hpp"
#include "compiler/support/names.hpp"

namespace warren::map {
namespace {

using nlohmann::json;

/// A vertex this many metres from an edge is on it. It is a tenth of the default gap.
constexpr double kJunctionTolerance = 0.0002;

/// Counts whole images, from the corner of the one in which each brush's face starts.
void normaliseTextureCoordinates(MapFaces& map, MeshMaterials& materials) {
  // A float has no fraction left beyond this, so the mapping is broken anyway.
  auto bounded = [](double repeats) { return std::abs(repeats) < 0x1p24 ? repeats : 0; };
  for (Face& face : map.faces) {
    const Batch& batch = map.batches[face.batch];
    if (!batch.isShown()) continue;
    if (batch.finish.isInTexels) {
      const auto [width, height] = materials.sizeOf(batch.finish.texture);
      const double firstU = std::floor(std::ranges::min(face.corners, {}, &Corner::u).u / width);
      const double firstV = std::floor(std::ranges::min(face.corners, {}, &Corner::v).v / height);
      for (Corner& corner : face.corners)
        corner = {corner.position, corner.u / width - firstU, corner.v / height - firstV};
    }
    for (Corner& corner : face.corners)
      corner = {corner.position, bounded(corner.u), bounded(corner.v)};
  }
}

/// Gives each part the pivot that the compiler would, so that its node can stand there.
void choosePivots(MapFaces& map) {
  std::map<uint32_t, Boundsd> boundsOfParts;
  for (const Face& face : map.faces) {
    const Batch& batch = map.batches[face.batch];
    const SurfaceKind kind = batch.kind();
    const bool mayMove = map.model.nodes[batch.node].moves ||
                         batch.resolved.kindAskedFor == SurfaceKind::Part ||
                         kind == SurfaceKind::Door;
    if (!mayMove || !isGeometry(kind)) continue;
    for (const Corner& corner : face.corners) boundsOfParts[batch.node].add(corner.position);
  }
  for (const auto& [node, bounds] : boundsOfParts)
    if (std::optional<Vec3d>& pivot = map.model.nodes[node].pivot; !pivot)
      pivot = map.toMetres.direction(bounds.centre());
}

class MeshWriter {
 public:
  MeshWriter(MapFaces& map, GlbBuilder& glb, MeshMaterials& materials,
             const ImportSettings& settings)
      : map_(map),
        glb_(glb),
        materials_(materials),
        settings_(settings),
        normals_(findNormals(map)) {}

  void write() {
    std::vector<std::vector<uint32_t>> facesOfBatches(map_.batches.size());
    for (uint32_t face = 0; face < map_.faces.size(); ++face)
      facesOfBatches[map_.faces[face].batch].push_back(face);
    std::vector<json> primitivesOfNodes(map_.model.nodes.size());
    for (size_t index = 0; index < map_.batches.size(); ++index) {
      Batch& batch = map_.batches[index];
      if (facesOfBatches[index].empty() || !batch.isShown()) continue;
      batch.material = materials_.materialOf(batch);
      batch.primitive = uint32_t(primitivesOfNodes[batch.node].size());
      primitivesOfNodes[batch.node].push_back(primitiveOf(batch, facesOfBatches[index]));
    }

    const Lights lights(map_.model.nodes, settings_);
    for (size_t index = 0; index < primitivesOfNodes.size(); ++index)
      addNode(map_.model.nodes[index], primitivesOfNodes[index], lights);
    if (const std::optional<Light> sun = lights.sun()) {
      json node = {{"name", "sun"}};
      attach(*sun, {}, node);
      roots_.push_back(glb_.add("nodes", node));
    }
    glb_.document["scene"] = glb_.add("scenes", {{"nodes", roots_}});
  }

 private:
  Vec3d pivotOf(const Model::Node& node) const {
    return node.pivot.value_or(Vec3d{}) * settings_.scale;
  }

  json primitiveOf(const Batch& batch, std::span<const uint32_t> faces) {
    const Vec3d pivot = pivotOf(map_.model.nodes[batch.node]);
    std::vector<Vec3> positions, normals;
    std::vector<std::array<float, 2>> coordinates;
    std::vector<uint32_t> indices;
    std::map<std::array<float, 8>, uint32_t> vertices;
    for (const uint32_t face : faces) {
      for (size_t i = 0; i < 3; ++i) {
        const size_t place = settings_.flipWinding ? (3 - i) % 3 : i;
        const Corner& corner = map_.faces[face].corners[place];
        const Vec3 position(map_.toMetres.direction(corner.position) * settings_.scale - pivot);
        const Vec3d outward = normalise(map_.toMetres.direction(normals_[face][place]));
        const Vec3 normal(settings_.flipWinding ? -outward : outward);
        const auto u = float(corner.u);
        const auto v = float(corner.v);
        const auto [vertex, isNew] = vertices.try_emplace(
            {position.x, position.y, position.z, normal.x, normal.y, normal.z, u, v},
            uint32_t(positions.size()));
        indices.push_back(vertex->second);
        if (!isNew) continue;
        positions.push_back(position);
        normals.push_back(normal);
        coordinates.push_back({u, v});
      }
    }
    return {{"attributes",
             {{"POSITION", glb_.addPositions(positions)},
              {"NORMAL", glb_.addAttribute(normals)},
              {"TEXCOORD_0", glb_.addAttribute(coordinates)}}},
            {"indices", glb_.addIndices(indices)},
            {"material", batch.material},
            {"extras", {{"warren_kind", kSurfaceKindNames[size_t(batch.kind())]}}}};
  }

  void addNode(Model::Node& source, const json& primitives, const Lights& lights) {
    json node = {{"name", source.name}, {"extras", source.properties}};
    if (!primitives.empty())
      node["mesh"] = source.source.mesh =
          glb_.add("meshes", {{"name", source.name}, {"primitives", primitives}});
    if (source.role == Model::Role::Empty) {
      const Vec3d position = source.transform.column(3) * settings_.scale;
      place(position, source.transform, node);
      if (const std::optional<Light> light = lights.lightOf(source)) attach(*light, position, node);
    } else if (source.pivot) {
      node["translation"] = GlbBuilder::listOf(pivotOf(source));
    }
    source.source.node = glb_.add("nodes", node);
    roots_.push_back(source.source.node);
  }

  static void place(Vec3d position, const Mat4d& turn, json& node) {
    node["matrix"] =
        Mat4d::fromAxes(turn.column(0), turn.column(1), turn.column(2), position).elements;
  }

  /// A glTF's light shines along its node's -Z.
  void attach(const Light& light, Vec3d position, json& node) {
    constexpr const char* kExtension = "KHR_lights_punctual";
    if (light.direction) {
      const Vec3d back = -*light.direction;
      const auto [right, up] = Planed{back}.tangents();
      place(position, Mat4d::fromAxes(right, up, back), node);
    }
    json entry = {{"type", "point"},
                  {"color", GlbBuilder::listOf(light.colour)},
                  {"intensity", light.intensity}};
    if (light.range) entry["range"] = *light.range;
    if (light.direction) entry["type"] = light.halfAngle ? "spot" : "directional";
    if (light.halfAngle)
      entry["spot"] = {{"innerConeAngle", *light.halfAngle * 0.8},
                       {"outerConeAngle", *light.halfAngle}};
    glb_.useExtension(kExtension);
    json& lights = glb_.document["extensions"][kExtension]["lights"];
    node["extensions"][kExtension]["light"] = lights.size();
    lights.push_back(std::move(entry));
  }

  MapFaces& map_;
  GlbBuilder& glb_;
  MeshMaterials& materials_;
  const ImportSettings& settings_;
  std::vector<std::array<Vec3d, 3>> normals_;
  std::vector<uint32_t> roots_;
};

}  // namespace

std::string makeMesh(MapFaces& map, const ParsedMap& source, const Shaders& shaders,
                     GameFiles& files, const ImportSettings& settings) {
  GlbBuilder glb;
  TextureImages images(source, shaders, files);
  MeshMaterials materials(source, images, glb);
  dropVoidFaces(map, settings);
  normaliseTextureCoordinates(map, materials);
  mendJunctions(map, kJunctionTolerance * settings.mapUnits / settings.scale);
  choosePivots(map);
  MeshWriter(map, glb, materials, settings).write();
  images.reportMissing(map.model.diagnostics);
  return std::move(glb).bytes();
}

}  // namespace warren::map
