// Every kind of camera, against rays through its pixels.
#include "runtime/plain/plain_culling.hpp"
#include "tests/runtime/visibility/house.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

/// A camera as its rays have it, which look along -Z of `pose`.
struct Camera {
  /// With depth from 0 at the near plane to 1 at the far one.
  Mat4d viewProjection() const {
    Mat4d projection = Mat4d::scaling({(isMirrored ? -1 : 1) / half, 1 / half, 0});
    // Depth is the height over the near plane, as Lengyel's oblique projection has it.
    const double scale = isParallel ? 1 / kReach : 0.25;
    for (int column = 0; column < 3; ++column)
      projection.at(2, column) = near.normal[column] * scale;
    projection.at(2, 3) = near.offset * scale;
    projection.at(3, 2) = isParallel ? 0 : -1;
    projection.at(3, 3) = isParallel ? 1 : 0;
    return projection * pose.rigidInverse();
  }

  /// From the near plane on, through a point. Nothing if that is not in view.
  std::optional<std::pair<Vec3d, Vec3d>> rayThrough(Vec3d point) const {
    const Vec3d seen = pose.rigidInverse().point(point);
    const Vec3d source = isParallel ? Vec3d{seen.x, seen.y, kReach / 2} : Vec3d{};
    const double width = 0.999 * half * (isParallel ? 1 : -seen.z);
    const auto start = near.crossing(source, seen);
    if (!start || std::max(std::abs(seen.x), std::abs(seen.y)) > width) return {};
    return std::pair(pose.point(*start), pose.point(*start + normalise(seen - source) * kReach));
  }

  static constexpr double kReach = 200;

  Mat4d pose;
  bool isParallel, isMirrored;
  double half;
  Planed near;
};

Mat4 inConvention(const Mat4d& matrix, DepthRange depth) {
  Mat4 result;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 4; ++row) result.at(row, column) = float(matrix.at(row, column));
    const double z = matrix.at(2, column);
    const double w = matrix.at(3, column);
    result.at(2, column) = float(depth == DepthRange::ZeroToOne   ? z
                                 : depth == DepthRange::OneToZero ? w - z
                                                                  : 2 * z - w);
  }
  return result;
}

Camera randomCamera(House& house) {
  Random& random = house.random;
  const bool isStray = random.below(4) == 0;
  const Vec3d eye(isStray ? house.anywhere() : house.inARoom());
  const Vec3d back = isStray ? normalise(eye - Vec3d(house.inARoom())) : random.direction();
  const Vec3d right = normalise(cross(random.direction(), back));
  const bool isParallel = random.below(3) == 0;
  const bool isOblique = random.below(3) == 0;
  const Vec3d normal = normalise(Vec3d{0, 0, -1} + random.direction() * (isOblique ? 0.3 : 0));
  return {Mat4d::fromAxes(right, cross(back, right), back, eye), isParallel, random.below(2) == 0,
          isParallel && random.below(2) == 0 ? random.between(1, 20) : random.between(0.1, 1.2),
          Planed::fromNormal(normal, {0, 0, isOblique ? -random.between(0.1, 4) : -0.05})};
}

TEST_CASE("no camera loses what its rays meet, wherever it is, with doors open or shut") {
  const uint32_t seed = GENERATE(range(0U, House::kFirstInCountry + 6));
  House house(seed);
  VisibleSet set(house.level);
  VisibleSet coarse(house.level);
  size_t seenInAll = 0;
  size_t listedInAll = 0;
  constexpr int kCameras = 60;
  for (int trial = 0; trial < kCameras; ++trial) {
    CAPTURE(seed, trial);
    const Camera camera = randomCamera(house);
    const auto depth = DepthRange(trial % 3);
    const Doors doors = trial % 2 == 0 ? Doors{kShut} : Doors{};
    const Mat4 matrix = inConvention(camera.viewProjection(), depth);
    REQUIRE(set.gatherView(matrix, depth, doors));
    coarse.setListing({trial % 4 < 2 ? Grain::Objects : Grain::Primitives});
    coarse.gatherView(matrix, depth, doors);
    REQUIRE(std::ranges::is_permutation(coarse.objects(), set.objects()));
    REQUIRE(coarse.ranges().empty());

    const Triangles list = listed(house.level, set);
    listedInAll += list.size();
    for (int ray = 0; ray < 150; ++ray) {
      const auto segment = camera.rayThrough(house.onATriangle());
      if (!segment) continue;
      const auto [from, to] = *segment;
      for (const auto [t, triangle, front] : house.along(from, to, doors)) {
        if (!front && !house.triangles[triangle].twoSided) continue;
        REQUIRE(list.contains(triangle));
        const Vec3 onTheWay(pointAlong(from, to, t * house.random.between(0, 1)));
        REQUIRE(set.mayInclude(Bounds{onTheWay, onTheWay}.grown(0.01F)));
        ++seenInAll;
      }
    }
  }
  CHECK(seenInAll > 200);
  CHECK(listedInAll < kCameras * house.triangles.size() / 3);
}

