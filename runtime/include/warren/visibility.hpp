// What can be seen from a cell or by a camera. No answer ever leaves out something visible.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "warren/level.hpp"

namespace warren {

/// Whether any point of one cell may see any point of the other, with all doors open. It takes
/// constant time, and is true if either cell is kNone.
bool canSee(const Level& level, uint32_t fromCell, uint32_t toCell);

/// Whether an object within `box` may be visible from a cell. True from kNone.
bool canSeeBox(const Level& level, uint32_t fromCell, const Bounds& box);

/// The range of clip-space depth in a projection matrix. Reversed depth needs no other setting.
enum class DepthRange { MinusOneToOne, ZeroToOne };

/// What a perspective camera takes in: the space in front of all its planes.
struct Frustum {
  static constexpr size_t kMaxPlanes = 8;

  /// The planes face inward, in any order. Those past kMaxPlanes are dropped, which only widens it.
  static Frustum fromPlanes(Vec3 eye, std::span<const Plane> planes);

  /// Fails for a matrix with no single eye point, such as an orthographic one.
  static std::optional<Frustum> fromViewProjection(const Mat4& viewProjection, DepthRange depth);

  /// A camera with no near or far plane. `aspect` is width over height. Fails unless `forward` and
  /// `up` differ in direction and the angle is between 0 and 180.
  static std::optional<Frustum> fromCamera(Vec3 eye, Vec3 forward, Vec3 up,
                                           float verticalFovDegrees, float aspect);

  Vec3 eye;
  std::array<Plane, kMaxPlanes> planes;
  size_t planeCount = 0;
};

/// Consecutive triangles of the level's DrawMesh that share a material.
struct DrawRange {
  uint32_t first = 0, count = 0;  ///< In triangles: multiply by 3 for indices.
  uint32_t material = 0;
};

/// The caller's buffers for visibility queries, and the latest answer. Constructing it allocates
/// all that it will need. Keep one for each thread or camera. The level must outlive it, but
/// may be moved.
class VisibleSet {
 public:
  explicit VisibleSet(const Level& level);
  VisibleSet(VisibleSet&& other) noexcept;
  VisibleSet& operator=(VisibleSet&& other) noexcept;
  ~VisibleSet();

  /// Finds all that may be visible from anywhere in a cell. From kNone, that is everything.
  void gather(uint32_t cell);

  /// Finds what a camera may see, by portal traversal within the PVS of its cell. Back faces and
  /// what lies behind closed doors are left out. From solid or the void, it finds everything.
  void gather(const Frustum& frustum, Doors doors = {});

  /// The cell that the answer is for, or kNone.
  uint32_t viewerCell() const;
  /// Each once, in no set order. Like the next two, it lasts until the next gather().
  std::span<const uint32_t> cells() const;
  /// Each once, in no set order.
  std::span<const uint32_t> objects() const;
  /// Sorted by material.
  std::span<const DrawRange> ranges() const;

  /// Whether an object within `box` may be visible, by the cells that it touches.
  bool mayInclude(const Bounds& box) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warren
