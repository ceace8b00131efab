#include "compiler/import/map/face_builder.hpp"

#include <algorithm>

#include "compiler/import/attributes.hpp"
#include "compiler/import/map/burial.hpp"
#include "compiler/import/map/misc_models.hpp"
#include "compiler/import/map/patch.hpp"
#include "compiler/import/map/seeds.hpp"

namespace warren::map {
namespace {

/// Patches and models are smooth, apart from creases of more than 60 degrees.
constexpr double kSheetSmoothingCosine = 0.5;

double phongCosineOf(const Entity& entity) {
  constexpr double kDefaultDegrees = 89;
  constexpr double kRounding = 1e-6;
  double degrees = numberOf(entity.keys, "_phong_angle", 0);
  if (degrees <= 0 && numberOf(entity.keys, "_phong", 0) != 0) degrees = kDefaultDegrees;
  return degrees > 0 ? cosineAndSine(std::min(degrees, 179.0))[0] - kRounding : 1;
}

/// The middle of an entity's origin brush, or else the `origin` of one that moves.
std::optional<Vec3d> pivotOf(const Entity& entity, bool moves,
                             std::vector<Diagnostic>& diagnostics) {
  for (const Brush& brush : entity.brushes) {
    if ((traitsOf(brush) & kOrigin) == 0) continue;
    if (const Result<Polyhedron> solid = solidOf(brush)) return solid->bounds.centre();
  }
  if (!moves) return std::nullopt;
  const std::optional<Vec3d> origin = numbersOf(entity, "origin", 3, diagnostics);
  return origin == Vec3d{} ? std::nullopt : origin;
}

HullRelation hullRelationOf(const PlacedBrush& brush) {
  if (brush.isMovable || brush.isVolume) return HullRelation::Free;
  const bool isWall = brush.role == EntityRole::World && brush.filling == SurfaceKind::Solid;
  return isWall ? HullRelation::OfHull : HullRelation::CutByHull;
}

class FaceBuilder {
 public:
  FaceBuilder(const Game& game, const Shaders& shaders, GameFiles& files,
              const ImportSettings& settings)
      : game_(game), rules_(settings.rules), models_(shaders, files) {
    const double metres = 1 / settings.mapUnits;
    result_.toMetres = settings.mapUp == UpAxis::Z
                           ? Mat4d::fromAxes({metres, 0, 0}, {0, 0, -metres}, {0, metres, 0})
                           : Mat4d::scaling({metres, metres, metres});
  }

  MapFaces build(std::span<const Entity> entities) && {
    const Groups groups(entities);
    for (const Entity& entity : entities) {
      if (entity.isOmitted) continue;
      try {
        addEntity(entity, nodeFor(groups.lineageOf(entity)));
      } catch (const InputError& error) {
        throw InputError("{}: {}", entity.placeOf(entity.line), error.what());
      }
    }
    const Burial burial(brushes_);
    result_.faces.reserve(result_.faces.size() + faceCount_);
    for (size_t brush = 0; brush < brushes_.size(); ++brush) {
      const std::vector<BrushFace>& faces = brushes_[brush].solid.faces;
      for (size_t face = 0; face < faces.size(); ++face)
        for (const Polygon& piece : burial.exposedPiecesOf(brushes_[brush], faces[face]))
          addPiece(piece, *faces[face].side, batchesOfBrushes_[brush][face],
                   hullRelationOf(brushes_[brush]));
    }
    for (const PlacedBrush& liquid : liquids_) {
      const uint32_t batch = volumeFor(liquid);
      for (const BrushFace& face : liquid.solid.faces)
        addPiece(face.polygon, *face.side, batch, HullRelation::Free);
    }
    for (const uint32_t node : nodesInTheOpen(std::move(playPoints_), brushes_))
      nodes()[node].isSeed = true;
    return std::move(result_);
  }

 private:
  using BatchesOfFaces = boost::container::small_vector<uint32_t, 6>;

  /// The object whose faces are being added.
  struct Owner {
    const Entity* entity = nullptr;
    uint32_t node = 0;
    EntityRole role = EntityRole::World;
    Attributes own{};
    RuleMatches matches{};
    std::map<std::tuple<std::string_view, Traits, SurfaceKind, bool, bool>, uint32_t> batches{};
  };

  std::vector<Model::Node>& nodes() { return result_.model.nodes; }
  std::vector<Diagnostic>& diagnostics() { return result_.model.diagnostics; }

