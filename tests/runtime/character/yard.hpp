// Scenes for the mover, each of which can be turned, put far away and played at any tick rate.
#pragma once

#include <numbers>

#include "tests/support/player.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {

constexpr std::array<float, 4> kTickRates = {20.0F, 60.0F, 144.0F, 1000.0F};
/// The height of the default character's centre when it stands on a floor at 0, with its skin.
inline constexpr double kStanding = 0.902;

inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// Points in the plane z = 0.
using Profile = std::vector<std::array<double, 2>>;

/// Draws a profile out into a surface 40 m wide.
inline SceneBuilder& extrude(SceneBuilder& builder, const Profile& profile) {
  for (size_t i = 1; i < profile.size(); ++i) {
    const auto [x0, y0] = profile[i - 1];
    const auto [x1, y1] = profile[i];
    builder.face({{x0, y0, -20}, {x0, y0, 20}, {x1, y1, 20}, {x1, y1, -20}});
  }
  return builder;
}

inline SceneBuilder extruded(const Profile& profile) {
  SceneBuilder builder;
  return extrude(builder, profile);
}

/// A turn about the vertical, at the origin or up to 5 km from it.
inline Mat4d randomSite(Random& random) {
  const Vec3d away = random.inside({{-5000, -500, -5000}, {5000, 500, 5000}});
  return Mat4d::translation(random.below(2) == 0 ? away : Vec3d{}) *
         Mat4d::rotation({0, 1, 0}, random.between(0, 7));
}

/// A scene on a site, which is spoken to in the scene's own coordinates.
struct Yard {
  explicit Yard(const Scene& scene, const Mat4d& where = {}, const Character& character = {})
      : site(where),
        compiled(transformed(scene, site), {.visibility = VisibilityMode::None, .threads = 1}),
        mover(compiled.level, character) {}

  GameLoop play(Vec3d position, Vec3d velocity, float rate = 60) const {
    return {{Vec3(site.point(position)), {}}, Vec3(site.direction(velocity)), 1 / rate};
  }

  Vec3d placeOf(const GameLoop& loop) const {
    return site.rigidInverse().point(Vec3d(loop.move.position));
  }

  /// Each tick's place is rounded to floats, and far away the errors add up. In metres.
  double roundingOver(float seconds, float rate) const {
    return (contactTolerance(Vec3(site.column(3))) - 1e-4) / 2 * seconds * rate;
  }

  Mat4d site;
  Compiled compiled;
  Mover mover;
};

/// A room of 10 x 4 x 10 m, with blocks turned every way in all but its east end.
inline Scene clutteredRoom(Random& random, int blocks) {
  SceneBuilder builder = SceneBuilder().rooms({{{-5, 0, -5}, {5, 4, 5}}});
  for (int block = 0; block < blocks; ++block) {
    const Mat4d turn = random.rotation();
    builder.place(Mat4d::translation(random.inside({{-5, -0.5, -5}, {3, 2, 5}})) * turn)
        .block({{-0.2, -0.4, -0.8}, {0.2, 0.4, 0.8}});
  }
  return builder.scene;
}

}  // namespace warren::test
