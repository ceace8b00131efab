// warren/visibility.hpp. An answer may be tighter or looser, so long as nothing visible is lost.
#include "warren/visibility.hpp"

#include <algorithm>

#include "check.hpp"
#include "scenes.hpp"

namespace release1 {
namespace {

static_assert(int(DepthRange::MinusOneToOne) == 0 && int(DepthRange::ZeroToOne) == 1);
static_assert(is(Frustum::kMaxPlanes, size_t{8}));
static_assert(are<Vec3>(&Frustum::eye) && are<std::array<Plane, 8>>(&Frustum::planes));
static_assert(are<size_t>(&Frustum::planeCount));
static_assert(are<uint32_t>(&DrawRange::first, &DrawRange::count, &DrawRange::material));
static_assert(DrawRange{1, 2, 3}.count == 2 && DrawRange{.material = 3}.first == 0);
static_assert(std::is_nothrow_move_constructible_v<VisibleSet>);
static_assert(std::is_nothrow_move_assignable_v<VisibleSet>);

constexpr Vec3 kUp{0, 1, 0}, kEastward{1, 0, 0};
constexpr Bounds kEastLamp{{8.9F, 1.4F, 2.9F}, {9.1F, 1.6F, 3.1F}};

Frustum camera(Vec3 eye, Vec3 forward) {
  return Frustum::fromCamera(eye, forward, kUp, 90, 1).value();
}

bool takesIn(const Frustum& frustum, Vec3 point) {
  return std::ranges::all_of(std::span(frustum.planes).first(frustum.planeCount),
                             [&](const Plane& plane) { return plane.distanceTo(point) >= 0; });
}

/// A square camera of 90 degrees at kWest that looks east. Depth runs from `atNear`, 0.5 m away, to
/// `atFar`, 50 m away.
Mat4 viewProjection(float atNear, float atFar) {
  const float scale = (atNear - atFar) / (1 / 0.5F - 1 / 50.0F);
  const Mat4 projection{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale / 50 - atFar, -1, 0, 0, scale, 0}};
  return projection * Mat4::fromAxes({0, 0, 1}, kUp, -kEastward, kWest).rigidInverse();
}

std::vector<uint32_t> listedTriangles(const Level& level, const VisibleSet& set) {
  std::vector<uint32_t> triangles;
  const std::span<const uint32_t> order = level.drawMesh().triangles;
  for (const DrawRange& range : set.ranges())
    for (const uint32_t triangle : order.subspan(range.first, range.count)) {
      CHECK(level.triangle(triangle).material == range.material);
      triangles.push_back(triangle);
    }
  return triangles;
}

/// The drawn triangles that a ray meets on a side that shows, up to the first that hides the rest.
std::vector<uint32_t> seenAlong(const Level& level, Vec3 from, Vec3 to, Doors doors) {
  std::vector<uint32_t> seen;
  std::array<RayHit, 16> hits;
  const Written written = castRayAll(level, from, to, hits, {.doors = doors});
  for (const RayHit& hit : std::span(hits).first(written.count)) {
    const Triangle triangle = level.triangle(hit.triangle);
    if (triangle.kind == SurfaceKind::Clip) continue;
    const bool isClear = triangle.kind == SurfaceKind::SeeThrough;
    const bool shows = hit.front || triangle.twoSided || isClear;
    if (shows && triangle.kind != SurfaceKind::Door) seen.push_back(hit.triangle);
    if (!isClear) break;
  }
  return seen;
}

/// Holds the latest answer against rays through a frustum.
void checkNothingIsLost(const Level& level, const VisibleSet& set, const Frustum& frustum,
                        Doors doors = {}) {
  const std::vector<uint32_t> listed = listedTriangles(level, set);
  constexpr int kRays = 4000;
  int seen = 0, lost = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    // A Fibonacci spiral spreads the rays evenly over the sphere.
    const float y = 1 - (2.0F * float(ray) + 1) / kRays, turn = 2.3999632F * float(ray);
    const float ring = std::sqrt(1 - y * y);
    const Vec3 end = frustum.eye + Vec3{ring * std::cos(turn), y, ring * std::sin(turn)} * 30;
    if (!takesIn(frustum, end)) continue;
    for (const uint32_t triangle : seenAlong(level, frustum.eye, end, doors)) {
      ++seen;
      lost += !lists(listed, triangle) || !lists(set.objects(), level.triangle(triangle).object);
    }
  }
  CHECK(seen > 0 && lost == 0);

  const std::span<const uint32_t> cells = set.cells(), objects = set.objects();
  const std::span<const DrawRange> ranges = set.ranges();
  for (const uint32_t cell : cells) CHECK(std::ranges::count(cells, cell) == 1);
  for (const uint32_t object : objects) CHECK(std::ranges::count(objects, object) == 1);
  CHECK(std::ranges::is_sorted(ranges, {}, &DrawRange::material));
}

