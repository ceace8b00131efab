// A map as its file has it, and what an entity's keys say of its name and its place.
#pragma once

#include <span>

#include "compiler/import/map/texture_mapping.hpp"
#include "compiler/import/map/traits.hpp"
#include "compiler/import/model.hpp"
#include "warren/geometry/plane.hpp"

namespace warren::map {

/// What a side stands for, and what fills a brush.
enum class Contents {
  Solid,
  Sky,
  Fence,   ///< A fence is solid, but seen through.
  Skip,    ///< A skipped side is not drawn. It leaves the brush as its other sides make it.
  Caulk,   ///< Caulk is skipped too, but on a wall it hides what is behind it.
  Clip,    ///< Clip stops only movement.
  Liquid,  ///< Water, slime, lava or a teleporter's sheet.
  Mist,    ///< Mist is drawn, and stops nothing.
  Trigger,
  Guide,  ///< What is meant for other tools: a hint, an origin or a monster clip.
};

constexpr bool isSkipped(Contents contents) {
  return contents == Contents::Skip || contents == Contents::Caulk;
}

/// What covers a side or a patch.
struct Finish {
  std::string texture{};  ///< The name is in lower case, since the games ignore case.
  uint32_t contentFlags = 0, surfaceFlags = 0;
  bool isInTexels = false;  ///< Otherwise its texture coordinates count whole images.
  /// These two are set once the game is known.
  Traits traits = 0;
  Contents contents = Contents::Solid;

  bool hasFlags() const { return contentFlags != 0 || surfaceFlags != 0; }
};

/// One of the planes that bound a brush. Lengths are in the map's units.
struct BrushSide : Finish {
  Planed plane{};  ///< Its normal points out of the brush.
  TextureMapping mapping{};

  /// A side has no plane if its three points are in line.
  bool hasPlane() const { return plane.normal != Vec3d{}; }
};

/// A convex solid: all that is behind every one of its sides.
struct Brush {
  size_t line = 0;
  std::vector<BrushSide> sides{};
};

/// A point of a surface. Its texture coordinates run across the image and down it.
struct Corner {
  Vec3d position;
  double u = 0, v = 0;
};

inline Corner cornerAlong(const Corner& from, const Corner& to, double t) {
  return {pointAlong(from.position, to.position, t), from.u + (to.u - from.u) * t,
          from.v + (to.v - from.v) * t};
}

/// A curved surface. Seen from its front, with its columns from left to right, its rows run
/// upwards.
struct Patch : Finish {
  size_t line = 0;
  size_t columns = 0, rows = 0;
  std::vector<Corner> points{};  ///< The control points, column by column.

  const Corner& at(size_t column, size_t row) const { return points[column * rows + row]; }
};

struct Entity {
  size_t number = 0;  ///< Entities are counted from 0, as in the editors.
  size_t line = 0;
  Properties keys{};
  std::vector<Brush> brushes{};
  std::vector<Patch> patches{};
  bool isOmitted = false;  ///< It is in a layer that the mapper keeps out of the game.

  bool hasShapes() const { return !brushes.empty() || !patches.empty(); }
  /// Whether its key `_omitbrushes` asks to leave out its brushes, patches and prefab.
  bool omitsShapes() const;

  /// The value of a key, which is empty if the entity has no such key.
  std::string_view value(const std::string& key) const;
  /// How a message names a place in the entity, such as `line 40, entity 3 (func_door)`.
  std::string placeOf(size_t lineWithin) const;
};

struct ParsedMap {
  std::vector<Entity> entities;
  std::string gameTitle;  ///< What follows TrenchBroom's `// Game:`, if the map has that line.
  /// How the map first spells each texture whose name has capitals, by its name in lower case.
  std::map<std::string, std::string> spellings;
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

/// The value of a key, which is empty if there is no such key.
std::string_view valueIn(const Properties& keys, const std::string& key);

/// The finite numbers that a key's value starts with.
std::vector<double> numbersIn(std::string_view value);

/// The first number of a key, or `absent` if it has none.
double numberOf(const Properties& keys, const std::string& key, double absent);

/// The key's `count` numbers, up to three, or nothing if it is absent. Warns if it holds anything
/// else.
std::optional<Vec3d> numbersOf(const Entity& entity, const std::string& key, int count,
                               std::vector<Diagnostic>& diagnostics);

/// An entity's `origin`, in the map's units and axes. Warns of a key that it cannot read.
Vec3d originOf(const Entity& entity, std::vector<Diagnostic>& diagnostics);

/// The turn, with Y up, that takes -Z to where a point entity faces. Warns of a key that it cannot
/// read.
Mat4d facingOf(const Entity& entity, std::vector<Diagnostic>& diagnostics);

}  // namespace warren::map