TEST_CASE("a view has all that the plain culling finds, and not much more") {
  House house(GENERATE(0U, 2U, 4U));
  const Level& level = house.level;
  size_t plainCount = 0;
  size_t fastCount = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const Vec3 eye = house.inARoom();
    if (level.locate(eye) == kNone) continue;
    const Frustum view = camera(eye, eye + Vec3(house.random.direction()));
    const Doors doors = trial % 2 == 0 ? Doors{kShut} : Doors{};
    const Triangles potential = listedFrom(level, eye);
    Triangles plain;
    for (const plain::Glimpse& glimpse : plain::lookThroughPortals(level, view, doors))
      for (const uint32_t index : potential)
        if (plain::shows(level, eye, glimpse, house.triangles[index])) plain.insert(index);
    const Triangles fast = listedBy(level, view, doors);
    REQUIRE(missing(plain, fast) == List{});
    plainCount += plain.size();
    fastCount += fast.size();
  }
  CHECK(plainCount > 200);
  CHECK(fastCount < 2 * plainCount);
}

TEST_CASE("a mirror's camera sees the room that its near plane lies in") {
  const Compiled compiled(SceneBuilder()
                              .rooms({{{-8, 0, -4}, {0, 6, 4}}, {{0.2, 0, -4}, {8, 6, 4}}})
                              .object("crate")
                              .block({{5, 2, -0.5}, {6, 3, 0.5}})
                              .object("chair")
                              .block({{-1, 2, -0.5}, {-0.5, 3, 0.5}})
                              .scene);
  Frustum frustum = camera({-2, 3, 0}, {0, 3, 0});
  frustum.planes[frustum.planeCount++] = {{1, 0, 0}, -0.21F};
  VisibleSet set(compiled.level);
  set.gather(frustum);
  CHECK(std::ranges::is_permutation(set.objects(), List{0, 1}));
  CHECK(set.cells().size() == 1);
}

TEST_CASE("a moving box counts only where a window shows it") {
  const Compiled compiled(twoRooms().scene);
  VisibleSet set(compiled.level);
  set.gather(camera({2, 1, 2}, {9, 1, 2}));
  auto around = [](Vec3 centre) { return Bounds{centre, centre}.grown(0.2F); };
  // Before the camera, behind it, through the doorway, beside that, and in the void.
  const std::array boxes = {around({3, 1, 2}), around({0.5F, 1, 2}), around({7, 1, 2}),
                            around({5, 1, 0.3F}), around({10, 1, 2})};
  std::array<uint8_t, boxes.size()> answers{};
  set.mayInclude(boxes, answers);
  CHECK(answers == std::array<uint8_t, boxes.size()>{1, 0, 1, 0, 0});
}

TEST_CASE("ranges are joined just across the gaps that cost less than a draw") {
  House house(0);
  VisibleSet exact(house.level);
  VisibleSet joined(house.level);
  size_t saved = 0;
  for (uint32_t cost = 1; cost < 40; ++cost) {
    const Vec3 eye = house.inARoom();
    const Frustum view = camera(eye, eye + Vec3(house.random.direction()));
    joined.setListing({.drawCost = cost});
    exact.gather(view);
    joined.gather(view);
    const Triangles few = listed(house.level, exact);
    const Triangles more = listed(house.level, joined);
    REQUIRE(missing(few, more) == List{});
    REQUIRE(more.size() - few.size() <= cost * (exact.ranges().size() - joined.ranges().size()));
    for (size_t next = 1; next < joined.ranges().size(); ++next)
      REQUIRE(joined.ranges()[next].first >
              joined.ranges()[next - 1].first + joined.ranges()[next - 1].count + cost);
    saved += exact.ranges().size() - joined.ranges().size();
  }
  CHECK(saved > 40);
}

TEST_CASE("a view names each primitive of the source that it shows, once") {
  SceneBuilder builder = twoRooms();
  builder.object("sign")
      .face({{3, 1, 1}, {3, 1, 2}, {3, 2, 2}})
      .object("sign")
      .face({{1, 1, 1}, {1, 2, 2}, {1, 1, 2}});
  Scene& scene = builder.scene;
  scene.surfaces[1].primitive = 0;
  scene.surfaces[2] = {.object = 1, .primitive = 1};
  const Compiled compiled(scene);
  VisibleSet set(compiled.level);
  set.setListing({Grain::Primitives});
  for (const uint32_t primitive : {0U, 1U}) {
    set.gather(camera({2, 1.5F, 2}, {primitive == 0 ? 9.0F : -9.0F, 1.5F, 2}));
    REQUIRE(set.primitives().size() == 2);
    CHECK(std::ranges::find(set.primitives(), 1U, &VisiblePrimitive::object)->primitive ==
          primitive);
  }
}

TEST_CASE("a matrix that is no camera's lists everything") {
  const Compiled compiled(twoRooms().scene);
  VisibleSet set(compiled.level);
  CHECK_FALSE(set.gatherView(Mat4::scaling({0, 1, 1}), DepthRange::ZeroToOne));
  CHECK(listed(compiled.level, set).size() == compiled.level.info().triangles);
}

}  // namespace
}  // namespace warren::test
