// Each volume is a union of boxes, so that a point's place in it is known without any triangle.
#include "tests/runtime/collision/clearance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

using Numbers = std::vector<uint32_t>;

constexpr Boundsd kAround{{-6, -6, -6}, {6, 6, 6}};

struct Union {
  /// How far a shape is from it, or less than 0.
  double gapTo(const Shape& shape, Vec3d centre) const {
    double least = Boundsd::kFar;
    for (const Boundsd& box : boxes) {
      auto along = [&](int axis, double share) { return box.min[axis] + box.size()[axis] * share; };
      least = std::min(least, minimum(1, [&](double x) {
                         return minimum(1, [&](double y) {
                           return minimum(1, [&](double z) {
                             return signedDistance(
                                 shape,
                                 placement.point({along(0, x), along(1, y), along(2, z)}) - centre);
                           });
                         });
                       }));
    }
    return least;
  }

  /// The same for a ball, in closed form.
  double gapTo(double radius, Vec3d centre) const {
    double least = Boundsd::kFar;
    for (const Boundsd& box : boxes)
      least =
          std::min(least, signedDistance(Shape::box(Vec3(box.size() / 2)),
                                         placement.rigidInverse().point(centre) - box.centre()));
    return least - radius;
  }

  std::vector<Boundsd> boxes;
  Mat4d placement;
};

/// Overlapping and turned. They are in turn one box, several that are each closed as brushes are,
/// and the inside-out skin of several, with its T-junctions.
struct Field {
  explicit Field(uint32_t seed) : random(seed) {
    SceneBuilder builder = twoRooms();
    for (int index = 0; index < 6; ++index) {
      const Union& shape = unions.emplace_back(Union{
          randomRooms(random, index % 3 == 0 ? 1 : 3),
          Mat4d::translation(random.direction() * 2) * (index < 2 ? Mat4d{} : random.rotation())});
      builder.object(std::to_string(index), SurfaceKind::Volume).place(shape.placement);
      if (index % 3 == 2)
        builder.rooms(shape.boxes);
      else
        for (const Boundsd& box : shape.boxes) builder.block(box);
    }
    compiled.emplace(builder.scene);
    REQUIRE(compiled->level.info().volumes == unions.size());
  }

  Random random;
  std::vector<Union> unions;
  std::optional<Compiled> compiled;
};

Mat4 rounded(const Mat4d& matrix) {
  Mat4 result;
  std::ranges::transform(matrix.elements, result.elements.begin(),
                         [](double x) { return float(x); });
  return result;
}

template <class... Where>
Numbers volumesOf(const Collider& collider, Where... where) {
  Numbers found(16);
  found.resize(volumesAt(collider, where..., found).count);
  return found;
}

bool has(const Numbers& numbers, uint32_t number) {
  return std::ranges::count(numbers, number) == 1;
}

TEST_CASE("a point is in the volumes that hold it") {
  Field field(GENERATE(1U, 2U, 3U));
  const Mat4d moved = randomPlacement(GENERATE(0U, 4U));
  const Collider collider(field.compiled->level, rounded(moved));
  int inside = 0;
  for (int round = 0; round < 3000; ++round) {
    Vec3d point = field.random.inside(kAround);
    // On the grid of the boxes, so that the ray meets edges and corners.
    if (round % 2 == 0) point = {std::round(point.x), point.y, std::round(point.z)};
    const Numbers found = volumesOf(collider, Vec3(moved.point(point)));
    CHECK(std::ranges::is_sorted(found));
    for (uint32_t index = 0; index < field.unions.size(); ++index)
      if (const double gap = field.unions[index].gapTo(0, point); std::abs(gap) > 1e-4)
        REQUIRE(has(found, index) == (gap < 0));
    inside += int(found.size());
  }
  CHECK(inside > 200);
}

TEST_CASE("a point on the face between two volumes is in one of them") {
  SceneBuilder builder = twoRooms();
  for (int index = 0; index < 8; ++index) {
    const Vec3d corner{double(index & 1), double(index >> 1 & 1), double(index >> 2)};
    builder.object("cube", SurfaceKind::Volume).block({corner, corner + Vec3d{1, 1, 1}});
  }
  const Compiled compiled(builder.scene);
  for (const float x : {0.5F, 1.0F})
    for (const float y : {0.5F, 1.0F})
      for (const float z : {0.5F, 1.0F})
        CHECK(volumesOf(compiled.level, Vec3{x, y, z}).size() == 1);
}

