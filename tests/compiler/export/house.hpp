// A level whose pictures are known, and the files that its commands work on.
#pragma once

#include <fmt/format.h>

#include "compiler/cli/picture_commands.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace warren::test {

inline constexpr double kHouseVolume = 48 + 2 + 48;

/// Two rooms of 4 x 3 x 4 m, and between them a passage with a door of 2 x 1 m at x = 4.5.
inline SceneBuilder house(const std::string& doorName = "gate", const Mat4d& placement = {}) {
  SceneBuilder builder;
  builder.place(placement)
      .rooms({{{0, 0, 0}, {4, 3, 4}}, {{4, 0, 1}, {5, 2, 2}}, {{5, 0, 0}, {9, 3, 4}}})
      .object(doorName, SurfaceKind::Door)
      .face({{4.5, 0, 1}, {4.5, 2, 1}, {4.5, 2, 2}, {4.5, 0, 2}});
  return builder;
}

inline std::filesystem::path save(const Compiled& compiled, const TempFolder& folder) {
  const std::vector<std::byte>& bytes = compiled.output.level;
  return folder.write("house.wrn", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Compiles the house without its one piece of wall at x = 0 that spans y 0 to 2 and z 1 to 2.
/// Its source is in centimetres, with Z up.
inline CompileJob leakyHouseJob(const TempFolder& folder) {
  const Scene scene = house().scene;
  std::string text;
  for (Vec3d v : scene.vertices)
    text += fmt::format("v {} {} {}\n", 100 * v.x, -100 * v.z, 100 * v.y);
  for (const auto& [corners, surface] : scene.triangles) {
    const auto [a, b, c] = corners;
    const Vec3d middle = (scene.vertices[a] + scene.vertices[b] + scene.vertices[c]) / 3;
    if (surface == 0 && !Boundsd{{0, 0, 1}, {0, 2, 2}}.contains(middle))
      text += fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  }
  CompileJob job;
  job.pictureLeaks = pictureOfLeaks;
  job.meshes = {folder.write("house.obj", text)};
  job.output = folder.path() / "house.wrn";
  job.config.import.scale = 0.01;
  job.config.import.up = UpAxis::Z;
  job.config.compile.seeds = {{2, 1, 3}};
  job.quiet = true;
  return job;
}

}  // namespace warren::test
