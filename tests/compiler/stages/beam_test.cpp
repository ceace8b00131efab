// A beam against the lines that it stands for.
#include "compiler/stages/cells/beam.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace warren::test {
namespace {

const Bounds kSource{{0, 0, 0}, {2, 1, 3}};

template <int kStrips>
bool passes(Beam<kStrips>& beam, const std::vector<Vec3>& portal) {
  return beam.narrow(Beam<kStrips>(beam), Silhouette::around(portal), BeamSpace(toLanes(kSource)));
}

template <int kStrips>
bool meets(const Beam<kStrips>& beam, Vec3 point) {
  return beam.meets(BeamSpace(toLanes(kSource))(toLanes(Bounds{point, point}.grown(1e-3F))));
}

/// A square metre in the plane at `x`.
std::vector<Vec3> windowAt(float x, float y, float z) {
  return {{x, y, z}, {x, y + 1, z}, {x, y + 1, z + 1}, {x, y, z + 1}};
}

TEMPLATE_TEST_CASE_SIG("a beam keeps every line that passes through all its portals", "",
                       ((int kStrips), kStrips), 4, 16) {
  Random random(kStrips);
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3d start = random.inside(Boundsd(kSource));
    const Vec3d along = absolute(random.direction());
    auto beam = Beam<kStrips>::whole();
    double travelled = 0;
    for (int portal = 0; portal < 5; ++portal) {
      // A triangle of any shape and slant, round a point of the line.
      const Vec3d centre = start + along * (travelled += random.between(0, 10));
      const Vec3d first = random.direction() * random.between(0.01, 2);
      const Vec3d second = random.direction() * random.between(0.01, 2);
      REQUIRE(passes(beam,
                     {Vec3(centre + first), Vec3(centre + second), Vec3(centre - first - second)}));
    }
    REQUIRE(meets(beam, Vec3(start + along * (travelled + random.between(0, 50)))));
  }
}

TEST_CASE("a beam through two windows in line stays between the lines that cross them") {
  auto beam = Beam<16>::whole();
  REQUIRE(passes(beam, windowAt(10, 4, 4)));
  REQUIRE(passes(beam, windowAt(20, 8, 8)));
  CHECK(meets(beam, {40, 17, 16}));
  // The steepest line rises from y = 4 to y = 9 in 10 m, and so reaches 19 here.
  CHECK_FALSE(meets(beam, {40, 23, 16}));
  CHECK_FALSE(meets(beam, {40, 17, 3}));
  CHECK_FALSE(passes(beam, windowAt(30, 2, 12)));
}

TEST_CASE("joined beams hold each of their parts") {
  auto low = Beam<16>::whole();
  auto high = Beam<16>::whole();
  REQUIRE(passes(low, windowAt(10, 2, 4)));
  REQUIRE(passes(high, windowAt(10, 9, 4)));
  CHECK_FALSE(low.holds(high));
  auto both = low;
  both.join(high);
  CHECK(both.holds(low));
  CHECK(both.holds(high));
  CHECK_FALSE(low.holds(both));
}

}  // namespace
}  // namespace warren::test
