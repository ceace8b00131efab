// Parts are moved and switched at random, and every query is held against brute force.
#include "tests/runtime/collision/clearance.hpp"
#include "tests/runtime/parts/yard_of_parts.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// The least clearance between a shape and any triangle, or about a metre if that is less.
double leastClearance(std::span<const Triangle> triangles, const Shape& shape, Vec3 centre) {
  const float reach = shape.radius + length(shape.half) + 1;
  double least = 1;
  for (const Triangle& triangle : triangles) {
    Bounds box;
    for (const Vec3 corner : triangle.corners) box.add(corner);
    if (triangle.kind != SurfaceKind::Ignored && box.grown(reach).contains(centre))
      least = std::min(least, clearance(shape, Vec3d(centre), triangle));
  }
  return least;
}

Triangles listedWithParts(const Level& level, const VisibleSet& set) {
  Triangles triangles = listed(level, set);
  for (const uint32_t triangle : triangles) REQUIRE(level.triangle(triangle).part == kNone);
  for (const uint32_t part : set.parts())
    for (const DrawRange& range : level.part(part).ranges)
      for (const uint32_t triangle : level.drawMesh().triangles.subspan(range.first, range.count))
        triangles.insert(triangle);
  return triangles;
}

/// The level as it was compiled, or turned, scaled and moved away.
Mat4 wholePlacement(bool isPlaced) {
  if (!isPlaced) return {};
  return Mat4::translation({20, -3, 7}) * Mat4::rotation({1, 2, 3}, 1) *
         Mat4::scaling({1.5F, 0.8F, 1.1F});
}

TEST_CASE("rays meet parts where they stand", "[parts]") {
  Random random(1);
  const Compiled compiled(roomsWithParts(random, 70), {.visibility = VisibilityMode::None});
  PartShuffler game(compiled.level);
  const bool isPlaced = GENERATE(false, true);
  const Mat4 toWorld = wholePlacement(isPlaced);
  Collider collider(game.parts);
  if (isPlaced) collider.placement = toWorld;
  int hitsOnParts = 0;
  for (int round = 0; round < 20; ++round) {
    const std::vector<Triangle> triangles = game.triangles(toWorld);
    for (int ray = 0; ray < 50; ++ray) {
      const Vec3 from = toWorld.point(Vec3(random.inside(kBothRooms.grown(1))));
      const Vec3 to = from + Vec3(random.direction() * random.between(0.5, 9));
      const auto expected = crossingsOf(triangles, from, to);
      std::array<RayHit, 64> hits;
      REQUIRE(castRayAll(collider, from, to, hits).count == expected.size());
      REQUIRE(isBlocked(collider, from, to) == !expected.empty());
      const auto hit = castRay(collider, from, to);
      REQUIRE(hit.has_value() == !expected.empty());
      if (!hit) continue;
      const Triangle& triangle = triangles[expected[0].second];
      const auto& [a, b, c] = triangle.corners;
      REQUIRE(hit->t == Approx(expected[0].first).margin(1e-3));
      REQUIRE(hit->triangle == expected[0].second);
      REQUIRE(hits[0].triangle == hit->triangle);
      REQUIRE(hit->part == triangle.part);
      REQUIRE(std::abs(dot(hit->normal, normalise(cross(b - a, c - a)))) == Approx(1).margin(1e-3));
      hitsOnParts += hit->part != kNone ? 1 : 0;
    }
    game.shuffle(random);
  }
  CHECK(hitsOnParts > 50);
}