  void addEntity(const Entity& entity, Model::Node node) {
    if (node.role == Model::Role::Empty) return addPointEntity(entity, std::move(node));
    const EntityRole role = conventionOfClass(game_, entity.value("classname")).role;
    if (node.role == Model::Role::Object) {
      node.moves = role == EntityRole::Movable;
      if (const auto pivot = pivotOf(entity, node.moves, diagnostics()))
        node.pivot = result_.toMetres.direction(*pivot);
    }
    startObject(entity, std::move(node), role);
    for (const Brush& brush : entity.brushes) addBrush(brush);
    for (const Patch& patch : entity.patches) {
      const PatchGrid grid(patch);
      spendOnSheet(grid.triangleCount());
      addSheet(patch, grid.triangles());
    }
  }

  void addPointEntity(const Entity& entity, Model::Node node) {
    const std::optional<Vec3d> origin = numbersOf(entity, "origin", 3, diagnostics());
    if (origin && standsForPlay(node.name))
      playPoints_.push_back({*origin, uint32_t(nodes().size())});
    node.transform = Mat4d::translation(result_.toMetres.direction(origin.value_or(Vec3d{}))) *
                     facingOf(entity, diagnostics());
    nodes().push_back(node);

    const Scene* model = models_.sceneFor(entity, diagnostics());
    if (model == nullptr) return;
    spendOnSheet(model->triangles.size());
    node.role = Model::Role::Object;
    node.aliases = {std::string(entity.value("targetname"))};
    startObject(entity, std::move(node), EntityRole::World);
    for (const Sheet& sheet : models_.place(*model, entity))
      addSheet(sheet.finish, sheet.triangles);
  }

  void startObject(const Entity& entity, Model::Node node, EntityRole role) {
    std::vector<Diagnostic> reportedWhenPlaced;
    owner_ = {&entity, uint32_t(nodes().size()), role,
              attributesOf(node.properties, {"entity", node.name}, reportedWhenPlaced)};
    rules_.matchObject(node.name, node, owner_.matches);
    node.transform = result_.toMetres;
    nodes().push_back(std::move(node));
  }

  uint32_t batchFor(const Finish& finish, Attributes implied, bool isSheet) {
    const auto [entry, isNew] =
        owner_.batches.try_emplace({finish.texture, finish.traits & ~(kDetail | kSolid),
                                    *implied.kind, finish.isInTexels, isSheet},
                                   uint32_t(result_.batches.size()));
    if (!isNew) return entry->second;
    const Entity& entity = *owner_.entity;
    // With this key, ericw-tools gives an entity's brushes a second set of faces that point
    // inwards.
    if ((finish.traits & kTwoSided) != 0 || numberOf(entity.keys, "_mirrorinside", 0) != 0)
      implied.twoSided = true;
    result_.batches.push_back(
        {.node = owner_.node,
         .finish = finish,
         .implied = implied,
         .resolved = resolveAttributes(implied, owner_.own,
                                       rules_.rulesFor(owner_.matches, finish.texture)),
         .opacity = owner_.role == EntityRole::World ? 1 : opacityOf(entity, game_),
         .smoothingCosine = isSheet ? kSheetSmoothingCosine : phongCosineOf(entity)});
    return entry->second;
  }