TEST_CASE("a shape is in the volumes that it overlaps, wholly or in part") {
  Field field(GENERATE(1U, 2U));
  const Mat4d moved = randomPlacement(GENERATE(0U, 4U));
  for (Union& shape : field.unions) shape.placement = moved * shape.placement;
  int inside = 0;
  for (int round = 0; round < 25; ++round) {
    const Shape shape = randomShape(field.random);
    const Vec3 centre(moved.point(field.random.inside({{-2, -2, -2}, {4, 4, 4}})));
    const Numbers found = volumesOf({field.compiled->level, rounded(moved)}, shape, centre);
    for (uint32_t index = 0; index < field.unions.size(); ++index) {
      const Union& volume = field.unions[index];
      const double gap =
          volume.gapTo(0, Vec3d(centre)) > 1.2 ? 1 : volume.gapTo(shape, Vec3d(centre));
      if (std::abs(gap) > 1e-3) REQUIRE(has(found, index) == (gap < 0));
    }
    inside += int(found.size());
  }
  CHECK(inside > 10);
}

TEST_CASE("between its crossings, a moving shape is inside or outside as they say") {
  Field field(GENERATE(1U, 2U, 3U));
  const Mat4d moved = randomPlacement(GENERATE(0U, 4U));
  const Collider collider(field.compiled->level, rounded(moved));
  size_t total = 0;
  for (int round = 0; round < 90; ++round) {
    const Shape shape = round % 3 == 0 ? Shape::sphere(0) : randomShape(field.random);
    const Vec3 from(moved.point(field.random.inside(kAround)));
    const Vec3 to(moved.point(field.random.inside(kAround)));
    std::vector<VolumeCrossing> crossings(64);
    crossings.resize(crossVolumes(collider, shape, from, to, crossings).count);
    total += crossings.size();
    REQUIRE(std::ranges::is_sorted(crossings, {}, &VolumeCrossing::t));

    for (uint32_t index = 0; index < field.unions.size(); ++index) {
      auto gapAt = [&](Vec3 point, double radius) {
        return field.unions[index].gapTo(radius, moved.rigidInverse().point(Vec3d(point)));
      };
      std::vector<VolumeCrossing> own;
      std::ranges::copy_if(crossings, back_inserter(own),
                           [&](auto& at) { return at.volume == index; });
      const bool startsInside = has(volumesOf(collider, shape, from), index);
      for (size_t i = 0; i < own.size(); ++i) {
        REQUIRE(own[i].enters == (startsInside == (i % 2 == 1)));
        CHECK(std::abs(gapAt(own[i].point, 0)) < 2e-3);
        CHECK((dot(own[i].normal, to - from) < 0) == own[i].enters);
      }
      for (int step = 0; step <= 50; ++step) {
        const float t = float(step) / 50;
        if (std::ranges::any_of(own, [&](auto& at) { return std::abs(at.t - t) < 1e-3F; }))
          continue;
        const auto passed = std::ranges::count_if(own, [&](auto& at) { return at.t < t; });
        const Vec3 centre = pointAlong(from, to, t);
        const bool isInside = shape.kind == Shape::Kind::Sphere
                                  ? gapAt(centre, std::max(shape.radius, 2e-4F)) < 0
                                  : has(volumesOf(collider, shape, centre), index);
        REQUIRE(isInside == (startsInside == (passed % 2 == 0)));
      }
    }
  }
  CHECK(total > 100);
}

