// A filter can pass clip, and glass too.
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {

TEST_CASE("rays and sweeps meet all surfaces, the drawn ones or the opaque ones") {
  const bool areParts = GENERATE(false, true);
  SceneBuilder builder = SceneBuilder().rooms({{{0, 0, 0}, {9, 3, 3}}});
  double x = 2;
  for (const SurfaceKind kind :
       {SurfaceKind::Clip, SurfaceKind::SeeThrough, SurfaceKind::Door, SurfaceKind::Detail}) {
    builder.object("sheet", kind).face({{x, 0, 0}, {x, 3, 0}, {x, 3, 3}, {x, 0, 3}});
    builder.scene.surfaces.back().isClear = kind == SurfaceKind::Door;
    builder.scene.objects.back().isPart = areParts;
    ++x;
  }
  const Compiled compiled(builder.scene);
  Parts parts(compiled.level);
  for (uint32_t part = 0; part < compiled.level.info().parts; ++part)
    parts.place(part, Mat4::translation({0, areParts ? 0.25F : 0, 0}));

  const Vec3 from{1, 1, 1};
  for (const auto& [surfaces, stop] :
       {std::pair(Surfaces::All, 2.0F), std::pair(Surfaces::Drawn, 3.0F),
        std::pair(Surfaces::Opaque, 5.0F)}) {
    const Filter filter{.surfaces = surfaces};
    CHECK(castRay(parts, from, {8, 1, 1}, filter).value().point.x == Approx(stop));
    CHECK(sweep(parts, Shape::sphere(0.2F), from, {8, 1, 1}, filter).value().point.x ==
          Approx(stop));
    CHECK_FALSE(isBlocked(parts, from, {stop - 0.1F, 1, 1}, filter));
    CHECK(isBlocked(parts, from, {stop + 0.1F, 1, 1}, filter));
  }
}

}  // namespace warren::test
