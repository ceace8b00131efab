#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "warren/compiler/import.hpp"

namespace warren::test {
namespace {

constexpr Vec3 kFeetToCentre{0, 0.9F, 0};

Compiled compileSample() {
  const std::filesystem::path file = WARREN_SOURCE_DIR "/samples/level/sample.glb";
  const Result<Import> import = importScene({&file, 1});
  REQUIRE(bool(import));
  CompileSettings settings;
  settings.visibility = VisibilityMode::None;
  return Compiled(import->scene, settings);
}

/// Heads for `goal` on the level, under gravity, and says where the feet end up.
Vec3 walkTowards(const Mover& mover, Vec3 feet, Vec3 goal) {
  Vec3 centre = feet + kFeetToCentre;
  for (int tick = 0; tick < 400; ++tick) {
    Vec3 motion{goal.x - centre.x, 0, goal.z - centre.z};
    motion = normalise(motion) * std::min(length(motion), 0.06F);
    centre = mover.move(centre, motion - Vec3{0, 0.05F, 0}).position;
  }
  return centre - kFeetToCentre;
}

TEST_CASE("a character can tour the sample level") {
  const Compiled sample = compileSample();
  const Level& level = sample.level;
  CHECK(level.info().sealed);
  REQUIRE(level.findMarker("spawn") != kNone);

  const std::vector<Vec3> tour = {
      {0, 0, 9.5F},     {7, 0, 9.5F},    {0, 0, 9.5F},                        // the guardroom
      {0, 0, 5},        {-8, 0, 5},      {-8, 4, -4.5F},                      // the stairs
      {7.5F, 4, -4.5F}, {7.5F, 4, 8},    {7.5F, 4, -4.5F},                    // the study
      {4, 4, -4.5F},    {4, 4, -9.5F},   {-13, 2, -9.5F},  {-13, 2, -14.5F},  // the ramp
      {9, 0, -13.5F},   {13.5F, 0, -13}, {14, 0, -10},     {17, 0, -9},       // the rotunda
      {16, 0, -4},      {13, 0, -1},     {8, 0, 0}};                          // the tunnel
  const Mover mover(level, {});
  Vec3 feet = level.marker(level.findMarker("spawn")).position();
  for (Vec3 goal : tour) {
    feet = walkTowards(mover, feet, goal);
    CAPTURE(goal.x, goal.y, goal.z, feet.x, feet.y, feet.z);
    REQUIRE(distance(feet, goal) < 0.02F);
    CHECK(level.locate(feet + kFeetToCentre) != kNone);
  }
}

TEST_CASE("the sample names its rooms, and has a pool to walk out of") {
  const Compiled sample = compileSample();
  const Level& level = sample.level;
  std::array<uint32_t, 2> found{};
  for (const auto& [point, name] : {std::pair(Vec3{0, 1, 11}, "the entrance"),
                                    {{17, 7, -13}, "the tower"},
                                    {{-12, -1, 12}, "pool"}}) {
    REQUIRE(volumesAt(level, point, found).count == 1);
    CHECK(level.volume(found[0]).name == name);
  }
  CHECK(level.materialProperties(castRay(level, {8, 5, 0}, {8, 0, 0})->material).find("footstep") ==
        "wood");
  CHECK(distance(walkTowards(Mover(level, {}), {-12, -2.4F, 9.7F}, {-7, 0, 9.7F}), {-7, 0, 9.7F}) <
        0.02F);
}

TEST_CASE("the sample's study lies behind its door") {
  const Compiled sample = compileSample();
  const Level& level = sample.level;
  const uint32_t hall = level.locate({4, 1, 0});
  const uint32_t study = level.locate({7, 5, 9});
  std::vector<uint8_t> closed(level.info().doors);
  CHECK(level.areConnected(hall, study, {closed}));
  closed.at(level.findDoor("study_door")) = 1;
  CHECK_FALSE(level.areConnected(hall, study, {closed}));
}

}  // namespace
}  // namespace warren::test
