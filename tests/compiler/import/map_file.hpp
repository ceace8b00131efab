// Writing maps. Lengths are in a map's units, with Z up.
#pragma once

#include "tests/compiler/import/importing.hpp"

namespace warren::mesh_files {

/// A box. `rest` is what follows each side's points, and `placing` must not mirror.
inline std::string brush(const Boundsd& box, std::string_view rest = "stone 0 0 0 1 1",
                         const Mat4d& placing = {}) {
  std::string text = "{\n";
  for (int axis = 0; axis < 3; ++axis) {
    Vec3d first, second;
    first[(axis + 1) % 3] = second[(axis + 2) % 3] = 16;
    for (const Corners& points : {Corners{box.min, box.min + first, box.min + second},
                                  Corners{box.max, box.max + second, box.max + first}}) {
      for (const Vec3d point : points) {
        const auto [x, y, z] = placing.point(point);
        text += fmt::format("( {} {} {} ) ", x, y, z);
      }
      text.append(rest) += '\n';
    }
  }
  return text + "}\n";
}

inline std::string textured(const Boundsd& box, const std::string& texture) {
  return brush(box, texture + " 0 0 0 1 1");
}

inline std::string entity(std::string_view classname, std::string_view contents) {
  return fmt::format("{{\n\"classname\" \"{}\"\n{}}}\n", classname, contents);
}

/// In the scene, it is where the room of the other formats is.
inline constexpr Boundsd kRoomBox{{32, -192, 0}, {160, -64, 96}};

/// A metre each way, from `x` metres along X.
inline Boundsd cubeAt(double x) { return {{32 * x, 0, 0}, {32 * x + 32, 32, 32}}; }

inline double areaOf(const Scene& scene, SurfaceKind kind) {
  Scene part = scene;
  std::erase_if(part.triangles, [&](const SceneTriangle& triangle) {
    return scene.surfaces[triangle.surface].kind != kind;
  });
  return measure(part).area;
}

}  // namespace warren::mesh_files
