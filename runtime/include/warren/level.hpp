// A compiled level: its triangles, names, markers, parts, volumes, cells and portals.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "warren/api.h"
#include "warren/geometry/plane.hpp"
#include "warren/geometry/transform.hpp"
#include "warren/result.hpp"
#include "warren/source.hpp"
#include "warren/surface.hpp"

namespace warren {

struct LevelInfo {
  uint32_t triangles = 0, objects = 0, materials = 0, doors = 0, markers = 0, volumes = 0;
  uint32_t nodes = 0, cells = 0, portals = 0, parts = 0;
  Bounds bounds;        ///< The box round all triangles but ignored ones and volumes'.
  double area = 0;      ///< The area of the same triangles, in square metres.
  Vec3d origin;         ///< Add it to a level coordinate to get the source's coordinate.
  bool sealed = false;  ///< No playable space reaches the outside.
  bool hasPvs = false;  ///< Without a PVS, every cell lists everything.
  bool hasTextureCoordinates = false;
  LevelContents contents = LevelContents::All;
};

struct Triangle {
  std::array<Vec3, 3> corners;
  uint32_t object = 0, material = 0;
  uint32_t indexInObject = 0;  ///< Its place among its object's own triangles.
  uint32_t layers = 0;
  uint32_t door = kNone;
  SurfaceKind kind = SurfaceKind::Solid;
  bool twoSided = false;
  bool isDetail = false;  ///< It neither seals nor hides, by its kind or the compiler's choice.
  uint32_t primitive = kNone;  ///< An index into the `primitives` of its object's glTF mesh.
  uint32_t part = kNone;
};

/// The arrays that a renderer uploads once. DrawRange refers to them.
struct DrawMesh {
  std::span<const Vec3> vertices;
  std::span<const uint32_t> indices;    ///< Three for each drawn triangle. Doors come last.
  std::span<const uint32_t> triangles;  ///< The number of the triangle at each place of that order.
};

/// Consecutive triangles of the level's DrawMesh that share a material.
struct DrawRange {
  uint32_t first = 0, count = 0;  ///< These count triangles: multiply by 3 for indices.
  uint32_t material = 0;
};

/// An object that the game may move or switch off, as it was built. The doors are the first parts,
/// so a door's number is also its part's.
struct Part {
  std::string_view name;
  uint32_t object = kNone;  ///< What it was made of. Its source and properties are that object's.
  Bounds bounds;
  Vec3 pivot;  ///< The point that it turns about, such as a door's hinge.
  std::span<const DrawRange> ranges;
  bool isDoor = false;
  bool hides = false;  ///< It is an opaque door, which hides what is behind it while it is shut.

  /// The placement that turns it about its pivot, as Mat4::rotation() does about the origin.
  Mat4 turned(Vec3 axis, float radians) const {
    return Mat4::translation(pivot) * Mat4::rotation(axis, radians) * Mat4::translation(-pivot);
  }
};

/// A connected piece of open space. It need not be convex.
struct Cell {
  Bounds bounds;
  float volume = 0;  ///< The space that it holds, in cubic metres.
  std::span<const uint32_t> portals;
  /// It lists the whole level. So does the void behind a hole, and every cell without a PVS.
  bool seesEverything = false;
};

/// A convex opening between two cells. It covers the real opening, and may be larger.
struct Portal {
  Plane plane;
  std::span<const Vec3> corners;  ///< They run counter-clockwise, seen from the front.
  uint32_t frontCell = 0, backCell = 0;
  uint32_t door = kNone;

  /// The cell on the other side from `cell`.
  uint32_t neighbourOf(uint32_t cell) const { return cell == frontCell ? backCell : frontCell; }
};

/// A custom property. Numbers and booleans are spelled as in JSON.
struct Property {
  std::string_view key, value;
};

struct LevelData;
namespace format {
struct Sections;
}

/// The custom properties of an object, a material or a marker, sorted by key. The list lasts as
/// long as the level.
class PropertyList {
 public:
  PropertyList() = default;

  uint32_t size() const { return count_; }
  /// The property at an index. From size() on, its key and its value are empty.
  WARREN_API Property operator[](uint32_t index) const;
  /// The value of the property with this key, if there is one.
  WARREN_API std::optional<std::string_view> find(std::string_view key) const;

 private:
  friend class Level;
  PropertyList(const LevelData* level, uint32_t first, uint32_t count)
      : level_(level), first_(first), count_(count) {}

  const LevelData* level_ = nullptr;
  uint32_t first_ = 0, count_ = 0;
};

/// A named empty from the modelling tool.
struct Marker {
  std::string_view name;
  Mat4 transform;
  PropertyList properties;

  Vec3 position() const { return transform.column(3); }
};

struct UV {
  float u = 0, v = 0;
};

/// A named region of any shape. It may overlap walls and other volumes.
struct Volume {
  std::string_view name;
  Bounds bounds;
  uint32_t object = kNone;  ///< What it was made of. Its properties are that object's.
  uint32_t layers = 0;
};

/// A level never changes. Every query on it is thread-safe and allocates nothing.
///
/// An index that is not below the matching count in info(), such as kNone, gets an empty answer:
/// no name, no corners, and kNone for what it would refer to. Spans and names point into the
/// level's bytes, and last as long as those do. Names are UTF-8 and are followed by a NUL.
class Level {
 public:
  /// Reads and validates a file, whose path is UTF-8. The level keeps a copy of its bytes, so the
  /// file may then change or go.
  WARREN_API static Result<Level> open(const char* path);

