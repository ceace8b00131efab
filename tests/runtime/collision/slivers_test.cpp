// Long thin triangles, which the tree holds in several boxes each.
#include <set>

#include "runtime/level/level_data.hpp"
#include "tests/runtime/collision/clearance.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

/// Cables across the soup's bounds, and a fan whose every triangle is there twice.
Scene slivers(Random& random) {
  SceneBuilder builder;
  for (int cable = 0; cable < 150; ++cable) {
    const Vec3d end = random.inside(kSoupBounds);
    builder.face({random.inside(kSoupBounds), end, end + random.direction() * 0.1});
  }
  builder.place(random.rotation());
  auto rim = [](int spoke) {
    return Vec3d{4 * std::cos(spoke / 48.0), 0, 4 * std::sin(spoke / 48.0)};
  };
  for (int spoke = 0; spoke < 600; ++spoke) builder.face({{}, rim(spoke / 2), rim(spoke / 2 + 1)});
  return builder.scene;
}

bool holdsAPacketTwice(const Level& level) {
  std::set<uint64_t> seen;
  for (const format::BvhNode& node : dataOf(level).bvhNodes)
    for (const uint64_t child : node.children)
      if (format::Packet::fromChild(child).triangles > 0 && !seen.insert(child).second) return true;
  return false;
}

TEST_CASE("every path finds each sliver on a ray once, and the same one first") {
  Random random(GENERATE(1U, 2U));
  const Compiled compiled(slivers(random), {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  REQUIRE(holdsAPacketTwice(level));
  for (int trial = 0; trial < 1500; ++trial) {
    // Nearly along a triangle, so as to pass through several of its boxes.
    const uint32_t target = random.below(level.info().triangles);
    const auto [a, b, c] = level.triangle(target).corners;
    const Vec3 middle = pointAlong(a, (b + c) / 2, float(random.between(0.3, 0.9)));
    const Vec3 half = (b - a) * 0.5F + Vec3(random.direction() * 0.3);
    std::set<std::vector<uint32_t>> answers;
    for (const Kernels* kernels : usableKernels()) {
      dataOf(level).kernels = kernels;
      std::array<RayHit, 64> hits;
      const Written written = castRayAll(level, middle - half, middle + half, hits);
      std::vector<uint32_t> numbers;
      for (const RayHit& hit : std::span(hits).first(written.count))
        numbers.push_back(hit.triangle);
      REQUIRE(std::ranges::count(numbers, target) == 1);
      REQUIRE(std::set(numbers.begin(), numbers.end()).size() == numbers.size());
      REQUIRE(castRay(level, middle - half, middle + half).value().triangle == numbers[0]);
      answers.insert(numbers);
    }
    REQUIRE(answers.size() == 1);
  }
}

TEST_CASE("a shape meets a sliver anywhere along it, and lists it once") {
  Random random(3);
  const Compiled compiled(slivers(random), {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  for (int trial = 0; trial < 1000; ++trial) {
    const auto [a, b, c] = level.triangle(random.below(level.info().triangles)).corners;
    const Vec3 onEdge = pointAlong(a, trial % 2 == 0 ? b : c, float(random.between(0, 1)));
    REQUIRE(closestPoint(level, onEdge, 1).value().distance < 1e-5);
    REQUIRE(sweep(level, Shape::sphere(0.001F), onEdge + Vec3(random.direction() * 0.01), onEdge));
    std::array<Contact, 64> contacts;
    const Written written = findContacts(level, randomShape(random), onEdge, contacts);
    std::set<uint32_t> numbers;
    for (const Contact& contact : std::span(contacts).first(written.count))
      numbers.insert(contact.triangle);
    REQUIRE(written.count > 0);
    REQUIRE(numbers.size() == written.count);
  }
}

}  // namespace
}  // namespace warren::test
