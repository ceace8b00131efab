// compile() as a whole: its input, and the level that it gives.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"

namespace warren::test {
namespace {

bool isRefused(const Scene& scene, const CompileSettings& settings, std::string_view cause) {
  const Result<Compilation> result = compile(scene, settings);
  UNSCOPED_INFO((result ? "it compiled" : result.error().message));
  return !result && result.error().code == ErrorCode::BadInput &&
         result.error().message.find(cause) != std::string::npos;
}

TEST_CASE("a scene that cannot be used is refused with its cause") {
  Scene scene = twoRooms().scene;
  CHECK(isRefused({}, {}, "no faces"));
  CHECK(isRefused(scene, {.gap = 0}, "gap"));
  CHECK(isRefused(scene, {.seeds = {{NAN, 0, 0}}}, "finite"));
  CHECK(isRefused(transformed(scene, Mat4d::scaling({1e6, 1, 1})), {}, "limit is 1000000 m"));
  SECTION("coordinate") {
    scene.vertices[3].y = INFINITY;
    CHECK(isRefused(scene, {}, "finite"));
  }
  SECTION("index") {
    scene.triangles[0].corners[1] = 9999;
    CHECK(isRefused(scene, {}, "vertex"));
  }
}

TEST_CASE("degenerate, duplicate and ignored triangles keep their numbers") {
  SceneBuilder builder;
  builder.face({{1, 1, 1}, {1, 1, 1}, {2, 2, 2}}).face({{1, 1, 1}, {2, 2, 2}, {3, 3, 3}});
  builder.object("note", SurfaceKind::Ignored).face({{0, 1, 0}, {0, 1, 90}, {90, 1, 0}});
  builder.object("room").rooms({kWestRoom}).rooms({kWestRoom});
  const Compiled compiled(builder.scene);
  const Level& level = compiled.level;
  REQUIRE(level.info().triangles == 27);
  CHECK(level.info().sealed);
  CHECK(level.info().bounds.max == Vec3{4, 3, 4});
  CHECK(compiled.output.report.trianglesByKind[size_t(SurfaceKind::Ignored)] == 1);
  CHECK_FALSE(isBlocked(level, {1, 2, 2}, {1, 0.5F, 2}));
  for (uint32_t index = 3; index < 27; ++index) {
    REQUIRE(level.triangle(index).indexInObject == index - 3);
    for (size_t corner = 0; corner < 3; ++corner)
      REQUIRE(level.triangle(index).corners[corner] ==
              Vec3(builder.scene.vertices[builder.scene.triangles[index].corners[corner]]));
  }
}

TEST_CASE("a level 100 km across compiles, and the report gives its precision") {
  const Compiled compiled(transformed(twoRooms().scene, Mat4d::scaling({12500, 12500, 12500})));
  const Report& report = compiled.output.report;
  CHECK(compiled.level.info().sealed);
  CHECK(compiled.level.locate({1e5F, 1e4F, 1e4F}) != kNone);
  CHECK(report.precision == 0x1p-7);
  CHECK(report.gap > report.precision);
  CHECK(std::ranges::count(report.diagnostics, DiagnosticCode::LowPrecision, &Diagnostic::code) ==
        1);
  CHECK(std::ranges::count(report.diagnostics, DiagnosticCode::ImplausibleSize,
                           &Diagnostic::code) == 1);
}

TEST_CASE("moving the origin gives a far level the precision of a near one") {
  const Vec3d origin{586507.25, 120, -4182731.5};
  const Compiled compiled(transformed(twoRooms().scene, Mat4d::translation(origin)),
                          {.seeds = {origin + Vec3d{2, 1, 2}}, .origin = origin});
  CHECK(compiled.warnings.empty());
  CHECK(compiled.level.info().origin == origin);
  CHECK(castRay(compiled.level, {5, 1, 1}, {0, 1, 1}).value().point.x == Approx(4.2));
}

}  // namespace
}  // namespace warren::test
