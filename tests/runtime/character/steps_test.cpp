// What a character climbs, follows and slides off depends on the ground alone.
#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

/// Appends a step whose foot is the profile's last point: square, bevelled, round, leaning,
/// undercut or with a lip.
void addRandomStep(Profile& profile, Random& random, double height) {
  const auto [x, y] = profile.back();
  const double top = y + height;
  const double size = std::min(random.between(0.005, 0.06), height / 2);
  switch (random.below(6)) {
    case 0:
      return profile.push_back({x, top});
    case 1:
      profile.push_back({x, top - size});
      return profile.push_back({x + size * random.between(0.3, 1.5), top});
    case 2:
      for (int part = 0; part <= 6; ++part)
        profile.push_back({x + size * (1 - std::cos(radians(15 * part))),
                           top - size * (1 - std::sin(radians(15 * part)))});
      return;
    case 3:
      return profile.push_back({x + height / std::tan(radians(random.between(48, 89.9))), top});
    case 4:
      return profile.push_back({x - size, top});
    default:
      profile.insert(profile.end(), {{x, top - size}, {x - size, top - size}, {x - size, top}});
  }
}

TEST_CASE("a step with a small bevel is climbed", "[mover]") {
  const Yard yard(extruded({{-9, 0}, {0, 0}, {0, 0.23}, {0.01, 0.25}, {30, 0.25}}).scene);
  GameLoop loop = yard.play({-1, kStanding, 0}, {1.5, 0, 0});
  loop.run(yard.mover, 2);
  CHECK(distance(yard.placeOf(loop), Vec3d{2, kStanding + 0.25, 0}) < 0.01);
}

TEST_CASE("a step of any shape is climbed by its height alone, at any rate and anywhere",
          "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 60U));
  Random random(seed);
  const bool isLow = seed % 3 != 0;
  const double height = isLow ? random.between(0.03, 0.345) : random.between(0.365, 0.6);
  Profile profile = {{-9, 0}, {0, 0}};
  addRandomStep(profile, random, height);
  profile.push_back({30, height});
  const Yard yard(extruded(profile).scene, randomSite(random));
  const Vec3d velocity{random.between(1, 6), 0, random.between(-4, 4)};
  const auto seconds = float(std::ceil(2.5 / velocity.x * 4) / 4);
  for (const float rate : kTickRates) {
    CAPTURE(seed, height, rate);
    GameLoop loop = yard.play({-1, kStanding, 0}, velocity, rate);
    for (long tick = std::lround(seconds * rate); tick > 0; --tick) {
      loop.tick(yard.mover);
      if (!loop.move.ground) FAIL("in the air at x = " << yard.placeOf(loop).x);
    }
    const Vec3d end = yard.placeOf(loop);
    const double margin = 0.05 + yard.roundingOver(seconds, rate);
    CHECK(end.y == Approx(kStanding + (isLow ? height : 0)).margin(0.003));
    CHECK(end.z == Approx(velocity.z * seconds).margin(margin));
    CHECK((isLow ? std::abs(end.x + 1 - velocity.x * seconds) < margin : end.x < 0));
  }
}

TEST_CASE("stairs of mixed shapes are walked up and down on the ground, at any rate", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  Random random(seed);
  Profile profile = {{-9, 0}, {0, 0}};
  for (int step = 0; step < 6; ++step) {
    addRandomStep(profile, random, random.between(0.1, 0.34));
    profile.push_back({profile.back()[0] + random.between(0.24, 0.4), profile.back()[1]});
  }
  const auto [landing, height] = profile.back();
  profile.push_back({30, height});
  const Yard yard(extruded(profile).scene, randomSite(random));
  for (const float rate : kTickRates)
    for (const bool goesUp : {true, false}) {
      CAPTURE(seed, rate, goesUp);
      const Vec3d low{-1, kStanding, 0};
      const Vec3d high{landing + 1, kStanding + height, 2};
      const Vec3d way = (goesUp ? high - low : low - high) / 2;
      GameLoop loop = yard.play(goesUp ? low : high, {way.x, 0, way.z}, rate);
      for (int tick = 0; tick < int(2 * rate); ++tick) {
        loop.tick(yard.mover);
        if (!loop.move.ground) FAIL("in the air at x = " << yard.placeOf(loop).x);
      }
      CHECK(distance(yard.placeOf(loop), goesUp ? high : low) < 0.1 + yard.roundingOver(2, rate));
    }
}

TEST_CASE("a step is climbed only where there is room to stand", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  const double height = GENERATE(0.15, 0.33);
  auto reaches = [&](const Profile& floor, const Profile& roof) {
    SceneBuilder builder = extruded(floor);
    const Yard yard(extrude(builder, roof).scene);
    GameLoop loop = yard.play({-1, kStanding, 0}, {2, 0, 0}, rate);
    loop.run(yard.mover, 1.5F);
    return yard.placeOf(loop).y - kStanding;
  };
  CAPTURE(rate, height);
  const Profile step = {{-9, 0}, {0, 0}, {0, height}, {9, height}};
  for (const double start : {-9.0, -0.1, 0.0}) {
    auto lintel = [&](double room) {
      return Profile{{start, 5}, {start, height + room}, {9, height + room}};
    };
    CHECK(reaches(step, lintel(1.81)) == Approx(height).margin(0.003));
    CHECK(reaches(step, lintel(1.77)) == Approx(0).margin(0.003));
  }
  CHECK(reaches(step, {{0.04, 0}, {0.04, 5}}) == Approx(0).margin(0.003));
  CHECK(reaches(step, {{0.31, 0}, {0.31, 5}}) == Approx(height).margin(0.003));
}

