// Small scenes with known answers, and compiling them.
#pragma once

#include "warren/compiler/compile.hpp"
#include "warren/warren.hpp"

namespace warren::test {

class SceneBuilder {
 public:
  /// What is added next belongs to a new object.
  SceneBuilder& object(const std::string& name, SurfaceKind kind = SurfaceKind::Solid);
  /// What is added next is moved by `transform`.
  SceneBuilder& place(const Mat4d& transform);

  /// A convex polygon, counter-clockwise from its front.
  SceneBuilder& face(const std::vector<Vec3d>& corners);
  /// A closed box that faces outward.
  SceneBuilder& block(const Boundsd& box);
  /// The walls around a union of boxes, facing inward. Boxes that touch are open to each other.
  SceneBuilder& rooms(const std::vector<Boundsd>& boxes);
  /// Takes away the triangles that lie in the plane at this x.
  SceneBuilder& removeWallAt(double x);

  uint32_t triangleCount() const { return uint32_t(scene.triangles.size()); }

  Scene scene;

 private:
  void boxSide(const Boundsd& box, int axis, bool atMax, bool facesMax);

  Mat4d transform_;
};

Scene transformed(Scene scene, const Mat4d& transform);

/// A level with the bytes that it views.
struct Compiled {
  /// Throws if the scene does not compile.
  explicit Compiled(const Scene& scene, const CompileSettings& settings = {});

  Compilation output;
  Level level;
  std::vector<Diagnostic> warnings;  ///< The report's diagnostics, without the notes.
};

}  // namespace warren::test
