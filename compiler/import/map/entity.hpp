// A map as its file has it, and what an entity's keys say of its name and its place.
#pragma once

#include <span>

#include "compiler/import/map/texture_mapping.hpp"
#include "compiler/import/model.hpp"
#include "warren/geometry/plane.hpp"

namespace warren::map {

/// What a side stands for, and what fills a brush.
enum class Contents {
  Solid,
  Sky,
  Fence,   ///< A fence is solid, but seen through.
  Skip,    ///< A skipped side is not drawn. It leaves the brush as its other sides make it.
  Clip,    ///< Clip stops only movement.
  Liquid,  ///< Water, slime, lava or a teleporter's sheet.
  Trigger,
  Guide,  ///< What is meant for other tools: a hint, an origin or a monster clip.
};

/// One of the planes that bound a brush. Lengths are in the map's units.
struct BrushSide {
  Planed plane;         ///< Its normal points out of the brush.
  std::string texture;  ///< The name is in lower case, since the games ignore case.
  TextureMapping mapping{};
  Contents contents = Contents::Solid;
  bool marksOrigin = false;  ///< The middle of its brush is the point that its entity turns about.

  /// A side has no plane if its three points are in line.
  bool hasPlane() const { return plane.normal != Vec3d{}; }
};

/// A convex solid: all that is behind every one of its sides.
struct Brush {
  size_t line = 0;
  std::vector<BrushSide> sides{};
};

struct Entity {
  size_t number = 0;  ///< Entities are counted from 0, as in the editors.
  size_t line = 0;
  Properties keys{};
  std::vector<Brush> brushes{};

  /// The value of a key, which is empty if the entity has no such key.
  std::string_view value(const std::string& key) const;
  /// How a message names a place in the entity, such as `line 40, entity 3 (func_door)`.
  std::string placeOf(size_t lineWithin) const;
};

/// TrenchBroom's groups and layers. Each is a func_group, which its members refer to by number.
class Groups {
 public:
  /// The entities must outlive it.
  explicit Groups(std::span<const Entity> entities);

  /// The entity, and then those that hold it, from the nearest outwards.
  std::vector<const Entity*> lineageOf(const Entity& entity) const;

 private:
  std::map<std::string_view, const Entity*> byId_;
};

/// Whether the mapper keeps the first of a lineage out of the game. The world's keys speak for
/// the default layer, which holds all that is in no other.
bool isOmitted(std::span<const Entity* const> lineage, const Entity& world);

/// A node with the names and the keys of the first of a lineage, and with no transform or meshes.
Model::Node nodeFor(std::span<const Entity* const> lineage);

/// A point entity's `origin`, in the map's units and axes. Warns of a key that it cannot read.
Vec3d originOf(const Entity& entity, std::vector<Diagnostic>& diagnostics);

/// The turn, with Y up, that takes -Z to where a point entity faces. Warns of a key that it cannot
/// read.
Mat4d facingOf(const Entity& entity, std::vector<Diagnostic>& diagnostics);

}  // namespace warren::map