  void addBrush(const Brush& brush) {
    auto warn = [&](std::string_view message) {
      diagnostics().push_back({DiagnosticCode::MalformedBrush,
                               fmt::format("{}: {}", owner_.entity->placeOf(brush.line), message)});
    };
    const Contents contents = contentsOf(brush, owner_.role, game_);
    auto batchOf = [&](const BrushSide& side) {
      return batchFor(side, impliedAttributes(owner_.role, contents, side.contents), false);
    };
    // A rule that makes a door of a whole entity does not mean its origin brush too.
    auto isAskedFor = [&](const BrushSide& side) {
      const uint32_t batch = batchOf(side);
      return result_.batches[batch].resolved.isKindByMaterial;
    };
    if (contents == Contents::Guide && std::ranges::none_of(brush.sides, isAskedFor)) return;
    if (!std::ranges::all_of(brush.sides, &BrushSide::hasPlane))
      warn("a side of a brush is left out, since its three points are in line");
    Result<Polyhedron> solid = solidOf(brush);
    if (!solid) return warn("a brush is left out, since " + solid.error().message);

    PlacedBrush placed{*std::move(solid), owner_.node, owner_.role, contents};
    placed.chopOrder = numberOf(owner_.entity->keys, "_chop_order", 0);
    if (contents == Contents::Liquid) placed.liquid = traitsOf(brush) & kAnyLiquid;
    BatchesOfFaces batches;
    boost::container::small_vector<SurfaceKind, 6> kinds;
    bool isSwimmable = contents == Contents::Liquid;
    for (const BrushFace& face : placed.solid.faces) {
      batches.push_back(batchOf(*face.side));
      const Resolution& resolved = result_.batches[batches.back()].resolved;
      kinds.push_back(*resolved.attributes.kind);
      const SurfaceKind asked = resolved.kindAskedFor.value_or(SurfaceKind::Decoration);
      if (asked != SurfaceKind::Decoration && asked != SurfaceKind::Volume) isSwimmable = false;
    }
    classify(placed, {kinds.data(), kinds.size()}, faceCount_);
    if (isSwimmable) liquids_.push_back(placed);
    // A liquid that is made a volume has no surface to draw.
    if (isSwimmable && placed.isVolume) return;
    brushes_.push_back(std::move(placed));
    batchesOfBrushes_.push_back(std::move(batches));
  }

  /// An entity has a volume for each of its liquids. Those of the world are named by their texture.
  uint32_t volumeFor(const PlacedBrush& liquid) {
    const auto drawn = std::ranges::find(liquid.solid.faces, Contents::Liquid,
                                         [](const BrushFace& face) { return face.side->contents; });
    const BrushSide& side =
        *(drawn == liquid.solid.faces.end() ? liquid.solid.faces[0] : *drawn).side;
    const auto [batch, isNew] = volumeByLiquid_.try_emplace(
        {liquid.role == EntityRole::World ? kNone : liquid.node, side.texture},
        uint32_t(result_.batches.size()));
    if (!isNew) return batch->second;
    Model::Node node = nodes()[liquid.node];
    if (liquid.role == EntityRole::World) {
      node.name = side.texture;
      node.properties.clear();
    }
    node.properties.emplace("liquid", side.texture);
    result_.batches.push_back({.node = uint32_t(nodes().size()), .finish = side, .isVolume = true});
    nodes().push_back(std::move(node));
    return batch->second;
  }

  void addPiece(const Polygon& piece, const BrushSide& side, uint32_t batch, HullRelation hull) {
    Face& face = result_.faces.emplace_back(Face{{}, side.plane.normal, batch, hull});
    for (const Vec3d point : piece)
      face.corners.push_back({point, side.mapping[0].at(point), side.mapping[1].at(point)});
  }

  void spendOnSheet(uint64_t triangles) {
    sheetTriangles_ += triangles;
    if (sheetTriangles_ > kMaxSheetTriangles)
      throw InputError("the map's patches and models pass the limit of {} triangles",
                       kMaxSheetTriangles);
  }

  void addSheet(const Finish& finish, std::span<const std::array<Corner, 3>> triangles) {
    const uint32_t batch =
        batchFor(finish, impliedAttributesOfSheet(owner_.role, finish.traits), true);
    const Boundsd world = Boundsd{{}, {}}.grown(kReach);
    for (const auto& [a, b, c] : triangles) {
      if (!world.contains(a.position) || !world.contains(b.position) || !world.contains(c.position))
        throw InputError("a patch or a model lies more than {} units from the origin", kReach);
      result_.faces.push_back(
          {{a, b, c}, Planed::fromCorners(a.position, b.position, c.position).normal, batch});
    }
  }

  const Game& game_;
  RuleSet rules_;
  MiscModels models_;
  MapFaces result_;
  Owner owner_;
  std::vector<PlacedBrush> brushes_;
  std::vector<BatchesOfFaces> batchesOfBrushes_;
  std::vector<PlacedBrush> liquids_;  ///< These are the ones to swim in.
  std::map<std::pair<uint32_t, std::string_view>, uint32_t> volumeByLiquid_;
  std::vector<PlayPoint> playPoints_;
  size_t faceCount_ = 0;
  uint64_t sheetTriangles_ = 0;
};

}  // namespace

MapFaces buildFaces(std::span<const Entity> entities, const Game& game, const Shaders& shaders,
                    GameFiles& files, const ImportSettings& settings) {
  return FaceBuilder(game, shaders, files, settings).build(entities);
}

}  // namespace warren::map
