// Any small scene is either refused as bad input, or gives a level that opens and answers queries.
// The stages assert their invariants on the way.
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

#include "tests/support/every_query.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {
namespace {

/// Reads bytes as a scene and its settings. Zeros, which is all that follows the last byte, give
/// the plainest choice each time.
class SceneReader {
 public:
  SceneReader(const uint8_t* data, size_t size) : bytes_(data, size) {
    readPlacement();
    readSettings();
    constexpr int kMostShapes = 16;
    for (int shape = 0; shape < kMostShapes && bytes_.remaining_bytes() > 0; ++shape) readShape();
  }

  Scene scene() const { return transformed(builder_.scene, placement_); }
  const CompileSettings& settings() const { return settings_; }

 private:
  uint8_t below(uint8_t count) { return bytes_.ConsumeIntegral<uint8_t>() % count; }

  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(uint8_t(choices.size()))];
  }

  Vec3d gridPoint(double step) { return {step * below(8), step * below(8), step * below(8)}; }

  /// Points lie on a grid of metres, where faces meet exactly, or off it by steps of `fineStep_`.
  Vec3d point() {
    const Vec3d coarse = gridPoint(1);
    return fineStep_ == 0 ? coarse : coarse + gridPoint(fineStep_);
  }

  Boundsd box() {
    Boundsd bounds;
    bounds.add(point());
    bounds.add(point());
    return bounds;
  }

  /// The smallest angles leave faces all but coplanar.
  Mat4d turn() {
    const double angle = oneOf({0.0, 0.0, 0.0, 1e-7, 1e-4, 0.01, 0.785398, 2.0});
    if (angle == 0) return {};
    return Mat4d::rotation(normalise(gridPoint(1) + Vec3d{0, 1, 0}), angle);
  }

  void readPlacement() {
    const double scale = oneOf({1.0, 1.0, 1.0, 1.0, 1e-6, 0.01, 100.0, 5e4});
    const double offset = oneOf({0.0, 0.0, 0.0, 0.0, 100.0, 1e4, 9e5, 1e12});
    const Vec3d shift{offset, -offset / 3, offset / 7};
    placement_ = Mat4d::translation(shift) * turn() * Mat4d::scaling({scale, scale, scale});
    if (below(2) == 1) settings_.origin = shift;
  }

  void readSettings() {
    settings_.threads = 1;
    settings_.gap = oneOf({0.002, 0.002, 1e-4, 0.05, 1.0});
    settings_.cellBudget = oneOf({0U, 0U, 1U, 5U, 16384U});
    settings_.visibility =
        oneOf({VisibilityMode::Full, VisibilityMode::Fast, VisibilityMode::None});
    settings_.visibilityEffort = oneOf({1.0, 0.001, 0.6, 1000.0});
    settings_.twoSided = below(4) == 3;
    settings_.autoDetail = below(2) == 0;
    settings_.contents =
        oneOf({LevelContents::All, LevelContents::All, LevelContents::Visibility,
               LevelContents::Collision, LevelContents::Visibility | LevelContents::Collision});
  }

  void readObject() {
    builder_.object("object", SurfaceKind(below(uint8_t(SurfaceKind::Part) + 1)));
    builder_.scene.surfaces.back().twoSided = below(4) == 3;
    builder_.scene.surfaces.back().isStructure = below(4) == 3;
  }

  void readUprightQuad() {
    const Vec3d a = point();
    const Vec3d b = point();
    builder_.face({a, {b.x, a.y, b.z}, b, {a.x, b.y, a.z}});
  }

  void readShape() {
    if (below(2) == 1) readObject();
    // The steps lie on either side of the tolerances that follow from the default gap.
    fineStep_ = oneOf({0.0, 0.0, 0.0, 1e-7, 2e-4, 1e-3, 0.01, 0.125});
    builder_.place(turn());
    switch (below(7)) {
      case 0:
        builder_.rooms({box()});
        break;
      case 1:
        builder_.rooms({box(), box()});
        break;
      case 2:
        builder_.block(box());
        break;
      case 3:
        readUprightQuad();
        break;
      case 4:  // On the coarse grid, a triangle often has no area.
        builder_.face({point(), point(), point()});
        break;
      case 5:  // Taking a triangle away makes a hole.
        if (!builder_.scene.triangles.empty()) builder_.scene.triangles.pop_back();
        break;
      default:
        settings_.seeds.push_back(placement_.point(point()));
    }
  }

  FuzzedDataProvider bytes_;
  SceneBuilder builder_;
  CompileSettings settings_;
  Mat4d placement_;
  double fineStep_ = 0;
};

}  // namespace
}  // namespace warren::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  const test::SceneReader reader(data, size);
  const Result<Compilation> compiled = compile(reader.scene(), reader.settings());
  if (!compiled) {
    if (compiled.error().code != ErrorCode::BadInput) std::abort();
    return 0;
  }
  const Result<Level> level = Level::view(compiled->level);
  if (!level) std::abort();
  const Bounds bounds = level->info().bounds;
  castRay(*level, bounds.min, bounds.max);
  level->locate(bounds.centre());
  // Sound puts waypoints along every edge, which in a larger level takes seconds under a sanitizer.
  constexpr float kLargestToAskAll = 30;
  if (length(bounds.size()) < kLargestToAskAll) test::askEveryQuery(*level);
  return 0;
}
