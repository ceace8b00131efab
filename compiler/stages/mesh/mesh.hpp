// The scene as the level will hold it: checked, rounded to float and welded.
#pragma once

#include "common/surface_kinds.hpp"
#include "compiler/stages/mesh/in_level.hpp"
#include "compiler/support/progress.hpp"
#include "formats/records.hpp"
#include "warren/compiler/scene.hpp"
#include "warren/compiler/settings.hpp"
#include "warren/geometry/face.hpp"

namespace warren {

struct Mesh {
  std::vector<Vec3> vertices;  ///< These are in level coordinates, as the file stores them.
  std::vector<format::Corners> triangles;
  std::vector<uint32_t> triangleSurfaces;
  std::vector<format::Surface> surfaces;  ///< Each surface is a run of consecutive triangles.
  std::vector<uint32_t>
      sceneSurfaces;  ///< Each of those runs comes from this surface of the scene.
  std::vector<uint32_t> doorObjects;
  std::vector<uint32_t> partObjects;  ///< The doors' objects come first.
  // These three count only the triangles whose kind isGeometry().
  InLevel<Boundsd> bounds;
  double area = 0;
  uint32_t geometrySize = 0;

  uint32_t size() const { return uint32_t(triangles.size()); }
  const format::Surface& surfaceOf(uint32_t triangle) const {
    return surfaces[triangleSurfaces[triangle]];
  }
  uint32_t sceneSurfaceOf(uint32_t triangle) const {
    return sceneSurfaces[triangleSurfaces[triangle]];
  }
  SurfaceKind kindOf(uint32_t triangle) const { return SurfaceKind(surfaceOf(triangle).kind); }
  uint32_t partOf(uint32_t triangle) const { return format::partOf(surfaceOf(triangle)); }
  /// Whether a triangle is of a kind that seals, and stays where it is.
  bool seals(uint32_t triangle) const {
    return warren::seals(kindOf(triangle)) && partOf(triangle) == kNone;
  }
  bool isTwoSided(uint32_t triangle) const {
    return (surfaceOf(triangle).flags & format::Surface::kTwoSided) != 0;
  }
  InLevel<std::array<Vec3d, 3>> cornersOf(uint32_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return InLevel(std::array{Vec3d(vertices[a]), Vec3d(vertices[b]), Vec3d(vertices[c])});
  }
  double areaOf(uint32_t triangle) const { return length(areaVector(cornersOf(triangle).value)); }
  /// The normal is zero if the triangle has no area.
  InLevel<Vec3d> normalOf(uint32_t triangle) const {
    return InLevel(normalise(areaVector(cornersOf(triangle).value)));
  }

  /// Returns the length of the diagonal of the bounds, in metres.
  double diagonal() const { return length(bounds.value.size()); }

  /// Returns the distance between neighbouring floats at the furthest coordinate, in metres.
  double floatSpacing() const;
};

/// Throws an InputError for a scene or settings that cannot be compiled.
void checkInput(const Scene& scene, const CompileSettings& settings);

Mesh weldScene(const Scene& scene, const CompileSettings& settings, ProgressShare progress = {});

}  // namespace warren
