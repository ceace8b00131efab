#include "bench/collision/workload.hpp"

#include <map>
#include <set>
#include <stdexcept>

#include "tests/support/random.hpp"
#include "warren/collision.hpp"

namespace warren::bench {

Soup collidingTriangles(const Level& level) {
  Soup soup;
  std::map<std::array<float, 3>, uint32_t> numbers;
  auto numberOf = [&](Vec3 v) {
    const auto [entry, isNew] = numbers.insert({{v.x, v.y, v.z}, uint32_t(numbers.size())});
    if (isNew) soup.vertices.push_back(v);
    return entry->second;
  };
  for (uint32_t index = 0; index < level.info().triangles; ++index) {
    const Triangle triangle = level.triangle(index);
    const auto [a, b, c] = triangle.corners;
    if (triangle.layers != 0 && triangle.door == kNone && a != b && b != c && c != a)
      soup.triangles.push_back({numberOf(a), numberOf(b), numberOf(c)});
  }
  return soup;
}

std::vector<Vec3> explore(const Level& level, std::span<const Vec3> seeds) {
  constexpr size_t kMostPlaces = 100'000;
  constexpr int kTriesFromEach = 24;
  test::Random random(1);
  std::vector<Vec3> reached(seeds.begin(), seeds.end());
  std::set<std::array<float, 3>> visited;
  for (size_t next = 0; next < reached.size() && reached.size() < kMostPlaces; ++next)
    for (int tries = 0; tries < kTriesFromEach; ++tries) {
      const Vec3 from = reached[next];
      const Vec3 to = from + Vec3(random.direction() * random.between(0.3, 2));
      if (!sweep(level, Shape::sphere(0.2F), from, to) &&
          isBlocked(level, to, to - Vec3{0, 4, 0}) &&
          visited.insert({std::floor(to.x), std::floor(to.y), std::floor(to.z)}).second)
        reached.push_back(to);
    }
  const Shape room = Shape::box({kSphereRadius + 0.02F, kBoxHalf.y + 0.02F, kSphereRadius + 0.02F});
  std::erase_if(reached, [&](Vec3 place) { return overlaps(level, room, place); });
  if (reached.empty()) throw std::runtime_error("a person fits nowhere near the seed");
  return reached;
}

std::vector<Workload> makeWorkloads(const Level& level, std::span<const Vec3> places, size_t rays) {
  test::Random random(2);
  auto anyPlace = [&] { return places[random.below(places.size())]; };
  auto outward = [&](size_t count, double shortest, double longest) {
    std::vector<Segment> segments(count);
    for (auto& [from, to] : segments) {
      from = anyPlace();
      const double span = random.between(shortest, longest);
      to = from + Vec3(random.direction() * span);
    }
    return segments;
  };
  std::vector<Segment> sightLines(rays);
  for (Segment& line : sightLines) line = {anyPlace(), anyPlace()};
  const double across = length(level.info().bounds.size());
  const std::vector<Segment> moves = outward(rays / 10, 0.1, 4);
  return {{"ray-long", Query::Ray, outward(rays, across, across)},
          {"ray-short", Query::Ray, outward(rays, 2, 2)},
          {"line-of-sight", Query::LineOfSight, sightLines},
          {"sphere", Query::Sphere, moves},
          {"capsule", Query::Capsule, moves},
          {"box", Query::Box, moves}};
}

}  // namespace warren::bench
