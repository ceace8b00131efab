// A random furnished house, and what rays meet in it by brute force.
#pragma once

#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {

struct House {
  /// Every other one stands on open ground with a roof light, and every fourth has that of sky.
  explicit House(uint32_t seed)
      : random(seed), rooms(randomRooms(random, 7)), compiled(build(seed)) {
    for (uint32_t index = 0; index < level.info().triangles; ++index)
      triangles.push_back(level.triangle(index));
  }

  Vec3 inARoom() { return Vec3(random.inside(rooms[random.below(rooms.size())].grown(-0.02))); }
  Vec3 anywhere() { return Vec3(random.inside(Boundsd(level.info().bounds).grown(12))); }
  /// Aiming at triangles finds the small and the far ones.
  Vec3d onATriangle() {
    const auto& [a, b, c] = triangles[random.below(triangles.size())].corners;
    return pointAlong(pointAlong(Vec3d(a), Vec3d(b), random.between(0.02, 0.98)), Vec3d(c),
                      random.between(0.02, 0.98));
  }

  struct Crossing {
    double t;
    uint32_t triangle;
    bool front;
  };

  /// The drawn triangles on a segment, up to the first that stops it. Edge-on ones are left out.
  std::vector<Crossing> along(Vec3d from, Vec3d to, Doors doors, bool skyStops = true) const {
    std::vector<Crossing> crossings;
    double reach = 1;
    for (uint32_t index = 0; index < triangles.size(); ++index) {
      const Triangle& triangle = triangles[index];
      const auto& [a, b, c] = triangle.corners;
      const auto hit = crossTriangle<double>({Vec3d(a), Vec3d(b), Vec3d(c)}, from, to);
      if (!hit || (triangle.kind == SurfaceKind::Sky && !skyStops)) continue;
      const bool isDoor = triangle.kind == SurfaceKind::Door;
      if (isDoor ? doors.isClosed(triangle.door) : !triangle.twoSided)
        reach = std::min(reach, hit->t);
      if (!isDoor &&
          std::abs(dot(Vec3d(normalise(cross(b - a, c - a))), normalise(to - from))) > 1e-3)
        crossings.push_back({hit->t, index, hit->front});
    }
    std::erase_if(crossings, [&](const Crossing& crossing) { return crossing.t > reach; });
    return crossings;
  }

  Random random;
  std::vector<Boundsd> rooms;
  Compiled compiled;
  const Level& level = compiled.level;
  std::vector<Triangle> triangles;

 private:
  Scene build(uint32_t seed) {
    SceneBuilder builder;
    builder.rooms(rooms);
    Scene& scene = builder.scene;
    if (seed % 2 == 1) {
      builder.object("sky", SurfaceKind::Sky);
      const auto isHighest = [&](const SceneTriangle& triangle) {
        return std::ranges::all_of(triangle.corners, [&](uint32_t corner) {
          return std::ranges::none_of(
              rooms, [&](const Boundsd& room) { return room.max.y > scene.vertices[corner].y; });
        });
      };
      if (seed % 4 == 1) std::erase_if(scene.triangles, isHighest);
      for (SceneTriangle& triangle : scene.triangles)
        if (isHighest(triangle)) triangle.surface = 1;
      builder.object("ground").face({{-30, -9, -30}, {-30, -9, 30}, {30, -9, 30}, {30, -9, -30}});
    }
    builder.object("door", SurfaceKind::Door)
        .face({{1.25, -9, -30}, {1.25, 12, -30}, {1.25, 12, 30}, {1.25, -9, 30}});
    for (const SurfaceKind kind : {SurfaceKind::Solid, SurfaceKind::SeeThrough,
                                   SurfaceKind::Decoration, SurfaceKind::Solid}) {
      const Vec3d position(inARoom());
      builder.object("crate", kind)
          .place(Mat4d::translation(position) * random.rotation())
          .block({{-0.5, -0.2, -0.3}, {0.5, 0.2, 0.3}});
    }
    addBall(builder.object("ball").place({}), Vec3d(inARoom()), 0.4, 6);
    return scene;
  }
};

inline constexpr std::array<uint8_t, 1> kShut = {1};

}  // namespace warren::test