TEST_CASE("shapes meet parts where they stand", "[parts]") {
  Random random(2);
  const auto contents = GENERATE(LevelContents::All, LevelContents::Collision);
  const Compiled compiled(roomsWithParts(random, 12), {.contents = contents});
  // A level for collision alone has no corners, so the account is kept of a whole one.
  Random same(2);
  const Compiled whole(roomsWithParts(same, 12));
  PartShuffler account(whole.level);
  PartShuffler game(compiled.level);
  int hitsOnParts = 0;
  for (uint32_t round = 0; round < 60; ++round) {
    for (PartShuffler* each : {&account, &game}) {
      Random shuffling(round);
      each->shuffle(shuffling);
    }
    const std::vector<Triangle> triangles = account.triangles();
    const Shape shape = randomShape(random);
    const Vec3 from(random.inside(kBothRooms.grown(-0.5)));
    const Vec3 to = game.parts.bounds(random.below(compiled.level.info().parts)).centre();
    const double atStart = leastClearance(triangles, shape, from);
    if (std::abs(atStart) < 2e-3) continue;
    std::array<Contact, 16> contacts;
    REQUIRE(overlaps(game.parts, shape, from) == (atStart < 0));
    REQUIRE((findContacts(game.parts, shape, from, contacts).count > 0) == (atStart < 0));
    const auto nearest = closestPoint(game.parts, from, 1);
    REQUIRE((nearest ? nearest->distance : 1) ==
            Approx(leastClearance(triangles, Shape::sphere(0), from)).margin(2e-3));

    const auto hit = sweep(game.parts, shape, from, to);
    REQUIRE((hit && hit->startedInside) == (atStart < 0));
    if (atStart < 0) continue;
    const Vec3 stop = pointAlong(from, to, hit ? hit->t : 1);
    for (const float share : {0.25F, 0.5F, 0.75F, 1.0F})
      REQUIRE(leastClearance(triangles, shape, pointAlong(from, stop, share)) > -2e-3);
    if (!hit) continue;
    REQUIRE(clearance(shape, Vec3d(stop), triangles[hit->triangle]) == Approx(0).margin(2e-3));
    REQUIRE(hit->part == triangles[hit->triangle].part);
    hitsOnParts += hit->part != kNone ? 1 : 0;
  }
  CHECK(hitsOnParts > 5);
}

TEST_CASE("pictures and shadows lack nothing, wherever the parts stand", "[parts]") {
  Random random(3);
  const Compiled compiled(roomsWithParts(random, 20));
  const Level& level = compiled.level;
  PartShuffler game(level);
  VisibleSet view(level);
  VisibleSet casters(level);
  view.setListing({.drawCost = GENERATE(0U, 1000U)});
  size_t culled = 0;
  for (int round = 0; round < 60; ++round) {
    game.shuffle(random);
    const std::vector<Triangle> triangles = game.triangles();
    const Vec3 eye(random.inside(kBothRooms));
    // From within the leaf of a shut door, one would see out through its backs.
    if (std::abs(eye.x - 4.1F) < 0.15F) continue;
    const Vec3 forward(random.direction());
    view.gather(camera(eye, eye + forward, 100), game.parts);
    casters.gatherCasters(ShadowLight::point(eye, 20), game.parts);
    const Triangles drawn = listedWithParts(level, view);
    const Triangles casting = listedWithParts(level, casters);
    for (int ray = 0; ray < 200; ++ray) {
      const Vec3 way(random.direction());
      const auto lit = crossingsOf(triangles, eye, eye + way * 19);
      if (!lit.empty()) REQUIRE(casting.contains(lit[0].second));
      const auto seen = crossingsOf(triangles, eye, eye + way * 19, Sides::FrontOnly);
      if (!seen.empty() && dot(way, forward) > 0.65F) REQUIRE(drawn.contains(seen[0].second));
    }
    for (uint32_t part = 0; part < level.info().parts; ++part) {
      const bool isListed = std::ranges::binary_search(casters.parts(), part);
      REQUIRE((game.parts.isOn(part) || !isListed));
      REQUIRE(std::ranges::count(casters.objects(), level.part(part).object) == (isListed ? 1 : 0));
      culled += game.parts.isOn(part) && !isListed ? 1 : 0;
    }
  }
  CHECK(culled > 100);
}

}  // namespace
}  // namespace warren::test