TEST_CASE("a step is measured from the ramp at its foot", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  const double height = GENERATE(0.33, 0.38);
  const Yard yard(extruded({{-9, -2}, {-4, -2}, {0, 0}, {0, height}, {30, height}}).scene);
  GameLoop loop = yard.play({-5, kStanding - 2, 0}, {3, 0, 0}, rate);
  loop.run(yard.mover, 3);
  CHECK((yard.placeOf(loop).x > 0) == (height < 0.35));
}

TEST_CASE("a steep facet on a ramp is climbed at any rate and speed", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  const double slope = std::tan(radians(GENERATE(30, 40)));
  const double run = 0.34 / std::tan(radians(GENERATE(46, 50, 70)));
  const Yard yard(
      extruded({{-2, -2 * slope}, {0, 0}, {run, 0.34}, {run + 9, 0.34 + 9 * slope}}).scene);
  GameLoop loop = yard.play({-0.6, 0.8, 0}, {0.5, 0, 0}, rate);
  loop.run(yard.mover, 4);
  CHECK(yard.placeOf(loop).x > 0.6);
}

TEST_CASE("a character of any build climbs by its own step height", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 36U));
  Random random(seed);
  const Character build{float(random.between(0.1, 0.6)), float(random.below(3)) * 0.3F,
                        float(random.between(0.1, 0.4)), float(random.between(20, 70))};
  const bool isLow = seed % 3 != 0;
  const double rise = std::min(build.stepHeight * random.between(0.5, 0.98), 1.6 * build.radius);
  const double height = isLow ? rise : build.stepHeight + 0.02;
  // Open treads, or solid steps.
  const bool isOpen = isLow && seed % 2 == 0;
  const double run = std::max(0.22, rise * 0.9);
  SceneBuilder builder = extruded({{-9, 0}, {9, 0}});
  for (int step = 0; step < 4; ++step) {
    const double top = height * (step + 1);
    builder.block(
        {{run * step, isOpen ? top - 0.02 : 0, -9}, {step < 3 ? run * (step + 1) : 9, top, 9}});
  }
  const Yard yard(builder.scene, {}, build);
  const double standing = build.radius + build.halfSegment + 0.002;
  for (const float rate : kTickRates) {
    CAPTURE(seed, rate, build.radius, build.halfSegment, build.stepHeight, build.slopeLimitDegrees,
            height);
    GameLoop loop = yard.play({-1, standing, 0}, {2, 0, 0}, rate);
    loop.run(yard.mover, 1.5F);
    CHECK(yard.placeOf(loop).y == Approx(standing + (isLow ? 4 * height : 0)).margin(0.003));
  }
}

TEST_CASE("a slope is climbed or slid down by its angle alone, at any rate and anywhere",
          "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  Random random(seed);
  const bool isGentle = seed % 2 == 0;
  const double angle = radians(isGentle ? random.between(5, 44.5) : random.between(45.5, 80));
  const Yard yard(extruded({{-30, 0}, {0, 0}, {20 * std::cos(angle), 20 * std::sin(angle)}}).scene,
                  randomSite(random));
  auto onSlope = [&](double along) {
    return Vec3d{along * std::cos(angle) - 0.302 * std::sin(angle),
                 along * std::sin(angle) + 0.302 * std::cos(angle) + 0.6, 0};
  };
  for (const float rate : kTickRates)
    for (const double speed : {0.0, 3.0}) {
      CAPTURE(seed, rate, speed);
      GameLoop loop = yard.play(onSlope(3), {speed, 0, 0}, rate);
      loop.run(yard.mover, 2);
      if (isGentle)
        CHECK(distance(yard.placeOf(loop), onSlope(3 + 2 * speed)) <
              0.003 + (speed > 0 ? 2 * yard.roundingOver(2, rate) : 0));
      else
        CHECK(yard.placeOf(loop).y == Approx(kStanding).margin(0.003));
    }
}

TEST_CASE("a drop is followed if it is within the step height, and is a fall if not", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  const double depth = GENERATE(0.2, 0.34, 0.37, 2.0);
  const Yard yard(extruded({{-9, 0}, {0, 0}, {0, -depth}, {30, -depth}}).scene);
  GameLoop loop = yard.play({-1, kStanding, 0}, {4, 0, 0}, rate);
  float airborne = 0;
  for (int tick = 0; tick < int(rate); ++tick) {
    loop.tick(yard.mover);
    airborne += loop.move.ground ? 0 : loop.seconds;
  }
  CAPTURE(rate, depth);
  CHECK(distance(yard.placeOf(loop), Vec3d{3, kStanding - depth, 0}) < 0.003);
  // It rolls round the edge, and falls from a radius below it.
  const double fall = depth < 0.35 ? 0 : std::sqrt(2 * (depth - 0.3) / 9.81);
  CHECK(airborne == Approx(fall).margin(depth < 0.35 ? 0 : 2 / rate));
}

TEST_CASE("a gutter between steep sides is ground, and can be walked up", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  SceneBuilder builder;
  builder.place(Mat4d::rotation({1, 0, 0}, radians(-10)));
  const Yard yard(extrude(builder, {{-2, 4}, {0, 0}, {3, 4}}).scene);
  GameLoop loop = yard.play({0, 3, 0}, {}, rate);
  loop.run(yard.mover, 2);
  const Vec3 rest = loop.move.position;
  loop.run(yard.mover, 1);
  CHECK(loop.move.position == rest);
  CHECK(loop.move.ground.value().normal.y > 0.9);
  loop.velocity = {1, 0, 2};
  loop.run(yard.mover, 1);
  CHECK(loop.move.position.z - rest.z == Approx(2).margin(0.1));
}

}  // namespace
}  // namespace warren::test
