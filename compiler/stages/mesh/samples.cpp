#include "compiler/stages/mesh/samples.hpp"

#include "compiler/support/parallel.hpp"
#include "warren/geometry/face.hpp"

namespace warren {

// The series is an additive recurrence. Its steps are the inverse powers of the root of x^4 = x +
// 1, which no small whole numbers relate, so the points never line up.
Vec3d spreadPoint(uint32_t index) {
  constexpr Vec3d kSteps{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  const auto [x, y, z] = kSteps * (index + 1.0);
  return {x - std::floor(x), y - std::floor(y), z - std::floor(z)};
}

std::vector<SurfaceSample> sampleSurface(const Mesh& mesh, const Frame& frame,
                                         std::span<const uint32_t> triangles, uint32_t count) {
  std::vector<double> areas(triangles.size());
  forEachBlock(triangles.size(), [&](uint32_t first, uint32_t end) {
    for (uint32_t place = first; place < end; ++place) areas[place] = mesh.areaOf(triangles[place]);
  });
  double total = 0;
  for (const double area : areas) total += area;

  // The triangles are laid end to end by area, and each sample falls in its own stretch of them.
  std::vector<SurfaceSample> samples;
  size_t next = 0;
  double passed = 0;
  for (uint32_t index = 0; index < count; ++index) {
    const auto [u, v, jitter] = spreadPoint(index);
    auto liesBeyond = [&, place = index + jitter] { return place * total >= passed * count; };
    while (next < areas.size() && liesBeyond()) passed += areas[next++];
    if (liesBeyond()) break;
    const auto corners = frame.in(mesh.cornersOf(triangles[next - 1]));
    const auto [a, b, c] = corners;
    // The square root keeps the points from crowding at the first corner.
    const Vec3d point = pointAlong(a, pointAlong(b, c, v), std::sqrt(u));
    samples.push_back({point, normalise(areaVector(corners))});
  }
  return samples;
}

}  // namespace warren