void checkFrusta() {
  const Frustum wide = Frustum::fromCamera(kWest, {2, 0, 0}, kUp, 90, 2).value();
  CHECK(wide.eye == kWest && takesIn(wide, kWest + Vec3{1, 0.9F, 1.9F}));
  CHECK(takesIn(wide, kWest + Vec3{0.001F, 0, 0}) && takesIn(wide, kWest + Vec3{1e5F, 0, 0}));
  CHECK(!takesIn(wide, kWest + Vec3{1, 1.1F, 0}) && !takesIn(wide, kWest + Vec3{1, 0, 2.1F}));
  CHECK(!Frustum::fromCamera(kWest, kUp, kUp, 90, 1));
  CHECK(!Frustum::fromCamera(kWest, kEastward, kUp, 180, 1));

  for (const std::optional<Frustum>& made :
       {Frustum::fromViewProjection(viewProjection(-1, 1), DepthRange::MinusOneToOne),
        Frustum::fromViewProjection(viewProjection(0, 1), DepthRange::ZeroToOne),
        Frustum::fromViewProjection(viewProjection(1, 0), DepthRange::ZeroToOne)}) {
    const Frustum& frustum = made.value();
    CHECK(isNear(frustum.eye, kWest) && takesIn(frustum, kWest + Vec3{1, 0.9F, -0.9F}));
    CHECK(takesIn(frustum, kWest + Vec3{0.6F, 0, 0}) && takesIn(frustum, kWest + Vec3{49, 0, 0}));
    CHECK(!takesIn(frustum, kWest + Vec3{1, 0, 1.1F}) && !takesIn(frustum, kWest - kEastward));
  }
  CHECK(!Frustum::fromViewProjection(Mat4(), DepthRange::ZeroToOne));

  const std::vector<Plane> planes(10, Plane::fromNormal(kEastward, kWest));
  const Frustum half = Frustum::fromPlanes(kWest, planes);
  CHECK(half.eye == kWest && half.planeCount <= Frustum::kMaxPlanes);
  CHECK(takesIn(half, kEast) && !takesIn(half, kWest - kEastward));
}

void checkFromCells(const Level& level) {
  const uint32_t west = level.locate(kWest), east = level.locate(kEast);
  CHECK(canSee(level, west, east) && canSee(level, east, west) && canSee(level, west, west));
  CHECK(canSee(level, kNone, east) && canSee(level, west, kNone));
  CHECK(canSeeBox(level, west, kEastLamp) && canSeeBox(level, kNone, {kEast, kEast}));

  VisibleSet set(level);
  set.gather(west);
  CHECK(set.viewerCell() == west && lists(set.cells(), west) && lists(set.cells(), east));
  CHECK(set.mayInclude(kEastLamp));
  checkNothingIsLost(level, set, Frustum::fromPlanes(kWest, {}));

  set.gather(0);
  CHECK(set.viewerCell() == 0);
  set.gather(kNone);
  CHECK(set.viewerCell() == kNone && set.cells().size() == level.info().cells);
  CHECK(listedTriangles(level, set).size() == level.drawMesh().triangles.size());
}

void checkFromCameras(const Level& level) {
  const Frustum eastward = camera(kWest, kEastward);
  VisibleSet set(level);
  for (const Frustum& frustum :
       {eastward, camera(kEast, -kEastward), camera({7, 1, 0.5F}, kEastward),
        Frustum::fromViewProjection(viewProjection(0, 1), DepthRange::ZeroToOne).value(),
        Frustum{kWest, {Plane::fromNormal(kEastward, kWest)}, 1},
        Frustum{.eye = kEast, .planes = eastward.planes, .planeCount = 0}}) {
    set.gather(frustum);
    CHECK(set.viewerCell() == level.locate(frustum.eye));
    checkNothingIsLost(level, set, frustum);
    set.gather(frustum, {kShut});
    checkNothingIsLost(level, set, frustum, {kShut});
  }

  set.gather(camera({7, 1, 0.5F}, kEastward));
  CHECK(lists(set.objects(), kPane) && lists(set.objects(), kBanner));
  set.gather(eastward, {});
  CHECK(lists(set.cells(), level.locate(kEast)));
  CHECK(set.mayInclude(kEastLamp) && set.mayInclude({{4, 1, 2}, {5, 2, 3}}));
  set.gather(eastward, Doors{kShut});
  CHECK(!lists(set.cells(), level.locate(kEast)) && !set.mayInclude(kEastLamp));
}

void checkFromOutside(const Level& level) {
  VisibleSet set(level);
  set.gather(camera({4, 5, 5}, kEastward));
  CHECK(set.viewerCell() == kNone);

  const Frustum downward = camera({0, 5, 0}, {0.1F, -1, 0});
  VisibleSet overDeck(deck().level);
  overDeck.gather(downward);
  checkNothingIsLost(deck().level, overDeck, downward);
}

void checkMovingASet(const Level& level) {
  VisibleSet first(level);
  first.gather(level.locate(kWest));
  VisibleSet second(std::move(first));
  CHECK(second.viewerCell() == level.locate(kWest));
  VisibleSet third(deck().level);
  third = std::move(second);
  third.gather(level.locate(kEast));
  CHECK(lists(third.objects(), kCrate));
}

void checkEveryMode() {
  for (const CompileSettings& settings :
       {CompileSettings{.visibility = VisibilityMode::Fast},
        CompileSettings{.visibility = VisibilityMode::None},
        CompileSettings{.cellBudget = 20, .visibilityEffort = 0.01, .twoSided = true}}) {
    const Compiled compiled(houseScene(), settings);
    VisibleSet set(compiled.level);
    set.gather(compiled.level.locate(kEast));
    checkNothingIsLost(compiled.level, set, Frustum::fromPlanes(kEast, {}));
  }
}

}  // namespace

void checkVisibility() {
  const Level& level = house().level;
  checkFrusta();
  checkFromCells(level);
  checkFromCameras(level);
  checkFromOutside(level);
  checkMovingASet(level);
  checkEveryMode();
}

}  // namespace release1
