// The depth buffer against its plain form, pixel by pixel.
#include "runtime/plain/plain_occlusion.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace warren::test {
namespace {

/// A loop that may cross itself and leave the buffer. Many of its corners lie on the centres or the
/// sides of pixels, where rounding matters most, and many of its edges along the axes.
std::vector<BufferPoint> randomLoop(Random& random, const DepthBuffer& buffer) {
  auto along = [&](float size) {
    const auto place = float(random.between(-4, size + 4));
    return random.below(2) == 0 ? place : std::round(2 * place) / 2;
  };
  std::vector<BufferPoint> loop = {{along(buffer.width()), along(buffer.height())}};
  for (uint32_t count = 2 + random.below(7); count > 0; --count)
    loop.push_back({random.below(4) == 0 ? loop.back().x : along(buffer.width()),
                    random.below(4) == 0 ? loop.back().y : along(buffer.height())});
  return loop;
}

TEST_CASE("the depth buffer covers what its plain form does, and no point that is open") {
  Random random(GENERATE(range(0U, 40U)));
  DepthBuffer buffer(24 * 24);
  int covered = 0;
  for (int trial = 0; trial < 12; ++trial) {
    buffer.clear(float(random.between(0.1, 5)));
    const std::vector<BufferPoint> loop = randomLoop(random, buffer);
    const auto margin = float(random.between(0.01, trial % 2 == 0 ? 0.02 : 1.5));
    const NearnessPlane plane{float(random.between(-1, 1)), float(random.between(-1, 1)), 200};
    for (size_t index = 0; index < loop.size(); ++index)
      buffer.addEdge(loop[index], loop[(index + 1) % loop.size()], margin);
    buffer.fill(plane, 0);

    for (int pixel = 0; pixel < int(buffer.width() * buffer.height()); ++pixel) {
      const auto [row, column] = std::div(pixel, int(buffer.width()));
      const BufferPoint centre{float(column) + 0.5F, float(row) + 0.5F};
      const Window spot{{centre.x, -centre.x, centre.y, -centre.y}};
      CAPTURE(trial, row, column);
      const float furthest = plane.at(centre) - (std::abs(plane.perX) + std::abs(plane.perY)) / 2;
      REQUIRE_FALSE(buffer.hides(spot, furthest));
      if (!buffer.hides(spot, furthest - 0.1F)) {
        REQUIRE_FALSE(plain::coversPixel(loop, centre, margin + 0.005F));
        continue;
      }
      ++covered;
      const float reach = 0.5F + margin - 0.005F;
      for (const float x : {-reach, float(random.between(-reach, reach)), reach})
        for (const float y : {-reach, float(random.between(-reach, reach)), reach})
          REQUIRE(plain::windingRound(loop, {centre.x + x, centre.y + y}) > 0);
    }
  }
  CHECK(covered > 0);
}

}  // namespace
}  // namespace warren::test
