// Importing bytes, and measuring what comes back.
#pragma once

#include "tests/compiler/import/mesh_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"
#include "warren/compiler/import.hpp"
#include "warren/geometry/face.hpp"

namespace warren::mesh_files {

using Names = std::vector<std::string>;
using Corners = std::array<Vec3d, 3>;

inline Import imported(const std::filesystem::path& file, const ImportSettings& settings = {}) {
  Result<Import> result = importScene({&file, 1}, settings);
  INFO(result.error().message);
  REQUIRE(bool(result));
  return *std::move(result);
}

inline Import imported(const std::string& name, const std::string& bytes,
                       const ImportSettings& settings = {}) {
  return imported(TempFolder().write(name, bytes), settings);
}

/// The error must name the file, and give the cause elsewhere than in its path.
inline void checkRefused(const std::filesystem::path& file, std::string_view cause) {
  const Result<Import> result = importScene({&file, 1});
  const std::string& message = result.error().message;
  INFO(file.filename() << " should give \"" << cause << "\", and gives: " << message);
  REQUIRE_FALSE(bool(result));
  CHECK(message.starts_with(file.string()));
  CHECK(message.find(cause, file.string().size()) != std::string::npos);
}

inline void checkRefused(const std::string& name, const std::string& bytes,
                         std::string_view cause) {
  checkRefused(TempFolder().write(name, bytes), cause);
}

inline Corners cornersOf(const Scene& scene, size_t triangle) {
  const auto [a, b, c] = scene.triangles.at(triangle).corners;
  return {scene.vertices.at(a), scene.vertices.at(b), scene.vertices.at(c)};
}

struct Measures {
  Boundsd bounds;
  double area = 0;
  double volume = 0;  ///< Negative for a closed mesh that faces inwards.
};

inline Measures measure(const Scene& scene) {
  Measures measures;
  for (size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
    const auto [p, q, r] = cornersOf(scene, triangle);
    for (const Vec3d corner : {p, q, r}) measures.bounds.add(corner);
    measures.area += length(cross(q - p, r - p)) / 2;
    measures.volume += dot(p, cross(q, r)) / 6;
  }
  return measures;
}

inline void checkIsRoom(const Scene& scene, double volume = -48) {
  const Measures measures = measure(scene);
  CHECK(scene.triangles.size() == 12);
  CHECK(distance(measures.bounds.min, {1, 0, 2}) < 1e-5);
  CHECK(distance(measures.bounds.max, {5, 3, 6}) < 1e-5);
  CHECK(measures.area == Approx(80));
  CHECK(measures.volume == Approx(volume));
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

inline Names codesOf(const std::vector<Diagnostic>& diagnostics) {
  Names codes;
  for (const Diagnostic& diagnostic : diagnostics) codes.emplace_back(diagnostic.codeName());
  return codes;
}

/// The names of a scene's objects or materials.
Names namesOf(const auto& owners) {
  Names names;
  for (const auto& owner : owners) names.push_back(owner.name);
  return names;
}

}  // namespace warren::mesh_files
