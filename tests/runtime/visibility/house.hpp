// A random furnished house, and what rays meet in it by brute force.
#pragma once

#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {

struct House {
  static constexpr uint32_t kFirstInCountry = 8;

  /// Every other one stands on open ground with a roof light, and every fourth has that of sky.
  /// From kFirstInCountry on, the ground is hilly and has sheds and screens on it.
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
  /// A light's rays pass the sky, and stop at the backs of faces too.
  std::vector<Crossing> along(Vec3d from, Vec3d to, Doors doors, bool isCamera = true) const {
    std::vector<Crossing> crossings;
    double reach = 1;
    for (uint32_t index = 0; index < triangles.size(); ++index) {
      const Triangle& triangle = triangles[index];
      const auto& [a, b, c] = triangle.corners;
      const auto hit = crossTriangle<double>({Vec3d(a), Vec3d(b), Vec3d(c)}, from, to);
      if (!hit || (triangle.kind == SurfaceKind::Sky && !isCamera)) continue;
      const bool isDoor = triangle.kind == SurfaceKind::Door;
      const bool isOpaque =
          triangle.kind == SurfaceKind::Solid || triangle.kind == SurfaceKind::Sky;
      if (isDoor ? doors.isClosed(triangle.door)
                 : isOpaque && (hit->front || triangle.twoSided || !isCamera))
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
  /// Cameras stand anywhere over the hills, as they do in the rooms.
  void addCountry(SceneBuilder& builder) {
    const double phase = random.between(0, 6);
    addGrid(builder.object("hills"), 12, 12, [&](int row, int column) {
      return Vec3d{5.0 * column - 30, 3 * std::sin(0.9 * row + phase) * std::sin(0.7 * column) - 5,
                   5.0 * row - 30};
    });
    for (int thing = 0; thing < 16; ++thing) {
      const Vec3d position = random.inside({{-25, -5, -25}, {25, -2, 25}});
      builder.object("thing").place(Mat4d::translation(position) *
                                    Mat4d::rotation({0, 1, 0}, random.between(0, 6)));
      builder.scene.surfaces.back().twoSided = thing % 4 == 3;
      if (thing % 2 == 0)
        builder.block({{-3, -2, -2}, {0, 3, 2}}).block({{0, -2, -2}, {3, 1, 2}});
      else
        builder.face({{-4, -2, 0}, {4, -2, 0}, {4, 3, 0}, {-4, 3, 0}});
    }
    builder.place({});
    rooms.insert(rooms.end(), 3 * rooms.size(), Boundsd{{-28, -5, -28}, {28, 0, 28}});
  }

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
    if (seed >= kFirstInCountry) addCountry(builder);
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