TEST_CASE("nothing is too fast for a thin trigger, and layers and small buffers are heeded") {
  SceneBuilder builder = twoRooms();
  builder.object("wire", SurfaceKind::Volume).block({{1, 0, 0}, {1.001, 3, 4}});
  builder.object("bricks", SurfaceKind::Volume)
      .block({{2, 0, 0}, {3, 3, 4}})
      .block({{3, 0, 0}, {4, 3, 4}});
  builder.scene.surfaces.back().layers = 4;
  const Compiled compiled(builder.scene,
                          {.contents = GENERATE(LevelContents::All, LevelContents::Visibility,
                                                LevelContents::Collision)});
  const Level& level = compiled.level;
  std::array<VolumeCrossing, 3> found;
  Written written = crossVolumes(level, Shape::sphere(0), {-500, 1.5F, 2}, {500, 1.5F, 2}, found);
  CHECK((written.count == 3 && written.truncated));
  CHECK(distance(found[0].point, {1, 1.5F, 2}) < 1e-3F);
  CHECK((found[1].volume == level.findVolume("wire") && !found[1].enters));
  written = crossVolumes(level, Shape::box({0.5F, 0.5F, 0.5F}), {0, 1, 2}, {10, 1, 2}, found, 4);
  REQUIRE(written.count == 2);
  CHECK(found[0].t == Approx(0.15).margin(1e-5));
  CHECK(found[1].t == Approx(0.45).margin(1e-5));

  CHECK(volumesAt(level, {2.5F, 1, 1}, {}).truncated);
  CHECK_FALSE(volumesAt(level, {2.5F, 1, 1}, {}, kDefaultLayer).truncated);
  CHECK(volumesOf(level, Vec3{NAN, 1, 1}).empty());
  CHECK(level.volume(kNone).name.empty());
}

TEST_CASE("a shape that stops flush with a volume enters and leaves it once") {
  const Compiled compiled(
      twoRooms().object("box", SurfaceKind::Volume).block({{0, 0, 0}, {4, 4, 4}}).scene);
  for (const Shape& shape : {Shape::box({0.5F, 0.5F, 0.5F}), Shape::sphere(0.5F)}) {
    std::vector<bool> events;
    for (int step = -4; step < 12; ++step) {
      const Vec3 from{0.5F * float(step), 1, 1};
      std::array<VolumeCrossing, 2> found;
      const size_t count =
          crossVolumes(compiled.level, shape, from, from + Vec3{0.5F, 0, 0}, found).count;
      for (const VolumeCrossing& crossing : std::span(found).first(count))
        events.push_back(crossing.enters);
    }
    CHECK(events == std::vector{true, false});
  }
}

TEST_CASE("a mirrored part adds to a volume, a hollow does not, and a seam is no way out") {
  SceneBuilder builder = twoRooms();
  builder.object("odd", SurfaceKind::Volume).block({{0, 0, 0}, {4, 4, 4}});
  // Each triangle shrinks by a hair, which opens a seam along every edge.
  Scene& scene = builder.scene;
  for (SceneTriangle& triangle : std::span(scene.triangles).last(12)) {
    const auto [a, b, c] = triangle.corners;
    const Vec3d middle = (scene.vertices[a] + scene.vertices[b] + scene.vertices[c]) / 3;
    for (uint32_t& corner : triangle.corners) {
      scene.vertices.push_back(pointAlong(scene.vertices[corner], middle, 1e-4));
      corner = uint32_t(scene.vertices.size() - 1);
    }
  }
  builder.rooms({{{2, 1, 1}, {6, 3, 3}}}).rooms({{{0.5, 1, 1}, {1, 2, 2}}});
  const Compiled compiled(builder.scene);
  CHECK(compiled.warnings.empty());
  for (const auto& [x, isInside] :
       {std::pair(0.25F, true), {0.75F, false}, {3, true}, {5, true}, {7, false}})
    CHECK(volumesOf(compiled.level, Vec3{x, 1.5F, 1.5F}).empty() == !isInside);
  for (int step = 1; step < 16; ++step)
    for (const float z : {0.25F * float(step), 4 - 0.25F * float(step)})
      CHECK(volumesOf(compiled.level, Vec3{0.25F * float(step), 3.5F, z}).size() == 1);
}

TEST_CASE("a mirrored part in the crook of a volume is no hollow") {
  SceneBuilder builder = twoRooms();
  builder.object("odd", SurfaceKind::Volume)
      .rooms({{{0, 0, 0}, {6, 3, 1}}, {{0, 0, 0}, {1, 3, 6}}})
      .block({{0.5, 1, 2}, {3, 2, 3}});
  const Compiled compiled(builder.scene);
  for (const auto& [x, isInside] : {std::pair(0.25F, true), {0.75F, true}, {2, true}, {4, false}})
    CHECK(volumesOf(compiled.level, Vec3{x, 1.5F, 2.5F}).empty() == !isInside);
}

