// warren/collision.hpp.
#include "warren/collision.hpp"

#include <numbers>

#include "check.hpp"
#include "scenes.hpp"

namespace release1 {
namespace {

static_assert(are<const Level*>(&Collider::level));
static_assert(are<std::optional<Mat4>>(&Collider::placement));
static_assert(are<uint32_t>(&Filter::layers) && are<Doors>(&Filter::doors));
static_assert(are<Vec3>(&SurfacePoint::point, &SurfacePoint::normal));
static_assert(are<uint32_t>(&SurfacePoint::triangle, &SurfacePoint::object,
                            &SurfacePoint::material));
static_assert(are<float>(&RayHit::t, &RayHit::u, &RayHit::v) && are<bool>(&RayHit::front));
static_assert(are<float>(&Contact::depth, &SweepHit::t, &NearestPoint::distance));
static_assert(are<bool>(&SweepHit::startedInside));
static_assert(std::is_base_of_v<SurfacePoint, RayHit> && std::is_base_of_v<SurfacePoint, Contact>);
static_assert(std::is_base_of_v<Contact, SweepHit>);
static_assert(std::is_base_of_v<SurfacePoint, NearestPoint>);
static_assert(are<Shape::Kind>(&Shape::kind) && are<float>(&Shape::radius));
static_assert(are<Vec3>(&Shape::half));
static_assert(int(Shape::Kind::Sphere) == 0 && int(Shape::Kind::Capsule) == 1);
static_assert(int(Shape::Kind::Box) == 2);

static_assert(Filter{}.layers == kAllLayers && Filter{kSkyLayer, {kShut}}.doors.isClosed(0));
static_assert(SurfacePoint{}.triangle == kNone && SurfacePoint{{}, {}, 1, 2, 3}.object == 2);
static_assert(RayHit{{}, 1, 2, 3, true}.u == 2 && NearestPoint{{}, 1}.distance == 1);
static_assert(SweepHit{{{}, 1}, 2, true}.depth == 1 && SweepHit{{{}, 1}, 2, true}.t == 2);

constexpr Shape kBall = Shape::sphere(0.5F);
constexpr Shape kPill = Shape::capsule(0.25F, {0, 0.5F, 0});
constexpr Shape kBrick = Shape::box({0.5F, 0.25F, 0.125F});
static_assert(kBall.kind == Shape::Kind::Sphere && kBall.radius == 0.5F);
static_assert(kPill.kind == Shape::Kind::Capsule && kPill.radius == 0.25F && kPill.half.y == 0.5F);
static_assert(kBrick.kind == Shape::Kind::Box && kBrick.half.z == 0.125F);

/// A segment from kWest to here meets the floor half way.
constexpr Vec3 kBelowWest{2, -1.5F, 3};

void checkRays(const Level& level) {
  const RayHit hit = castRay(level, {9, 0.25F, 3.1F}, {13, 0.25F, 3.1F}).value();
  CHECK(isNear(hit.t, 0.25) && isNear(hit.point, {10, 0.25F, 3.1F}));
  CHECK(isNear(hit.normal, {-1, 0, 0}) && hit.front);
  CHECK(hit.object == kCrate && hit.material == kWood);
  const std::array<Vec3, 3> corners = level.triangle(hit.triangle).corners;
  CHECK(isNear((1 - hit.u - hit.v) * corners[0] + hit.u * corners[1] + hit.v * corners[2],
               hit.point));

  const RayHit back = castRay(level, kBelowWest, kWest, {}, Sides::Both).value();
  CHECK(isNear(back.t, 0.5) && isNear(back.normal, {0, -1, 0}) && !back.front);
  CHECK(!castRay(level, kBelowWest, kWest, {}, Sides::FrontOnly));
  CHECK(isBlocked(level, kBelowWest, kWest));
  CHECK(!isBlocked(level, kBelowWest, kWest, {}, Sides::FrontOnly));
  CHECK(isBlocked(level, kWest, {-2, -1.5F, -3}));  // through a corner of the hall
  CHECK(!castRay(level, kWest, kWest) && !castRay(level, kWest, {NAN, 0, 0}));

  // The pane, the barrier and the wall. Decoration and what is ignored do not collide.
  const Vec3 from{7, 1, 0.5F}, to{13, 1, 0.5F};
  std::array<RayHit, 8> hits;
  const Written all = castRayAll(level, from, to, hits);
  CHECK(all.count == 3 && !all.truncated);
  CHECK(hits[0].object == kPane && hits[1].object == kBarrier && hits[2].object == kHall);
  const Written nearest = castRayAll(level, to, from, {hits.data(), 2}, {}, Sides::Both);
  CHECK(nearest.count == 2 && nearest.truncated);
  CHECK(hits[0].object == kHall && hits[1].object == kBarrier);
  CHECK(castRayAll(level, to, from, hits, {}, Sides::FrontOnly).count == 2);
}

void checkFilters(const Level& level) {
  CHECK(!isBlocked(level, kWest, kEast) && !castRay(level, kWest, kEast));
  CHECK(isBlocked(level, kWest, kEast, {.doors = {kShut}}));
  CHECK(castRay(level, kWest, kEast, {kAllLayers, {kShut}}).value().object == kGate);
  CHECK(!isBlocked(level, kWest, kEast, {.layers = kSkyLayer, .doors = {kShut}}));

  const Vec3 from{1.25F, 1, 0.5F}, to{1.25F, 4, 0.5F};
  CHECK(castRay(level, from, to).value().object == kSkylight);
  CHECK(castRay(level, from, to, {.layers = kAllLayers & ~kSkyLayer}).value().object == kHall);

  const Filter crateOnly{kCrateLayer};
  std::array<Contact, 4> contacts;
  std::array<RayHit, 4> hits;
  CHECK(castRayAll(level, kWest, kBelowWest, hits, crateOnly).count == 0);
  CHECK(!sweep(level, kBall, kWest, kBelowWest, crateOnly));
  CHECK(!overlaps(level, kBall, {2, 0, 3}, crateOnly));
  CHECK(findContacts(level, kBall, {2, 0, 3}, contacts, crateOnly).count == 0);
  CHECK(closestPoint(level, kWest, INFINITY, crateOnly).value().object == kCrate);
}

void checkSweeps(const Level& level) {
  const SweepHit hit = sweep(level, kBall, kWest, kBelowWest).value();
  CHECK(isNear(hit.t, 1.0 / 3) && isNear(hit.point, {2, 0, 3}) && isNear(hit.normal, {0, 1, 0}));
  CHECK(!hit.startedInside && hit.object == kHall && level.triangle(hit.triangle).object == kHall);
  CHECK(isNear(sweep(level, kPill, kWest, kBelowWest).value().t, 0.25));
  CHECK(isNear(sweep(level, kBrick, kWest, kBelowWest).value().t, 1.25 / 3));
  CHECK(isNear(sweep(level, kBall, kBelowWest, kWest).value().normal, {0, -1, 0}));

  const Shape lying{Shape::Kind::Capsule, 0.25F, {0.75F, 0, 0}};
  CHECK(isNear(sweep(level, lying, kWest, {-2, 1.5F, 3}).value().t, 0.25));
  const Shape cube{.kind = Shape::Kind::Box, .half = {1, 1, 1}};
  CHECK(isNear(sweep(level, cube, kWest, {-2, 1.5F, 3}).value().t, 0.25));

  const SweepHit inside = sweep(level, kBall, {2, 0.3F, 3}, {2, 0.3F, 3}).value();
  CHECK(inside.startedInside && inside.t == 0 && isNear(inside.depth, 0.2));
  CHECK(!sweep(level, kBall, {1, 0.5F, 1}, {5, 0.5F, 3}));  // it only touches the floor
  CHECK(!sweep(level, Shape::sphere(-1), kWest, kBelowWest));
}

void checkOverlaps(const Level& level) {
  const float tolerance = contactTolerance(kWest);
  CHECK(isNear(tolerance, 1e-4, 1e-6) && isNear(contactTolerance({5000, 0, 0}), 1.0 / 1024, 3e-4));
  CHECK(overlaps(level, kBall, {2, 0.4F, 3}) && !overlaps(level, kBall, kWest));
  CHECK(!overlaps(level, kBall, {2, 0.5F - tolerance / 2, 3}));

  std::array<Contact, 4> contacts;
  const Written both = findContacts(level, kBall, {0.4F, 0.3F, 3}, contacts);
  CHECK(both.count == 2 && !both.truncated);
  CHECK(isNear(contacts[0].depth, 0.2) && isNear(contacts[0].normal, {0, 1, 0}));
  CHECK(isNear(contacts[1].depth, 0.1) && isNear(contacts[1].normal, {1, 0, 0}));
  const Written deepest = findContacts(level, kBall, {0.3F, 0.4F, 3}, {contacts.data(), 1});
  CHECK(deepest.count == 1 && deepest.truncated && isNear(contacts[0].normal, {1, 0, 0}));
  CHECK(findContacts(deck().level, kBall, {0, 0.4F, 0}, contacts).count == 1);

  const NearestPoint nearest = closestPoint(level, {2, 1, 3}, 5).value();
  CHECK(isNear(nearest.distance, 1) && isNear(nearest.point, {2, 0, 3}));
  CHECK(isNear(nearest.normal, {0, 1, 0}) && !closestPoint(level, {2, 1, 3}, 0.5F));
}

void checkColliders(const Level& level) {
  const Collider unmoved = level;
  CHECK(unmoved.level == &level && !unmoved.placement);

  // The deck stands on edge, with its top at x = 10 and facing west.
  const Mat4 matrix =
      Mat4::translation({10, 0, 0}) * Mat4::rotation({0, 0, 1}, std::numbers::pi_v<float> / 2);
  const Vec3 from{8, 0.5F, 0.25F}, to{12, 0.5F, 0.25F};
  Collider placed(deck().level, matrix);
  CHECK(placed.level == &deck().level && placed.placement.value().elements == matrix.elements);
  const RayHit hit = castRay(placed, from, to).value();
  CHECK(isNear(hit.point, {10, 0.5F, 0.25F}) && isNear(hit.normal, {-1, 0, 0}));
  CHECK(isNear(sweep(placed, kBrick, from, to).value().t, 1.5 / 4));
  CHECK(isNear(closestPoint(Collider(deck().level, matrix), from, 5).value().distance, 2));
  CHECK(isBlocked({deck().level, matrix}, from, to));
  CHECK(Collider(level, {}).placement.value().elements == Mat4().elements);

  placed.placement = Mat4::translation({1, 0, 0}) * matrix;
  CHECK(isNear(castRay(placed, from, to).value().t, 0.75));
  placed.placement.reset();
  placed.level = &level;
  CHECK(isNear(castRay(placed, kWest, kBelowWest).value().t, 0.5));
}

}  // namespace

void checkCollision() {
  const Level& level = house().level;
  checkRays(level);
  checkFilters(level);
  checkSweeps(level);
  checkOverlaps(level);
  checkColliders(level);
}

}  // namespace release1
