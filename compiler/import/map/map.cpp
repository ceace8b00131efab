#include "compiler/import/map/map.hpp"

#include <algorithm>

#include "compiler/import/attributes.hpp"
#include "compiler/import/map/burial.hpp"
#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/parser.hpp"
#include "compiler/import/rules.hpp"
#include "compiler/import/triangulate.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace map {
namespace {

/// With this key, ericw-tools gives an entity's brushes a second set of faces that point inwards.
bool isMirroredInside(const Model::Node& entity) {
  const auto key = entity.properties.find("_mirrorinside");
  return key != entity.properties.end() && toNumber<double>(trimmed(key->second)).value_or(0) != 0;
}

/// The middle of an entity's origin brush, in the map's units and axes.
std::optional<Vec3d> middleOfOriginBrush(const Entity& entity) {
  for (const Brush& brush : entity.brushes) {
    if (std::ranges::none_of(brush.sides, &BrushSide::marksOrigin)) continue;
    if (const Result<Polyhedron> solid = solidOf(brush)) return solid->bounds.centre();
  }
  return std::nullopt;
}

class MapReader {
 public:
  explicit MapReader(const ImportSettings& settings) : settings_(settings) {
    const double metres = 1 / settings.mapUnits;
    toMetres_ = settings.mapUp == UpAxis::Z
                    ? Mat4d::fromAxes({metres, 0, 0}, {0, 0, -metres}, {0, metres, 0})
                    : Mat4d::scaling({metres, metres, metres});
    model_.isUpright = true;
    model_.hasArtistsNames = false;
  }

  Model read(std::string_view text) && {
    const std::vector<Entity> entities = parseEntities(text, model_.diagnostics);
    const Groups groups(entities);
    for (const Entity& entity : entities) {
      const std::vector<const Entity*> lineage = groups.lineageOf(entity);
      if (isOmitted(lineage, entities[0])) continue;
      addNode(entity, nodeFor(lineage));
      addBrushes(entity);
    }
    if (brushes_.empty() && !model_.diagnostics.empty())
      throw InputError("it has no faces: {}", model_.diagnostics[0].message);

    const Burial burial(brushes_);
    for (const PlacedBrush& brush : brushes_)
      for (const BrushFace& face : brush.solid.faces)
        for (const Polygon& piece : burial.exposedPiecesOf(brush, face))
          addPolygon(piece, *face.side, meshFor(*face.side, brush));
    for (const PlacedBrush& liquid : liquids_)
      for (const BrushFace& face : liquid.solid.faces)
        addPolygon(face.polygon, *face.side, volumeFor(liquid));
    return std::move(model_);
  }

 private:
  void warn(DiagnosticCode code, const Entity& entity, size_t line, std::string_view message) {
    model_.diagnostics.push_back({code, fmt::format("{}: {}", entity.placeOf(line), message)});
  }

  void addNode(const Entity& entity, Model::Node node) {
    node.transform = toMetres_;
    if (node.role == Model::Role::Empty) {
      const Vec3d position = toMetres_.direction(originOf(entity, model_.diagnostics));
      node.transform = Mat4d::translation(position) * facingOf(entity, model_.diagnostics);
    } else if (node.role == Model::Role::Object) {
      node.moves = roleOf(entity) == EntityRole::Movable;
      if (const auto hinge = middleOfOriginBrush(entity)) node.pivot = toMetres_.direction(*hinge);
    }
    if (const std::string_view file = entity.value("_external_map"); !file.empty())
      warn(DiagnosticCode::ExternalMapIgnored, entity, entity.line,
           fmt::format("\"{}\" is left out, since _external_map is not supported", file));
    model_.nodes.push_back(std::move(node));
  }