TEST_CASE("a mesh makes a volume if it is closed, whichever way its faces are turned") {
  SceneBuilder builder = twoRooms();
  const uint32_t first = builder.triangleCount();
  addBall(builder.object("bubble", SurfaceKind::Volume), {2, 1.5, 2}, 1, 6);
  Scene& scene = builder.scene;
  Random random(1);
  for (uint32_t index = first; index < builder.triangleCount(); ++index)
    if (random.below(3) == 0) std::ranges::reverse(scene.triangles[index].corners);
  const Compiled closed(scene);
  CHECK(closed.warnings.empty());
  for (int round = 0; round < 200; ++round) {
    const double away = round % 2 == 0 ? random.between(0, 0.9) : random.between(1.01, 2);
    CHECK(volumesOf(closed.level, Vec3(Vec3d{2, 1.5, 2} + random.direction() * away)).empty() ==
          (away > 1));
  }

  scene.triangles.erase(scene.triangles.begin() + first + 5);
  const Compiled open(scene);
  CHECK(open.level.info().volumes == 0);
  REQUIRE(open.warnings.size() == 1);
  CHECK(open.warnings[0].code == DiagnosticCode::VolumeNotClosed);
  CHECK(open.warnings[0].object == "bubble");
}

TEST_CASE("adding a volume changes nothing else") {
  auto build = [](bool hasVolume) {
    SceneBuilder builder;
    if (hasVolume) addBall(builder.object("fog", SurfaceKind::Volume), {3, 1, 2}, 60, 40);
    const uint32_t first = builder.triangleCount();
    Random random(3);
    const std::vector<Boundsd> boxes = randomRooms(random, 30);
    builder.object("walls").rooms(boxes).object("balls");
    for (const Boundsd& box : boxes) addBall(builder, box.centre(), 0.3, 6);
    return std::pair(builder.scene, first);
  };
  const Compiled plain(build(false).first);
  const auto [scene, shift] = build(true);
  const Compiled foggy(scene);
  const LevelInfo& info = plain.level.info();
  CHECK(foggy.level.info().area == info.area);
  CHECK(foggy.level.info().bounds.max == info.bounds.max);
  REQUIRE(foggy.level.info().cells == info.cells);
  REQUIRE(foggy.level.info().portals == info.portals);
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    const Vec3 from(random.inside(Boundsd(plain.level.cell(random.below(info.cells)).bounds)));
    const Vec3 to = from + Vec3(random.direction() * 9);
    CHECK(foggy.level.locate(from) == plain.level.locate(from));
    CHECK(castRay(foggy.level, from, to).value_or(RayHit{}).t ==
          castRay(plain.level, from, to).value_or(RayHit{}).t);
    CHECK(Mover(foggy.level, {}).move(from, to - from).position ==
          Mover(plain.level, {}).move(from, to - from).position);
    CHECK(std::ranges::equal(
        listedBy(foggy.level, camera(from, to)), listedBy(plain.level, camera(from, to)),
        [by = shift](uint32_t later, uint32_t own) { return later == own + by; }));
  }
}

TEST_CASE("a volume may be visible if any of it is, and not for its bounds alone") {
  SceneBuilder builder = twoRooms();
  builder.object("gate", SurfaceKind::Door).face(doorwayPane());
  builder.object("west", SurfaceKind::Volume).block(kWestRoom.grown(0.05));
  builder.object("east", SurfaceKind::Volume).block(kEastRoom.grown(0.05));
  builder.object("arms", SurfaceKind::Volume)
      .block({{0, 0, 0}, {4, 3, 0.4}})
      .block({{0, 0, 3.6}, {4, 3, 4}});
  const Compiled compiled(builder.scene);
  VisibleSet view(compiled.level);
  const std::array<uint8_t, 1> closed = {1};
  for (const bool isClosed : {false, true}) {
    view.gather(Frustum::fromCamera({1, 1, 2}, {1, 0, 0}, {0, 1, 0}, 20, 1).value(),
                isClosed ? Doors{closed} : Doors{});
    CHECK(view.mayIncludeVolume(0));
    CHECK(view.mayIncludeVolume(1) == !isClosed);
    CHECK_FALSE(view.mayIncludeVolume(2));
    CHECK_FALSE(view.mayIncludeVolume(kNone));
  }
}

}  // namespace
}  // namespace warren::test
