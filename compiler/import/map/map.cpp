#include "compiler/import/map/map.hpp"

#include <algorithm>

#include "compiler/import/attributes.hpp"
#include "compiler/import/map/burial.hpp"
#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/parser.hpp"
#include "compiler/import/triangulate.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace map {
namespace {

class MapReader {
 public:
  explicit MapReader(const ImportSettings& settings) : settings_(settings) {
    const double metres = 1 / settings.mapUnits;
    toMetres_ = settings.mapUp == UpAxis::Z
                    ? Mat4d::fromAxes({metres, 0, 0}, {0, 0, -metres}, {0, metres, 0})
                    : Mat4d::scaling({metres, metres, metres});
    model_.isUpright = true;
  }

  Model read(std::string_view text) && {
    const std::vector<Entity> entities = parseEntities(text, model_.diagnostics);
    const Groups groups(entities);
    for (const Entity& entity : entities) {
      const std::vector<const Entity*> lineage = groups.lineageOf(entity);
      if (isOmitted(lineage, entities[0])) continue;
      addNode(entity, nodeFor(lineage));
      addBlocks(entity);
    }
    if (blocks_.empty() && !model_.diagnostics.empty())
      throw InputError("it has no faces: {}", model_.diagnostics[0].message);

    const auto buriers = findBuriers(blocks_);
    for (size_t i = 0; i < blocks_.size(); ++i)
      for (const Face& face : blocks_[i].solid.faces)
        for (const Polygon& piece : exposedPieces(face, buriers[i]))
          addPolygon(piece, *face.side, meshFor(*face.side, blocks_[i]));
    for (const Block& liquid : liquids_)
      for (const Face& face : liquid.solid.faces)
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
    }
    if (const std::string_view file = entity.value("_external_map"); !file.empty())
      warn(DiagnosticCode::ExternalMapIgnored, entity, entity.line,
           fmt::format("\"{}\" is left out, since _external_map is not supported", file));
    model_.nodes.push_back(std::move(node));
  }

  /// Those of the entity whose node is the last.
  void addBlocks(const Entity& entity) {
    const Model::Node& node = model_.nodes.back();
    const Body body = bodyOf(entity);
    std::vector<Diagnostic> toldLater;
    const auto ownKind = attributesOf(node.properties, {"entity", node.name}, toldLater).kind;

    for (const Brush& brush : entity.brushes) {
      const Contents contents = contentsOf(brush, body);
      if (contents == Contents::Guide && !isAskedFor(brush, node)) continue;
      if (!std::ranges::all_of(brush.sides, &BrushSide::hasPlane))
        warn(DiagnosticCode::MalformedBrush, entity, brush.line,
             "a side of a brush is left out, since its three points are in line");
      Result<Solid> solid = solidOf(brush);
      if (!solid) {
        warn(DiagnosticCode::MalformedBrush, entity, brush.line,
             "a brush is left out, since " + solid.error().message);
        continue;
      }
      Block block{*std::move(solid), uint32_t(model_.nodes.size() - 1), body, contents};
      std::vector<SurfaceKind> kinds;
      bool isSwimmable = contents == Contents::Liquid;
      for (const Face& face : block.solid.faces) {
        const Rule* rule = decidingRule(node, *face.side);
        const auto given = rule != nullptr ? rule->kind : ownKind;
        const Attributes implied = impliedAttributes(body, contents, face.side->contents);
        const SurfaceKind kind = given.value_or(*implied.kind);
        kinds.push_back(namesMaterial(rule) ? kind : kindFromObject(kind, implied));
        isSwimmable = isSwimmable &&
                      (!given || given == SurfaceKind::Decoration || given == SurfaceKind::Volume);
      }
      settle(block, kinds, faceCount_);
      if (isSwimmable) liquids_.push_back(block);
      // A liquid that is made a volume has no surface to draw.
      if (!isSwimmable || !block.isVolume) blocks_.push_back(std::move(block));
    }
  }

  /// The last rule that gives the side a kind, or null.
  const Rule* decidingRule(const Model::Node& node, const BrushSide& side) const {
    const Rule* last = nullptr;
    for (const Rule& rule : settings_.rules)
      if (rule.kind && answersTo(rule.object, node.name, node) &&
          matchesPattern(rule.material, side.texture))
        last = &rule;
    return last;
  }

  /// A rule that makes a door of a whole entity does not mean its origin brush too.
  bool isAskedFor(const Brush& guide, const Model::Node& node) const {
    return std::ranges::any_of(guide.sides, [&](const BrushSide& side) {
      return namesMaterial(decidingRule(node, side));
    });
  }

  uint32_t materialOf(const BrushSide& side) {
    const auto [entry, isNew] =
        materialByName_.try_emplace(side.texture, uint32_t(model_.materials.size()));
    if (isNew) model_.materials.push_back({side.texture});
    return entry->second;
  }

  Model::Mesh& meshFor(const BrushSide& side, const Block& block) {
    const uint32_t material = materialOf(side);
    const Attributes implied = impliedAttributes(block.body, block.contents, side.contents);
    const auto [mesh, isNewMesh] = meshByContents_.try_emplace(
        {block.node, material, *implied.kind, side.contents}, uint32_t(model_.meshes.size()));
    if (isNewMesh) {
      model_.nodes[block.node].meshes.push_back(mesh->second);
      model_.meshes.emplace_back().material = material;
      model_.meshes.back().implied = implied;
    }
    return model_.meshes[mesh->second];
  }

  /// An entity has a volume for each of its liquids. Those of the world are named by their texture.
  Model::Mesh& volumeFor(const Block& liquid) {
    const auto drawn = std::ranges::find(liquid.solid.faces, Contents::Liquid,
                                         [](const Face& face) { return face.side->contents; });
    const BrushSide& side =
        *(drawn == liquid.solid.faces.end() ? liquid.solid.faces[0] : *drawn).side;
    const uint32_t material = materialOf(side);
    const auto [mesh, isNew] =
        volumeByLiquid_.try_emplace({liquid.body == Body::World ? kNone : liquid.node, material},
                                    uint32_t(model_.meshes.size()));
    if (isNew) {
      Model::Node node = model_.nodes[liquid.node];
      if (liquid.body == Body::World) {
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
  Mat4d toMetres_;
  Model model_;
  std::vector<Block> blocks_;
  std::vector<Block> liquids_;                                        // those that one can swim in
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
