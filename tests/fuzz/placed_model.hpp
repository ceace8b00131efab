// What the fuzzers of the readers ask of any model.
#pragma once

#include <cstdlib>

#include "compiler/import/scene_builder.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {

inline ImportSettings fuzzSettings(bool keepTextureCoordinates) {
  return {.keepTextureCoordinates = keepTextureCoordinates,
          .rules = {{.object = "*a?*", .material = "*e?", .kind = SurfaceKind::Clip}}};
}

/// Aborts unless the model gives a sound scene, or an InputError.
inline void checkPlacing(const Model& model, const ImportSettings& settings) {
  Import result;
  SceneBuilder builder(settings, result);
  builder.add(model);
  builder.finish();

  const Scene& scene = result.scene;
  for (const SceneObject& object : scene.objects)
    if (validUtf8(object.name) != object.name) std::abort();
  for (const SceneMaterial& material : scene.materials)
    if (validUtf8(material.name) != material.name) std::abort();
  for (const SceneTriangle& triangle : scene.triangles) {
    const SceneSurface& surface = scene.surfaces.at(triangle.surface);
    if (surface.object >= scene.objects.size()) std::abort();
    if (surface.material >= scene.materials.size()) std::abort();
    for (const uint32_t corner : triangle.corners)
      if (!isFinite(scene.vertices.at(corner))) std::abort();
  }
}

}  // namespace warren
