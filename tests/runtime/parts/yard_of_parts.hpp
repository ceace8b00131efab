// Rooms with parts in them, and a game that moves those at random and keeps its own account.
#pragma once

#include "tests/support/layouts.hpp"

namespace warren::test {

inline constexpr Boundsd kBothRooms{{0.2, 0.2, 0.2}, {8, 2.8, 3.8}};

/// The two rooms with a door between them, and `count` blocks that are parts.
inline Scene roomsWithParts(Random& random, int count) {
  SceneBuilder builder = twoRooms();
  builder.object("gate", SurfaceKind::Door).block({{4.07, -0.1, 1.4}, {4.13, 2.1, 2.6}});
  for (int index = 0; index < count; ++index) {
    const Vec3d centre = random.inside(kBothRooms);
    const Vec3d half = random.inside({{0.05, 0.05, 0.05}, {0.3, 0.3, 0.3}});
    builder.object("block", index % 2 == 0 ? SurfaceKind::Part : SurfaceKind::Solid)
        .block({centre - half, centre + half});
    builder.scene.objects.back().isPart = index % 2 != 0;
  }
  return builder.scene;
}

class PartShuffler {
 public:
  explicit PartShuffler(const Level& level)
      : parts(level), placements_(level.info().parts, Mat4{}) {
    std::fill_n(placements_.begin(), level.info().doors, std::nullopt);
  }

  /// Leaves each part alone, switches it off, puts it back, or turns it and puts it anywhere, where
  /// it may also be scaled.
  void shuffle(Random& random) {
    for (uint32_t index = 0; index < placements_.size(); ++index) {
      const uint32_t choice = random.below(6);
      std::optional<Mat4>& placement = placements_[index];
      if (choice == 0) continue;
      if (choice == 1) {
        placement.reset();
        parts.switchOff(index);
        continue;
      }
      const Vec3d scale =
          choice == 3 ? random.inside({{0.5, 0.5, 0.5}, {2, 2, 2}}) : Vec3d{1, 1, 1};
      const Mat4d turn = random.rotation();
      const Mat4d anywhere = Mat4d::translation(random.inside(kBothRooms.grown(1))) * turn *
                             Mat4d::scaling(scale) *
                             Mat4d::translation(-Vec3d(parts.level().part(index).pivot));
      placement.emplace();
      if (choice != 2)
        std::ranges::transform(anywhere.elements, placement->elements.begin(),
                               [](double element) { return float(element); });
      parts.place(index, *placement);
    }
  }

  /// Every triangle where it now is. Those of a part that is off have the kind Ignored.
  std::vector<Triangle> triangles(const Mat4& toWorld = {}) const {
    std::vector<Triangle> all;
    for (uint32_t index = 0; index < parts.level().info().triangles; ++index) {
      Triangle& triangle = all.emplace_back(parts.level().triangle(index));
      const auto placement = triangle.part == kNone ? Mat4{} : placements_[triangle.part];
      if (!placement) triangle.kind = SurfaceKind::Ignored;
      for (Vec3& corner : triangle.corners)
        corner = toWorld.point(placement.value_or(Mat4{}).point(corner));
    }
    return all;
  }

  Parts parts;

 private:
  std::vector<std::optional<Mat4>> placements_;
};

/// The `t` and the number of each triangle on a segment, nearest first, by brute force.
inline std::vector<std::pair<double, uint32_t>> crossingsOf(std::span<const Triangle> triangles,
                                                            Vec3 from, Vec3 to,
                                                            Sides sides = Sides::Both) {
  std::vector<std::pair<double, uint32_t>> crossings;
  for (uint32_t index = 0; index < triangles.size(); ++index) {
    const auto& [a, b, c] = triangles[index].corners;
    const auto hit = crossTriangle<double>({Vec3d(a), Vec3d(b), Vec3d(c)}, Vec3d(from), Vec3d(to));
    if (hit && triangles[index].kind != SurfaceKind::Ignored &&
        (hit->front || sides == Sides::Both))
      crossings.emplace_back(hit->t, index);
  }
  std::ranges::sort(crossings);
  return crossings;
}

}  // namespace warren::test
