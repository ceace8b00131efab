#include "tests/compiler/stages/generated_levels.hpp"

#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"

namespace warren::test::generated {
namespace {

// Rooms are 5.8 m square and 3 m high, and stand on a grid of 6 m.
constexpr int kRoomsAcross = 5;
constexpr double kPitch = 6;
constexpr Boundsd kRoom{{0, 0, 0}, {5.8, 3, 5.8}};

Boundsd moved(const Boundsd& box, Vec3d by) { return {box.min + by, box.max + by}; }

/// Returns the least corner of each room of a square grid.
std::vector<Vec3d> roomCorners(int across) {
  std::vector<Vec3d> corners;
  for (int x = 0; x < across; ++x)
    for (int z = 0; z < across; ++z) corners.push_back({kPitch * x, 0, kPitch * z});
  return corners;
}

/// Joins each room to its neighbours. The doorways are out of line, so that walls hide much.
std::vector<Boundsd> doorways(int across) {
  Random random(1);
  const double last = kPitch * (across - 1);
  std::vector<Boundsd> boxes;
  for (const Vec3d corner : roomCorners(across)) {
    const double along = random.below(2) == 0 ? 0.5 : 4.3;
    if (corner.x < last) boxes.push_back(moved({{5.8, 0, along}, {6, 2, along + 1}}, corner));
    if (corner.z < last) boxes.push_back(moved({{along, 0, 5.8}, {along + 1, 2, 6}}, corner));
  }
  return boxes;
}

/// Returns the boxes of air that make a grid of rooms.
std::vector<Boundsd> floorPlan(int across = kRoomsAcross) {
  std::vector<Boundsd> boxes = doorways(across);
  for (const Vec3d corner : roomCorners(across)) boxes.push_back(moved(kRoom, corner));
  // Rounding to millimetres makes the sides of boxes that touch exactly equal.
  for (Boundsd& box : boxes)
    for (Vec3d* end : {&box.min, &box.max})
      for (int axis = 0; axis < 3; ++axis) (*end)[axis] = std::round((*end)[axis] * 1000) / 1000;
  return boxes;
}

/// Adds a wall of 6 m along X from the origin, whose pieces overlap each other and their
/// neighbours.
void addKitWall(SceneBuilder& builder, bool hasDoorway) {
  builder.object("wall");
  if (!hasDoorway) {
    builder.block({{-0.2, -0.1, -0.15}, {6.2, 3.1, 0.15}});
    return;
  }
  builder.block({{-0.2, -0.1, -0.15}, {1, 3.1, 0.15}})
      .block({{2, -0.1, -0.15}, {6.2, 3.1, 0.15}})
      .block({{0.9, 2, -0.18}, {2.1, 3.05, 0.18}});
}

}  // namespace

Scene rooms() { return SceneBuilder().rooms(floorPlan()).scene; }

Scene furnishedRooms() {
  Random random(2);
  SceneBuilder builder;
  builder.rooms(floorPlan());
  for (const Vec3d corner : roomCorners(kRoomsAcross)) {
    builder.object("table").place(Mat4d::translation(corner + Vec3d{3, 0, 2}) *
                                  Mat4d::rotation({0, 1, 0}, random.between(0, 3)));
    builder.block({{-0.7, 0.7, -0.4}, {0.7, 0.75, 0.4}}).block({{-0.1, 0, -0.1}, {0.1, 0.7, 0.1}});
    addBall(builder.object("lamp").place({}), corner + Vec3d{3, 2.4, 3}, 0.25, 6);
    addCards(builder.object("bush"), random, moved({{2, 0.8, 3.5}, {3, 1.5, 4.5}}, corner), 12);
  }
  return builder.scene;
}

Scene crackedRooms() {
  Random random(3);
  const Scene whole = rooms();
  SceneBuilder builder;
  for (const SceneTriangle& triangle : whole.triangles) {
    const auto [a, b, c] = triangle.corners;
    builder.place(Mat4d::translation(random.inside(Boundsd{{}, {}}.grown(0.0004))))
        .face({whole.vertices[a], whole.vertices[b], whole.vertices[c]});
  }
  // No two triangles share a vertex, so none would seem to be part of a wall by its size.
  builder.scene.surfaces[0].isStructure = true;
  return builder.scene;
}

Scene turnedAndFarRooms() {
  return transformed(rooms(), Mat4d::translation({1500, 300, -1300}) * Random(4).rotation());
}

Scene leakyRooms() {
  std::vector<Boundsd> boxes = floorPlan();
  for (const double z : {2.0, 14.0, 26.0}) boxes.push_back({{-0.2, 1, z}, {0, 2, z + 1}});
  return SceneBuilder().rooms(boxes).removeWallAt(-0.2).scene;
}

Scene rooflessRooms() {
  Scene scene = rooms();
  std::erase_if(scene.triangles, [&](const SceneTriangle& triangle) {
    return std::ranges::all_of(
        triangle.corners, [&](uint32_t corner) { return scene.vertices[corner].y == kRoom.max.y; });
  });
  return scene;
}

Scene glassAndDoors() {
  Random random(5);
  SceneBuilder builder;
  builder.rooms(floorPlan());
  for (const Boundsd& doorway : doorways(kRoomsAcross)) {
    const uint32_t choice = random.below(4);
    if (choice == 0) continue;
    const int thinAxis = doorway.size().x < doorway.size().z ? 0 : 2;
    Boundsd slab = doorway;
    slab.min[thinAxis] += 0.08;
    slab.max[thinAxis] -= 0.08;
    builder.object("filling", choice == 1 ? SurfaceKind::SeeThrough : SurfaceKind::Door)
        .block(slab);
  }
  return builder.scene;
}

Scene kit() {
  SceneBuilder builder;
  for (const Vec3d corner : roomCorners(kRoomsAcross)) {
    builder.place(Mat4d::translation(corner));
    builder.object("floor").block({{-0.1, -0.3, -0.1}, {6.1, 0, 6.1}});
    builder.object("ceiling").block({{-0.1, 3, -0.1}, {6.1, 3.3, 6.1}});
  }
  const Mat4d alongZ = Mat4d::fromAxes({0, 0, 1}, {0, 1, 0}, {-1, 0, 0});
  for (int line = 0; line <= kRoomsAcross; ++line) {
    const bool isInner = line > 0 && line < kRoomsAcross;
    for (int room = 0; room < kRoomsAcross; ++room) {
      addKitWall(builder.place(Mat4d::translation({kPitch * room, 0, kPitch * line})), isInner);
      addKitWall(builder.place(Mat4d::translation({kPitch * line, 0, kPitch * room}) * alongZ),
                 isInner);
    }
  }
  return builder.scene;
}

Scene floorsAndStairs() {
  constexpr int kFloors = 4;
  constexpr int kSteps = 14;
  constexpr double kRise = 0.25;
  std::vector<Boundsd> boxes;
  SceneBuilder builder;
  for (int floor = 0; floor < kFloors; ++floor) {
    const Vec3d up{0, floor * kSteps * kRise, 0};
    for (const Boundsd& box : floorPlan(3)) boxes.push_back(moved(box, up));
    if (floor == kFloors - 1) break;
    // The flights are in opposite corners by turns, each under its own opening in the ceiling.
    const Vec3d foot = up + (floor % 2 == 0 ? Vec3d{1, 0, 2} : Vec3d{13, 0, 14});
    boxes.push_back(moved({{0, 3, 0}, {3.5, 3.5, 1}}, foot));
    builder.object("stairs");
    for (int step = 0; step < kSteps; ++step)
      builder.block(
          moved({{step * kRise, 0, 0}, {(step + 1) * kRise, (step + 1) * kRise, 1}}, foot));
  }
  return builder.object("house").rooms(boxes).scene;
}

Scene cave() {
  constexpr int kRings = 80;
  constexpr int kSides = 12;
  Random random(6);
  std::vector<Vec3d> points;
  for (int ring = 0; ring <= kRings; ++ring) {
    const Vec3d middle{1.5 * ring, 2 * std::sin(0.11 * ring), 6 * std::sin(0.25 * ring)};
    for (int side = 0; side < kSides; ++side) {
      const double angle = 2 * std::numbers::pi * side / kSides;
      const double radius = ring % kRings == 0 ? 0 : random.between(2, 2.6);
      points.push_back(middle + Vec3d{0, std::cos(angle), std::sin(angle)} * radius);
    }
  }
  SceneBuilder builder;
  addGrid(builder, kRings, kSides,
          [&](int ring, int side) { return points[ring * kSides + side % kSides]; });
  return builder.scene;
}

Scene terrainWithHouses() {
  auto groundAt = [](double x, double z) {
    return Vec3d{x, 2 * std::sin(x / 9) * std::cos(z / 7), z};
  };
  SceneBuilder builder;
  addGrid(builder, 24, 24, [&](int row, int column) { return groundAt(3.0 * column, 3.0 * row); });
  Random random(7);
  for (const Vec3d corner : roomCorners(3)) {
    const Mat4d house =
        Mat4d::translation(groundAt(12 + 4 * corner.x, 12 + 4 * corner.z) + Vec3d{0, 1, 0}) *
        Mat4d::rotation({0, 1, 0}, random.between(0, 6));
    builder.object("foundation").place(house).block({{-0.3, -4, -0.3}, {6.3, 0, 6.3}});
    builder.object("roof").block({{-0.5, 3, -0.5}, {6.5, 3.3, 6.5}});
    for (int wall = 0; wall < 4; ++wall) {
      const Mat4d turn = Mat4d::rotation({0, 1, 0}, wall * std::numbers::pi / 2);
      builder.place(house * Mat4d::translation({3, 0, 3}) * turn * Mat4d::translation({-3, 0, -3}));
      addKitWall(builder, wall == 0);
    }
  }
  return builder.scene;
}

Scene pillars() { return pillarHall(64).scene; }

}  // namespace warren::test::generated
