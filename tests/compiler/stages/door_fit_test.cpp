// Doors as artists model them: with clearance, in pairs, on rails, and of glass or bars.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// The two rooms, with a crate to be seen in the east one. What is added next is a door.
SceneBuilder roomsForDoor(const std::vector<Boundsd>& openings = {kDoorway}) {
  std::vector<Boundsd> boxes = {kWestRoom, kEastRoom};
  std::ranges::copy(openings, back_inserter(boxes));
  SceneBuilder builder;
  builder.rooms(boxes).object("crate").block({{6, 0.5, 1.5}, {7, 1.5, 2.5}});
  return builder.object("gate", SurfaceKind::Door);
}

Boundsd leafWithClearance(double clearance) {
  return {{4.08, clearance, 1.5 + clearance}, {4.12, 2 - clearance, 2.5 - clearance}};
}

/// A compiled scene with all its doors shut.
struct ShutIn {
  explicit ShutIn(const Scene& scene, const Mat4d& toWorld = {})
      : placement(toWorld), compiled(transformed(scene, toWorld)), parts(compiled.level) {
    for (uint32_t door = 0; door < compiled.level.info().doors; ++door) parts.place(door);
  }

  Vec3 at(Vec3d point) const { return Vec3(placement.point(point)); }

  bool showsCrate() const {
    const Triangles crate = trianglesOf(compiled.level, "crate");
    const Triangles list = listedBy(compiled.level, camera(at({1, 1, 2}), at({6, 1, 2})), parts);
    return missing(crate, list).size() < crate.size();
  }

  Mat4d placement;
  Compiled compiled;
  Parts parts;
};

TEST_CASE("a leaf with up to 3 cm of clearance shuts its doorway to sight and sound", "[parts]") {
  const double clearance = GENERATE(0.003, 0.01, 0.03);
  ShutIn shut(roomsForDoor().block(leafWithClearance(clearance)).scene,
              randomPlacement(GENERATE(0U, 1U, 2U)));
  CHECK(shut.compiled.warnings.empty());
  CHECK_FALSE(shut.showsCrate());

  SoundListener listener(shut.compiled.level);
  auto isHeardUnderLeaf = [&] {
    listener.listen(shut.at({3, clearance / 2, 2}), 50, shut.parts);
    return listener.hear(shut.at({5, clearance / 2, 2})).has_value();
  };
  CHECK_FALSE(isHeardUnderLeaf());
  shut.parts.switchOff(0);
  CHECK(isHeardUnderLeaf());
  CHECK(shut.showsCrate());
}

TEST_CASE("a door that is a fifth open hides nothing, and its leaf collides", "[parts]") {
  ShutIn shut(roomsForDoor().block(leafWithClearance(0.01)).scene);
  shut.parts.place(0, Mat4::translation({0, 0, 0.2F}));
  CHECK(shut.showsCrate());
  CHECK(isBlocked(shut.parts, {1, 1, 2}, {5, 1, 2}));
  CHECK_FALSE(isBlocked(shut.parts, {1, 1, 1.6F}, {5, 1, 1.6F}));
  shut.parts.place(0, shut.compiled.level.part(0).turned({1, 2, 3}, 0));
  CHECK_FALSE(shut.showsCrate());
}

TEST_CASE("two leaves shut one doorway, as one door or as two", "[parts]") {
  SceneBuilder builder = roomsForDoor().block({{4.08, 0.01, 1.51}, {4.12, 1.99, 1.99}});
  if (GENERATE(false, true)) builder.object("gate", SurfaceKind::Door);
  ShutIn shut(builder.block({{4.08, 0.01, 2.01}, {4.12, 1.99, 2.49}}).scene,
              randomPlacement(GENERATE(0U, 3U)));
  CHECK(shut.compiled.warnings.empty());
  CHECK_FALSE(shut.showsCrate());
  shut.parts.switchOff(0);
  CHECK(shut.showsCrate());
}

TEST_CASE("a sliding leaf shuts the opening that it hangs before, and shows from both sides",
          "[parts]") {
  const ShutIn shut(roomsForDoor().block({{3.94, 0.01, 1.4}, {3.98, 2.1, 2.6}}).scene,
                    randomPlacement(GENERATE(0U, 4U)));
  CHECK(shut.compiled.warnings.empty());
  CHECK_FALSE(shut.showsCrate());
  VisibleSet view(shut.compiled.level);
  for (const double x : {1, 5}) {
    view.gather(camera(shut.at({x, 1, 2}), shut.at({4, 1, 2})), shut.parts);
    CHECK(view.parts().size() == 1);
  }
}

TEST_CASE("a leaf may stand further from a jamb whose stop covers the gap", "[parts]") {
  const Boundsd recess{{4, 0, 1.45}, {4.13, 2, 2.5}};
  const ShutIn shut(roomsForDoor({kDoorway, recess}).block(leafWithClearance(0.01)).scene);
  CHECK(shut.compiled.warnings.empty());
  CHECK_FALSE(shut.showsCrate());
}

TEST_CASE("a shut door of glass or of bars stops bodies, and not sight", "[parts]") {
  SceneBuilder builder = roomsForDoor();
  const int form = GENERATE(0, 1, 2);
  if (form == 0) {
    builder.block(leafWithClearance(0.01)).scene.surfaces.back().isClear = true;
  } else {
    const double width = form == 1 ? 0.02 : 0.08;
    for (int bar = 0; bar < 10; ++bar) {
      const double z = 1.5 + (1 - width) * bar / 9;
      builder.block({{4.09, 0, z}, {4.11, 2, z + width}});
    }
  }
  const ShutIn shut(builder.scene);
  CHECK(shut.compiled.warnings.empty());
  CHECK_FALSE(shut.compiled.level.part(0).hides);
  CHECK(shut.showsCrate());
  CHECK(Mover(shut.parts, {}).move({3, 0.902F, 2}, {2, 0, 0}).position.x < 4);
}

TEST_CASE("a handle gets no warning on a leaf that fits, and gets one by itself", "[parts]") {
  const bool isOnLeaf = GENERATE(true, false);
  const double x = isOnLeaf ? 4.02 : 2;
  SceneBuilder builder = roomsForDoor().block(leafWithClearance(0.01));
  builder.object("handle", SurfaceKind::Door).block({{x, 1, 2.3}, {x + 0.06, 1.04, 2.42}});
  CHECK(ShutIn(builder.scene).compiled.warnings.size() == (isOnLeaf ? 0 : 1));
}

TEST_CASE("a leaf that does not fit gets a warning with the width and the place of its gap",
          "[parts]") {
  const ShutIn shut(roomsForDoor().block({{4.08, 0.01, 1.51}, {4.12, 1.99, 2.45}}).scene);
  const Level& level = shut.compiled.level;
  CHECK(level.areConnected(level.locate({1, 1, 2}), level.locate({5, 1, 2}), shut.parts));
  REQUIRE(shut.compiled.warnings.size() == 1);
  const Diagnostic& warning = shut.compiled.warnings[0];
  CHECK(warning.code == DiagnosticCode::DoorDoesNotSeparate);
  CHECK(warning.object == "gate");
  CHECK(warning.message.find("5.0 cm") != std::string::npos);
  CHECK(Boundsd{{4, 0, 2.45}, {4.2, 2, 2.5}}.contains(warning.position.value()));
}

}  // namespace
}  // namespace warren::test