  /// Adds the brushes of the entity whose node was added last.
  void addBrushes(const Entity& entity) {
    const Model::Node& node = model_.nodes.back();
    const EntityRole role = roleOf(entity);
    std::vector<Diagnostic> reportedWhenPlaced;
    const Attributes own = attributesOf(node.properties, {"entity", node.name}, reportedWhenPlaced);
    RuleMatches matches;
    rules_.matchObject(node.name, node, matches);

    for (const Brush& brush : entity.brushes) {
      const Contents contents = contentsOf(brush, role);
      auto resolve = [&](const BrushSide& side) {
        return resolveAttributes(impliedAttributes(role, contents, side.contents), own,
                                 rules_.rulesFor(matches, side.texture));
      };
      // A rule that makes a door of a whole entity does not mean its origin brush too.
      auto isAskedFor = [&](const BrushSide& side) { return resolve(side).isKindByMaterial; };
      if (contents == Contents::Guide && std::ranges::none_of(brush.sides, isAskedFor)) continue;
      if (!std::ranges::all_of(brush.sides, &BrushSide::hasPlane))
        warn(DiagnosticCode::MalformedBrush, entity, brush.line,
             "a side of a brush is left out, since its three points are in line");
      Result<Polyhedron> solid = solidOf(brush);
      if (!solid) {
        warn(DiagnosticCode::MalformedBrush, entity, brush.line,
             "a brush is left out, since " + solid.error().message);
        continue;
      }
      PlacedBrush placed{*std::move(solid), uint32_t(model_.nodes.size() - 1), role, contents};
      std::vector<SurfaceKind> kinds;
      bool isSwimmable = contents == Contents::Liquid;
      for (const BrushFace& face : placed.solid.faces) {
        const Resolution resolved = resolve(*face.side);
        kinds.push_back(*resolved.attributes.kind);
        const SurfaceKind asked = resolved.kindAskedFor.value_or(SurfaceKind::Decoration);
        if (asked != SurfaceKind::Decoration && asked != SurfaceKind::Volume) isSwimmable = false;
      }
      classify(placed, kinds, faceCount_);
      if (isSwimmable) liquids_.push_back(placed);
      // A liquid that is made a volume has no surface to draw.
      if (!isSwimmable || !placed.isVolume) brushes_.push_back(std::move(placed));
    }
  }

  uint32_t materialOf(const BrushSide& side) {
    const auto [entry, isNew] =
        materialByName_.try_emplace(side.texture, uint32_t(model_.materials.size()));
    if (isNew) model_.materials.push_back({side.texture});
    return entry->second;
  }

  Model::Mesh& meshFor(const BrushSide& side, const PlacedBrush& placed) {
    const uint32_t material = materialOf(side);
    const Attributes implied = impliedAttributes(placed.role, placed.contents, side.contents);
    const auto [mesh, isNewMesh] = meshByContents_.try_emplace(
        {placed.node, material, *implied.kind, side.contents}, uint32_t(model_.meshes.size()));
    if (isNewMesh) {
      model_.nodes[placed.node].meshes.push_back(mesh->second);
      model_.meshes.emplace_back().material = material;
      model_.meshes.back().implied = implied;
      if (isMirroredInside(model_.nodes[placed.node])) model_.meshes.back().implied.twoSided = true;
    }
    return model_.meshes[mesh->second];
  }

  /// An entity has a volume for each of its liquids. Those of the world are named by their texture.
  Model::Mesh& volumeFor(const PlacedBrush& liquid) {
    const auto drawn = std::ranges::find(liquid.solid.faces, Contents::Liquid,
                                         [](const BrushFace& face) { return face.side->contents; });
    const BrushSide& side =
        *(drawn == liquid.solid.faces.end() ? liquid.solid.faces[0] : *drawn).side;
    const uint32_t material = materialOf(side);
    const auto [mesh, isNew] = volumeByLiquid_.try_emplace(
        {liquid.role == EntityRole::World ? kNone : liquid.node, material},
        uint32_t(model_.meshes.size()));
    if (isNew) {
      Model::Node node = model_.nodes[liquid.node];
      if (liquid.role == EntityRole::World) {
        node.name = side.texture;
        node.properties.clear();
      }
      node.properties.emplace("liquid", side.texture);
      node.meshes = {mesh->second};
      model_.nodes.push_back(std::move(node));
      model_.meshes.emplace_back().material = material;
      model_.meshes.back().isVolume = true;
    }
    return model_.meshes[mesh->second];
  }

  void addPolygon(const Polygon& polygon, const BrushSide& side, Model::Mesh& mesh) {
    corners_.clear();
    for (const Vec3d corner : polygon) {
      corners_.push_back(uint32_t(mesh.vertices.size()));
      mesh.vertices.push_back(corner);
      if (settings_.keepTextureCoordinates)
        mesh.textureCoordinates.push_back(
            {float(side.mapping[0].at(corner)), -float(side.mapping[1].at(corner))});
    }
    triangulator_.triangulate(mesh.vertices, corners_, mesh.triangles);
  }

  const ImportSettings& settings_;
  RuleSet rules_{settings_.rules};
  Mat4d toMetres_;
  Model model_;
  std::vector<PlacedBrush> brushes_;
  std::vector<PlacedBrush> liquids_;  // the liquids that one can swim in
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> volumeByLiquid_;  // by node and material
  size_t faceCount_ = 0;
  std::map<std::string_view, uint32_t> materialByName_;
  std::map<std::tuple<uint32_t, uint32_t, SurfaceKind, Contents>, uint32_t> meshByContents_;
  std::vector<uint32_t> corners_;
  Triangulator triangulator_;
};

}  // namespace
}  // namespace map

Model readMap(std::string_view text, const ImportSettings& settings) {
  return map::MapReader(settings).read(text);
}

}  // namespace warren
