// Scenes that several tests share.
#pragma once

#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {

/// Two rooms of 4 x 3 x 4 m, on either side of a wall from x = 4 to 4.2.
inline constexpr Boundsd kWestRoom{{0, 0, 0}, {4, 3, 4}};
inline constexpr Boundsd kEastRoom{{4.2, 0, 0}, {8.2, 3, 4}};
inline constexpr Boundsd kDoorway{{4, 0, 1.5}, {4.2, 2, 2.5}};

inline SceneBuilder twoRooms() { return SceneBuilder().rooms({kWestRoom, kEastRoom, kDoorway}); }

/// A quad across the middle of the doorway, facing east.
inline std::vector<Vec3d> doorwayPane() {
  return {{4.1, 0, 1.5}, {4.1, 2, 1.5}, {4.1, 2, 2.5}, {4.1, 0, 2.5}};
}

/// The two rooms with a door, a pane, a turned block, a volume, a ramp, texture coordinates,
/// properties and a marker, so that no section of its level is empty.
inline Scene everyFeature() {
  SceneBuilder builder = twoRooms();
  std::vector<Vec3d> leaf = doorwayPane();
  leaf.front().y = leaf.back().y = 0.01;  // It clears the floor.
  builder.object("gate", SurfaceKind::Door).face(leaf);
  builder.object("pane", SurfaceKind::SeeThrough)
      .face({{6, 0, 0}, {6, 3, 0}, {6, 3, 1}, {6, 0, 1}});
  builder.object("crate")
      .place(Mat4d::translation({1, 0, 1}) * Mat4d::rotation({0, 1, 0}, 0.5))
      .block({{-0.25, 0, -0.25}, {0.25, 0.5, 0.25}});
  builder.object("pool", SurfaceKind::Volume).place({}).block({{5, -1, 0}, {7, 1, 2}});
  builder.object("ramp").face({{5.2, 0, 3}, {5.2, 0, 4}, {8.2, 1, 4}, {8.2, 1, 3}});
  Scene& scene = builder.scene;
  scene.textureCoordinates.assign(scene.triangles.size(), {0, 0, 1, 0, 0, 1});
  for (SceneObject& object : scene.objects)
    object = {object.name, {0, 1, kNone, 2}, {{"depth", "2"}}};
  scene.materials = {{"default", {0, 3}, {{"footstep", "stone"}, {"damage", "0"}}}};
  scene.markers.push_back({"spawn", Mat4d::translation({2, 1, 2}), {{"team", "red"}}, true});
  return scene;
}

/// The same with a yard under the sky beside it, which gives the level antiportals.
inline Scene everyFeatureAndYard() {
  SceneBuilder builder;
  builder.scene = everyFeature();
  builder.object("yard").face({{-6, 0, 0}, {-6, 0, 4}, {-1, 0, 4}, {-1, 0, 0}});
  Scene& scene = builder.scene;
  scene.textureCoordinates.resize(scene.triangles.size());
  scene.markers.push_back({"yard", Mat4d::translation({-3, 1, 2}), {}, true});
  return scene;
}

/// A hall 40 m across with `count` turned pillars from floor to ceiling.
inline SceneBuilder pillarHall(int count) {
  SceneBuilder builder;
  builder.rooms({{{-20, 0, -20}, {20, 5, 20}}});
  Random random(7);
  const int side = int(std::ceil(std::sqrt(count)));
  const double step = 38.0 / side;
  for (int index = 0; index < count; ++index) {
    const auto [row, column] = std::div(index, side);
    builder
        .place(Mat4d::translation({-19 + step * (row + 0.5), 0, -19 + step * (column + 0.5)}) *
               Mat4d::rotation({0, 1, 0}, random.between(0, 1.5)))
        .block({{-step / 5, 0, -step / 5}, {step / 5, 5, step / 5}});
  }
  return builder.place({});
}

/// Overlapping boxes on a grid of half metres, each starting within the one before.
inline std::vector<Boundsd> randomRooms(Random& random, int count) {
  std::vector<Boundsd> boxes = {{{0, 0, 0}, {3, 3, 3}}};
  while (int(boxes.size()) < count) {
    const Boundsd from = boxes.back();
    Boundsd box;
    const int along = int(random.below(2)) * 2;
    for (int axis = 0; axis < 3; ++axis) {
      const double start = from.min[axis] + 0.5 * random.below(size_t(2 * from.size()[axis]));
      const double size = 1 + 0.5 * random.below(axis == along ? 16 : 4);
      box.min[axis] = random.below(2) == 0 ? start : start + 0.5 - size;
      box.max[axis] = box.min[axis] + size;
    }
    boxes.push_back(box);
  }
  return boxes;
}

/// Nothing for seed 0, and otherwise any turn and up to 100 m.
inline Mat4d randomPlacement(uint32_t seed) {
  if (seed == 0) return {};
  Random random(seed);
  const Mat4d rotation = random.rotation();
  return Mat4d::translation(random.direction() * 100) * rotation;
}

}  // namespace warren::test
