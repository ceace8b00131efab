// Cutting a box into convex pieces, and finding where they meet. Two pieces share the face between
// them, and a cut through either cuts it for both, as in the portals of Quake's qbsp.
#pragma once

#include <span>
#include <vector>

#include "common/callback.hpp"
#include "warren/geometry/plane.hpp"
#include "warren/surface.hpp"

namespace warren {

/// The unfinished pieces are a stack, and each call is about the top one.
class Carving {
 public:
  using Polygon = std::vector<Vec3d>;

  explicit Carving(const Boundsd& box);

  /// Leaves what is in front of the plane in the piece's place, and puts the rest on top of it.
  void split(const Planed& plane);
  /// Takes the piece off the stack, and gives it a number, or kNone to throw it away. Calls
  /// `meets(number, point)` for each face that it shares with a piece that has a number already.
  void finish(uint32_t number, Callback<void(uint32_t, Vec3d)> meets);

  /// The corners of the piece, some more than once. They last until the next call.
  const Polygon& corners();
  /// Whether any of the piece is in front of a plane.
  bool reachesPast(const Planed& plane) const;
  /// Whether any of a polygon is in the piece, if each face is moved out by `margin` metres.
  bool touches(std::span<const Vec3d> polygon, double margin);
  /// How far a point in the piece is from its nearest face.
  double depthOf(Vec3d point) const;

 private:
  struct Face {
    Polygon corners;
    Planed plane;
    /// The pieces before and behind it. Each is a place in the stack, or kFinished with a number.
    std::array<uint32_t, 2> sides;
  };
  static constexpr uint32_t kFinished = 1U << 31;

  uint32_t top() const { return size_ - 1; }
  size_t sideOfTop(const Face& face) const { return face.sides[0] == top() ? 0 : 1; }
  Planed inwardPlane(uint32_t face) const;
  void clip(const Planed& plane);
  void addFace(const Planed& plane, std::array<uint32_t, 2> sides);

  Boundsd box_;
  std::vector<Face> faces_;
  std::vector<uint32_t> unusedFaces_;
  std::vector<std::vector<uint32_t>> stack_;  // The faces of each piece. It is never shrunk.
  uint32_t size_ = 1;
  Polygon polygon_, spare_;  // What is being cut, and room for the result.
  std::vector<uint32_t> oldFaces_;
};

inline Vec3d meanOf(std::span<const Vec3d> points) {
  Vec3d sum;
  for (const Vec3d point : points) sum += point;
  return sum / double(points.size());
}

}  // namespace warren