  /// Validates `bytes` and uses them in place. They must be aligned to 8 bytes (64 is fastest), and
  /// stay unchanged for as long as the level is used.
  WARREN_API static Result<Level> view(std::span<const std::byte> bytes);

  /// Colliders, movers, visible sets and listeners follow a level that is moved.
  WARREN_API Level(Level&& other) noexcept;
  /// Reloads a level. Its colliders and movers go on with the new contents, but its visible sets,
  /// listeners and Parts must be made anew. All that was made of `other` follows it here, and lasts
  /// until this level is reloaded again.
  WARREN_API Level& operator=(Level&& other) noexcept;
  WARREN_API ~Level();

  WARREN_API const LevelInfo& info() const;

  /// Triangles are numbered in import order.
  WARREN_API Triangle triangle(uint32_t index) const;
  WARREN_API DrawMesh drawMesh() const;
  /// The texture coordinates at a hit's barycentric `u` and `v`, if the level keeps any.
  WARREN_API std::optional<UV> textureCoordinates(uint32_t triangle, float u, float v) const;

  WARREN_API std::string_view objectName(uint32_t object) const;
  /// The first object from index `start` on that has this name, or kNone. Names may repeat.
  WARREN_API uint32_t findObject(std::string_view name, uint32_t start = 0) const;
  /// The box round an object where it was built, whatever the level's contents. A level of format
  /// version 1 or 2 gives its own bounds for each.
  WARREN_API Bounds objectBounds(uint32_t object) const;
  WARREN_API std::string_view materialName(uint32_t material) const;
  WARREN_API ObjectSource objectSource(uint32_t object) const;
  WARREN_API MaterialSource materialSource(uint32_t material) const;
  WARREN_API PropertyList objectProperties(uint32_t object) const;
  WARREN_API PropertyList materialProperties(uint32_t material) const;
  WARREN_API std::string_view doorName(uint32_t door) const;
  /// The first door with this name, or kNone.
  WARREN_API uint32_t findDoor(std::string_view name) const;

  /// A level of format version 1 or 2 has doors, but no parts.
  WARREN_API Part part(uint32_t index) const;
  /// The first part from index `start` on that has this name, or kNone. Names may repeat.
  WARREN_API uint32_t findPart(std::string_view name, uint32_t start = 0) const;

  WARREN_API Marker marker(uint32_t index) const;
  /// The first marker from index `start` on that has this name, or kNone. Names may repeat.
  WARREN_API uint32_t findMarker(std::string_view name, uint32_t start = 0) const;
  /// Short for `marker(marker).properties.find(key)`.
  WARREN_API std::optional<std::string_view> findProperty(uint32_t marker,
                                                          std::string_view key) const;

  WARREN_API Volume volume(uint32_t index) const;
  /// The first volume with this name, or kNone.
  WARREN_API uint32_t findVolume(std::string_view name) const;

  WARREN_API Cell cell(uint32_t index) const;
  /// A point for which locate() gives this cell, half a metre from its sides if it finds one. It
  /// searches, so keep the answer. It fails for a cell that is seen but is not playable, and may
  /// for a sliver.
  WARREN_API std::optional<Vec3> pointInCell(uint32_t cell) const;
  WARREN_API Portal portal(uint32_t index) const;

  /// The cell at a point, or kNone in solid or a closed prop, outside a sealed level, or far beyond
  /// the bounds. Within the gap size of a surface (2 mm by default), either side's answer may come
  /// back.
  WARREN_API uint32_t locate(Vec3 point) const;
  /// The cells that a segment crosses, in order. Walls do not stop it. A cell that it leaves for
  /// another and enters again is listed again.
  WARREN_API Written cellsAlong(Vec3 from, Vec3 to, std::span<uint32_t> cells) const;
  /// The cells that a box touches, each once. Near slanted walls a neighbour may be included.
  WARREN_API Written cellsTouching(const Bounds& box, std::span<uint32_t> cells) const;
  /// Whether a segment passes through a portal, in either direction.
  WARREN_API bool passesThrough(uint32_t portal, Vec3 from, Vec3 to) const;
  /// Whether portals lead from one cell to the other past no closed door. Glass and clip do not
  /// separate cells, as they stop neither sight nor, here, sound. False if either is kNone.
  WARREN_API bool areConnected(uint32_t cellA, uint32_t cellB, Doors doors = {}) const;

 private:
  explicit Level(std::unique_ptr<LevelData> data);
  friend LevelData& dataOf(const Level& level) { return *level.data_; }
  friend const format::Sections& sectionsOf(const Level& level);
  friend class LevelRef;

  std::unique_ptr<LevelData> data_;
  // A handle stays put on the heap, and holds the address of this Level for its LevelRefs. The
  // second came with the level that was last assigned to this one.
  std::unique_ptr<const Level*> handle_, assignedHandle_;
};

/// Refers to a Level wherever that is moved to, for as long as the Level that was moved to lasts.
class LevelRef {
 public:
  explicit LevelRef(const Level& level) : handle_(level.handle_.get()) {}

  const Level& operator*() const { return **handle_; }
  const Level* operator->() const { return *handle_; }

 private:
  const Level* const* handle_;
};

}  // namespace warren
