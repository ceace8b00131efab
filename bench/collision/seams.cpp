#include "bench/collision/seams.hpp"

#include <map>
#include <stdexcept>

#include "tests/support/random.hpp"
#include "warren/collision.hpp"

namespace warren::bench {
namespace {

/// A stretch of an edge, or a corner, that triangles close in on every side.
struct Seam {
  Vec3d start, end;
  std::vector<Vec3d> normals;
};

/// Zero for a triangle so thin that rounding a ray could carry it across, to an edge that is open.
Vec3d normalUnlessThin(Vec3d a, Vec3d b, Vec3d c) {
  const Vec3d doubleArea = cross(b - a, c - a);
  const double height =
      length(doubleArea) / std::max({distance(a, b), distance(b, c), distance(c, a)});
  const double spacing = (length(a) + 20) * std::numeric_limits<float>::epsilon();
  return height > 1000 * spacing ? normalise(doubleArea) : Vec3d{};
}

std::vector<Seam> findSeams(const Soup& soup) {
  auto at = [&](uint32_t vertex) { return Vec3d(soup.vertices[vertex]); };
  struct Wedge {
    uint32_t next;
    Vec3d normal;
  };
  // About each vertex, the triangle that leads from one neighbour to the next.
  std::vector<std::map<uint32_t, Wedge>> fans(soup.vertices.size());
  for (const auto [a, b, c] : soup.triangles)
    if (const Vec3d normal = normalUnlessThin(at(a), at(b), at(c)); normal != Vec3d{}) {
      fans[a][b] = {c, normal};
      fans[b][c] = {a, normal};
      fans[c][a] = {b, normal};
    }

  std::vector<Seam> seams;
  for (uint32_t vertex = 0; vertex < fans.size(); ++vertex) {
    const auto& fan = fans[vertex];
    Seam corner{at(vertex), at(vertex), {}};
    bool isClosed = !fan.empty();
    for (const auto& [neighbour, wedge] : fan) {
      corner.normals.push_back(wedge.normal);
      const auto following = fan.find(wedge.next);
      isClosed = isClosed && following != fan.end();
      if (following != fan.end() && vertex < wedge.next)
        seams.push_back({pointAlong(at(vertex), at(wedge.next), 0.1),
                         pointAlong(at(vertex), at(wedge.next), 0.9),
                         {wedge.normal, following->second.normal}});
    }
    if (isClosed) seams.push_back(corner);
  }
  return seams;
}

std::optional<Segment> aimAt(const Seam& seam, const Level& level, test::Random& random) {
  constexpr double kNearest = 0.05;  // metres before the seam, and past it
  const Vec3d target = pointAlong(seam.start, seam.end, random.between(0, 1));
  const Vec3d back = random.direction();
  if (std::ranges::any_of(seam.normals, [&](Vec3d normal) { return dot(normal, back) < 0.2; }))
    return {};
  const Vec3 near(target + back * kNearest);
  const Vec3 far(target + back * random.between(0.5, 20));
  const auto between = castRay(level, near, far);
  return Segment{pointAlong(near, far, between ? between->t * 0.9F : 1),
                 Vec3(target - back * kNearest)};
}

}  // namespace

std::vector<size_t> countSlips(std::span<const std::unique_ptr<Contender>> contenders,
                               const Level& level, const Soup& soup, size_t rays) {
  constexpr size_t kBatch = 100'000;
  const std::vector<Seam> seams = findSeams(soup);
  test::Random random(3);
  std::vector<size_t> slips(contenders.size());
  for (size_t done = 0; done < rays; done += kBatch) {
    std::vector<Segment> segments;
    for (size_t tries = 0; segments.size() < std::min(kBatch, rays - done); ++tries) {
      if (seams.empty() || tries > 1000 * kBatch)
        throw std::runtime_error("the mesh has no seams to aim at; pass --seam-rays 0");
      if (const auto ray = aimAt(seams[random.below(seams.size())], level, random))
        segments.push_back(*ray);
    }
    std::vector<float> answers(segments.size());
    for (size_t i = 0; i < contenders.size(); ++i) {
      contenders[i]->answer(Query::Ray, segments, answers);
      slips[i] += size_t(std::ranges::count(answers, kMiss));
    }
  }
  return slips;
}

}  // namespace warren::bench
