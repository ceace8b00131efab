// What can be seen from a cell, by a camera or by a light. No answer ever leaves out something
// visible.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "warren/parts.hpp"

namespace warren {

/// Whether any point of one cell may see any point of the other, with all doors open. The reverse
/// may differ, since a one-sided face hides only from its front. It is a lookup, and is true if
/// either cell is kNone.
WARREN_API bool canSee(const Level& level, uint32_t fromCell, uint32_t toCell);

/// Whether an object within `box` may be visible from a cell. It is true from kNone.
WARREN_API bool canSeeBox(const Level& level, uint32_t fromCell, const Bounds& box);

/// A projection's clip-space depth, from near to far. A perspective one with reversed depth may
/// also be given as ZeroToOne.
enum class DepthRange { MinusOneToOne, ZeroToOne, OneToZero };

/// What a perspective camera takes in: the space in front of all its planes.
struct Frustum {
  static constexpr size_t kMaxPlanes = 8;

  /// The planes face inward, in any order. Those past kMaxPlanes are dropped, which only widens it.
  WARREN_API static Frustum fromPlanes(Vec3 eye, std::span<const Plane> planes);

  /// A camera with no near or far plane. `aspect` is width over height. Fails unless `forward` and
  /// `up` differ in direction and the angle is between 0 and 180.
  WARREN_API static std::optional<Frustum> fromCamera(Vec3 eye, Vec3 forward, Vec3 up,
                                                      float verticalFovDegrees, float aspect);

  Vec3 eye;
  std::array<Plane, kMaxPlanes> planes;
  size_t planeCount = 0;
};

/// The triangles of one object that have one material, as its source has them.
struct VisiblePrimitive {
  uint32_t object = 0;
  uint32_t primitive = kNone;  ///< An index into the `primitives` of the object's glTF mesh.
  uint32_t material = 0;
};

/// How finely an answer is listed. Each gives what those after it do, and costs more.
enum class Grain { Triangles, Primitives, Objects };

struct Listing {
  Grain grain = Grain::Triangles;
  /// How many spare triangles may be drawn to save one draw call. Ranges are joined to suit.
  uint32_t drawCost = 0;
};

struct ShadowLight {
  enum class Kind { Sun, Point, Spot };

  /// A sun shines along `direction`, and its shadows are wanted within `receivers`.
  static constexpr ShadowLight sun(Vec3 direction, const Bounds& receivers) {
    return {Kind::Sun, {}, direction, 0, 0, receivers};
  }
  /// `range` is in metres, and may be infinite.
  static constexpr ShadowLight point(Vec3 position, float range) {
    return {Kind::Point, position, {}, range, 0, {}};
  }
  /// `coneDegrees` is from one side of the cone to the other.
  static constexpr ShadowLight spot(Vec3 position, Vec3 direction, float range, float coneDegrees) {
    return {Kind::Spot, position, direction, range, coneDegrees, {}};
  }

  Kind kind = Kind::Point;
  Vec3 position, direction;
  float range = 0, coneDegrees = 0;
  Bounds receivers;
};

/// The caller's buffers for visibility queries, and the latest answer. Constructing it allocates
/// all that it will need. Keep one for each thread, camera or light. The level must outlive it, but
/// may be moved.
class VisibleSet {
 public:
  WARREN_API explicit VisibleSet(const Level& level);
  WARREN_API VisibleSet(VisibleSet&& other) noexcept;
  WARREN_API VisibleSet& operator=(VisibleSet&& other) noexcept;
  WARREN_API ~VisibleSet();

  /// Sets how the answers from now on are listed.
  WARREN_API void setListing(Listing listing);

  /// Finds all that may be visible from anywhere in a cell. From kNone, that is everything.
  WARREN_API void gather(uint32_t cell);
  /// The same, with the parts where they now stand. It sees past shut doors all the same.
  WARREN_API void gather(uint32_t cell, const Parts& parts);

  /// Finds what a camera may see. Back faces and what lies behind closed doors are left out. Sight
  /// begins at the near plane, so what that cuts away hides nothing. Where it begins in solid or in
  /// the void, no portal culls.
  WARREN_API void gather(const Frustum& frustum, Doors doors = {});

  /// Finds what any camera may see: perspective or orthographic, with any depth, with an oblique
  /// near plane, or mirrored. If the matrix is no camera's, it finds everything and returns false.
  WARREN_API bool gatherView(const Mat4& viewProjection, DepthRange depth, Doors doors = {});

  /// Finds what may be seen in any direction from any point of a box, as a server needs for a
  /// player who may turn and move before the next update. Points of the box that are in solid see
  /// nothing. If all of it is, or if it reaches far beyond the level, it finds everything.
  WARREN_API void gatherAround(const Bounds& eyes, Doors doors = {});

  /// Finds what may cast a light's shadows, when it is drawn from both sides. The sky casts none,
  /// and stops no sunlight. cells() are then those that the light may reach.
  WARREN_API void gatherCasters(const ShadowLight& light, Doors doors = {});

  /// The cell that the answer is for, or kNone. An eye in a prop has the cell around the prop.
  WARREN_API uint32_t viewerCell() const;
  /// The cells that sight reaches, each once and in no set order. Like the next four lists, it
  /// lasts until the next answer.
  WARREN_API std::span<const uint32_t> cells() const;
  /// The objects that may show, each once and in no set order.
  WARREN_API std::span<const uint32_t> objects() const;
  /// The primitives that may show, in no set order. Each is there once, unless the level has format
  /// version 1.
  WARREN_API std::span<const VisiblePrimitive> primitives() const;
  /// The triangles that may show, sorted by material.
  WARREN_API std::span<const DrawRange> ranges() const;
  /// The parts that may show where they now stand, in rising order, if the answer was given a Parts
  /// for its doors. They are then in objects() and primitives() but not in ranges(), since each is
  /// drawn by its own placement. Without a Parts this is empty, and all parts but doors are listed
  /// as if they were fixed.
  WARREN_API std::span<const uint32_t> parts() const;

  /// Whether an object within `box` may be visible, or may cast a shadow. The box is tested against
  /// the windows through which its cells are seen, and against the antiportals.
  WARREN_API bool mayInclude(const Bounds& box) const;
  /// Tests as many boxes as there are `answers`, each of which becomes 0 or 1.
  WARREN_API void mayInclude(std::span<const Bounds> boxes, std::span<uint8_t> answers) const;
  /// Whether anything within one of the level's volumes may be visible. It is false for an index
  /// out of range.
  WARREN_API bool mayIncludeVolume(uint32_t volume) const;

  /// Whether the light whose casters are in another set of this level may reach anything in this.
  WARREN_API bool mayBeLitBy(const VisibleSet& casters) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warren
