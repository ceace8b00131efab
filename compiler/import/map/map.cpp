#include "compiler/import/map/map.hpp"

#include <algorithm>

#include "compiler/import/map/contents.hpp"
#include "compiler/import/map/face_builder.hpp"
#include "compiler/import/map/game_choice.hpp"
#include "compiler/import/map/mesh/map_mesh.hpp"
#include "compiler/import/map/parser.hpp"
#include "compiler/import/map/placement.hpp"
#include "compiler/import/map/prefabs.hpp"
#include "compiler/import/triangulate.hpp"

namespace warren {
namespace map {
namespace {

/// Quake draws an entity's brushes so far from where they were built. Its compilers overwrite the
/// key if there is an origin brush, and in Hipnotic's `rotate_` entities.
void moveToOrigin(Entity& entity, const Game& game) {
  const std::string_view classname = entity.value("classname");
  const bool isKeptAsEntity = !matchesAny("worldspawn func_group func_detail* rotate_*", classname);
  auto isOrigin = [](const Brush& brush) { return (traitsOf(brush) & kOrigin) != 0; };
  if (!game.movesBrushesToOrigin || !isKeptAsEntity ||
      std::ranges::any_of(entity.brushes, isOrigin))
    return;
  std::vector<Diagnostic> reportedForPivot;
  if (const Vec3d origin = originOf(entity, reportedForPivot); origin != Vec3d{})
    transformShapes(entity, Mat4d::translation(origin));
}

/// Quake 3's area portals are brushes of the world. Each is given an entity, as it has in Quake 2.
void separateAreaPortals(std::vector<Entity>& entities, const Game& game) {
  std::vector<Entity> portals;
  for (Entity& entity : entities) {
    if (entity.isOmitted ||
        conventionOfClass(game, entity.value("classname")).role != EntityRole::World)
      continue;
    auto isPortal = [](const Brush& brush) { return (traitsOf(brush) & kAreaPortal) != 0; };
    for (const Brush& brush : entity.brushes)
      if (isPortal(brush))
        portals.push_back({entity.number, brush.line, {{"classname", "func_areaportal"}}, {brush}});
    std::erase_if(entity.brushes, isPortal);
  }
  std::ranges::move(portals, back_inserter(entities));
}

Model toModel(MapFaces map, bool keepTextureCoordinates) {
  Model& model = map.model;
  model.isUpright = true;
  model.hasArtistsNames = false;
  std::map<std::pair<std::string_view, uint32_t>, uint32_t> materials;
  auto addMesh = [&](const Batch& batch) {
    const auto [material, isNew] = materials.try_emplace({batch.finish.texture, batch.material},
                                                         uint32_t(model.materials.size()));
    if (isNew) model.materials.push_back({.name = batch.finish.texture, .index = batch.material});
    model.nodes[batch.node].meshes.push_back(uint32_t(model.meshes.size()));
    Model::Mesh& mesh = model.meshes.emplace_back();
    mesh.material = material->second;
    mesh.primitive = batch.primitive;
    mesh.implied = batch.implied;
    mesh.isVolume = batch.isVolume;
    return uint32_t(model.meshes.size() - 1);
  };

  std::vector<uint32_t> meshOfBatch(map.batches.size(), kNone);
  std::vector<uint32_t> corners;
  Triangulator triangulator;
  for (const Face& face : map.faces) {
    if (meshOfBatch[face.batch] == kNone)
      meshOfBatch[face.batch] = addMesh(map.batches[face.batch]);
    Model::Mesh& mesh = model.meshes[meshOfBatch[face.batch]];
    corners.clear();
    for (const Corner& corner : face.corners) {
      corners.push_back(uint32_t(mesh.vertices.size()));
      mesh.vertices.push_back(corner.position);
      if (keepTextureCoordinates)
        mesh.textureCoordinates.push_back({float(corner.u), -float(corner.v)});
    }
    triangulator.triangulate(mesh.vertices, corners, mesh.triangles);
  }
  // An object's triangles are numbered in the order of its primitives, and those in none come last.
  for (Model::Node& node : model.nodes)
    std::ranges::stable_sort(node.meshes, {},
                             [&](uint32_t mesh) { return model.meshes[mesh].primitive; });
  return std::move(model);
}

MapModel read(std::string_view text, const ImportSettings& settings, GameFiles& files) {
  std::vector<Diagnostic> diagnostics;
  ParsedMap map = parseMap(text, diagnostics);
  placePrefabs(map, files, diagnostics);
  const Game& game = conventionsOf(
      settings.game == MapGame::Auto ? findGame(map, files, diagnostics) : settings.game);
  files.addBaseFolder(game.baseFolder);

  Textures textures(game, files);
  for (Entity& entity : map.entities) {
    if (entity.isOmitted || !entity.hasShapes()) continue;
    finishShapes(entity, game, textures);
    moveToOrigin(entity, game);
  }
  separateAreaPortals(map.entities, game);
  MapFaces faces = buildFaces(map.entities, game, textures.shaders(), files, settings);

  std::vector<Diagnostic>& all = faces.model.diagnostics;
  all.insert(all.begin(), diagnostics.begin(), diagnostics.end());
  if (faces.faces.empty() && !all.empty()) throw InputError("it has no faces: {}", all[0].message);
  textures.reportMissing(all);
  std::string mesh;
  if (settings.mapMesh && !faces.faces.empty())
    mesh = makeMesh(faces, map, textures.shaders(), files, settings);
  return {toModel(std::move(faces), settings.keepTextureCoordinates), std::move(mesh)};
}

}  // namespace
}  // namespace map

MapModel readMap(std::string_view text, const ImportSettings& settings, map::GameFiles& files) {
  return map::read(text, settings, files);
}

}  // namespace warren
